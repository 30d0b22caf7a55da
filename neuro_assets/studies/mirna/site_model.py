"""The model `gep_site`: the site of origin of a gastroenteropancreatic tumour, or `indeterminate`."""

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import rate
from neuro_assets.evaluation.papers.mirna import SMALL_PANEL
from neuro_assets.models.mirna_classifier import rule_terms
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import lines
from neuro_assets.reports.plots.classifier import gate
from neuro_assets.studies.mirna.assembly import assemble
from neuro_assets.studies.mirna.calls import Ledger, confusion_figure, estimates_table, node_figure, percent
from neuro_assets.studies.mirna.claims import Judge
from neuro_assets.studies.mirna.gate import fit_gate
from neuro_assets.studies.mirna.hierarchy import Hierarchies, fit_hierarchies
from neuro_assets.studies.mirna.profiles import Profiles, learnable, short
from neuro_assets.studies.mirna.validation import SiteValidation, outer_folds
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, MODEL_TERMS
from neuro_assets.warehouse.tables.mirna import MIRNA_GATE, MIRNA_GATE_RATES, MIRNA_PANEL_SEARCH

NAME = "gep_site"
VARIANTS = {
    "default": "Default: the better of the next two in each fold",
    "regularised": "Hierarchy on all expressed miRNAs",
    "panel": "Hierarchy on a small panel",
    "ridge": "Baseline: ridge regression",
    "commonest": "Baseline: the commonest site",
}


def site_result(cohort: Cohort, profiles: Profiles, settings: Settings) -> Result:
    tumours = learnable(profiles, settings)
    if lacking := [site for site in settings.sites if site not in tumours.labels]:
        raise Unsuited(f"{NAME} needs {settings.min_patients} patients of each site, and lacks {', '.join(lacking)}.")
    validation, ledger = SiteValidation(tumours, settings), Ledger(NAME, cohort.name)
    sites = validation.sites
    fitted = fit_hierarchies(sites, settings)
    nodes = fitted.variants[fitted.best].nodes
    model = assemble(NAME, fitted.best, cohort, tumours, fit_gate(tumours, settings, settings.sites), nodes, settings)

    calls, by_lane = validation.predict(outer_folds(sites, settings)), validation.predict_lanes()
    accuracy = {variant: ledger.judge(calls, variant, variant, "cv") for variant in VARIANTS}
    chance = validation.random_panels(fitted.variants["panel"].nodes, accuracy["panel"].value)
    ledger.measure("accuracy", chance, "random_panels", "cv")
    kept, lanes_out = ledger.judge_gate(calls, "default", "cv"), {}
    if by_lane is not None:
        lanes_out = {variant: ledger.judge(by_lane, variant, f"{variant}_lanes_out", "cv") for variant in VARIANTS}
        ledger.judge_gate(by_lane, "default_lanes_out", "cv")

    foreign = profiles[~np.isin(profiles.labels, ["", *settings.sites])]
    decisions = _decisions(calls, validation.foreign(foreign, nodes) if len(foreign) else None, profiles, settings)
    rates = _gate_rates(decisions)
    panels = {"All miRNAs": (calls, "regularised"), "Small panel": (calls, "panel")}
    panels |= {} if by_lane is None else {"Default, lanes left out": (by_lane, "default")}
    terms = [
        rule_terms([(node.name, node.weights, node.intercept) for node in each.nodes]).assign(
            model=NAME, variant=variant
        )
        for variant, each in fitted.variants.items()
    ]
    sections = [
        _accuracy_section(fitted, accuracy, lanes_out, chance, panels, settings),
        _panel_section(fitted, sites, settings),
        _gate_section(decisions, rates, kept, ledger),
    ]
    tables = {
        MODEL_TERMS: pd.concat(terms),
        MIRNA_PANEL_SEARCH: fitted.search.assign(cohort=cohort.name),
        MIRNA_GATE: decisions.drop(columns="patient").assign(cohort=cohort.name),
        MIRNA_GATE_RATES: rates.assign(cohort=cohort.name),
    }
    claim = Judge(cohort, settings).row(SMALL_PANEL, lambda: accuracy["panel"], "The panel is ours, not the paper's.")
    return Result({**ledger.tables, **tables, CLAIMS: [claim]}, sections, [model])


def _decisions(
    calls: pd.DataFrame, foreign: pd.DataFrame | None, profiles: Profiles, settings: Settings
) -> pd.DataFrame:
    rows = pd.concat([calls, foreign], ignore_index=True)
    lanes = profiles.variable("lane")
    shared = lanes.isin(lanes[np.isin(profiles.labels, settings.sites)]).astype("boolean").mask(lanes.isna())
    rows = rows.assign(foreign_type=~rows["label"].isin(settings.sites), shared_lane=rows["sample"].map(shared))
    rows = rows.rename(columns={"default": "site", "default probability": "probability"})
    return rows.filter([*MIRNA_GATE.column_names, "patient"])


def _gate_rates(decisions: pd.DataFrame) -> pd.DataFrame:
    foreign = decisions[decisions["foreign_type"]]
    groupings = {
        "site": decisions[~decisions["foreign_type"]].groupby("label"),
        "foreign type": foreign.groupby("label"),
        "foreign by lane": foreign.groupby(foreign["shared_lane"].map({True: "shared", False: "not shared"})),
    }
    return pd.concat(
        estimates_table(rates, "name", "turned_away").assign(grouping=grouping)
        for grouping, groups in groupings.items()
        if (rates := {name: rate(rows["turned_away"], rows["patient"]) for name, rows in groups})
    )


def _accuracy_section(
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
    return Section(
        f"Site of origin: {NAME}",
        [text, f"The saved model is the {VARIANTS[fitted.best].replace('Hierarchy', 'hierarchy')}."],
        [
            Listing("accuracy", "Accuracy before the gate, with every choice made inside the folds.", table),
            confusion_figure("confusion", "Held-out calls, averaged over repeats.", panels, settings.sites),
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


def _panel_section(fitted: Hierarchies, sites: Profiles, settings: Settings) -> Section:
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


def _gate_section(decisions: pd.DataFrame, rates: pd.DataFrame, kept: Estimate, ledger: Ledger) -> Section:
    """Also enters the foreign tumours' metrics in the ledger, beside those of a plain probability threshold."""
    text = [f"The gate lets through {percent(kept)} of held-out tumours from the known sites."]
    table = rates[["grouping", *rates.columns[:-1]]]
    items: list[Figure | Listing] = [Listing("gate_rates", "The share called indeterminate.", table, rows=20)]
    foreign, own = decisions[decisions["foreign_type"]], decisions[~decisions["foreign_type"]]
    if len(foreign):
        away = ledger.measure("foreign_turned_away", rate(foreign["turned_away"], foreign["patient"]), "default", "cv")
        doubted = foreign["probability"] < own["probability"].quantile(1 - kept.value)
        plain = ledger.measure("foreign_turned_away", rate(doubted, foreign["patient"]), "probability_threshold", "cv")
        text.append(
            f"It turns away {percent(away)} of tumours of other types, each type tested without any training on it. "
            f"A threshold on the site's probability that keeps as many true tumours turns away {plain.value:.0%}."
        )
    else:
        text.append("The cohort has no tumours of other types, so the gate goes by distance alone and is untested.")
    if len(points := decisions[decisions["repeat"] == 0].dropna(subset="log_odds_margin")):
        data = points[["sample", "label", "foreign_type", "log_odds_margin", "relative_distance"]]
        items.insert(
            0, figure("gate", "Held-out tumours before the gate. The dotted lines are its limits.", gate, data)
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
