"""The model's sections of the study's page."""

import numpy as np
import pandas as pd

from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.models.marker_logistic import MarkerLogistic
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import bars, boxes, lines
from neuro_assets.reports.plots.forest import forest
from neuro_assets.studies.prostate.judging import PANEL_GENES, PANEL_WARNING
from neuro_assets.studies.prostate.recipe import Recipe

_NAMES = {
    ("default", "cv"): ("Genes chosen inside each fold", "Elastic net (nepc)"),
    ("without_liver", "cv"): ("Genes chosen inside each fold", "Without the liver genes"),
    ("random_forest", "cv"): ("Genes chosen inside each fold", "Random forest"),
    ("leave_cohort_out", "external"): ("One cohort left out", ""),
    ("paper", "apparent"): ("Genes chosen before splitting", "The paper's single split"),
    ("paper_folds", "apparent"): ("Genes chosen before splitting", "The same genes, by folds"),
}


def model_sections(
    recipe: Recipe,
    model: MarkerLogistic,
    candidates: int,
    metrics: pd.DataFrame,
    probabilities: np.ndarray,
    subgroups: pd.DataFrame,
) -> list[Section]:
    training, settings = recipe.training, recipe.settings
    auprc = metrics[metrics["metric"] == "auprc"]
    shown = pd.concat(
        auprc[(auprc["variant"] == variant) & (auprc["split"] == split)].assign(
            heading=heading, name=name or (lambda rows: rows["cohort"])
        )
        for (variant, split), (heading, name) in _NAMES.items()
        if variant != "without_liver" or len(recipe.measured(settings.site_genes))
    )

    def estimate(variant: str) -> Estimate:
        return Estimate(
            *shown.loc[shown["variant"] == variant, ["value", "ci_low", "ci_high", "n"]].astype(object).iloc[0]
        )

    text = [
        f"In nested cross-validation, the area under the precision-recall curve (AUPRC) for {settings.positive} is "
        f"{estimate('default')}, where chance gives {training.positive.mean():.2f}. Choosing the "
        f"genes before splitting, as the paper does, gives {estimate('paper')} on its single test set and "
        f"{estimate('paper_folds').value:.2f} over our folds; both have seen their test samples.",
        f"The model gives a weight to {len(model.genes)} of the top {candidates} measured genes. Its probability and "
        f"call are for {model.unit or 'the unit that it was trained on'} only; other units get `{model.by_rank}`.",
    ]
    nested = metrics.query("split == 'cv' and variant == 'default'").set_index("metric")["value"]
    text[1] += (
        f" A call at 0.5 finds {nested['sensitivity']:.0%} of the {settings.positive} samples, and is wrong for "
        f"{1 - nested['specificity']:.1%} of the others."
    )
    if len(training.expression) < PANEL_GENES:
        text.insert(1, PANEL_WARNING.format(genes=len(training.expression)))
    if lacking := [name for name in training.matrices if name not in set(shown.query("split == 'external'")["cohort"])]:
        text.append(
            f"The model could not be tested with {', '.join(lacking)} left out of training: that needs two cohorts "
            "that each hold both classes."
        )
    sizes = auprc[auprc["variant"].str.fullmatch(r"top\d+")]
    sizes = sizes.assign(genes=sizes["variant"].str.removeprefix("top").astype(int)).sort_values("genes")
    scores = training.samples[["cohort", "sample", "label"]].assign(probability=probabilities.mean(axis=0))
    weights = pd.DataFrame({"gene": model.genes, "weight": np.multiply(model.weights, model.sds)})
    usual = metrics.query("split == 'cv' and variant == 'default'")
    items: list[Figure | Listing] = [
        figure(
            "nepc_auprc",
            "AUPRC with 95% intervals over patients. The dotted line is chance.",
            forest,
            shown[["heading", "name", "value", "ci_low", "ci_high", "n"]],
            name="name",
            value="value",
            label="AUPRC",
            null=float(training.positive.mean()),
            log=False,
            heading="heading",
        ),
        figure(
            "nepc_sizes",
            "Nested AUPRC by the number of top genes offered to the elastic net, with its 95% interval.",
            lines,
            sizes[["genes", "value", "ci_low", "ci_high"]],
            x="genes",
            y="value",
            x_label="Top genes",
            y_label="AUPRC",
            band=["ci_low", "ci_high"],
            level=float(training.positive.mean()),
        ),
        figure(
            "nepc_by_label",
            "Each sample's out-of-fold probability, averaged over repeats.",
            boxes,
            scores.sort_values("label", key=lambda labels: labels == settings.positive, kind="stable"),
            group="label",
            value="probability",
            label=f"Probability of {settings.positive}",
        ),
        figure(
            "nepc_weights",
            "The model's largest weights.",
            bars,
            weights.sort_values("weight", key=abs).tail(20).sort_values("weight", ascending=False),
            name="gene",
            value="weight",
            label="Log-odds per SD",
        ),
        Listing(
            "nepc_metrics",
            "Nested metrics, with calls at a probability of 0.5.",
            usual[["metric", "value", "ci_low", "ci_high", "n"]],
        ),
    ]
    if not model.genes:
        text.insert(0, "No gene earns a weight: these data do not tell the classes apart.")
        del items[3]
    methods = (
        f"An elastic-net logistic regression (mixing {settings.mixing:g}) was fitted to the top "
        f"{min(settings.sizes)} to {max(settings.sizes)} measured genes. Size was chosen by deviance and the penalty "
        "by the one-standard-error rule, "
        f"in {settings.repeats} x {settings.folds}-fold cross-validation by patient. Performance comes from "
        "repeating differential expression, the walk and the tuning inside each of as many outer folds."
    )
    departures = [
        "Genes are chosen inside each fold, and their number by cross-validation. The variant `paper` does neither.",
        "Scaling is frozen at training. The paper standardises each cohort, which invents cases where there are none.",
    ]
    section = Section("The NEPC score", text, items, methods, departures, order=5)
    return [section, *([_subgroup_section(subgroups, recipe)] if len(subgroups) else [])]


def _subgroup_section(subgroups: pd.DataFrame, recipe: Recipe) -> Section:
    table = subgroups.pivot(index=["variable", "subgroup", "positives"], columns=["variant", "metric"], values="value")
    genes = recipe.settings.site_genes
    measured = len(recipe.measured(genes))
    columns = {
        f"{name}{suffix}": table[variant, metric]
        for variant, suffix in (("default", ""), ("without_liver", ", no liver"))
        for metric, name in (("auprc", "AUPRC"), ("false_positive_rate", "FPR"))
        if (variant, metric) in table and (measured or variant == "default")
    }
    return Section(
        "By biopsy site and library",
        f"A biopsy carries its host tissue's genes. Training measures {measured or 'none'} of "
        f"the liver genes {', '.join(genes)}. AUPRC depends on a subgroup's share of positives, so compare columns "
        "rather than rows; the intervals are in the table `nepc_subgroups`.",
        [
            Listing(
                "nepc_subgroups",
                "Out-of-fold AUPRC and false-positive rate (FPR).",
                pd.DataFrame(columns).reset_index(),
            )
        ],
        order=14,
    )
