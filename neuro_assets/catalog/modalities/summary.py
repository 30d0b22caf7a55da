"""A cohort known only by a published table that compares two groups of its samples, gene by gene."""

from typing import Literal, Self

from pydantic import Field, model_validator

from neuro_assets.catalog.cohort import CohortSpec
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec


class Summary(Spec):
    """The table and its columns. Changes are the study's positive class less the other samples, in log2."""

    file: Source
    sheet: str | None = None
    gene: str
    log2_fold_change: str = ""
    positive_mean: str = ""
    negative_mean: str = ""
    p_value: str = ""
    fdr: str = ""
    """Left out, it is computed from `p_value`, which is right only if the table lists every gene that was tested."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if bool(self.log2_fold_change) == bool(self.positive_mean and self.negative_mean):
            raise ValueError("give either `log2_fold_change`, or `positive_mean` and `negative_mean`")
        if not (self.p_value or self.fdr):
            raise ValueError("give `p_value`, `fdr` or both")
        return self


class Cohort(CohortSpec):
    """It can stand in for a cohort in marker discovery, and nowhere else."""

    modality: Literal["summary"] = "summary"
    summary: Summary
    n_samples: int = Field(gt=0)
