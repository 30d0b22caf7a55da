"""qPCR threshold cycles, as instruments export them (a well a row) or as people type them (a gene a column)."""

from pathlib import Path

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.text_table import find_column, numbers, read_table

_COLUMNS = {
    "sample": ("sample", "sample name", "sample id", "cell line"),
    "group": ("group", "biological set name", "biological group", "condition", "treatment"),
    "gene": ("gene", "target", "target name", "gene name", "detector", "assay"),
    "ct": ("ct", "cq", "cp", "c\u0442", "ct value"),
    "role": ("content", "task"),
    "well": ("well", "replicate", "rep"),
}
_NO_SIGNAL = r"undet\w*\.?|no ?c[tq]|n\.?d\.?"
_NOT_A_SAMPLE = r"(ntc|nrt|no ?rt|neg ctrl|std|standard|water|h2o|blank)(-\d+)?|"
_LAST_CYCLE = 60


def read_ct_table(path: Path, sheet: str | None = None) -> pd.DataFrame:
    """`group`, `sample`, `gene` (in upper case) and `ct`, NaN where undetermined. Control wells are left out."""
    table = read_table(path, sheet=sheet)
    found = {ours: name for ours, names in _COLUMNS.items() if (name := find_column(table.columns, *names))}
    if "sample" not in found or ("gene" in found) != ("ct" in found):
        raise InputError(
            f"{path.name} needs the columns sample, gene and Ct, or a sample column and one column per gene. "
            f"Its columns are: {', '.join(table.columns)}."
        )
    wells = table.rename(columns={name: ours for ours, name in found.items()})
    if "ct" not in found:
        wells = wells.melt(list(found), var_name="gene", value_name="ct")
    is_control = wells["sample"].str.fullmatch(_NOT_A_SAMPLE, case=False) | (wells["gene"] == "")
    if "role" in wells:
        is_control |= (wells["role"] != "") & wells["role"].str.fullmatch(_NOT_A_SAMPLE, case=False)
    wells = wells[~is_control]
    text = wells["ct"].mask(wells["ct"].str.fullmatch(_NO_SIGNAL, case=False), "")
    text.attrs = table.attrs
    ct = numbers(text)
    if ct.isna().all() or not ct.dropna().between(0, _LAST_CYCLE, inclusive="right").all():
        raise InputError(
            f"{path.name} needs Ct values above 0 and at most {_LAST_CYCLE}. Leave a well without signal empty."
        )
    group = wells["group"].where(wells["group"] != "", wells["sample"]) if "group" in wells else wells["sample"]
    columns = {
        "group": _one_spelling(group),
        "sample": _one_spelling(wells["sample"]),
        "gene": wells["gene"].str.upper(),
        "ct": ct,
    }
    return pd.DataFrame(columns).reset_index(drop=True)


def _one_spelling(names: pd.Series) -> pd.Series:
    """`LNCaP` and `lncap` are one name, spelled as it first is."""
    return names.groupby(names.str.casefold()).transform("first")
