"""Settings of the lung study's clinical associations and prognostic models."""

from typing import Annotated

from pydantic import Field

from neuro_assets.catalog.clinical import Texts
from neuro_assets.catalog.cohort import Name
from neuro_assets.catalog.settings.lung import Training
from neuro_assets.catalog.spec import Spec

Share = Annotated[float, Field(gt=0, le=1)]


class AssociationSettings(Spec):
    """What the index is compared with in each cohort, besides every clinical variable that the cohort maps."""

    top_subtype: str = "LUAD.2"
    """The molecular subtype in which the paper found the highest index."""
    paper_cohorts: tuple[Name, ...] = ()


class OtherPositives(Spec):
    """The index trained on other neuroendocrine cancers, by name."""

    variants: dict[Name, Training] = {}


class Subgroup(Spec):
    """The patients whose `variable` is, or lists, one of `values`."""

    variable: str
    values: Texts
    paper_cohorts: tuple[Name, ...] = ()


class SurvivalSettings(Spec):
    """How the index is related to survival in each cohort."""

    covariates: Texts = ("age", "sex", "stage")
    subgroups: dict[Name, Subgroup] = {"chemotherapy": Subgroup(variable="treatment", values=("chemotherapy",))}
    paper_cohorts: tuple[Name, ...] = ()


class PrognosisSettings(Spec):
    """How the risk score and the nomogram are trained and tested."""

    cohort: Name
    """The training cohort."""
    endpoint: str = "os"
    horizon_years: tuple[Annotated[float, Field(gt=0)], ...] = Field((1, 3, 5), min_length=1)
    min_mad: float = Field(0.5, ge=0)
    """Genes are used if their median absolute deviation, scaled to match a standard deviation, is above this."""
    network_genes: int = Field(2693, ge=30, le=10_000)
    """At most this many of those, the most variable, enter the co-expression network."""
    power: int | None = Field(None, ge=1, le=30)
    """The soft threshold. By default, the lowest with a scale-free fit of 0.9."""
    min_module_size: int = Field(30, ge=3)
    screen_p: Share = 0.05
    published_genes: Texts = ("CXCL17", "DKK1", "KRT8", "IRX5", "ENPP5", "RHOV", "MELTF", "ESYT3", "PLEK2")
    min_coverage: Share = 0.8
    """With a smaller share of a model's genes, a score is refused and a validation cohort gets a refit."""
    folds: int = Field(10, ge=2)
    repeats: int = Field(3, ge=1)
    inner_folds: int = Field(10, ge=3)
    random_signatures: int = Field(100, ge=1)
    seed: int = Field(0, ge=0)
    paper_cohorts: tuple[Name, ...] = ()


class Settings(Spec):
    associations: AssociationSettings = AssociationSettings()
    other_positives: OtherPositives = OtherPositives()
    survival: SurvivalSettings = SurvivalSettings()
    prognosis: PrognosisSettings | None = None
