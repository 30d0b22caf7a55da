"""What the user said about the clinical files. Anything left unsaid is proposed, or asked for."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Choices:
    """The clinical options of `add`."""

    files: tuple[Path, ...] = ()
    sheets: tuple[str, ...] = ()
    id: str | None = None
    by: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """Our variable, then the file's column. An empty one turns a proposal down."""
    recode: dict[str, dict[str, str]] = field(default_factory=dict)
    survival: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """By endpoint ("" where none was named), the values given for each field of an `Outcome`."""
    no_survival: bool = False
    headings: dict[str, str] = field(default_factory=dict)
    """Those of the data's `Draft`."""
    lung: bool = False
    """Whether the labels are those of lung tumours."""
