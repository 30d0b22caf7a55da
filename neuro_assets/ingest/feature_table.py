"""A table of radiomic features that were extracted elsewhere, such as PyRadiomics' output."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neuro_assets.catalog.modalities.features import Features
from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import NotANumber, decimal_mark, parse_numbers
from neuro_assets.ingest.phases import by_patient, patients_and_phases, phase_name
from neuro_assets.ingest.text_table import find_column

UNNAMED_PHASE = "all"
STATISTICS = (
    "mean|var|skew|kurt|median|min|p10|p90|max|mode|iqr|range|r?mad|medad|cov|qcod|energy|rms|entropy|uniformity"
)
FEATURE_NAME = re.compile(
    r"(?:^|[_. -])(?:(?:firstorder|glcm|glrlm|glszm|gldm|ngtdm|shape2d|original[_. -]shape)[_. -]\w"
    rf"|(?:morph|ivh|cm|rlm|szm|dzm|ngt|ngl)_\w|loc_peak|(?:stat|ih)_(?:{STATISTICS}))",
    re.IGNORECASE,
)
"""Features are known by name, never by being numbers: an outcome's code or a Ki-67 index is a number too."""
IMAGE_NAME = re.compile(r"(?:^|(?<=[_. -]))(?:original|wavelet|log|lbp|square|exponential|gradient)", re.IGNORECASE)


@dataclass(frozen=True)
class FeatureTable:
    phases: dict[str, pd.DataFrame]
    """Samples by features, NaN where missing."""
    own: pd.DataFrame
    """The other columns as text, indexed by sample, in sorted order."""


def feature_columns(columns: list[str]) -> list[str]:
    """Those named as PyRadiomics or IBSI name a feature."""
    return [name for name in columns if FEATURE_NAME.search(name) and "diagnostics" not in name.casefold()]


def find_prefixes(features: list[str]) -> dict[str, str]:
    """The phases of a table that has them side by side, as in `arterial_original_shape_Elongation`."""
    starts = {name[: found.start()] if (found := IMAGE_NAME.search(name)) else "" for name in features}
    return {} if "" in starts else {phase_name(start): start for start in sorted(starts)}


def split_features(table: pd.DataFrame, block: Features) -> FeatureTable:
    """Separate the features, by phase, from the rest of a table of text."""
    table = patients_and_phases(table, UNNAMED_PHASE, block.id)
    if absent := [name for name in (*block.columns, *block.ignore) if not find_column(table, name)]:
        raise InputError(f"The feature table has no column {absent[0]!r}.")
    ignored = {find_column(table, name) for name in block.ignore}
    named = [str(find_column(table, name)) for name in block.columns] or feature_columns(list(table))
    features = [name for name in named if name not in ignored]
    if not features or table.empty:
        raise InputError(
            "The table has no radiomic features. Name its columns as PyRadiomics or IBSI do, such as "
            "original_glcm_Contrast or cm_contrast, or list them under `features.columns` in the cohort's spec."
        )
    values = _numbers(table[features]).sort_index()
    phases = {phase: rows.droplevel("phase") for phase, rows in values.groupby("phase")}
    if prefixes := block.prefixes or (find_prefixes(features) if list(phases) == [UNNAMED_PHASE] else {}):
        if len(phases) > 1:
            raise InputError("The feature table has a `phase` column, so the spec must give no `prefixes`.")
        phases = {phase_name(phase): _starting(values.droplevel("phase"), start) for phase, start in prefixes.items()}
    rest = [name for name in table.columns.difference(features, sort=False) if "diagnostics" not in name.casefold()]
    return FeatureTable(phases, by_patient(table[rest]))


def _starting(values: pd.DataFrame, prefix: str) -> pd.DataFrame:
    names = [name for name in values if name.startswith(prefix)]
    if not names:
        raise InputError(f"No feature's name begins with {prefix!r}. Correct `features.prefixes`.")
    return values[names]


def _numbers(text: pd.DataFrame) -> pd.DataFrame:
    cells = text.to_numpy().ravel().tolist()
    try:
        values = parse_numbers(cells, decimal_mark(cells)).reshape(text.shape)
    except NotANumber as fault:
        column = text.columns[fault.position % text.shape[1]]
        raise InputError(f"The feature {column!r} has {cells[fault.position]!r}, {fault}") from None
    return pd.DataFrame(np.where(np.isinf(values), np.nan, values), text.index, text.columns)
