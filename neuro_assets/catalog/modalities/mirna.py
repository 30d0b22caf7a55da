"""A cohort with small RNA sequencing counts, and optionally cistron counts, calibrator reads and qPCR."""

from typing import Literal

from pydantic import Field

from neuro_assets.catalog.cohort import CohortSpec
from neuro_assets.catalog.modalities.expression import FileBlock


class Table(FileBlock):
    sheet: str | None = None


class Counts(Table):
    """miRNAs by samples. Rows of calibrators and cistrons may be in the same table."""

    scale: Literal["counts", "linear", "log2"] | None = None
    """Needed only for logarithms. `linear` is reads per million or any other share."""


class Qpcr(Table):
    """Ct values of miRNAs, measured on the sequenced samples."""

    reference: str = "U6"


class Cohort(CohortSpec):
    """The variables `lane`, `grade`, `age`, `sex` and `published_set` are used where the clinical tables map them."""

    modality: Literal["mirna"] = "mirna"
    counts: Counts
    cistrons: Table | None = None
    calibrators: Table | None = None
    calibrator_fmol: float | None = Field(None, gt=0)
    """Femtomoles of all calibrators that were added to each microgram of total RNA."""
    qpcr: Qpcr | None = None
