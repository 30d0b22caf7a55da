"""NEDI against survival in one cohort and its treated subgroups."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung import Scope
from neuro_assets.catalog.settings.lung_prognosis import SurvivalSettings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.papers.lung_prognosis import HIGH_NEDI_LIVES_LONGER, WORSE_AFTER_CHEMOTHERAPY
from neuro_assets.evaluation.survival import SurvivalAnalysis, analyse_survival
from neuro_assets.reports.content import Section
from neuro_assets.reports.survival_text import curves_figure, effects_listing, headline
from neuro_assets.studies.lung.claim_scope import Judge, in_scope
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.survival import SURVIVAL_CURVES, SURVIVAL_EFFECTS

TREATED_CLAIM_SUBGROUP = "chemotherapy"

Group = tuple[str, str]
"""An endpoint and a subgroup."""


def survival(judge: Judge, nedi: pd.Series, settings: SurvivalSettings) -> Result:
    """Every endpoint on all the patients, and the main endpoint within subgroups.

    `nedi` may be `nedi_in_cohort`: it is linear in `nedi`, so effects per standard deviation are the same.
    """
    cohort = judge.cohort
    endpoints = sorted(cohort.endpoints, key=lambda endpoint: (endpoint != "os", endpoint != "pfs"))
    found: dict[Group, SurvivalAnalysis] = {}
    members, skipped = {}, []
    for endpoint, subgroup, patients in _populations(cohort, endpoints, judge.scope, settings):
        members[endpoint, subgroup] = patients.index
        keys = {"cohort": cohort.name, "score": "nedi", "endpoint": endpoint, "subgroup": subgroup}
        try:
            found[endpoint, subgroup] = analyse_survival(patients, nedi, covariates=settings.covariates, **keys)
        except Unsuited as reason:
            skipped.append(str(reason))
    if not found:
        raise Unsuited(next(iter(skipped), "No tumour has follow-up."))

    main, *_ = found.values()
    treated = {name: analysis for (_, name), analysis in found.items() if name in settings.subgroups}
    effects = pd.concat([analysis.effects for analysis in found.values()], ignore_index=True)
    text = [headline(main, "NEDI")]
    if main.effects["hazard_ratio"].notna().any():
        text[0] += " A ratio below 1 means that a higher NEDI goes with longer survival."
    text += [headline(analysis, "NEDI") for analysis in treated.values()]
    figures = [curves_figure("nedi_survival", main, "NEDI")]
    figures += [curves_figure(f"nedi_survival_{name}", each, "NEDI", searched=False) for name, each in treated.items()]
    section = Section(
        "NEDI and survival",
        text,
        [*figures, effects_listing("nedi_hazard_ratios", effects)],
        methods=(
            "NEDI was related to survival as a continuous variable by Cox regression (Efron's ties), stratified by "
            "histology, with one tumour per patient. Kaplan-Meier curves split at the median, and at the maximally "
            "selected log-rank cut-point with a p-value corrected for the search."
        ),
        order=20,
    )
    curves = pd.concat([analysis.curves for analysis in found.values()], ignore_index=True)
    claims = list(_claims(judge, found, members, settings))
    return Result({SURVIVAL_EFFECTS: effects, SURVIVAL_CURVES: curves, CLAIMS: claims}, [section])


def _populations(
    cohort: Cohort, endpoints: Sequence[str], scope: Scope, settings: SurvivalSettings
) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each endpoint, subgroup and its patients. A mixed cohort gets a subgroup for the paper's histology."""
    for endpoint in endpoints:
        try:
            patients = cohort.survival(endpoint)
        except Unsuited:
            continue
        yield endpoint, "all", patients
        if endpoint != endpoints[0]:
            continue
        if len(typical := in_scope(patients, scope)) < len(patients):
            yield endpoint, _histology_subgroup(scope), typical
        for name, subgroup in settings.subgroups.items():
            listed = typical.get(subgroup.variable, pd.Series("", typical.index)).fillna("").str.casefold()
            wanted = {value.casefold() for value in subgroup.values}
            members = np.array([not wanted.isdisjoint(map(str.strip, text.split(" + "))) for text in listed])
            if members.any():
                yield endpoint, name, typical[members]


def _histology_subgroup(scope: Scope) -> str:
    return "/".join(scope.histology)


def _claims(
    judge: Judge, found: dict[Group, SurvivalAnalysis], members: dict[Group, pd.Index], settings: SurvivalSettings
) -> Iterator[dict[str, object]]:
    typical = ("os", _histology_subgroup(judge.scope))
    if (group := typical if typical in found else ("os", "all")) in found:
        with suppress(Unsuited):
            note = "The continuous effect stands in for the paper's optimal cut-point."
            yield judge(HIGH_NEDI_LIVES_LONGER, found[group].hazard_ratio(), members[group], note)
    if (group := ("os", TREATED_CLAIM_SUBGROUP)) in found:
        with suppress(Unsuited):
            judge = replace(judge, paper_cohorts=settings.subgroups[TREATED_CLAIM_SUBGROUP].paper_cohorts)
            note = "" if judge.cohort.name in judge.paper_cohorts else "Any chemotherapy stands in for taxanes."
            yield judge(WORSE_AFTER_CHEMOTHERAPY, found[group].hazard_ratio(), members[group], note)
