"""NEDI's hazard ratios in every cohort, and pooled over those that are independent."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung import Scope
from neuro_assets.catalog.settings.lung_prognosis import SurvivalSettings
from neuro_assets.errors import Unsuited
from neuro_assets.methods.cox import wald_table
from neuro_assets.methods.random_effects import pool_effects
from neuro_assets.reports.content import Listing, Section, figure
from neuro_assets.reports.plots.forest import forest
from neuro_assets.reports.survival_text import endpoint_name, ratio_text
from neuro_assets.studies.lung.claim_scope import stands_in
from neuro_assets.studies.overlap import with_found_overlaps
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.lung_prognosis import POOLED_SURVIVAL

GROUP = ["endpoint", "subgroup", "analysis"]


def pooled_survival(
    effects: pd.DataFrame, cohorts: Sequence[Cohort], left_out: dict[str, str], scope: Scope, settings: SurvivalSettings
) -> Result:
    """`effects` holds the cohorts' rows of `survival_effects`, and `left_out` the reasons of those that have none."""
    by_name = {cohort.name: cohort for cohort in cohorts}
    left_out = left_out | {c.name: f"It is {c.disease}." for c in cohorts if stands_in(c, scope)}
    usable = effects["analysis"].isin(["continuous", "adjusted"]) & effects["subgroup"].isin(
        ["all", *settings.subgroups]
    )
    effects = effects[usable & effects["cohort"].isin(by_name.keys() - left_out.keys())].dropna(subset="se")
    left_out = dict.fromkeys(by_name.keys() - set(effects["cohort"]), "It has too few events for a ratio.") | left_out
    if effects.empty:
        raise Unsuited("No cohort has a hazard ratio for NEDI.")

    counted = [by_name[name] for name in sorted(set(effects["cohort"]))]
    by_name = {cohort.name: with_found_overlaps(cohort, counted[:place]) for place, cohort in enumerate(counted)}

    pooled, drawn = [], []
    groups = sorted(
        effects.groupby(GROUP), key=lambda pair: (pair[0][0] != "os", pair[0][1] != "all", pair[0][2] == "adjusted")
    )
    for (endpoint, subgroup, analysis), rows in groups:
        rows, repeated = _independent(rows, by_name)
        left_out |= repeated
        heading = ", ".join(
            [endpoint_name(endpoint).capitalize(), *(w for w in (subgroup, analysis) if w not in ("all", "continuous"))]
        )
        if len(rows) > 1:
            pooled.append(_pool(rows) | {"endpoint": endpoint, "subgroup": subgroup, "analysis": analysis})
            rows = pd.concat([rows, pd.DataFrame([pooled[-1] | {"cohort": "Pooled"}])])
        if len(rows) > 1 or (endpoint, analysis) == (groups[0][0][0], "continuous"):
            drawn.append(rows.assign(heading=heading))

    data = pd.concat(drawn)
    left_out = {name: reason for name, reason in left_out.items() if name not in set(data["cohort"])}
    data = data.assign(
        row=data["cohort"] + data["events"].map(" ({:,} events)".format), pooled=data["cohort"] == "Pooled"
    )
    plot = figure(
        "nedi_survival_forest",
        "Hazard ratios with 95% intervals. Below 1, a higher NEDI goes with longer survival.",
        forest,
        data[["heading", "row", "pooled", "n", "hazard_ratio", "ci_low", "ci_high", "p_value"]],
        name="row",
        value="hazard_ratio",
        label="Hazard ratio per SD of NEDI",
        pooled="pooled",
        heading="heading",
    )
    absent = pd.DataFrame(sorted(left_out.items()), columns=["cohort", "reason"])
    section = Section(
        "NEDI and survival",
        _summary(pooled),
        [plot, *([Listing("nedi_survival_left_out", "Cohorts left out.", absent, 5)] if left_out else [])],
        methods="Hazard ratios per standard deviation were pooled with DerSimonian and Laird's random effects.",
        departures=[
            "The paper tests survival only at the best cut-point, uncorrected; the headline here is continuous."
        ],
        order=20,
    )
    return Result({POOLED_SURVIVAL: pooled}, [section])


def _summary(pooled: list[dict[str, object]]) -> str:
    """The first pooled effect, beside its adjusted counterpart if there is one."""
    if not pooled:
        return "Only one independent cohort has each endpoint, so nothing is pooled."
    first, *others = map(pd.Series, pooled)
    text = (
        f"Pooled over {first['n']:,} patients with {first['events']:,} events, whatever their histology and treatment, "
        f"the hazard ratio for {endpoint_name(first['endpoint'])} per standard deviation of NEDI is "
        f"{ratio_text(first)}. Of the variation between cohorts, {first['i_squared']:.0%} is beyond chance."
    )
    for other in others:
        if list(other[GROUP]) == [first["endpoint"], first["subgroup"], "adjusted"]:
            text += f" Adjusted for the clinical variables, in {other['n']:,} patients, it is {ratio_text(other)}."
    return text


def _independent(rows: pd.DataFrame, cohorts: dict[str, Cohort]) -> tuple[pd.DataFrame, dict[str, str]]:
    """Of cohorts that share patients, the one with the most events counts."""
    kept: list[Cohort] = []
    rows, repeated = rows.sort_values(["events", "cohort"], ascending=[False, True]), {}
    for name in rows["cohort"]:
        if cohorts[name].external_to(*kept):
            kept.append(cohorts[name])
        else:
            repeated[name] = "It shares patients with a cohort that has more events."
    return rows[~rows["cohort"].isin(repeated)], repeated


def _pool(rows: pd.DataFrame) -> dict[str, object]:
    effect = pool_effects(rows["log_hr"], rows["se"])
    ratio = wald_table(np.array([effect.estimate]), np.array([effect.se])).drop(columns=["log_hr", "se"]).iloc[0]
    totals = {"n": int(rows["n"].sum()), "events": int(rows["events"].sum()), "i_squared": effect.i_squared}
    return {"score": "nedi", "cohorts": ",".join(rows["cohort"]), **ratio, **totals}
