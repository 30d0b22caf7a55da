"""Which patients, and which cohorts, can test the paper's claims, and what each verdict's reason has to say."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from neuro_assets.catalog.settings.lung import Scope
from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.warehouse.cohort import Cohort


def stands_in(cohort: Cohort, scope: Scope) -> bool:
    """Whether the cohort declares another disease."""
    return bool(cohort.disease) and not any(
        word.casefold() in cohort.disease.casefold() for word in scope.disease_words
    )


def in_scope(patients: pd.DataFrame, scope: Scope, fewest: int = 1) -> pd.DataFrame:
    """The patients of the paper's histology, or all of them if those are too few."""
    matching = patients["label"].isin(scope.histology)
    return patients[matching] if matching.sum() >= fewest else patients


def overlap_note(cohort: Cohort) -> str:
    """Text to end a claim's note with, so that no reader counts the same patients twice."""
    return f" Shares patients with {', '.join(cohort.overlaps)}." if cohort.overlaps else ""


def training_note(trained_on: Sequence[str], paper_cohorts: Sequence[str]) -> str:
    """The substitution that every test of the index rests on, if it was not trained as the paper's was."""
    return "" if set(trained_on) <= set(paper_cohorts) else f"NEDI was trained on {', '.join(trained_on)}, not CCLE."


@dataclass(frozen=True)
class Judge:
    """Turns an estimate on one cohort into a row of `claims`."""

    cohort: Cohort
    scope: Scope
    paper_cohorts: Sequence[str] = ()
    substitution: str = ""

    def objection(self, samples: pd.Index, also: Sequence[str] = ()) -> str:
        """Why these samples can test no claim, or nothing. `also` names further histologies that a claim is about."""
        if stands_in(self.cohort, self.scope):
            return f"The cohort is {self.cohort.disease}, a stand-in."
        histology = list(dict.fromkeys([*self.scope.histology, *also]))
        if self.cohort.samples.loc[samples, "label"].isin(histology).all():
            return ""
        return f"Too few of the samples are labelled {' or '.join(histology)}."

    def tested(self, claim: Claim, estimate: Estimate, note: str = "") -> dict[str, object]:
        """The verdict, for samples that are known to suit the claim."""
        name, note = self.cohort.name, f"{note} {self.substitution}".strip() + overlap_note(self.cohort)
        return claim.tested(name, estimate, reproduction=name in self.paper_cohorts, note=note.strip())

    def __call__(
        self, claim: Claim, estimate: Estimate, samples: pd.Index, note: str = "", also: Sequence[str] = ()
    ) -> dict[str, object]:
        """The verdict if the `samples` behind the estimate suit the claim, and otherwise the estimate alone."""
        if objection := self.objection(samples, also):
            return claim.untested(self.cohort.name, objection, estimate)
        return self.tested(claim, estimate, note)
