"""What a user may say about the file to score. Each kind of model uses the parts that concern it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ScoreOptions:
    scale: str | None = None
    unit: str | None = None
    sheet: str | None = None
    id_map: Path | None = None
    profile: str | None = None
