"""The paper's claims on one cohort. Only the paper's disease, grades and variables can test them."""

from collections.abc import Callable
from functools import partial

from neuro_assets.catalog.grading import GRADE, GradedCohort, spelling
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.papers import radiomics as paper
from neuro_assets.evaluation.roc import delong_interval
from neuro_assets.studies.radiomics.patients import FeatureSet, Patients
from neuro_assets.studies.radiomics.performance import AllScores, Scores
from neuro_assets.studies.radiomics.validation import SOFTMAX

PAPER_NOMOGRAM = {"t", "duct_dilatation"}
SUBSTITUTION = "The paper's features are unpublished, so its recipe is refitted on IBSI features."


def claim_rows(spec: GradedCohort, disease: str, patients: Patients, scores: AllScores) -> list[dict[str, object]]:
    """A row for every claim. `disease` is the study's."""
    tests = _tests(patients, scores)
    if reason := _stand_in(spec, disease):
        return [claim.untested(spec.name, reason) for claim in tests]
    return [
        claim.attempted(spec.name, test, reproduction=False, note="" if claim.figure == "Table 1" else SUBSTITUTION)
        for claim, test in tests.items()
    ]


def _stand_in(spec: GradedCohort, disease: str) -> str:
    if not spec.disease:
        return f"The cohort's spec does not state its disease. Set `disease: {disease}` if it is."
    if spelling(spec.disease).replace("tumor", "tumour") != spelling(disease):
        return f"A stand-in of another disease ({spec.disease}): it tests the recipe, not the claim."
    if not {"g2", "2"} & spec.grading.outcome.positive.spellings:
        return f"The outcome is not {GRADE.positive.name} against {GRADE.negative.name}."
    return ""


def _tests(patients: Patients, scores: AllScores) -> dict[Claim, Callable[[], Estimate]]:
    def model(group: str, phase: str = "plain", split: str = "cv") -> Scores:
        if group != "signature" and set(patients.groups.get("nomogram", ())) != PAPER_NOMOGRAM:
            raise Unsuited("Needs the paper's nomogram, with `t` and `duct_dilatation`.")
        if group == "extended" and len(patients.groups.get(group, ())) != 4:
            raise Unsuited("Needs four clinical variables.")
        extent = "table" if patients.chosen.extent == "table" else "slice"
        variant = patients.variant(FeatureSet(phase, extent), group)
        if (variant, split) not in scores:
            raise Unsuited(f"Needs the largest slice in the {phase} phase.")
        return scores[variant, split]

    def softmax_slope() -> Estimate:
        if model("nomogram") is not scores["default", "cv"]:
            raise Unsuited("Needs the saved model to be the paper's: the largest slice in the plain phase.")
        return scores[SOFTMAX, "cv"].slope()

    def association(variable: str) -> Estimate:
        if variable not in patients.clinical:
            raise Unsuited(f"Needs the clinical variable `{variable}`, mapped and listed under `grading.variables`.")
        known = patients.clinical[variable].dropna()
        return delong_interval(patients.positive[known.index], known)

    return {
        paper.SIGNATURE_TRAINING: lambda: model("signature", split="apparent").auc,
        paper.SIGNATURE_VALIDATION: lambda: model("signature").auc,
        paper.NOMOGRAM_TRAINING: lambda: model("nomogram", split="apparent").auc,
        paper.NOMOGRAM_VALIDATION: lambda: model("nomogram").auc,
        paper.CLINICAL_GAIN: lambda: model("nomogram").against(model("signature")),
        paper.FOUR_EQUAL_TWO: lambda: model("extended").against(model("nomogram")),
        paper.PLAIN_OVER_ARTERIAL: lambda: model("signature").against(model("signature", "arterial")),
        paper.PLAIN_OVER_VENOUS: lambda: model("signature").against(model("signature", "venous")),
        paper.CALIBRATED: softmax_slope,
        paper.SIZE: partial(association, "size"),
        paper.T_STAGE: partial(association, "t"),
        paper.TNM_STAGE: partial(association, "advanced_stage"),
        paper.DUCT: partial(association, "duct_dilatation"),
        paper.MARGIN: partial(association, "margin"),
    }
