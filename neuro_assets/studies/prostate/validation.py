"""The model and its rivals on one cohort: scores, accuracy, false positives and the markers' fold changes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.prostate import Validation
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import rate
from neuro_assets.evaluation.papers.prostate import FEW_FALSE_POSITIVES, TRANSFERS
from neuro_assets.ingest.columns import some
from neuro_assets.models.marker_logistic import MIN_COVERAGE, MarkerLogistic
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import boxes
from neuro_assets.studies.overlap import with_found_overlaps
from neuro_assets.studies.prostate.comparison import marker_heatmap
from neuro_assets.studies.prostate.fold_changes import OVERLAP, check_fold_changes
from neuro_assets.studies.prostate.judging import PANEL_GENES, PANEL_WARNING, Row, judge, metric_rows
from neuro_assets.studies.prostate.marker_sets import MarkerSet
from neuro_assets.studies.prostate.recipe import Recipe, best_size
from neuro_assets.studies.prostate.scored import Scored, score_rows
from neuro_assets.studies.prostate.training import labelled
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, MODEL_TERMS, PREDICTIONS, SCORES
from neuro_assets.warehouse.tables.prostate import NEPC_FOLD_CHANGES, NEPC_SET_SCORES

REFIT = "shared_genes"
MIN_HEATMAP_GENES = 5


def validate(
    cohort: Cohort,
    model: MarkerLogistic,
    recipe: Recipe,
    markers: pd.DataFrame,
    sets: Sequence[MarkerSet],
    settings: Validation,
) -> Result:
    """A training cohort only gets its scores here: its honest figures are the nested ones."""
    if cohort.name in model.trained_on:
        return Result({SCORES: score_rows(model, Scored(model, cohort).scores)})
    cohort = with_found_overlaps(cohort, recipe.training.cohorts)
    method, is_external = recipe.settings, cohort.external_to(*recipe.training.cohorts)
    split, barred = ("external", "") if is_external else ("apparent", OVERLAP)
    shared = recipe.measured(markers.sort_values("rank")["gene"]).intersection(cohort.expression.index, sort=False)
    variant, main = _ours(cohort, model, recipe, shared)
    scored = {variant: (main, split)}
    for each in sets:
        try:
            genes = recipe.measured(each.genes).intersection(cohort.expression.index, sort=False)
            rival = Scored(recipe.model(recipe.fit(genes, recipe.training.rows), "nepc"), cohort)
        except Unsuited:  # the cohort lacks the set's genes; the section counts these
            continue
        scored[each.variant] = rival, "apparent" if each.has_seen([cohort]) else split

    samples = labelled(cohort, method.positive)
    is_primary = (cohort.samples["kind"] == "tumour") & ~cohort.samples.index.isin(samples.index[samples["positive"]])
    primaries = cohort.samples[is_primary & (cohort.name in settings.primary_cohorts)]
    estimates = {name: each.estimates(samples, primaries) for name, (each, _) in scored.items()}
    metrics = [row for name in scored for row in metric_rows(estimates[name], name, cohort.name, scored[name][1])]

    note = f"The model was refitted on the {len(shared)} genes shared with training (`{REFIT}`)." * (variant == REFIT)
    text, claims = [], []
    if "auc" in estimates[variant]:
        claims.append(judge(TRANSFERS, [cohort], estimates[variant]["auc"], method, note, barred))
        text.append(f"The AUC for {method.positive} is {estimates[variant]['auc']}.")
    elif len(samples) and not len(primaries):
        text.append(f"An AUC needs {method.positive} and another label, and the labels are {some(samples['label'])}.")
    if len(primaries):
        sentence, claim, rows = _false_positives(main, primaries, estimates[variant], recipe, split, note)
        text, claims, metrics = [*text, sentence], [*claims, claim], metrics + rows
    if main.basis != "log_odds":
        note += f" The unit or the coverage is not training's, so samples get `{main.column}` and no call."
    elif not len(primaries):
        called = main.scores["predicted"].dropna()
        text.append(f"{(called == method.positive).sum()} of {len(called)} samples are called {method.positive}.")
    if len(scored) <= len(sets):
        note += f" {1 + len(sets) - len(scored)} of the {len(sets)} marker sets have too few genes here."
    paragraphs = [" ".join(text), note.strip(), f"{barred} Its figures are apparent, not external." * bool(barred)]
    if "auc" in estimates[variant] and len(cohort.expression) < PANEL_GENES:
        paragraphs.append(PANEL_WARNING.format(genes=len(cohort.expression)))
    items = _items(main, samples, pd.DataFrame(metrics), shared[: method.signature_size])
    changes, change_claims, change_sections = check_fold_changes(cohort, markers, method, settings, barred)
    tables = {
        SCORES: score_rows(main.model, main.scores),
        PREDICTIONS: _predictions(main, variant, split),
        MODEL_TERMS: main.model.terms().assign(model="nepc", variant=f"{REFIT}_{cohort.name}")
        if variant == REFIT
        else [],
        NEPC_SET_SCORES: pd.concat(
            each.values.rename("value").reset_index().assign(variant=name, split=where, basis=each.basis)
            for name, (each, where) in scored.items()
        ),
        NEPC_FOLD_CHANGES: changes,
        METRICS: metrics,
        CLAIMS: claims + change_claims,
    }
    return Result(
        tables, [Section("The NEPC score", list(filter(None, paragraphs)), items, order=15), *change_sections]
    )


def _ours(cohort: Cohort, model: MarkerLogistic, recipe: Recipe, shared: pd.Index) -> tuple[str, Scored]:
    """The model if the cohort has its genes; or else the recipe again, on training samples and shared genes alone."""
    if model.coverage(pd.Index(model.genes).isin(cohort.expression.index)) >= MIN_COVERAGE:
        return "default", Scored(model, cohort)
    fit = best_size(recipe.fit_sizes(shared, recipe.training.rows, recipe.settings.repeats))
    return REFIT, Scored(recipe.model(fit, f"nepc_{REFIT}"), cohort)


def _predictions(scored: Scored, variant: str, split: str) -> pd.DataFrame:
    calls = scored.scores[["predicted", scored.model.name]].dropna().set_axis(["predicted", "probability"], axis=1)
    return calls.reset_index().assign(model="nepc", variant=variant, split=split)


def _false_positives(
    main: Scored, primaries: pd.DataFrame, estimates: dict[str, Estimate], recipe: Recipe, split: str, note: str
) -> tuple[str, Row, list[Row]]:
    """Beside the frozen model's rate stands the paper's, which standardises the genes within the primaries."""
    cohort, model = main.cohort, main.model
    values = cohort.expression.reindex(model.genes)[primaries.index].T.astype(float)
    shift = ((values - values.mean()) / values.std()).fillna(0) @ np.multiply(model.weights, model.sds)
    typical = model.intercept + np.dot(model.weights, [model.profile[gene] for gene in model.genes])
    paper = rate(shift + typical >= 0, primaries["patient"])
    rows = metric_rows({"false_positive_rate": paper}, "paper_standardised", cohort.name, split)
    standardised = f"Standardising them as the paper does would call {paper.value:.1%}."
    if not (ours := estimates.get("false_positive_rate")):
        reason = "The cohort's unit is not the model's, so no sample is called."
        return f"False positives are untested. {standardised}", FEW_FALSE_POSITIVES.untested(cohort.name, reason), rows
    claim = judge(FEW_FALSE_POSITIVES, [cohort], ours, recipe.settings, note, OVERLAP * (split != "external"))
    return (
        f"Of {len(primaries)} primary tumours, {ours.value:.1%} are called {model.positive}. {standardised}",
        claim,
        rows,
    )


def _items(main: Scored, samples: pd.DataFrame, metrics: pd.DataFrame, top: pd.Index) -> list[Figure | Listing]:
    cohort = main.cohort
    points = cohort.samples[["label"]].fillna("no label").join(main.scores[main.column].rename("value")).reset_index()
    points = points.sort_values("label", key=lambda labels: labels == main.model.positive, kind="stable")
    items: list[Figure | Listing] = [
        figure("nepc_by_label", "Each sample's score.", boxes, points, group="label", value="value", label=main.column)
    ]
    if samples["positive"].nunique() == 2 and len(top) >= MIN_HEATMAP_GENES:
        expression = cohort.expression.loc[top, samples.index]
        items.append(marker_heatmap(expression, samples["positive"].to_numpy(), main.model.positive))
    if len(metrics):
        rows = metrics[metrics["metric"].isin(["auprc", "false_positive_rate"])].sort_values("metric", kind="stable")
        caption = "The model, and each marker set fitted on the training samples with the genes that both cohorts have."
        items.append(Listing("nepc_validation", caption, rows.drop(columns=["study", "model", "cohort"])))
    return items
