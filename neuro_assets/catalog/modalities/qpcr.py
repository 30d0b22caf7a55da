"""A qPCR experiment: a table of threshold cycles."""

from typing import Literal

from pydantic import Field

from neuro_assets.catalog.clinical import Texts
from neuro_assets.catalog.cohort import CohortSpec
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec


class Qpcr(Spec):
    """The Ct table, and what its values are relative to."""

    file: Source
    sheet: str | None = None
    reference_genes: Texts = Field(min_length=1)
    control: str
    """The group that fold changes are relative to. In a table without groups, each sample is its own."""
    positive: Texts = ()
    """The groups that model the study's positive class, such as NEPC cell lines."""


class Cohort(CohortSpec):
    modality: Literal["qpcr"] = "qpcr"
    qpcr: Qpcr
