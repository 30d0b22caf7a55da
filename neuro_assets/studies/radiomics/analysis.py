"""The whole study on one cohort: models, their validation, the clinical table, the claims and the report."""

from collections.abc import Iterator
from itertools import pairwise

import pandas as pd

from neuro_assets.catalog.grading import GradedCohort
from neuro_assets.catalog.settings.radiomics import Settings
from neuro_assets.ingest.clinical import exclusion_frame
from neuro_assets.models.radiomic_signature import class_names
from neuro_assets.studies.radiomics import performance, report
from neuro_assets.studies.radiomics.characteristics import characteristics, describable
from neuro_assets.studies.radiomics.claims import claim_rows
from neuro_assets.studies.radiomics.features import from_rows
from neuro_assets.studies.radiomics.nomogram import nomogram_section
from neuro_assets.studies.radiomics.patients import Patients, gather
from neuro_assets.studies.radiomics.saved_model import saved_model
from neuro_assets.studies.radiomics.validation import BASELINES, SOFTMAX, Validated, make_splits, validate
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables import core
from neuro_assets.warehouse.tables import radiomics as tables


def analyse(
    spec: GradedCohort, cohort: Cohort, features: pd.DataFrame, stability: pd.DataFrame, settings: Settings
) -> Result:
    """`features` and `stability` are the cohort's rows of `radiomic_features` and `feature_stability`."""
    patients = gather(cohort, from_rows(features), spec.grading)
    validated = validate(patients, settings)
    model = saved_model(spec, patients, validated.fits[patients.chosen], settings.extraction)
    scores = performance.collect_scores(validated.predictions, patients.positive)
    variants = pd.DataFrame(_variants(patients, validated, {variant for variant, _ in scores}))
    comparisons = performance.comparisons(scores, _pairs(patients))

    in_detail = [patients.variant(patients.chosen, group) for group in patients.groups] + [SOFTMAX, *BASELINES]
    tested = {key: found for key, found in scores.items() if key[0] in in_detail and key[1] in performance.TESTS}
    thresholds, calibration = (
        pd.concat([tabulate(found).assign(variant=variant, split=split) for (variant, split), found in tested.items()])
        for tabulate in (performance.threshold_table, performance.calibration_table)
    )
    holdout = make_splits(patients.positive, settings.validation)["holdout"][0]
    described = describable(cohort.samples.loc[patients.positive.index], spec.grading.variables)
    clinical = characteristics(described, patients.positive, holdout)
    calls = class_names(model.outcome, validated.predictions["probability"].to_numpy())
    signature = model.signature(patients.features[patients.chosen])
    signatures = {"sample": patients.features[patients.chosen].index, "value": signature, "model_hash": model.digest}

    by_model = {
        core.METRICS: pd.DataFrame(performance.metric_rows(scores, ["default", SOFTMAX])).assign(study="radiomics"),
        core.PREDICTIONS: validated.predictions.assign(predicted=calls),
        tables.RADIOMIC_VARIANTS: variants,
        tables.AUC_COMPARISONS: comparisons,
        tables.THRESHOLDS: thresholds,
        tables.PROBABILITY_CALIBRATION: calibration,
    }
    names = report.variant_names(variants, patients)
    return Result(
        {
            **{table: rows.assign(model=model.name) for table, rows in by_model.items()},
            tables.CLASS_CHARACTERISTICS: clinical,
            core.SCORES: pd.DataFrame(signatures).assign(score="radiomic_signature"),
            core.EXCLUSIONS: exclusion_frame(patients.exclusions),
            core.CLAIMS: claim_rows(spec, settings.disease, patients, scores),
        },
        [
            report.discrimination_section(model, patients, scores, comparisons, names, settings),
            nomogram_section(model, stability),
            report.decision_section(model, scores, thresholds, calibration, names),
            report.clinical_section(model, clinical),
        ],
        [model],
    )


def _variants(patients: Patients, validated: Validated, scored: set[str]) -> Iterator[dict[str, object]]:
    for name, fit in validated.fits.items():
        for group, variables in patients.groups.items():
            row = {**name._asdict(), "inputs": group, "variables": ",".join(variables), "n_features": len(fit.selected)}
            yield {"variant": patients.variant(name, group), **row}
            if patients.variant(name, group) == "default":
                yield {"variant": SOFTMAX, **row}
    for baseline, variables in zip(BASELINES, (["size"], list(patients.clinical)), strict=True):
        if baseline in scored:
            yield {"variant": baseline, "inputs": baseline, "variables": ",".join(variables)}


def _pairs(patients: Patients) -> list[tuple[str, str]]:
    """The saved model against the baselines; each model against the next smaller; then the phases and extents."""
    chosen, groups = patients.chosen, list(patients.groups)
    pairs = [("default", baseline) for baseline in BASELINES] + [(patients.variant(chosen, "signature"), "size")]
    sets = sorted(patients.features, key=lambda name: name != chosen)
    for name in sets:
        pairs += [(patients.variant(name, more), patients.variant(name, fewer)) for fewer, more in pairwise(groups)]
    pairs += [(patients.variant(chosen, "signature"), patients.variant(name, "signature")) for name in sets[1:]]
    return list(dict.fromkeys(pairs))
