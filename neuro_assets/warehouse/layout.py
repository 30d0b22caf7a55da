"""A workspace: one movable folder, and where each thing is kept in it."""

import json
import os
import uuid
from dataclasses import dataclass
from pathlib import Path

from neuro_assets.errors import InputError

FORMAT = 1
DATA_VARIABLE = "NEURO_ASSETS_DATA"
DEFAULT_CATALOG = "public"
UNPARTITIONED = "no-cohort"
"""Stands for the cohort in an unpartitioned asset's paths. No cohort's name can hold a hyphen."""


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the new one, never a part of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    temporary.write_bytes(content)
    temporary.replace(path)


@dataclass(frozen=True)
class Layout:
    """A workspace's paths. `cohorts/`, `references/`, `studies/` and `raw/` are the user's; the rest is derived."""

    root: Path

    @classmethod
    def at(cls, path: str | os.PathLike[str] | None = None) -> "Layout":
        """The workspace at `path`, else the one that `NEURO_ASSETS_DATA` names, else `data`."""
        return cls(Path(path or os.environ.get(DATA_VARIABLE) or "data").expanduser().resolve())

    @property
    def marker(self) -> Path:
        return self.root / "workspace.json"

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def cache(self) -> Path:
        """What only saves time, and can be deleted."""
        return self.root / "cache"

    @property
    def dagster_home(self) -> Path:
        return self.root / "dagster"

    @property
    def database(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def manifests(self) -> Path:
        return self.root / "manifests"

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    def cohort_page(self, cohort: str) -> Path:
        return self.reports / "cohorts" / f"{cohort}.html"

    def model(self, name: str) -> Path:
        return self.root / "models" / f"{name}.json"

    def table(self, name: str) -> Path:
        return self.root / "tables" / name

    def part(self, table: str, asset: str, partition: str | None) -> Path:
        return self.table(table) / asset / f"{partition or UNPARTITIONED}.parquet"

    def results(self, asset: str, partition: str | None) -> Path:
        """The folder of an asset partition's figures, report text and other files."""
        return self.root / "results" / asset / (partition or UNPARTITIONED)

    def manifest(self, asset: str, partition: str | None) -> Path:
        return self.manifests / asset / f"{partition or UNPARTITIONED}.json"

    def exists(self) -> bool:
        return self.marker.is_file()

    def require(self) -> "Layout":
        """This workspace, if it is one that this release can open."""
        if not self.exists():
            raise InputError(
                f"{self.root} is not a workspace. Name one with --data, or make one with `neuro-assets demo`, "
                "`add` or `run`."
            )
        self.catalog()
        return self

    def catalog(self) -> str:
        """The catalog that the workspace remembers: a built-in name, or a path (relative if inside the workspace)."""
        if not self.exists():
            return DEFAULT_CATALOG
        try:
            fields = json.loads(self.marker.read_bytes())
            version, catalog = fields["format"], str(fields["catalog"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self.marker} is damaged. Delete it, and run again with --catalog.") from error
        if version != FORMAT:
            raise InputError(f"{self.root} has format {version}; this release reads {FORMAT}. Upgrade neuro-assets.")
        return catalog

    def create(self, catalog: str | None = None) -> "Layout":
        """Make the folder a workspace if it is not one yet, and remember `catalog` if one is given."""
        remembered = self.catalog()
        if not self.exists() or catalog not in (None, remembered):
            write_atomically(self.marker, json.dumps({"format": FORMAT, "catalog": catalog or remembered}).encode())
        return self
