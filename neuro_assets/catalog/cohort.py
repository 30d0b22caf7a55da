"""What every cohort and reference declares, whatever its data."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from neuro_assets.catalog.clinical import ClinicalTable
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec
from neuro_assets.errors import InputError


def check_name(name: str) -> str:
    """Names become file names, partition keys and asset keys, so they are kept plain."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_]{0,63}", name):
        raise InputError(f"{name!r} is not a valid name: use up to 64 lower-case letters, digits and underscores.")
    return name


Name = Annotated[str, AfterValidator(check_name)]


class Provenance(Spec):
    """Who made the data, and on what terms. `name` is taken from the spec's file name."""

    name: Name
    title: str = ""
    source: str = ""
    licence: str = ""
    simulated: bool = False

    def listed_files(self) -> list[Path]:
        """Inputs that the spec's own files point to, such as the images in a sheet. They too make it stale."""
        return []


class CohortSpec(Provenance):
    """A cohort. Each modality's subclass adds its files."""

    modality: str
    studies: tuple[str, ...] = ()
    disease: str = ""
    """Free text, shown in reports. A study compares it with its own disease to recognise a stand-in."""
    overlaps: tuple[Name, ...] = ()
    """Cohorts that share patients with this one. They are never external to each other."""
    clinical: tuple[ClinicalTable, ...] = ()

    @property
    def capabilities(self) -> frozenset[str]:
        """What the spec declares: its modality, mapped variables, `survival` and each endpoint. Assets select on it."""
        endpoints = {endpoint for table in self.clinical for endpoint in table.outcomes}
        variables = {variable for table in self.clinical for variable in table.columns}
        return frozenset({self.modality, *variables, *endpoints, *(["survival"] if endpoints else [])})


class ReferenceSpec(Provenance):
    """Files that are not a cohort: gene sets, networks, drug responses. The study that uses them reads them."""

    files: dict[str, Source]
    """By role. A reference with one file calls it `file`."""
    options: dict[str, str] = {}
    """What a reader must be told, such as the format or a column's name."""
