"""Tables with a row for each patient and contrast phase: sheets of images, and tables of features."""

import re
import unicodedata

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.text_table import find_column, is_missing, name_key

ID_NAMES = ("patient", "patient_id", "sample", "sample_id", "case", "case_id", "id", "subject", "subject_id")
ONLY_PHASE = "ct"
PHASES = {
    "plain": ("plain", "p", "noncontrast", "nc", "ncct", "unenhanced", "nonenhanced", "native", "precontrast"),
    "arterial": ("arterial", "a", "art", "ap", "artery"),
    "venous": ("venous", "v", "vp", "pv", "pvp", "portal", "portalvenous"),
}


def phase_name(text: str) -> str:
    """`plain`, `arterial` or `venous` for their usual spellings; any other name in lower case, with underscores."""
    text = unicodedata.normalize("NFKC", text)
    key = name_key(text).removesuffix("phase")
    known = next((phase for phase, spellings in PHASES.items() if key in spellings), None)
    return known or re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def patients_and_phases(table: pd.DataFrame, unnamed: str, id_column: str | None = None) -> pd.DataFrame:
    """The table indexed by sample and phase. Without a `phase` column, every row's phase is `unnamed`."""
    ids = find_column(table, *([id_column] if id_column else ID_NAMES))
    if ids is None:
        raise InputError(f"The table has no `{id_column or 'patient'}` column. Give that name to the column of ids.")
    phases = find_column(table, "phase")
    if (table[ids] == "").any() or (phases and is_missing(table[phases]).any()):
        raise InputError("A row has no patient or no phase. Fill both in on every row, without merged cells.")
    names = table[phases].map(phase_name) if phases else [unnamed] * len(table)
    index = pd.MultiIndex.from_arrays([table[ids], names], names=["sample", "phase"])
    if index.has_duplicates:
        sample, phase = index[index.duplicated()][0]
        raise InputError(f"{sample!r} has two rows for the {phase} phase. Keep one tumour for each patient and phase.")
    return table.drop(columns=[name for name in (ids, phases) if name]).set_axis(index)


def by_patient(table: pd.DataFrame) -> pd.DataFrame:
    """One row per sample, in sorted order. A value may be on any of a patient's rows; values that differ are joined."""

    def value(cells: pd.Series) -> str:
        return " / ".join(sorted({cell.casefold(): cell for cell in cells if cell}.values()))

    merged = table.mask(table.apply(is_missing), "").groupby("sample").agg(value) if table.shape[1] else None
    samples = table.index.unique("sample").sort_values()
    own = pd.DataFrame(index=samples) if merged is None else merged
    own.attrs = table.attrs
    return own
