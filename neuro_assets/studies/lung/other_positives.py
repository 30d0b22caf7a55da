"""The index trained on other neuroendocrine cancers, and how well it then tells histologies apart."""

from collections.abc import Sequence

import pandas as pd

from neuro_assets.catalog.settings.lung import Validation
from neuro_assets.catalog.settings.lung_prognosis import OtherPositives
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.evaluation.metrics import auc, metric_row
from neuro_assets.evaluation.papers.lung_prognosis import OTHER_POSITIVES_FAIL
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import boxes
from neuro_assets.studies.lung.claim_scope import overlap_note
from neuro_assets.studies.lung.nedi_training import fit_index, training_set
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS


def other_positives(cohorts: Sequence[Cohort], settings: OtherPositives, validation: Validation) -> Result:
    """Each variant is tested on the cohorts that have both kinds of cancer and share no patient with its training."""
    by_name = {cohort.name: cohort for cohort in cohorts}
    metrics, claims, scores, text = [], [], [], []
    for name, training in settings.variants.items():
        try:
            if missing := [each for each in (training.cohort, *training.shared_with) if each not in by_name]:
                raise Unsuited(f"The cohort {missing[0]} is not available.")
            source = by_name[training.cohort]
            samples, expression = training_set(source, [by_name[other] for other in training.shared_with], training)
        except InputError as reason:
            text.append(f"There is no {name} index. {reason}")
            continue
        positive = samples["label"].isin(training.positive).to_numpy()
        model = fit_index("nedi", source.name, expression, positive, training)
        trained = f"{positive.sum()} {' or '.join(training.positive)} samples of {source.name}"
        areas = []
        for cohort in (cohort for cohort in cohorts if cohort.external_to(source)):
            if (tested := _scored(cohort, model, validation)) is None:
                continue
            estimate = auc(tested["label"].isin(validation.neuroendocrine), tested["value"], tested["patient"])
            where = {"study": "lung", "model": "nedi", "cohort": cohort.name, "split": "external"}
            metrics.append(metric_row("auc", estimate, variant=f"trained_on_{name}", **where))
            if claim := OTHER_POSITIVES_FAIL.get(name):
                note = f"Trained on {trained}.{overlap_note(cohort)}"
                claims.append(claim.tested(cohort.name, estimate, reproduction=False, note=note))
            scores.append(tested.assign(panel=f"{training.positive[0]} index, {cohort.name}"))
            areas.append(f"{estimate.value:.2f} in {cohort.name}")
        result = f"has an AUC of {', '.join(areas)}" if areas else "has no independent cohort to be tested on"
        text.append(f"An index trained on {trained} {result}.")
    if not metrics:
        raise Unsuited(" ".join(text))

    data = pd.concat(scores).reset_index()[["panel", "label", "sample", "value"]]
    caption = "The retrained indices by histology, rescaled within each cohort."
    table = pd.DataFrame(metrics)[["variant", "cohort", "value", "ci_low", "ci_high", "n"]]
    items: list[Figure | Listing] = [
        figure(
            "nedi_other_positives", caption, boxes, data, group="label", value="value", label="Index", panel="panel"
        ),
        Listing("nedi_other_positives_auc", "AUC for neuroendocrine against other lung cancers.", table),
    ]
    return Result({METRICS: metrics, CLAIMS: claims}, [Section("Training on other cancers", text, items, order=15)])


def _scored(cohort: Cohort, model: RankIndex, validation: Validation) -> pd.DataFrame | None:
    """The samples of both kinds with their `value`, or None if the cohort lacks a kind or cannot be scored."""
    kinds = [cohort.samples["label"].isin(labels) for labels in (validation.neuroendocrine, validation.other)]
    if not all(kind.any() for kind in kinds):
        return None
    samples = cohort.samples[kinds[0] | kinds[1]]
    try:
        scores = model.score(cohort.expression[samples.index], centred=cohort.centred)[model.in_cohort]
    except Unsuited:
        return None
    samples = samples.assign(value=scores).dropna(subset="value").sort_values("label", kind="stable")
    return samples if samples["label"].isin(validation.neuroendocrine).nunique() == 2 else None
