"""The sections of the study's page about `gep_site`."""

import pandas as pd

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.estimates import estimates_table, percent
from neuro_assets.reports.plots.basic import lines
from neuro_assets.reports.plots.classifier import gate
from neuro_assets.studies.mirna.calls import confusion_figure, node_figure
from neuro_assets.studies.mirna.hierarchy import Hierarchies
from neuro_assets.studies.mirna.profiles import Profiles, short

NAME = "gep_site"
VARIANTS = {
    "default": "Default: the better of the next two in each fold",
    "regularised": "Hierarchy on all expressed miRNAs",
    "panel": "Hierarchy on a small panel",
    "ridge": "Baseline: ridge regression",
    "commonest": "Baseline: the commonest site",
}


def accuracy_section(
    fitted: Hierarchies,
    accuracy: dict[str, Estimate],
    lanes_out: dict[str, Estimate],
    chance: Estimate,
    panels: dict[str, tuple[pd.DataFrame, str]],
    settings: Settings,
) -> Section:
    text = f"In nested cross-validation, {NAME} names the site with an accuracy of {percent(accuracy['default'])}."
    named = {VARIANTS[variant]: estimate for variant, estimate in accuracy.items()}
    table = estimates_table(named | {"Baseline: random panels (central 95%)": chance}, "recipe", "accuracy")
    if lanes_out:
        text += f" With each sequencing lane left out in turn, it is {percent(lanes_out['default'])}."
        table["lanes_left_out"] = pd.Series([estimate.value for estimate in lanes_out.values()])
    saved = f"The saved model is the {VARIANTS[fitted.best].replace('Hierarchy', 'hierarchy')}."
    saved += f" Plain ridge regression, which gives no probabilities, reaches {accuracy['ridge'].value:.1%}."
    meanings = [f"{site}: {settings.descriptions[site]}." for site in settings.sites if site in settings.descriptions]
    caption = " ".join(["Held-out calls, averaged over repeats.", *meanings])
    return Section(
        f"Site of origin: {NAME}",
        [text, saved],
        [
            Listing(
                "accuracy",
                "Accuracy with every choice made inside the folds, and no tumour called indeterminate.",
                table,
            ),
            confusion_figure("confusion", caption, panels, settings.sites),
        ],
        methods="Sites were named by a hierarchy of standardised linear SVMs on log2 read shares, with probabilities "
        f"by Platt scaling. Accuracy comes from {settings.repeats} x {settings.validation_folds}-fold cross-validation "
        "in which the filter, ranking, panel, penalty and calibration were all repeated.",
        departures=[
            "Accuracy is by nested cross-validation of all tumours, in place of one small validation set.",
            f"Read shares below {settings.floor:g} count as {settings.floor:g}, so that a zero in a shallow library is "
            "not an extreme value.",
        ],
        order=10,
    )


def panel_section(fitted: Hierarchies, sites: Profiles, settings: Settings) -> Section:
    nodes = fitted.variants["panel"].nodes
    members = [f"{', '.join(map(short, node.weights))} for {settings.hierarchy[node.name].title}" for node in nodes]
    search = fitted.search.assign(node=[f"{name}: {settings.hierarchy[name].title}" for name in fitted.search["node"]])
    return Section(
        "The smallest panel",
        f"The search chose {len({name for node in nodes for name in node.weights})} miRNAs: {'; '.join(members)}.",
        [
            figure(
                "panel_search",
                "Held-out log loss as miRNAs are added to each node. Lower is better.",
                lines,
                search,
                x="size",
                y="log_loss",
                x_label="miRNAs at the node",
                y_label="Log loss",
                hue="node",
            ),
            node_figure(
                "panel_nodes",
                "Each node's first miRNAs in training. A cross marks a wrong decision.",
                nodes,
                sites,
                [],
                settings,
            ),
        ],
        methods=f"At each node, miRNAs were added from the {settings.panel_candidates} best ranked by their gain in "
        f"Mahalanobis distance, and the smallest panel of at most {settings.max_panel} near the lowest held-out log "
        "loss was kept.",
        order=20,
    )


def gate_section(
    decisions: pd.DataFrame, rates: pd.DataFrame, kept: Estimate, away: Estimate | None, plain: Estimate | None
) -> Section:
    """`away` and `plain` are the shares of foreign tumours turned away by the gate and by a probability threshold."""
    text = [
        "Before a site is named, a gate calls a tumour indeterminate if it is unlike those of the known sites. It lets "
        f"through {percent(kept)} of held-out tumours from those sites."
    ]
    table = rates[["grouping", *rates.columns[:-1]]]
    items: list[Figure | Listing] = [Listing("gate_rates", "The share called indeterminate.", table, rows=20)]
    if away and plain:
        text.append(
            f"It turns away {percent(away)} of tumours of other types, each type tested without any training on it. "
            f"A threshold on the site's probability that keeps as many true tumours turns away {plain.value:.0%}."
        )
    else:
        text.append("The cohort has no tumours of other types, so the gate goes by distance alone and is untested.")
    if len(points := decisions[decisions["repeat"] == 0].dropna(subset="log_odds_margin")):
        data = points[["sample", "label", "foreign_type", "log_odds_margin", "relative_distance"]]
        items.insert(
            0,
            figure(
                "gate",
                "Held-out tumours. Those right of one dotted line and below the other pass the gate.",
                gate,
                data,
            ),
        )
    return Section(
        "Tumours from other sites",
        text,
        items,
        methods="A tumour was called indeterminate if a shrunken linear discriminant over all training types gave "
        "the known sites low odds, or if it lay far from every site. Both limits were set on held-out tumours.",
        departures=["The paper's classifier has no gate, and names a site for every tumour."],
        order=30,
    )
