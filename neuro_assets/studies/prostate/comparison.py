"""Published marker sets, the canonical markers and random sets, through the model's own folds and recipe."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.prostate import Comparison
from neuro_assets.evaluation.baselines import chance_range, random_signatures
from neuro_assets.evaluation.intervals import Estimate, proportion
from neuro_assets.evaluation.metrics import auprc, auprc_difference, auprc_value
from neuro_assets.evaluation.papers.prostate import BEATS_CANONICAL, BEATS_PUBLISHED, SETS_DIFFER
from neuro_assets.evaluation.two_classes import performance
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.estimates import rivals_figure
from neuro_assets.reports.plots.basic import heatmap
from neuro_assets.reports.plots.clustered import clustered_heatmap
from neuro_assets.studies.prostate.judging import PANEL_GENES, judge, metric_rows
from neuro_assets.studies.prostate.marker_sets import CANONICAL, MarkerSet
from neuro_assets.studies.prostate.nested_validation import out_of_fold_scores
from neuro_assets.studies.prostate.recipe import MIN_GENES, Recipe
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS
from neuro_assets.warehouse.tables.prostate import NEPC_SET_SCORES

MAX_HEATMAP_SAMPLES = 600


def compare(
    recipe: Recipe, sets: Sequence[MarkerSet], markers: pd.DataFrame, predictions: pd.DataFrame, settings: Comparison
) -> Result:
    training, method = recipe.training, recipe.settings
    truth, patients, splits = training.positive, training.patients, training.splits(method.folds, method.repeats)
    fitted_on = [cohort for cohort in training.cohorts if cohort.name in training.matrices]
    ours = predictions[predictions["variant"] == "default"]
    ours = ours.pivot(index="repeat", columns=["cohort", "sample"], values="probability")
    ours = ours[pd.MultiIndex.from_frame(training.samples[["cohort", "sample"]])].to_numpy()
    own = auprc(truth, ours, patients)

    metrics, scores, shown, fair, unmeasured = [], [], {"nepc": own}, {}, []
    for each in sets:
        if len(genes := recipe.measured(each.genes)) < MIN_GENES:
            unmeasured.append(each.name)
            continue
        probabilities, split = recipe.out_of_fold(genes, splits), "apparent" if each.has_seen(fitted_on) else "cv"
        estimates = performance(truth, probabilities, patients)
        metrics += metric_rows(estimates, each.variant, training.name, split)
        scores.append(out_of_fold_scores(training, each.variant, probabilities, split))
        shown[f"{each.name}{'*' * (split != 'cv')} ({len(genes)}/{len(each.genes)})"] = estimates["auprc"]
        if split == "cv":
            fair[each.name] = probabilities

    size = min(method.signature_size, len(training.expression))
    first_repeat = [split for split in splits if split.repeat == 0]
    by_chance = [
        auprc_value(truth, recipe.out_of_fold(training.expression.index[genes], first_repeat))
        for genes in random_signatures(len(training.expression), size, settings.random_sets)
    ]
    chance = chance_range(by_chance, own.n, own.value)
    metrics += metric_rows({"auprc": chance}, "random", training.name, "cv")
    shown[f"Random sets of {size}"] = chance

    claims, text = [], []
    rivals = [(BEATS_CANONICAL, "the canonical markers", fair.pop(CANONICAL, None))]
    rivals.append(
        (BEATS_PUBLISHED, f"the mean of {len(fair)} other sets", np.vstack([*fair.values()]) if fair else None)
    )
    for claim, name, theirs in rivals:
        if theirs is not None:
            difference = auprc_difference(truth, ours, theirs, patients)
            claims.append(judge(claim, fitted_on, difference, method, f"Against {name}, on the genes measured."))
            text.append(f"Against {name}, the model's gain in AUPRC is {difference}.")
    text.append(
        f"Of {len(by_chance)} random sets of {size} genes, {sum(value >= own.value for value in by_chance)} reached "
        f"the model; their central 95% runs from {chance.ci_low:.2f} to {chance.ci_high:.2f}."
    )
    text = [" ".join(text)]
    if len(training.expression) < PANEL_GENES:
        text[0] += " Random sets do well because they come from a panel that was chosen for the disease."
    if unmeasured:
        text.append(f"Too few genes are measured to test {', '.join(unmeasured)}.")
    if (unique := _unique_share(sets)) is not None:
        note = "On the lists in this catalog, which need not be the paper's. The interval is over genes."
        claims.append(SETS_DIFFER.tested(training.name, unique, reproduction=False, note=note))

    top = markers.nsmallest(method.signature_size, "rank")
    measured = recipe.measured(markers.sort_values("rank")["gene"])[: method.signature_size]
    caption = (
        "Out-of-fold AUPRC, with each set's measured and listed genes. A star marks a set that was chosen on these "
        "samples, which flatters it. The dotted line is chance."
    )
    items = [
        rivals_figure(
            "nepc_marker_sets", caption, shown, ours="nepc", label="AUPRC", null=float(truth.mean()), log=False
        ),
        *_overlaps(sets, top),
        marker_heatmap(training.expression.loc[measured], truth, method.positive),
    ]
    section = Section(
        "Against other marker sets",
        text,
        items,
        methods="Each published set, the canonical markers and random sets had the same folds and elastic net.",
        departures=["Random sets are a further baseline. A set named PARTIAL is not the whole published list."],
        order=20,
    )
    return Result({METRICS: metrics, CLAIMS: claims, NEPC_SET_SCORES: pd.concat(scores) if scores else []}, [section])


def marker_heatmap(expression: pd.DataFrame, truth: np.ndarray, positive: str) -> Figure:
    """Genes by samples. A large cohort is thinned evenly."""
    step = -(-len(truth) // MAX_HEATMAP_SAMPLES)
    values = expression.iloc[:, ::step].T.astype(float)
    standardised = ((values - values.mean()) / values.std()).fillna(0).round(2)
    standardised.insert(0, "class", np.where(truth[::step], positive, "other"))
    caption = "The top measured markers, standardised within the data shown, with genes and samples clustered."
    return figure("nepc_heatmap", caption, clustered_heatmap, standardised, marked=positive)


def _unique_share(sets: Sequence[MarkerSet]) -> Estimate | None:
    """The share of genes that only one set has. A set that lies within another, such as its up half, is not counted."""
    genes = [set(each.genes) for each in sets]
    whole = [one for one in genes if not any(one < other for other in genes)]
    counts = np.array(list(Counter(gene for one in whole for gene in one).values()))
    return proportion(float((counts == 1).mean()), len(counts)) if len(whole) > 2 else None


def _overlaps(sets: Sequence[MarkerSet], top: pd.DataFrame) -> list[Figure | Listing]:
    genes = {f"Our top {len(top)}": set(top["gene"])} | {each.name: set(each.genes) for each in sets}
    shared = pd.DataFrame({a: {b: np.nan if a == b else len(genes[a] & genes[b]) for b in genes} for a in genes})
    listed = [", ".join(each.name for each in sets if gene in each.genes) or "none" for gene in top["gene"]]
    return [
        figure(
            "nepc_set_overlap",
            "Genes shared by each pair of sets.",
            heatmap,
            shared.rename_axis("").reset_index().rename(columns={"": "marker set"}),
            label="Shared genes",
            diverging=False,
            annotate=".0f",
        ),
        Listing(
            "nepc_top_in_sets",
            f"The sets that list each top marker; {listed.count('none')} are in none.",
            top[["rank", "gene", "log2_fold_change"]].assign(listed_in=listed),
            6,
        ),
    ]
