"""How a clinical table maps onto our variables and endpoints."""

from typing import Literal

from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec


class Outcome(Spec):
    """A time-to-event endpoint. Neither the unit nor the meaning of a status is ever guessed."""

    time: str
    unit: Literal["days", "weeks", "months", "years"]
    status: str
    event: tuple[str, ...]
    censored: tuple[str, ...]


class ClinicalTable(Spec):
    """One table of samples or patients. Only the columns that are mapped here are kept."""

    file: Source
    id: str
    columns: dict[str, str] = {}
    """Our variable, then the file's column."""
    outcomes: dict[str, Outcome] = {}
    """By endpoint: `os`, `pfs`, `dfs`, `dss`."""
