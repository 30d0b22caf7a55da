"""Reading a numeric matrix from whatever a user has: the choice of reader, and the checks that all of them share."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.delimited_matrix import read_delimited
from neuro_assets.ingest.feature_matrix import Matrix
from neuro_assets.ingest.frame_matrix import from_frame
from neuro_assets.ingest.gct import is_gct, read_gct
from neuro_assets.ingest.grid import head_rows, is_comment, is_total, read_parquet, read_rows
from neuro_assets.ingest.h5ad import from_anndata, read_h5ad
from neuro_assets.ingest.matrix_layout import is_heading
from neuro_assets.ingest.non_samples import non_samples, refuse_mixed_units
from neuro_assets.ingest.quantifications import read_folder, read_quantification, without_tallies
from neuro_assets.ingest.text_table import find_column
from neuro_assets.ingest.user_file import file_kind

_SAMPLE_ID = ("sample", "sample_id")

CountKnown = Callable[[Sequence[str]], float]
"""How many of these ids name a feature."""


def read_matrix(source: Any, *, sheet: str | None = None, count_known: CountKnown | None = None) -> Matrix:
    """Features by samples, from a file, a folder of quantifications, a DataFrame or an AnnData.

    With `count_known`, a table that has its features in the header is turned round.
    """
    if isinstance(source, Path):
        return _tidy(_read_path(source, sheet, count_known), source.name, count_known)
    if isinstance(source, pd.DataFrame | pd.Series):
        return _tidy(from_frame(pd.DataFrame(source), "The DataFrame"), "The DataFrame", count_known)
    if hasattr(source, "obs_names"):
        return _tidy(from_anndata(source), "The AnnData", count_known)
    raise InputError(f"Cannot read a {type(source).__name__} as a matrix. Give a path, a DataFrame or an AnnData.")


def _read_path(path: Path, sheet: str | None, count_known: CountKnown | None) -> Matrix:
    if path.is_dir():
        return read_folder(path)
    kind = file_kind(path)
    if kind == "hdf5":
        return read_h5ad(path)
    if kind == "parquet":
        return from_frame(read_parquet(path), path.name)
    if kind == "text":
        head = head_rows(read_rows(path), 15)
        if is_gct(head):
            return read_gct(path)
        if matrix := read_quantification(path, head):
            return matrix
    matrix = read_delimited(path, sheet)
    labels = list(matrix.sample_notes)
    if count_known and count_known(labels) > max(1, len(labels) / 2):
        raise InputError(f"{path.name}: row {labels[-1]!r} holds words, not numbers. Correct it or remove it.")
    return without_tallies(matrix)


def _tidy(matrix: Matrix, name: str, count_known: CountKnown | None) -> Matrix:
    """Put features in rows, leave out what has no values, and refuse samples that cannot be told apart."""
    if _is_long(matrix):
        raise InputError(f"{name} is in long form, with a row per gene and sample. Pivot it to a column per sample.")
    if not matrix.values.size:
        raise InputError(f"{name} has no values.")
    matrix = _without_row_numbers(_without_remarks(matrix))
    if count_known and count_known(matrix.samples) > max(
        count_known(ids.tolist()) for _, ids in matrix.features.items()
    ):
        matrix = _transposed(matrix)
    values = matrix.values
    values[np.isinf(values)] = np.nan
    measured = ~np.isnan(values).all(axis=0)
    if not measured.any():
        raise InputError(f"{name} has no values.")
    if not measured.all():
        empty = [(sample, "sample has no values") for sample in np.array(matrix.samples)[~measured].tolist() if sample]
        matrix = replace(_with_samples(matrix, measured), dropped=matrix.dropped + empty)
    matrix = _without_non_samples(matrix, name)
    if "" in matrix.samples:
        raise InputError(f"{name}: sample {matrix.samples.index('') + 1} has values but no id. Name it or remove it.")
    if repeated := [sample for sample, count in Counter(matrix.samples).items() if count > 1]:
        raise InputError(f"{name} has repeated sample ids: {', '.join(repeated[:5])}. Give each sample its own id.")
    return matrix


def _is_long(matrix: Matrix) -> bool:
    """Whether ids repeat under a column called `sample`, or two columns of text hold each pair of their values once."""
    rows, text = len(matrix.features), matrix.features
    if len(matrix.samples) > 5:
        return False
    repeating = {name: count for name, count in text.nunique().items() if 2 * count <= rows}
    if find_column(repeating, *_SAMPLE_ID) or (text.columns[0] in repeating and find_column(matrix.samples, "sample")):
        return True
    return any(
        min(repeating[first], repeating[second]) > 1
        and repeating[first] * repeating[second] <= 1.25 * rows
        and not text.duplicated([first, second]).any()
        for first, second in combinations(repeating, 2)
    )


def _without_non_samples(matrix: Matrix, name: str) -> Matrix:
    reasons = non_samples(matrix.values, matrix.samples)
    if len(reasons) == len(matrix.samples):
        raise InputError(f"{name} holds statistics of genes, and no samples. Give the matrix that they came from.")
    if reasons:
        dropped = matrix.dropped + [(matrix.samples[position], reason) for position, reason in reasons.items()]
        keep = ~np.isin(np.arange(len(matrix.samples)), list(reasons))
        matrix = replace(_with_samples(matrix, keep), dropped=dropped)
    refuse_mixed_units(matrix.samples, name)
    return matrix


def _without_remarks(matrix: Matrix) -> Matrix:
    """Empty and comment rows that a spreadsheet padded to the full width, and its row of totals."""
    remarks = [
        row
        for row, id_ in enumerate(matrix.ids)
        if (not id_ or is_comment([id_])) and np.isnan(matrix.values[row]).all()
    ]
    rest = matrix.without_rows(remarks)
    return rest.without_rows([len(rest.ids) - 1]) if rest.ids and is_total(rest.ids[-1:]) else rest


def _without_row_numbers(matrix: Matrix) -> Matrix:
    """R and pandas write row numbers in front of the ids. They would pass for Entrez ids."""
    unnamed = matrix.features.columns[0] in {"column_1", "Unnamed: 0", "index", "X", "#"}
    if unnamed and matrix.features.shape[1] > 1 and all(map(str.isdecimal, matrix.ids)):
        numbers = np.array(matrix.ids, dtype=float)
        if np.median(np.diff(numbers, prepend=0)) == 1:
            return replace(matrix, features=matrix.features.iloc[:, 1:])
    return matrix


def _with_samples(matrix: Matrix, keep: np.ndarray) -> Matrix:
    notes = matrix.sample_notes if matrix.sample_notes.empty else matrix.sample_notes[keep].reset_index(drop=True)
    samples = [sample for sample, kept in zip(matrix.samples, keep, strict=True) if kept]
    return replace(matrix, values=matrix.values[:, keep], samples=samples, sample_notes=notes)


def _transposed(matrix: Matrix) -> Matrix:
    notes = matrix.features
    id_column = find_column(notes.columns, "ModelID", *_SAMPLE_ID) or next(
        (name for name in notes.columns if name == "column_1" or is_heading(name)), notes.columns[0]
    )
    turned = replace(
        matrix,
        values=matrix.values.T,
        features=pd.concat([pd.DataFrame({"id": matrix.samples}), matrix.sample_notes], axis="columns"),
        samples=notes[id_column].tolist(),
        sample_notes=notes.drop(columns=id_column),
    )
    # DepMap lists several sequencing runs of a model, and marks the one to use.
    default = find_column(notes.columns, "IsDefaultEntryForModel")
    return _with_samples(turned, (notes[default].str.lower() == "yes").to_numpy()) if default else turned
