"""GDSC's fitted dose-response tables, and finding their cell lines among a cohort's samples."""

import re
from pathlib import Path

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.named_columns import read_columns
from neuro_assets.ingest.text_table import name_key, numbers

_REQUIRED = {"line": ("CELL_LINE_NAME", "cell_line"), "drug": ("DRUG_NAME", "drug"), "log_ic50": ("LN_IC50",)}
_OPTIONAL = {"cosmic_id": ("COSMIC_ID",), "screen": ("DATASET",), "target": ("PUTATIVE_TARGET",)}


def read_drug_screen(path: Path, screen: str) -> pd.DataFrame:
    """`screen`, `drug`, `target`, `line`, `cosmic_id` and the natural `log_ic50`, one row per drug and line.

    A drug screened under several ids or letter cases is averaged. Screens use different assays and are never pooled:
    the `DATASET` column names each row's, and `screen` is for a file without one.
    """
    table = read_columns(path, _REQUIRED, _OPTIONAL)
    table = table.assign(log_ic50=numbers(table["log_ic50"]), screen=table["screen"].replace("", screen))
    table = table[table["log_ic50"].notna() & (table["line"] != "") & (table["drug"] != "")]
    if table.empty:
        raise InputError(f"{path.name} has no row with a cell line, a drug and an LN_IC50.")
    table = table.assign(drug=table["drug"].groupby(table["drug"].str.casefold()).transform("first"))
    by_pair = table.groupby(["screen", "drug", "line"], as_index=False)
    return by_pair.agg({"target": "first", "cosmic_id": "first", "log_ic50": "mean"})


def match_lines(screened: pd.DataFrame, cosmic_ids: pd.Series) -> dict[str, str]:
    """The sample of each screened line that has one. `cosmic_ids` is indexed by sample, and missing where unknown.

    COSMIC ids are tried first, also as GDSC's `DATA.906826`; then names without punctuation, also as CCLE's
    `DMS53_LUNG`. A name that fits two lines or two samples, as `TT` and `T-T` do, matches neither.
    """
    samples = cosmic_ids.index.to_series()
    lines = screened.groupby("line")["cosmic_id"].max()
    names = lines.index.to_series().map(name_key)
    known = cosmic_ids.astype(object).where(cosmic_ids.notna(), samples).astype(str)
    attempts = [
        (lines, known.map(lambda id_: re.sub(r"^DATA\.|\.0$", "", id_))),
        (names, samples.map(name_key)),
        (names, samples.map(lambda sample: name_key(sample.partition("_")[0]))),
    ]
    matches: dict[str, str] = {}
    for of_lines, of_samples in attempts:
        free = of_samples.drop_duplicates(keep=False).drop(list(matches.values()), errors="ignore")
        sample_of = dict(zip(free, free.index, strict=True))
        keys = of_lines.drop_duplicates(keep=False).items()
        matches = {line: sample_of[key] for line, key in keys if key in sample_of} | matches
    return matches
