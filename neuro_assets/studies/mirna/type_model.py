"""The model `nen_type`: one of all the tumour types in the training cohort, or `indeterminate`."""

import numpy as np

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.evaluation.metrics import rate
from neuro_assets.evaluation.nested import cross_predict
from neuro_assets.evaluation.splits import leave_groups_out
from neuro_assets.reports.content import Listing, Section
from neuro_assets.reports.estimates import estimates_table, percent
from neuro_assets.studies.mirna.assembly import assemble
from neuro_assets.studies.mirna.calls import Ledger, confusion_figure
from neuro_assets.studies.mirna.gate import fit_gate
from neuro_assets.studies.mirna.profiles import Profiles, learnable
from neuro_assets.studies.mirna.validation import Columns, lane_splits, outer_folds, plain_baselines
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort

NAME = "nen_type"
VARIANTS = {
    "default": "Default: shrunken linear discriminant",
    "ridge": "Baseline: ridge regression",
    "commonest": "Baseline: the commonest type",
}


def type_result(cohort: Cohort, profiles: Profiles, settings: Settings) -> Result:
    tumours, ledger = learnable(profiles, settings), Ledger(NAME, cohort.name)
    model = assemble(NAME, "discriminant", cohort, tumours, fit_gate(tumours, settings), (), settings)

    def recipe(train_rows: np.ndarray, test_rows: np.ndarray) -> Columns:
        train, test = tumours[train_rows], tumours[test_rows]
        gate = fit_gate(train, settings)
        judged = gate.judge(test.values(list(gate.features), settings.floor))
        calls = {"default": judged["predicted"], "default probability": judged["probability"]}
        return test.identity | plain_baselines(train, test, settings) | calls | {"turned_away": judged["reason"] != ""}

    calls = cross_predict(recipe, outer_folds(tumours, settings))
    accuracy = {title: ledger.judge(calls, variant, variant, "cv") for variant, title in VARIANTS.items()}
    kept = ledger.judge_gate(calls, "default", "cv")
    types = model.gate.types
    text = [
        f"In nested cross-validation, {NAME} tells {len(types)} types apart with an accuracy of "
        f"{percent(accuracy[VARIANTS['default']])}."
    ]
    if splits := lane_splits(tumours):
        by_lane = cross_predict(recipe, splits)
        lanes_out = [ledger.judge(by_lane, variant, f"{variant}_lanes_out", "cv") for variant in VARIANTS]
        ledger.judge_gate(by_lane, "default_lanes_out", "cv")
        text.append(f"With each sequencing lane left out in turn, it is {percent(lanes_out[0])}.")
        if untested := sorted(set(types) - set(by_lane["label"])):
            text[-1] += f" That leaves out {', '.join(untested)}, which have too few patients on a second lane."
    if len(types) > 2:
        unseen = cross_predict(recipe, leave_groups_out(tumours.labels, tumours.patients))
        away = ledger.measure("foreign_turned_away", rate(unseen["turned_away"], unseen["patient"]), "default", "cv")
        text.append(
            f"Its gate lets through {percent(kept)} of known types, and turns away {percent(away)} of the tumours of "
            "a type that was left out of training."
        )
    if small := sorted(set(profiles.labels) - {"", *types}):
        text.append(f"With fewer than {settings.min_patients} patients, {', '.join(small)} could not be learned.")

    recalled = {label: rate(rows["default"] == label, rows["patient"]) for label, rows in calls.groupby("label")}
    by_type = estimates_table(recalled, "type", "sensitivity")
    by_type.insert(1, "meaning", by_type["type"].map(settings.descriptions))
    section = Section(
        f"Tumour type: {NAME}",
        text,
        [
            Listing("accuracy", "Accuracy before the gate.", estimates_table(accuracy, "recipe", "accuracy")),
            confusion_figure("confusion", "Held-out calls, averaged over repeats.", {"": (calls, "default")}, types),
            Listing("by_type", "The share of each type that was named correctly.", by_type, rows=20),
        ],
        methods="Types were named by linear discriminant analysis on log2 read shares, with the covariance shrunk "
        "towards its diagonal. The shrinkage and the probabilities' sharpness were chosen on inner folds.",
        order=40,
    )
    return Result(ledger.tables, [section], [model])
