"""Training the risk score and the nomogram, and judging them by nested cross-validation."""

import pandas as pd

from neuro_assets.evaluation.metrics import metric_row
from neuro_assets.evaluation.survival import analyse_survival
from neuro_assets.models.model import Model
from neuro_assets.reports.content import Figure, Listing, Section
from neuro_assets.reports.formatting import p_text
from neuro_assets.reports.survival_text import curves_figure
from neuro_assets.studies.lung.clinical_cox import clinical_cox
from neuro_assets.studies.lung.risk_claims import estimate_of, risk_claims
from neuro_assets.studies.lung.risk_figures import accuracy_figures, c_index_figure, cox_terms_figure, nomogram_figure
from neuro_assets.studies.lung.risk_models import NOMOGRAM, RISK, VARIANTS_FILE, RiskModels, fit_models
from neuro_assets.studies.lung.risk_training import Training
from neuro_assets.studies.lung.risk_validation import assess, cross_validate, random_baseline
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, MODEL_TERMS
from neuro_assets.warehouse.tables.lung_prognosis import COX_TERMS, SURVIVAL_CALIBRATION
from neuro_assets.warehouse.tables.survival import SURVIVAL_CURVES, SURVIVAL_EFFECTS

DEPARTURES = (
    "The default risk score is a ridge regression on all variable genes, and does not use NEDI. The paper's recipe "
    "(NEDI module, screen, lasso) is reported beside it, and the claims are tested on it.",
    "The paper reports accuracy on its training data. Here the filter, network, screen and penalty are learned again "
    "in every fold.",
    "The weights of the paper's genes are fitted here, and the genes were chosen on TCGA-LUAD, so they get no "
    "cross-validated figure.",
)


def train(training: Training) -> Result:
    settings, patients, cohort = training.settings, training.patients, training.cohort.name
    models = fit_models(training)
    fitted, held_out = models.predict(patients, training.expression), cross_validate(training)
    apparent, _ = assess(fitted, patients, settings.horizon_years, cohort=cohort, split="apparent")
    metrics, calibrated = assess(held_out, patients, settings.horizon_years, cohort=cohort, split="cv")
    if "paper" in models.risks and (reached := estimate_of(metrics, RISK, "paper", "c_index")):
        chance = random_baseline(training, len(models.risks["paper"].genes), reached.value)
        row = metric_row("c_index", chance, study="lung", model=RISK, variant="random", cohort=cohort, split="cv")
        metrics = pd.concat([metrics, pd.DataFrame([row])], ignore_index=True)

    risks = held_out[held_out["model"] == RISK].groupby(["variant", "sample"])["risk"].mean()
    groups = analyse_survival(patients, risks["default"], cohort=cohort, score=f"{RISK}_cv", endpoint=settings.endpoint)
    terms = clinical_cox(patients, risks["default"]).assign(cohort=cohort)
    everything = pd.concat([metrics, apparent], ignore_index=True)
    items: list[Figure | Listing] = [
        c_index_figure(everything),
        *_nomograms(models, fitted),
        *accuracy_figures(metrics, calibrated, "Predictions are out of fold."),
        curves_figure("risk_groups", groups, "out-of-fold risk"),
        cox_terms_figure(terms),
    ]
    text = [*_findings(training, metrics, apparent), *_drift(terms), *models.failure_notes()]
    section = Section("Risk score and nomogram", text, items, _methods(training, models), DEPARTURES, order=61)

    variants: list[tuple[str, Model]] = [*models.risks.items(), *models.nomograms.items()]
    others = [model.terms().assign(model=model.name, variant=name) for name, model in variants if name != "default"]
    tables = {
        METRICS: everything,
        MODEL_TERMS: pd.concat(others) if others else [],
        SURVIVAL_CALIBRATION: calibrated,
        SURVIVAL_EFFECTS: groups.effects,
        SURVIVAL_CURVES: groups.curves,
        COX_TERMS: terms,
        CLAIMS: list(risk_claims(metrics, models.failures, training.judge, patients.index)),
    }
    defaults = [model for name, model in variants if name == "default"]
    return Result(tables, [section], defaults, {VARIANTS_FILE: models.model_dump_json().encode()})


def _nomograms(models: RiskModels, fitted: pd.DataFrame) -> list[Figure]:
    scores = fitted[fitted["model"] == RISK].set_index("variant")["risk"]
    captions = {
        "default": "The nomogram. Add the points for stage and for the risk score, and read survival below the total.",
        "paper": "The nomogram from the paper's recipe.",
    }
    return [
        nomogram_figure(f"nomogram_{variant}", caption, models.nomograms[variant], scores[variant])
        for variant, caption in captions.items()
        if variant in models.nomograms
    ]


def _findings(training: Training, metrics: pd.DataFrame, apparent: pd.DataFrame) -> list[str]:
    model, words = (
        (NOMOGRAM, "nomogram") if estimate_of(metrics, NOMOGRAM, "default", "c_index") else (RISK, "risk score")
    )
    text = (
        f"In nested cross-validation on {training.cohort.name} ({training.outcome.events:,} events), the {words} has a "
        f"C-index of {estimate_of(metrics, model, 'default', 'c_index')}."
    )
    stage, gain = (
        estimate_of(metrics, model, "stage", "c_index"),
        estimate_of(metrics, model, "default", "c_index_gain"),
    )
    if stage and gain:
        text += f" Stage alone gives {stage.value:.3f}, and the genes add {gain.value:.3f}"
        text += f" (95% CI {gain.ci_low:.3f} to {gain.ci_high:.3f})."
    honest, flattering = (estimate_of(rows, model, "paper", "c_index") for rows in (metrics, apparent))
    if honest and flattering:
        text += f" The paper's recipe gives {honest.value:.3f}, against {flattering.value:.3f} on its training data."
    return [text]


def _drift(terms: pd.DataFrame) -> list[str]:
    joint = terms[terms["analysis"] == "multivariable"].dropna(subset="proportional_hazards_p")
    drifting = joint[joint["proportional_hazards_p"] < 0.05]
    if drifting.empty:
        return ["No term of the multivariable model departs from proportional hazards at p < 0.05."] * bool(len(joint))
    listed = ", ".join(f"{row.term} ({p_text(row.proportional_hazards_p)})" for row in drifting.itertuples())
    return [f"Hazards are not proportional for {listed}, so check the calibration at the horizon that matters."]


def _methods(training: Training, models: RiskModels) -> str:
    settings = training.settings
    return (
        f"The risk score is a ridge Cox regression on the {len(models.risks['default'].genes):,} genes with a scaled "
        f"median absolute deviation above {settings.min_mad:g}, with its penalty chosen by {settings.inner_folds}-fold "
        "cross-validation. The nomogram is a Cox model of stage and the cross-fitted risk score. Both were evaluated "
        f"in {settings.repeats} x {settings.folds}-fold nested cross-validation by Harrell's C-index and the "
        "time-dependent AUC (inverse probability of censoring weights), with patient-level jackknife intervals."
    )
