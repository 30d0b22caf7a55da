"""The lung index on prostate cancers, and the prostate score on lung cancers. Neither paper tried this."""

from collections.abc import Sequence

import pandas as pd

from neuro_assets.catalog.settings.prostate import Overlaps, Tissues
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.metrics import auc
from neuro_assets.models.marker_logistic import MIN_COVERAGE_RANK, MarkerLogistic
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.forest import forest
from neuro_assets.studies.prostate.judging import PANEL_GENES, Row
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import SCORES
from neuro_assets.warehouse.tables.prostate import CROSS_TISSUE

MIN_INDEX_GENES = 20

Model = RankIndex | MarkerLogistic


def across_tissues(cohort: Cohort, models: Sequence[Model], overlaps: Overlaps, settings: Tissues) -> Result:
    """Each model's AUC here, and the scores of those from another study."""
    samples = cohort.samples[cohort.samples["label"].isin([*settings.neuroendocrine, *settings.other])]
    samples = samples.assign(positive=samples["label"].isin(settings.neuroendocrine))
    has_both = samples["positive"].nunique() == 2
    rows: list[Row] = []
    scores = []
    for model in models:
        is_foreign = model.study not in cohort.studies
        if not (has_both or is_foreign):
            continue
        has_seen = any(
            name in (cohort.name, *cohort.overlaps) or cohort.name in overlaps.declared.get(name, ())
            for name in model.trained_on
        )
        row: Row = {
            "model": model.name,
            "tissue": ", ".join(cohort.studies),
            "positives": int(samples["positive"].sum()),
        }
        row["split"] = "apparent" if has_seen else "external"
        try:
            values, coverage, is_low = _scores(cohort, model)
        except Unsuited as reason:
            rows.append(row | {"low_coverage": True, "note": str(reason)})
            continue
        row |= {"score": values.name, "coverage": coverage.median(), "low_coverage": is_low}
        if is_foreign and not is_low:
            frame = pd.DataFrame({"value": values, "coverage": coverage}).dropna().reset_index()
            scores.append(frame.assign(score=values.name, model_hash=model.digest))
        tested = samples.join(values.rename("_score")).dropna(subset="_score")
        if tested["positive"].nunique() == 2:
            area = auc(tested["positive"], tested["_score"], tested["patient"])
            rows.append(row | {"auc": area.value, "ci_low": area.ci_low, "ci_high": area.ci_high, "n": area.n})
        else:
            rows.append(row | {"note": "The cohort does not hold both classes."})
    return Result({CROSS_TISSUE: rows, SCORES: pd.concat(scores) if scores else []})


def _scores(cohort: Cohort, model: Model) -> tuple[pd.Series, pd.Series, bool]:
    """The best score that makes no call, each sample's coverage, and whether the cohort is only a panel."""
    expression, is_panel = cohort.expression, len(cohort.expression) < PANEL_GENES
    if isinstance(model, MarkerLogistic):
        scores = model.score(expression, centred=cohort.centred)
        name = model.in_cohort if model.in_cohort in scores else model.by_rank
        return scores[name], scores["coverage"], is_panel or scores["coverage"].median() < MIN_COVERAGE_RANK
    coverage = pd.Index(model.genes).isin(expression.index).mean()
    lenient = model.model_copy(update={"min_coverage_in_cohort": MIN_INDEX_GENES / len(model.genes)})
    is_low = coverage < model.min_coverage
    scores = lenient.score(expression, centred=cohort.centred or is_low)
    name = model.name if scores[model.name].notna().all() else model.in_cohort
    return scores[name], scores["coverage"], bool(is_low)


def overview(table: pd.DataFrame, left_out: dict[str, str]) -> Result:
    tested = table.dropna(subset="auc").sort_values(["model", "tissue", "cohort"])
    if tested.empty:
        raise Unsuited("No cohort holds both neuroendocrine and other cancers.")
    marks = tested["low_coverage"].map({True: ", low coverage", False: ""})
    marks += tested["split"].map({"apparent": ", seen in training", "external": ""})
    shown = tested.assign(name=tested["cohort"] + marks, heading=tested["model"] + " on " + tested["tissue"])
    ranges = [
        f"{heading} cohorts, {rows['auc'].min():.2f}" + (f" to {rows['auc'].max():.2f}" if len(rows) > 1 else "")
        for heading, rows in shown.groupby("heading")
    ]
    text = [
        f"The AUC for neuroendocrine against other cancers is: {'; '.join(ranges)}.",
        "Each AUC only orders samples within a cohort: no call or threshold carries over to another tissue. Low "
        "coverage marks a gene panel, or a platform that lacks much of the model.",
        *([f"Left out: {', '.join(left_out)}."] if left_out else []),
    ]
    items: list[Figure | Listing] = [
        figure(
            "cross_tissue",
            "Each model in its own tissue and in the other, with 95% intervals over patients.",
            forest,
            shown[["heading", "name", "auc", "ci_low", "ci_high"]],
            name="name",
            value="auc",
            label="AUC",
            null=0.5,
            log=False,
            heading="heading",
        ),
        Listing(
            "cross_tissue_table",
            "The same, with the score used and its coverage.",
            tested[["model", "cohort", "score", "coverage", "positives", "n", "auc", "ci_low", "ci_high"]],
            16,
        ),
    ]
    return Result(sections=[Section("Across tissues", text, items, order=60)])
