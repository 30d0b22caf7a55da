"""Response and progression-free survival on checkpoint blockade, against the index."""

import re

import pandas as pd

from neuro_assets.catalog.settings.lung_biology import ImmunotherapySettings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import auc, metric_row
from neuro_assets.evaluation.papers.lung_biology import PROGRESSION, RESPONSE
from neuro_assets.evaluation.survival import analyse_survival
from neuro_assets.methods.fisher import fisher_tests
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.reports.content import figure
from neuro_assets.reports.formatting import p_text
from neuro_assets.reports.plots.enrichment import grouped_bars
from neuro_assets.reports.survival_text import curves_figure, headline
from neuro_assets.studies.lung.biology.findings import Findings
from neuro_assets.studies.lung.biology.halves import Halves
from neuro_assets.studies.lung.biology.signature_scores import by_sample
from neuro_assets.studies.lung.claim_scope import Judge
from neuro_assets.studies.lung.nedi_baselines import auc_listing, baseline_estimates
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import METRICS

METHODS = (
    "Response to checkpoint blockade was assessed by the AUC of a low NEDI, beside CD274 expression, the "
    "T-cell-inflamed profile and shuffled weights, and progression-free survival by Cox regression on NEDI."
)
DEPARTURES = ("A cohort of another cancer gets no verdict. One that the paper calls NSCLC is melanoma.",)


def analyse(
    judge: Judge, nedi: pd.Series, scores: pd.DataFrame, model: RankIndex, settings: ImmunotherapySettings
) -> Result:
    cohort = judge.cohort
    patients = cohort.tumours.reindex(columns=["patient", "label", "treatment", "response"]).fillna({"treatment": ""})
    patients, objection = _treated(judge, patients[patients.index.isin(nedi.index)], settings)
    found = Findings(Halves(judge, nedi[patients.index], "patients"))

    def record(claim: Claim, estimate: Estimate) -> None:
        if objection:
            found.withhold(claim, objection, estimate)
        else:
            found.judge(claim, estimate)

    with found.part("response", [RESPONSE]):
        record(RESPONSE, _response(found, patients.dropna(subset="response"), by_sample(scores), model))
    if "pfs" in cohort.endpoints:
        with found.part("progression-free survival", [PROGRESSION]):
            record(PROGRESSION, _progression(found))
    if objection and found.text:
        found.text.append(f"These results test no claim. {objection}")
    return found.result("Response to immunotherapy", METHODS, DEPARTURES, order=46)


def _treated(judge: Judge, patients: pd.DataFrame, settings: ImmunotherapySettings) -> tuple[pd.DataFrame, str]:
    """The patients to analyse, and the reason, if any, that they cannot test the paper's claims."""
    if (patients["treatment"] == "").all():
        return patients, "The spec maps no `treatment`, so this may not be checkpoint blockade."
    treated = patients[[bool(re.search(settings.treatment, name)) for name in patients["treatment"]]]
    if treated.empty:
        raise Unsuited("No patient's `treatment` is a checkpoint inhibitor.")
    eligible = treated["label"].isin([*judge.scope.histology, *settings.labels])
    treated = treated[eligible] if eligible.any() else treated
    return treated, judge.objection(treated.index, settings.labels)


def _response(found: Findings, patients: pd.DataFrame, scores: pd.DataFrame, model: RankIndex) -> Estimate:
    halves, responded = found.halves, patients["response"] == "responder"
    expression = halves.cohort.expression[patients.index]
    estimate = auc(responded, -halves.nedi[patients.index])
    estimates = {"default": estimate}
    plain = expression.filter(items=["CD274"], axis=0).T.join(scores.filter(items=["t_cell_inflamed"]))
    estimates |= {str(name).lower(): auc(responded, values) for name, values in plain.dropna(axis=1).items()}
    estimates |= baseline_estimates(
        model, expression, ~responded.to_numpy(), patients.index.to_numpy(), (), estimate.value
    )
    metrics = pd.DataFrame([metric_row("response_auc", value, variant=name) for name, value in estimates.items()])
    found.add(METRICS, metrics.assign(study="lung", model=model.name, split="external"))

    high = halves.high[patients.index]
    test = fisher_tests([(responded & high).sum()], responded.sum(), high.sum(), len(high))
    found.text.append(
        f"As a sign of response, a low NEDI has an AUC of {estimate}, where 0.5 is chance. In the low half, "
        f"{(responded & ~high).sum()} of {(~high).sum()} patients responded, and in the high half "
        f"{(responded & high).sum()} of {high.sum()} (Fisher's {p_text(test.p_value[0])})."
    )
    counts = pd.crosstab(patients["response"].rename("name"), halves.name.rename("half")).iloc[::-1, ::-1]
    found.items += [
        figure(
            "response",
            "Response in each half (paper's Fig. 5f-h).",
            grouped_bars,
            counts.melt(ignore_index=False).reset_index(),
            label="Patients",
        ),
        auc_listing("response_auc", "AUC for response, of a low NEDI and of the baselines.", metrics),
    ]
    return estimate


def _progression(found: Findings) -> Estimate:
    cohort = found.halves.cohort
    survival = analyse_survival(
        cohort.survival("pfs"), found.halves.nedi, cohort=cohort.name, score="nedi", endpoint="pfs"
    )
    estimate = survival.hazard_ratio()
    if "os" in cohort.endpoints or len(found.halves.nedi) < len(cohort.tumours):
        # Otherwise the section on survival has just this analysis.
        found.text.append(headline(survival, "NEDI"))
        found.items.append(curves_figure("progression", survival, "NEDI", searched=False))
    else:
        found.text.append(f"The hazard ratio for progression is {estimate} per SD of NEDI.")
    return estimate
