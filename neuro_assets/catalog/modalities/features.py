"""A cohort whose radiomic features were extracted elsewhere."""

from typing import Literal

from neuro_assets.catalog.clinical import Texts
from neuro_assets.catalog.grading import GradedCohort
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec


class Features(Spec):
    """A table with a row per patient, or per patient and `phase`. Features are recognised by their names."""

    file: Source
    sheet: str | None = None
    id: str | None = None
    """The column of ids; by default the one with a usual name, such as `patient` or `id`."""
    prefixes: dict[str, str] = {}
    """In a table with all phases side by side: each phase, then how its columns' names begin."""
    ignore: Texts = ()
    """Columns with the name of a radiomic feature that must not be used as one."""
    columns: Texts = ()
    """The features, if their names are not those of PyRadiomics or IBSI."""


class Cohort(GradedCohort):
    modality: Literal["features"] = "features"
    features: Features
