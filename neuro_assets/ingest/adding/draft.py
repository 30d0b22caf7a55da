"""What `add` asks of each kind of data file, and what it gets back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from neuro_assets.warehouse.layout import Layout


@dataclass(frozen=True)
class DataOptions:
    """What the user said about the data file, and where it is going."""

    layout: Layout
    name: str
    """The cohort's."""
    scratch: Path
    """A temporary folder, for files that are made to be copied into the workspace."""
    scale: str | None = None
    unit: str | None = None
    sheet: str | None = None
    id_map: Path | None = None
    profile: str | None = None


@dataclass(frozen=True)
class Draft:
    """A data file that passed its checks."""

    fields: dict[str, Any]
    """Its part of the spec, with `modality`. Each `Path` in it is copied into the workspace and named by its copy."""
    samples: list[str]
    own: pd.DataFrame | None = None
    """Text that the file holds about its samples, indexed by sample. Without a clinical file, the mapping is its."""
    notes: list[str] = field(default_factory=list)
    """Sentences for the user: what was recognised, and what was left out."""
    headings: dict[str, str] = field(default_factory=dict)
    """Variables to propose for this kind of data, each with a pattern for its heading without case or punctuation."""
