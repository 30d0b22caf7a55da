"""Values as text for pages and spreadsheets."""

import base64
import math

import pandas as pd

from neuro_assets.spreadsheet import as_text

NAMES = {
    "auc": "AUC",
    "auprc": "AUPRC",
    "brier": "Brier score",
    "c_index": "C-index",
    "f1": "F1",
    "false_positive_rate": "false-positive rate",
    "fdr": "FDR",
    "p_value": "p",
}


def heading(name: str) -> str:
    """The name of a column or a metric, as it is written for a reader."""
    return NAMES.get(name, name.replace("_", " "))


def cell(value: object) -> str:
    """A value as a reader wants it: three significant digits, and nothing for a missing one."""
    if value is None or value is pd.NA:
        return ""
    if isinstance(value, float):
        if math.isnan(value):
            return ""
        return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.3g}"
    return str(value)


def p_text(p_value: float) -> str:
    """A p-value as it is written in a sentence."""
    return "p < 1e-300" if p_value < 1e-300 else f"p = {p_value:.2g}"


def data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def spreadsheet_csv(frame: pd.DataFrame) -> bytes:
    """A table as CSV that is safe to open in a spreadsheet."""
    safe = frame.copy()
    for name in frame.select_dtypes(["object", "string", "category"]):
        safe[name] = frame[name].astype(object).map(as_text)
    return safe.rename(columns=as_text).to_csv(index=False, float_format="%.7g", lineterminator="\n").encode()
