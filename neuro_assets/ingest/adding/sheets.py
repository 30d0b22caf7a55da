"""Finding the tables in a user's clinical files that describe the samples, and their column of ids."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from neuro_assets.catalog.clinical import ClinicalTable
from neuro_assets.errors import InputError
from neuro_assets.ingest.adding.choices import Choices
from neuro_assets.ingest.cells import is_word
from neuro_assets.ingest.clinical_tables import open_table
from neuro_assets.ingest.columns import Columns, some
from neuro_assets.ingest.expression_file import file_format
from neuro_assets.ingest.grid import sheet_names
from neuro_assets.ingest.sample_ids import match_ids, parse_barcode
from neuro_assets.ingest.text_table import find_column, name_key

PATIENT_NAME = re.compile(
    r"(bcr)?(patient|subject|case|participant|donor|individual|pt|pat)(id|barcode|no|number|code)?"
)
_PERSON = re.compile(
    r"(?!patient|case|subject|donor|not )[^\W\d_]{2,}[ ,]+[^\W\d_][\D]*|[^\W\d_]\. ?[^\W\d_]{2,}", re.I
)
_ID_NAME = re.compile(rf".*(sample|specimen|barcode|accession).*|.*id|idref|{PATIENT_NAME.pattern}")


@dataclass(frozen=True)
class Sheet:
    """A table that describes some of the samples."""

    fields: dict[str, Any]
    """The start of its entry in the spec: where it is, and how it is joined."""
    table: Columns
    """The rows that match."""
    patients: dict[str, str]
    """The patient of each sample, if it has a column of them."""
    patient_column: str | None = None
    advice: tuple[str, ...] = ()


def find_sheets(
    choices: Choices, samples: Sequence[str], own: pd.DataFrame | None, patients: dict[str, str]
) -> list[Sheet]:
    """Every worksheet that shares ids with the samples or with their `patients`. Each file must have one."""
    waiting = [(fields, _open(fields)) for path in choices.files for fields in _places(path, choices.sheets)]
    sheets = []
    if own is not None:
        cells = open_table(ClinicalTable(), samples, own)
        sheets.append(_sheet({}, cells, "sample", {sample: sample for sample in samples}, choices))
    # A sheet of patients may come before the one that says whose each sample is, so there are two rounds.
    for _ in range(2):
        for fields, table in list(waiting):
            known = patients | {sample: patient for sheet in sheets for sample, patient in sheet.patients.items()}
            if sheet := _link(fields, table, samples, known, choices):
                sheets.append(sheet)
                waiting = [pair for pair in waiting if pair[0] is not fields]
    for fields, table in waiting:
        if not any(sheet.fields.get("file") == fields["file"] for sheet in sheets) and _is_turned(table, samples):
            turned = fields | {"transposed": True}
            sheets += filter(None, [_link(turned, _open(turned), samples, {}, choices)])
    for fields, table in waiting:
        used = [sheet.fields for sheet in sheets]
        unmet = choices.sheets and "sheet" in fields and all(other.get("sheet") != fields["sheet"] for other in used)
        if unmet or all(other.get("file") != fields["file"] for other in used):
            raise InputError(_nothing_shared(table, samples, choices))
    return sorted(
        sheets, key=lambda sheet: (sheet.fields.get("by") == "patient" and not sheet.patients, not sheet.fields)
    )


def _places(path: Path, wanted: Sequence[str]) -> Iterator[dict[str, Any]]:
    layout = "json" if path.suffix.lower() == ".json" else file_format(path)
    if layout != "table":
        yield {"file": path, "format": layout}
    elif sheets := sheet_names(path):
        yield from ({"file": path, "sheet": sheet} for sheet in wanted or sheets)
    else:
        yield {"file": path}


def _open(fields: dict[str, Any]) -> Columns | InputError:
    """A worksheet that holds no table is an obstacle only if no other one serves."""
    try:
        return open_table(ClinicalTable(**fields | {"file": f"raw:{fields['file']}"}), (), None)
    except InputError as error:
        return error


def _is_turned(table: Columns | InputError, samples: Sequence[str]) -> bool:
    return isinstance(table, Columns) and bool(match_ids(samples, table.cells.columns[1:]))


def _link(
    fields: dict[str, Any],
    table: Columns | InputError,
    samples: Sequence[str],
    patients: dict[str, str],
    choices: Choices,
) -> Sheet | None:
    if isinstance(table, InputError):
        return None
    for keys in ({sample: sample for sample in samples}, patients):
        if column := _id_column(table, keys, choices.id, only_patients=keys is patients):
            by = "patient" if keys is patients else choices.by or _identifies(table, column, patients)
            return _sheet(
                fields | {"id": column} | ({"by": by} if by == "patient" else {}), table, column, keys, choices
            )
    return None


def _identifies(table: Columns, column: str, patients: dict[str, str]) -> str:
    """Where samples are named after their patients, a repeated row is a repeated patient."""
    return "patient" if PATIENT_NAME.fullmatch(name_key(column)) and not patients else "sample"


def _id_column(table: Columns, keys: Mapping[str, str], named: str | None, only_patients: bool) -> str | None:
    """The column that matches most. Exact matches count double, and so does a heading such as `Sample ID`."""
    columns = list(table.cells.columns)
    if chosen := named and find_column(columns, named):
        columns = [chosen]
    elif named and not only_patients:
        return None
    scores = {}
    for column in columns:
        cells = table.cells[column]
        headed = bool(chosen or _ID_NAME.fullmatch(name_key(column)))
        # Ages and row numbers can coincide with numbered samples.
        if headed or column == columns[0] or any(map(is_word, cells)):
            matches = match_ids(keys.values(), cells)
            scores[column] = (1 + headed) * sum(1 + _is_exact(ours, theirs) for ours, theirs in matches.items())
    best = [column for column, score in scores.items() if score == max(scores.values()) > 0]
    if len({tuple(_rows(table, column, keys).items()) for column in best}) > 1:
        raise InputError(f"{table.name}: the columns {some(best)} match the samples equally well. Choose with --id.")
    return best[0] if best else None


def _is_exact(ours: str, theirs: str) -> bool:
    """A TCGA barcode that names the sample type is as good as exact, and better than the patient's."""
    barcode = parse_barcode(theirs)
    return ours == theirs or bool(barcode and barcode.kind)


def _rows(table: Columns, column: str, keys: Mapping[str, str]) -> dict[str, int]:
    matches = match_ids(keys.values(), table.cells[column])
    row_of = {identifier: row for row, identifier in table.cells[column].items()}
    return {sample: row_of[matches[key]] for sample, key in keys.items() if key in matches}


def _sheet(fields: dict[str, Any], table: Columns, column: str, keys: Mapping[str, str], choices: Choices) -> Sheet:
    rows, ids = _rows(table, column, keys), table.cells[column]
    matching = Columns(table.name, table.cells[ids.isin(ids[list(rows.values())])])
    others = [name for name in table.cells.columns if name != column]
    if "patient" in choices.columns:
        patient = find_column(others, choices.columns["patient"]) if choices.columns["patient"] else None
    else:
        headed = [name for name in others if PATIENT_NAME.fullmatch(name_key(name))]
        patient = next((name for name in headed if not any(map(_PERSON.fullmatch, matching.cells[name]))), None)
        if headed and not patient:
            advice = (
                f"{headed[0]!r} may hold people's names, so each sample counts as its own patient. To store its values "
                f"as patient ids, add --column {shlex.quote(f'patient={headed[0]}')}"
            )
            return Sheet(fields, matching, {}, advice=(advice,))
    if not patient or fields.get("by") == "patient" or all(map(parse_barcode, rows)):
        return Sheet(fields, matching, {})
    return Sheet(fields, matching, {sample: table.cells[patient][row] for sample, row in rows.items()}, patient)


def _nothing_shared(table: Columns | InputError, samples: Sequence[str], choices: Choices) -> str:
    if isinstance(table, InputError):
        return str(table)
    if choices.id and not table.has(choices.id):
        return f"{table.name} has no column {choices.id!r}. It has {some(table.cells.columns, 200)}."
    headed = (name for name in table.cells.columns if _ID_NAME.fullmatch(name_key(name)))
    column = choices.id or next(headed, table.cells.columns[0])
    return (
        f"No sample is shared with {table.name}: the data have {some(samples[:3])}, and its column {column!r} has "
        f"{some(table.text(column)[:3]) or 'no rows'}. Use the same ids in both files."
    )
