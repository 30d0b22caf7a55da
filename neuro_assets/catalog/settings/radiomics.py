"""Settings of the radiomics study. What each cohort predicts is in its own spec, under `grading`."""

from pydantic import Field, PositiveFloat

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.catalog.spec import Spec


class Recipe(Spec):
    """Mann-Whitney preselection, then the lasso, then a linear support vector machine."""

    p_value: float = Field(default=0.05, gt=0, le=1)
    """Features below this p-value go on to the lasso."""
    max_candidates: int = Field(default=200, ge=1)
    """At most this many do, by lowest p-value."""
    cost: PositiveFloat = 0.1
    """The support vector machine's C."""
    inner_folds: int = Field(default=5, ge=3)
    """For the lasso's penalty and for calibration."""


class Validation(Spec):
    """A hold-out as in the paper (56 of 139 patients), and nested cross-validation."""

    holdout_share: float = Field(default=0.4, ge=0.1, le=0.5)
    folds: int = Field(default=5, ge=3)
    repeats: int = Field(default=3, ge=1)
    seed: int = Field(default=0, ge=0)


class SharedNames(Spec):
    """Model names that several cohorts ask for. It is worked out from the catalog, and is in no file."""

    names: tuple[str, ...]


class Settings(Spec):
    disease: str = "pancreatic neuroendocrine tumour"
    """Only a cohort of this disease tests the paper's claims."""
    extraction: Extraction = Extraction()
    recipe: Recipe = Recipe()
    validation: Validation = Validation()
