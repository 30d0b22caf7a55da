"""The model `gep_site`: the site of origin of a gastroenteropancreatic tumour, or `indeterminate`."""

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import rate
from neuro_assets.evaluation.papers.mirna import SMALL_PANEL
from neuro_assets.models.mirna_classifier import rule_terms
from neuro_assets.reports.estimates import estimates_table
from neuro_assets.studies.mirna.assembly import assemble
from neuro_assets.studies.mirna.calls import Ledger
from neuro_assets.studies.mirna.claims import Judge
from neuro_assets.studies.mirna.gate import fit_gate
from neuro_assets.studies.mirna.hierarchy import fit_hierarchies
from neuro_assets.studies.mirna.profiles import Profiles, learnable
from neuro_assets.studies.mirna.site_report import NAME, VARIANTS, accuracy_section, gate_section, panel_section
from neuro_assets.studies.mirna.validation import SiteValidation, outer_folds
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, MODEL_TERMS
from neuro_assets.warehouse.tables.mirna import MIRNA_GATE, MIRNA_GATE_RATES, MIRNA_PANEL_SEARCH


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
        accuracy_section(fitted, accuracy, lanes_out, chance, panels, settings),
        panel_section(fitted, sites, settings),
        gate_section(decisions, rates, kept, *_turned_away(decisions, kept, ledger)),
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


def _turned_away(decisions: pd.DataFrame, kept: Estimate, ledger: Ledger) -> list[Estimate | None]:
    """Of the foreign tumours: by the gate, and by a threshold on the probability that keeps as many true ones."""
    foreign, own = decisions[decisions["foreign_type"]], decisions[~decisions["foreign_type"]]
    if foreign.empty:
        return [None, None]
    doubted = foreign["probability"] < own["probability"].quantile(1 - kept.value)
    return [
        ledger.measure("foreign_turned_away", rate(refused, foreign["patient"]), variant, "cv")
        for variant, refused in (("default", foreign["turned_away"]), ("probability_threshold", doubted))
    ]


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
