"""Opening a spec's clinical table, and finding each sample's rows in it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import pandas as pd

from neuro_assets.catalog.clinical import ClinicalTable, Column
from neuro_assets.errors import InputError
from neuro_assets.ingest.cbioportal import read_case_list, read_study_samples
from neuro_assets.ingest.columns import Columns, rewrite, some
from neuro_assets.ingest.geo import read_sample_fields
from neuro_assets.ingest.grid import cell_text
from neuro_assets.ingest.sample_ids import match_ids, parse_barcode
from neuro_assets.ingest.text_table import read_grid, read_table, unique_names
from neuro_assets.ingest.user_file import open_text


@dataclass(frozen=True)
class Joined:
    """A clinical table with the rows that belong to each sample."""

    table: Columns
    ids: pd.Series
    rows: dict[str, list[int]]
    by_patient: bool

    def only(self, samples: Iterable[str]) -> Self:
        """Without the rows of other samples, whose faults are then no obstacle."""
        rows = {sample: self.rows[sample] for sample in samples if sample in self.rows}
        used = sorted({row for found in rows.values() for row in found})
        return replace(self, table=Columns(self.table.name, self.table.cells.loc[used]), rows=rows)

    def refuse_repeat(self, sample: str) -> None:
        """Rows that disagree are an error in a table of samples. In a table of patients they are settled by rule."""
        if not self.by_patient:
            raise InputError(
                f"{self.table.name} repeats the sample id {self.ids[self.rows[sample][0]]!r} with different values. "
                "Keep one row a sample or, if the rows are one patient's visits, say that the table is by patient."
            )

    def summary(self, samples: int) -> str:
        """How much matched, as a sentence."""
        unused = len(self.ids) - len({row for found in self.rows.values() for row in found})
        rest = f"; {unused} of its {len(self.ids)} rows match no sample" if unused else ""
        return f"{self.table.name} describes {len(self.rows)} of {samples} samples{rest}."


def open_table(table: ClinicalTable, samples: Iterable[str], own: pd.DataFrame | None) -> Columns:
    """The cells of `table` as text. Without a file, they are `sample` and the data file's `own` annotation."""
    if table.file is None:
        cells = (pd.DataFrame() if own is None else own).reindex(list(samples)).fillna("").astype(str)
        cells = cells.rename(columns={"sample": "characteristics sample"}).rename_axis("sample").reset_index()
        return Columns("The data file's annotation", cells)
    path = table.file.location
    if table.format == "geo":
        return Columns(path.name, read_sample_fields(path))
    if table.format == "cbioportal":
        return Columns(path.name, read_study_samples(path))
    if table.format == "case_list":
        return Columns(path.name, pd.DataFrame({"id": read_case_list(path)}, dtype=object))
    if table.format == "json":
        return Columns(path.name, _read_records(path))
    cells = (read_grid if table.header else read_table)(path, sheet=table.sheet)
    if table.header:
        if len(table.header) != cells.shape[1]:
            raise InputError(f"{path.name} has {cells.shape[1]} columns, but `header` names {len(table.header)}.")
        cells.columns = pd.Index(unique_names(list(table.header)))
    if table.transposed:
        rows = cells.T.reset_index()
        cells = rows.iloc[1:].set_axis(unique_names(list(rows.iloc[0])), axis="columns")
    return Columns(f"{path.name} ({table.sheet})" if table.sheet else path.name, cells.reset_index(drop=True))


def _read_records(path: Path) -> pd.DataFrame:
    try:
        with open_text(path) as stream:
            records = json.load(stream)
    except json.JSONDecodeError as error:
        raise InputError(f"{path.name} is not JSON: {error}.") from error
    if not (records and isinstance(records, list) and all(isinstance(record, dict) for record in records)):
        raise InputError(f"{path.name} must be a JSON list with one record for each sample or patient.")
    return pd.json_normalize(records).map(cell_text, na_action="ignore").astype("string").fillna("").astype(object)


def join(table: ClinicalTable, patients: Mapping[str, str], own: pd.DataFrame | None) -> Joined:
    """Find the rows of each sample. `patients` holds every sample, with its patient as far as that is known."""
    columns = open_table(table, patients, own)
    keys = patients if table.by == "patient" and table.file else {sample: sample for sample in patients}
    column = table.id or Column(column=(columns.cells.columns[0],))
    if column.join is None and any(map(columns.has, column.column)):
        column = column.model_copy(update={"column": tuple(filter(columns.has, column.column))})
    candidates = [cells.map(lambda cell: rewrite(cell, column)) for cells in columns.alternatives(column)]
    ids, matches = max(((ids, match_ids(keys.values(), ids)) for ids in candidates), key=lambda pair: len(pair[1]))
    if not matches:
        raise InputError(
            f"No {table.by} is shared with {columns.name}: the data have {some(keys.values(), 3)}, and its column "
            f"{some(column.column)} has other ids. Name the column that holds the same ids. "
            f"It has {some(columns.cells, 200)}."
        )
    rows_of = defaultdict(list)
    for row, identifier in ids.items():
        rows_of[identifier].append(row)
    rows = {sample: rows_of[matches[key]] for sample, key in keys.items() if key in matches}
    barcodes = map(parse_barcode, matches.values())
    by_patient = table.by == "patient" or all(barcode and barcode.kind is None for barcode in barcodes)
    return Joined(columns, ids, rows, by_patient)
