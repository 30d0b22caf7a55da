"""Whether the NEPC score, or any marker set's, goes with survival within Gleason groups."""

from contextlib import suppress

import pandas as pd

from neuro_assets.catalog.settings.prostate import Study
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.papers.prostate import CANONICAL_NOT_PROGNOSTIC, EARLIER_RECURRENCE, SHORTER_SURVIVAL
from neuro_assets.evaluation.survival import SurvivalAnalysis, analyse_survival
from neuro_assets.methods.cox import fit_cox
from neuro_assets.methods.risk_sets import follow_up
from neuro_assets.reports.content import Section
from neuro_assets.reports.estimates import rivals_figure
from neuro_assets.reports.survival_text import curves_figure, headline
from neuro_assets.studies.prostate.judging import Row, judge, metric_rows
from neuro_assets.studies.prostate.marker_sets import CANONICAL
from neuro_assets.studies.prostate.validation import REFIT
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS
from neuro_assets.warehouse.tables.survival import SURVIVAL_CURVES, SURVIVAL_EFFECTS

ENDPOINTS = {"os": ("Overall survival", SHORTER_SURVIVAL), "dfs": ("Disease-free survival", EARLIER_RECURRENCE)}
STRATA = "Gleason group"


def gleason_groups(scores: pd.Series) -> pd.Series:
    """6 or less, 7, and 8 to 10, from a sum or a pattern such as `4+3` or `3+4=7`. The rest are one more stratum."""
    parts = scores.astype("string").str.extract(r"(\d+)(?:\s*\+\s*(\d))?").astype(float)
    groups = pd.cut(parts[0] + parts[1].fillna(0), [1, 6, 7, 10], labels=["low", "intermediate", "high"])
    return groups.astype(object).where(groups.notna(), "unknown")


def survival(cohort: Cohort, scores: pd.DataFrame, study: Study) -> Result:
    """`scores` holds rows of `nepc_set_scores`, which in a training cohort are out of fold."""
    variants = {
        name: rows.set_index("sample") for name, rows in scores[scores["cohort"] == cohort.name].groupby("variant")
    }
    main = next((name for name in ("default", REFIT) if name in variants), None)
    endpoints = [endpoint for endpoint in ENDPOINTS if endpoint in cohort.endpoints]
    if main is None or not endpoints:
        raise Unsuited("This needs a NEPC score, and overall or disease-free survival.")
    analyses: list[SurvivalAnalysis] = []
    claims: list[Row] = []
    metrics: list[Row] = []
    sections = []
    for endpoint in endpoints:
        (title, claim), patients = ENDPOINTS[endpoint], cohort.survival(endpoint)
        patients = patients.assign(**{STRATA: gleason_groups(patients.reindex(columns=["gleason"])["gleason"])})
        found = {}
        for variant, rows in variants.items():
            with suppress(Unsuited):  # a set whose model is empty gives every sample one score
                name = "nepc" if variant == "default" else f"nepc_{variant}"
                found[variant] = analyse_survival(
                    patients, rows["value"], cohort=cohort.name, score=name, endpoint=endpoint, strata=STRATA
                )
        analyses += found.values()
        ratios = _hazard_ratios(found)
        if main not in ratios:
            reason = f"No hazard ratio: there are {patients['event'].sum():.0f} events, or the score does not vary."
            claims.append(claim.untested(cohort.name, reason))
            sections.append(Section(title, reason, order=30))
            continue
        note = f"From the refit `{REFIT}`." if main == REFIT else ""
        note += f" Stratified by {STRATA}." if patients[STRATA].nunique() > 1 else " No Gleason groups to stratify by."
        claims.append(judge(claim, [cohort], ratios[main], study, note.strip()))
        if endpoint == "os" and CANONICAL in ratios:
            claims.append(judge(CANONICAL_NOT_PROGNOSTIC, [cohort], ratios[CANONICAL], study))
        text = headline(found[main], "the NEPC score")
        with suppress(Unsuited):
            halves = _high_against_low(patients, variants[main]["value"])
            text += f" For the upper half against the lower, the paper's measure, it is {halves}."
            metrics += metric_rows(
                {f"{endpoint}_hazard_ratio": halves}, "paper", cohort.name, variants[main]["split"].iloc[0]
            )
        sections.append(_section(title, endpoint, f"{text} {note.strip()}", found[main], ratios, main))
    tables = {
        SURVIVAL_EFFECTS: pd.concat([each.effects for each in analyses]) if analyses else [],
        SURVIVAL_CURVES: pd.concat([each.curves for each in analyses]) if analyses else [],
        CLAIMS: claims,
        METRICS: metrics,
    }
    return Result(tables, sections)


def _hazard_ratios(analyses: dict[str, SurvivalAnalysis]) -> dict[str, Estimate]:
    ratios = {}
    for variant, analysis in analyses.items():
        with suppress(Unsuited):  # its row of `survival_effects` has the reason
            ratios[variant] = analysis.hazard_ratio()
    return ratios


def _high_against_low(patients: pd.DataFrame, values: pd.Series) -> Estimate:
    patients = patients.join(values.rename("_score"), how="inner")
    high = (patients["_score"] > patients["_score"].median()).to_frame("the upper half")
    fit = fit_cox(high, follow_up(patients["days"], patients["event"]), patients[STRATA])
    ratio, low, top, p_value = fit.terms.iloc[0][["hazard_ratio", "ci_low", "ci_high", "p_value"]]
    return Estimate(ratio, low, top, fit.n, p_value)


def _section(
    title: str, endpoint: str, text: str, analysis: SurvivalAnalysis, ratios: dict[str, Estimate], main: str
) -> Section:
    named = {"nepc" if name == main else name.removeprefix("set_"): ratio for name, ratio in ratios.items()}
    caption = "The same Cox model for each marker set's score. The intervals are not corrected for the number of sets."
    label = "Hazard ratio per SD"
    items = [
        curves_figure(f"nepc_{endpoint}_curves", analysis, "the NEPC score", searched=False),
        rivals_figure(f"nepc_{endpoint}_by_set", caption, named, ours="nepc", label=label, null=1.0, log=True),
    ]
    methods = f"Cox models of the standardised score were stratified by {STRATA} (6, 7, 8 to 10, unknown)."
    departures = ["Survival is tested on the continuous score, which in a training cohort is out of fold."]
    return Section(title, text, items, methods, departures, order=30)
