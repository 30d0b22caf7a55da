"""The lung study's names for the histologies in a user's column of labels."""

import re
import shlex
from collections.abc import Mapping
from typing import Any

from neuro_assets.catalog.clinical import Column
from neuro_assets.ingest.columns import Columns
from neuro_assets.ingest.text_table import name_key

_LUNG = re.compile("lung|pulmonary|sclc|luad|lusc|lcnec", re.IGNORECASE)
_SPELLINGS = {
    "SCLC": "sclc|smallcell",
    "LCNEC": "lcnec|largecellneuroendocrine",
    "carcinoid": "(a?typical)?carcinoid",
    "LUAD": "luad|adeno|adc?",
    "LUSC": "lusc|squamous(cell)?|sq|sqcc",
    "NSCLC": "nsclc|nonsmallcell",
}
_BEFORE, _AFTER = "(invasive)?(lung|pulmonary)?", "(lung)?(carcinoma|cancer|tumou?r)?(of(the)?lung)?(nos)?"
_DOUBTFUL = {"scc": ("squamous or small-cell", "LUSC"), "ac": ("adenocarcinoma or atypical carcinoid", "LUAD")}


def is_lung(fields: Mapping[str, Any]) -> bool:
    """Whether a spec is for the lung study, and declares no other disease."""
    return "lung" in fields.get("studies", ()) and _LUNG.search(fields.get("disease") or "lung") is not None


def name_histologies(columns: dict[str, Any], table: Columns) -> list[str]:
    """Add the certain translations to the `recode` of the label among `columns`, and say what was done."""
    if "label" not in columns:
        return []
    mapping = dict(columns["label"]) if isinstance(columns["label"], dict) else {"column": columns["label"]}
    column = Column(**mapping)
    if not column.column:
        return []
    labels = sorted(set(table.values(column)) - _SPELLINGS.keys() - set(column.recode.values()))
    recode = {
        label: ours
        for label in labels
        for ours, spelling in _SPELLINGS.items()
        if re.fullmatch(rf"{_BEFORE}({spelling}){_AFTER}({ours.lower()})?", name_key(label))
    }
    advice = [
        f"{label!r} could be {doubt[0]}. Say which, as in --recode {shlex.quote(f'label:{label}={doubt[1]}')}"
        for label in labels
        if (doubt := _DOUBTFUL.get(name_key(label)))
    ]
    if recode:
        columns["label"] = mapping | {"recode": recode | column.recode}
        read = ", ".join(f"{label!r} is {ours}" for label, ours in recode.items())
        advice.append(f"Taken as lung tumours: {read}. If they are not, give --disease.")
    return advice
