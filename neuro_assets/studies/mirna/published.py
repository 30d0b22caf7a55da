"""The paper's classifier on one cohort: its miRNAs, refitted on the discovery set."""

from functools import partial

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.metrics import rate
from neuro_assets.evaluation.papers import mirna as claims
from neuro_assets.ingest.mirna_names import resolve
from neuro_assets.methods.read_shares import floor_below
from neuro_assets.models.mirna_classifier import Node, rule_terms
from neuro_assets.reports.content import Section
from neuro_assets.studies.mirna.calls import Ledger, confusion_figure, node_figure
from neuro_assets.studies.mirna.claims import Judge
from neuro_assets.studies.mirna.hierarchy import fit_fixed_panels
from neuro_assets.studies.mirna.profiles import Profiles, usable_sites
from neuro_assets.studies.mirna.validation import site_calls
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, MODEL_TERMS

SET_NAMES = {"training": "discovery", "train": "discovery", "test": "validation"}


def paper_result(cohort: Cohort, profiles: Profiles, settings: Settings) -> Result:
    """Fit the published panels on the discovery set, which is the cohort's `published_set` if it has one."""
    if settings.paper is None:
        raise Unsuited("The settings have no `paper` block.")
    panels = {node: [resolve(name).name for name in names] for node, names in settings.paper.panels.items()}
    if lacking := [name for names in panels.values() for name in names if name not in profiles.shares]:
        raise Unsuited(f"The cohort has no counts for {', '.join(lacking)}.")
    published = profiles.variable("published_set").astype("string").str.lower().replace(SET_NAMES)
    if published.notna().any():
        sets = [profiles[published.isin([name])].of(settings.sites) for name in ("discovery", "validation")]
    else:
        sets = [usable_sites(profiles, cohort, settings).in_set(name) for name in ("discovery", "validation")]
    discovery, validation = sets
    if not len(discovery) or not len(validation):
        raise Unsuited("The paper's classifier needs tumours in both a `discovery` and a `validation` set.")
    floor = floor_below(discovery.shares.to_numpy())
    nodes = fit_fixed_panels(discovery, panels, floor, settings)

    judge, ledger = Judge(cohort, settings), Ledger("gep_site", cohort.name)
    calls = [pd.DataFrame(each.identity | {"call": site_calls(nodes, each, floor)[0]}) for each in sets]
    trained = ledger.judge(calls[0], "call", "paper", "apparent")
    tested = ledger.judge(calls[1], "call", "paper_validation", "apparent" if judge.reproduction else "holdout")
    caveat = "The miRNAs were chosen on these tumours, so this is not validation." * judge.reproduction
    rows = [
        judge.row(claims.DISCOVERY_ACCURACY, lambda: trained, caveat),
        judge.row(claims.VALIDATION_ACCURACY, lambda: tested, caveat),
        *(
            judge.row(claims.NODE_ACCURACY[node.name], partial(_node_accuracy, node, validation, floor), caveat)
            for node in nodes
            if node.name in claims.NODE_ACCURACY
        ),
    ]
    right = [f"{(each['call'] == each['label']).sum()} of {len(each)}" for each in calls]
    both = profiles[profiles.samples.index.isin([*discovery.samples.index, *validation.samples.index])]
    section = Section(
        "The paper's classifier",
        f"The paper's {sum(map(len, panels.values()))} miRNAs name {right[0]} discovery tumours and {right[1]} "
        f"validation tumours correctly. {caveat}".strip(),
        [
            node_figure(
                "paper_nodes",
                "The miRNAs of each node. Validation tumours are hollow, and a cross marks a wrong decision.",
                nodes,
                both,
                list(validation.samples.index),
                settings.model_copy(update={"floor": floor}),
            ),
            confusion_figure(
                "paper_confusion",
                "Calls against diagnoses.",
                {"Discovery": (calls[0], "call"), "Validation": (calls[1], "call")},
                settings.sites,
            ),
        ],
        methods="The published panels were refitted as standardised linear SVMs (C = 1) on log2 read shares.",
        order=40,
    )
    terms = rule_terms([(node.name, node.weights, node.intercept) for node in nodes]).assign(
        model="gep_site", variant="paper"
    )
    return Result(
        ledger.tables | {CLAIMS: rows, MODEL_TERMS: terms if cohort.name == settings.training else []}, [section]
    )


def _node_accuracy(node: Node, sites: Profiles, floor: float) -> Estimate:
    covered = sites.of(node.first + node.second)
    first = node.log_odds(covered.values(list(node.weights), floor)) > 0
    return rate(first == np.isin(covered.labels, node.first), covered.patients)
