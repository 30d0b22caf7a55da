"""Which patients, and which cohorts, can test the paper's claims about lung adenocarcinoma."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from neuro_assets.catalog.settings.lung_prognosis import Scope
from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.warehouse.cohort import Cohort


def stands_in(cohort: Cohort, scope: Scope) -> bool:
    """Whether the cohort declares another disease."""
    return bool(cohort.disease) and not any(
        word.casefold() in cohort.disease.casefold() for word in scope.disease_words
    )


def in_scope(patients: pd.DataFrame, scope: Scope) -> pd.DataFrame:
    """The patients of the paper's histology, or all of them if there is none."""
    matching = patients["label"].isin(scope.histology)
    return patients[matching] if matching.any() else patients


def overlap_note(cohort: Cohort) -> str:
    """Text to end a claim's note with, so that no reader counts the same patients twice."""
    return f" Shares patients with {', '.join(cohort.overlaps)}." if cohort.overlaps else ""


@dataclass(frozen=True)
class Judge:
    """Turns an estimate on one cohort into a row of `claims`."""

    cohort: Cohort
    scope: Scope
    paper_cohorts: Sequence[str]

    def __call__(self, claim: Claim, estimate: Estimate, note: str = "", also: Sequence[str] = ()) -> dict[str, object]:
        """`also` names further histologies that this claim is about."""
        cohort, histology = self.cohort, [*self.scope.histology, *also]
        if stands_in(cohort, self.scope):
            return claim.untested(cohort.name, f"The cohort is {cohort.disease}, a stand-in.", estimate)
        if (labels := cohort.samples["label"].dropna()).size and not labels.isin(histology).any():
            return claim.untested(cohort.name, f"No sample is labelled {' or '.join(histology)}.", estimate)
        if labels.empty:
            note += " The samples have no histology."
        return claim.tested(
            cohort.name,
            estimate,
            reproduction=cohort.name in self.paper_cohorts,
            note=(note + overlap_note(cohort)).strip(),
        )
