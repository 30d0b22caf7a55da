"""The risk score in each cohort, and external validation where there is follow-up."""

from collections.abc import Callable
from contextlib import suppress

import pandas as pd

from neuro_assets.catalog.settings.lung_prognosis import PrognosisSettings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.survival import EVENTS_PER_TERM, analyse_survival
from neuro_assets.models.cox_risk import Basis, CoxRisk
from neuro_assets.reports.content import Listing, Section
from neuro_assets.reports.survival_text import curves_figure, headline
from neuro_assets.studies.lung.claim_scope import Judge, in_scope, stands_in
from neuro_assets.studies.lung.missing_values import completed
from neuro_assets.studies.lung.risk_claims import estimate_of, risk_claims
from neuro_assets.studies.lung.risk_figures import accuracy_figures, c_index_figure
from neuro_assets.studies.lung.risk_models import NOMOGRAM, REFIT, RISK, VARIANT_WORDS, RiskModels, fit_models
from neuro_assets.studies.lung.risk_training import Training, followed_patients
from neuro_assets.studies.lung.risk_validation import assess
from neuro_assets.studies.overlap import with_found_overlaps
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, SCORES
from neuro_assets.warehouse.tables.lung_prognosis import SURVIVAL_CALIBRATION
from neuro_assets.warehouse.tables.survival import SURVIVAL_CURVES, SURVIVAL_EFFECTS

TITLE = "Risk score and nomogram"


def apply_models(
    nedi: Callable[[], pd.Series],
    models: RiskModels,
    judge: Judge,
    settings: PrognosisSettings,
    training: Callable[[], Training],
) -> Result:
    """Score the judge's cohort, and validate on it if it can be. Only validation calls `nedi` and `training`."""
    cohort, scope = judge.cohort, judge.scope
    tumours = in_scope(cohort.tumours, scope)
    others = tumours["label"].notna().any() and not tumours["label"].isin(scope.histology).any()
    if cohort.name != settings.cohort and (tumours.empty or others or stands_in(cohort, scope)):
        raise Unsuited(
            f"The risk score is for lung tumours that are labelled {' or '.join(scope.histology)}, or unlabelled. "
            "If these are, recode `label` in the cohort's spec."
        )
    try:
        validated = _validate(nedi(), models, judge, settings, training)
    except Unsuited as reason:
        scores = _scores(cohort, tumours, models.risks["default"])
        listing = Listing(
            "risk_scores",
            "A higher score predicts shorter survival.",
            scores.sort_values("value", ascending=False).iloc[:, :4],
            5,
        )
        text = f"The risk score was computed for {len(scores):,} of the tumours, but is not validated here. {reason}"
        return Result({SCORES: scores}, [Section(TITLE, text, [listing], order=60)])
    with suppress(Unsuited):
        validated.tables = {**validated.tables, SCORES: _scores(cohort, tumours, models.risks["default"])}
    return validated


def _basis(cohort: Cohort, model: CoxRisk) -> Basis:
    return model.basis_for(cohort.unit if cohort.scale == "log2" else "", centred=cohort.centred)


def _scores(cohort: Cohort, tumours: pd.DataFrame, model: CoxRisk) -> pd.DataFrame:
    basis = "frozen" if cohort.name in model.trained_on else _basis(cohort, model)
    wide = model.score(cohort.expression[tumours.index], basis).reset_index()
    return wide.melt(["sample", "coverage"], var_name="score").dropna().assign(model_hash=model.digest)


def _validate(
    nedi: pd.Series, models: RiskModels, judge: Judge, settings: PrognosisSettings, load: Callable[[], Training]
) -> Result:
    cohort = judge.cohort
    patients = followed_patients(cohort, nedi, settings.endpoint, judge.scope)
    if patients["event"].sum() < EVENTS_PER_TERM:
        raise Unsuited(f"Validation needs at least {EVENTS_PER_TERM} events, and there are {patients['event'].sum()}.")
    training = load()
    if not with_found_overlaps(cohort, [training.cohort]).external_to(training.cohort):
        raise Unsuited("Its patients trained the model; the study's page has the cross-validated accuracy.")
    expression = completed(cohort.expression[patients.index])
    models, refitted, text = _on_shared_genes(models, training, expression.index)

    # Another unit shifts each gene by its own amount, which only the cohort's own means can remove.
    basis: Basis = "frozen" if _basis(cohort, models.risks["default"]) == "frozen" else "in_cohort"
    predicted = models.predict(patients, expression, basis)
    risk = predicted[(predicted["model"] == RISK) & (predicted["variant"] == "default")].set_index("sample")["risk"]
    score = models.risks["default"].score_name(basis).replace(RISK, RISK + REFIT * ("default" in refitted))
    groups = analyse_survival(patients, risk, cohort=cohort.name, score=score, endpoint=settings.endpoint)
    predicted["variant"] += predicted["variant"].isin(refitted).map({True: REFIT, False: ""})
    metrics, calibrated = assess(predicted, patients, settings.horizon_years, cohort=cohort.name, split="external")
    if metrics.empty:
        raise Unsuited("No patient is known to have outlived another.")

    caveat = "Genes were standardised within this cohort, whose unit is not the model's." if basis != "frozen" else ""
    finding = headline(groups, "the risk score")
    if nomogram := estimate_of(metrics, NOMOGRAM, "default", "c_index"):
        stage = estimate_of(metrics, NOMOGRAM, "stage", "c_index") or nomogram
        finding = f"The nomogram's C-index is {nomogram}, against {stage.value:.3f} for stage alone. {finding}"
    figures = [c_index_figure(metrics), curves_figure("risk_groups", groups, "risk", searched=False)]
    figures += accuracy_figures(metrics, calibrated, caveat)
    tables = {METRICS: metrics, SURVIVAL_CALIBRATION: calibrated, SURVIVAL_EFFECTS: groups.effects}
    tables |= {
        SURVIVAL_CURVES: groups.curves,
        CLAIMS: pd.DataFrame(risk_claims(metrics, models.failures, judge, patients.index)),
    }
    return Result(tables, [Section(TITLE, [finding, *text, *models.failure_notes()], figures, order=60)])


def _on_shared_genes(
    models: RiskModels, training: Training, genes: pd.Index
) -> tuple[RiskModels, list[str], list[str]]:
    """The models, those among them that were refitted for lack of genes, and a sentence on that if there are any."""
    coverage = {name: pd.Index(model.genes).isin(genes).mean() for name, model in models.risks.items()}
    lacking = [name for name, model in models.risks.items() if coverage[name] < model.min_coverage]
    if not lacking:
        return models, [], []
    shared = training.sharing(genes)
    refit = fit_models(shared, dict.fromkeys(["default", *lacking]))
    shares = ", ".join(f"{coverage[name]:.0%} for {VARIANT_WORDS[name]}" for name in lacking)
    text = (
        f"The cohort has too few of the models' genes ({shares}). So those recipes were run again, on the training "
        f"cohort alone, with the {len(shared.expression):,} shared genes. That tests the recipe, not the model."
    )
    return models.replacing(lacking, refit), lacking, [text]


def overview(metrics: pd.DataFrame, left_out: dict[str, str]) -> Result:
    """`metrics` holds every validation cohort's rows."""
    if metrics.empty:
        raise Unsuited("No independent cohort has the follow-up to validate the risk score.")
    cohorts = ", ".join(sorted(metrics["cohort"].unique()))
    text = f"The models were tested on {cohorts}; each cohort's page has its calibration and survival curves."
    absent = pd.DataFrame(sorted(left_out.items()), columns=["cohort", "reason"])
    listings = [Listing("risk_left_out", "Cohorts with no risk score.", absent, 3)] * bool(left_out)
    return Result(sections=[Section("External validation", text, [c_index_figure(metrics), *listings], order=62)])
