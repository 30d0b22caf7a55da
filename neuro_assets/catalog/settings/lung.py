"""Settings of the neuroendocrine differentiation index (NEDI)."""

from pydantic import Field

from neuro_assets.catalog.clinical import Texts
from neuro_assets.catalog.cohort import Name
from neuro_assets.catalog.spec import Spec


class Training(Spec):
    """What the index learns from."""

    cohort: Name
    positive: Texts = ("SCLC",)
    background: Texts = ("NSCLC",)
    """Labels that join the positives for centring, and that the index is validated against."""
    shared_with: tuple[Name, ...] = ()
    """Keep only the genes that these cohorts also have."""
    penalty: float = Field(1.0, gt=0)
    min_coverage: float = Field(0.75, gt=0, le=1)
    min_coverage_in_cohort: float = Field(0.15, gt=0, le=1)


class Validation(Spec):
    """How the index is judged."""

    neuroendocrine: Texts = ("SCLC", "LCNEC", "carcinoid")
    other: Texts = ("LUAD", "LUSC", "NSCLC")
    markers: Texts = ("CHGA", "SYP", "NCAM1", "ENO2")
    paper_cohorts: tuple[Name, ...] = ()
    """Cohorts that the paper used, on which a test is a reproduction."""


class Scope(Spec):
    """The patients whom the paper's claims are about."""

    histology: Texts = ("LUAD",)
    disease_words: Texts = ("lung", "pulmonary", "sclc", "luad", "lusc")
    """A cohort whose `disease` has none of these is a stand-in, and tests no claim."""


class Landmark(Spec):
    """A known tissue to read scores against."""

    name: str
    cohort: Name
    label: str


class Landmarks(Spec):
    tissues: tuple[Landmark, ...] = ()


class Settings(Spec):
    training: Training
    validation: Validation = Validation()
    scope: Scope = Scope()
    landmarks: Landmarks = Landmarks()
    shipped_while_waiting: bool = False
    """Score with the package's own model for as long as the training cohort has not been downloaded."""
