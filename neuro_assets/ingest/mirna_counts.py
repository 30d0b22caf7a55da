"""A small RNA count table: its miRNAs under current names, its calibrators and cistrons, and its label rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.feature_matrix import Dropped, Matrix
from neuro_assets.ingest.mirna_names import is_star, resolve
from neuro_assets.ingest.scale import LARGEST_LOG

SCALES = ("counts", "linear", "log2")
_CALIBRATOR = re.compile(r"cali|spike|unisp|cel[-._]", re.IGNORECASE)
_CISTRON = re.compile(r"cluster|cistron", re.IGNORECASE)


@dataclass(frozen=True)
class MirnaCounts:
    counts: pd.DataFrame
    """Human miRNAs (sorted) by samples."""
    features: pd.DataFrame
    """For each row of `counts`: its `accession`, its `names_in_file`, and whether it was written as a `star`."""
    scale: str
    """`counts`, or `linear` if the table does not show how deeply its samples were sequenced."""
    calibrators: pd.DataFrame
    cistrons: pd.DataFrame
    labels: pd.DataFrame
    """Text, indexed by sample: the rows above the counts."""
    dropped: Dropped


def count_mirnas(names: Sequence[str]) -> int:
    """How many of these names miRBase knows. It tells the matrix readers which way round a table is."""
    return sum(bool(resolve(name).accession) for name in names)


def mirna_counts(matrix: Matrix, file: str, scale: str | None = None) -> MirnaCounts:
    """Sort the rows of `matrix` by kind. Only human miRNAs count towards a sample's total.

    Rows that name one miRNA are summed, except exact repeats, which some pipelines write for each of its hairpins.
    """
    names = max((column.tolist() for _, column in matrix.features.items()), key=count_mirnas)
    if not count_mirnas(names):
        raise InputError(
            f"{file} has no human miRNA names: its rows are {some(names, 3)}. "
            "Name them as miRBase does, such as hsa-miR-375-3p or MIMAT0000728."
        )
    table = pd.DataFrame(matrix.values, pd.Index(names), pd.Index(matrix.samples, name="sample"))
    resolved = [resolve(name) for name in names]
    calibrator, cistron = (np.array([bool(kind.match(name)) for name in names]) for kind in (_CALIBRATOR, _CISTRON))
    mirna = np.array([each.name.startswith(("hsa-miR-", "hsa-let-")) for each in resolved]) & ~calibrator & ~cistron
    other = ~(mirna | calibrator | cistron)
    above = other & (np.arange(len(names)) < mirna.argmax())
    numeric_labels = {
        name: ["" if np.isnan(value) else np.format_float_positional(value, trim="-") for value in values]
        for name, values in zip(table.index[above], matrix.values[above], strict=True)
    }

    values, scale = _unlogged(complete(table[mirna], file), file, scale)
    features = pd.DataFrame(
        [(each.name, each.accession, name, is_star(name)) for each, name in zip(resolved, names, strict=True)],
        columns=["gene", "accession", "names_in_file", "star"],
    )[mirna]
    values.index = pd.Index(features["gene"])
    counted = np.ones(len(values), dtype=bool)
    shared = values.index.duplicated(keep=False)
    counted[shared] = ~values[shared].reset_index(names="").duplicated()
    return MirnaCounts(
        counts=values[counted].groupby("gene").sum(),
        features=features.groupby("gene").agg({"accession": "first", "names_in_file": ", ".join, "star": "all"}),
        scale=scale,
        calibrators=table[calibrator],
        cistrons=table[cistron],
        labels=matrix.sample_notes.reindex(range(table.shape[1])).assign(**numeric_labels).set_axis(table.columns),
        dropped=matrix.dropped + [(name, "not a human miRNA's name") for name in table.index[other & ~above]],
    )


def complete(table: pd.DataFrame, file: str) -> pd.DataFrame:
    """`table` as it is, unless it has an empty cell, which could mean no reads or not measured."""
    if len(gaps := np.argwhere(table.isna().to_numpy())):
        row, column = gaps[0]
        raise InputError(
            f"{file} has no value for {table.index[row]!r} in sample {table.columns[column]!r} "
            f"({len(gaps):,} such cells in all). Write 0 where there were no reads."
        )
    return table


def _unlogged(table: pd.DataFrame, file: str, declared: str | None) -> tuple[pd.DataFrame, str]:
    """Linear values and their scale, which is `counts` unless declared or they add up to 1, 100 or a million."""
    if declared not in (None, *SCALES):
        raise InputError(f"miRNA values must be {', '.join(SCALES)}. {declared!r} values do not give read shares.")
    values = table.to_numpy()
    low, high, whole = values.min(), values.max(), (values == values.round()).all()
    if declared == "log2":
        if high > LARGEST_LOG:
            raise InputError(f"{file} is declared as `log2`, but has values up to {high:,.0f}. Leave the scale out.")
        return 2**table - int(low == 0), "linear"
    totals = values.sum(axis=0, dtype=float)
    shares = not whole and any(np.allclose(totals[totals > 0], total, rtol=0.05) for total in (1, 100, 1e6))
    if low < 0 or (high <= LARGEST_LOG and not whole and not shares and not declared):
        raise InputError(
            f"{file} does not look like read counts: its values run from {low:.3g} to {high:.3g}. "
            "Supply counts, or give the scale as `log2` or `linear`."
        )
    return table, declared or ("linear" if shares else "counts")
