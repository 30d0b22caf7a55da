"""Pathways, immunity and drugs side by side over the cohorts."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.papers.lung_biology import DRUGS, HALLMARKS, IMMUNE_SCORES, PROGRAMMES
from neuro_assets.reports.content import Figure, Section, figure
from neuro_assets.reports.plots.basic import heatmap
from neuro_assets.reports.plots.enrichment import grouped_bars
from neuro_assets.reports.plots.forest import forest
from neuro_assets.studies.lung.biology import immunity, pathways
from neuro_assets.studies.lung.biology.drugs import CIRCULAR
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.biology import INDEX_CORRELATES, SUBCLASS_MAPS
from neuro_assets.warehouse.tables.core import CLAIMS, COHORTS, METRICS
from neuro_assets.warehouse.tables.drugs import COMPOUND_CONNECTIVITY, DRUG_ASSOCIATIONS

Read = Callable[[Table], pd.DataFrame]
_BASELINES = {"default": "Low NEDI", "cd274": "CD274", "t_cell_inflamed": "T-cell inflamed"}
_COMPOUNDS_AT_EACH_END = 15
_MECHANISMS = 20
_MAX_COHORTS = 20
_STAR = " *"


def overview(stored: Read) -> Result:
    claims, diseases = stored(CLAIMS), stored(COHORTS).set_index("cohort")["disease"].dropna()
    in_scope = set(claims.loc[claims["claim"] == PROGRAMMES["stemness"].name, "cohort"])

    def read(table: Table) -> pd.DataFrame:
        """Responses are headed by their disease. Elsewhere a star marks tumours that test no claim."""
        rows = stored(table)
        if table is METRICS:
            disease = rows["cohort"].map(lambda name: f" ({diseases[name]})" if diseases.get(name) else "")
            return rows.assign(cohort=rows["cohort"] + disease)
        plain = rows["cohort"].isin(in_scope) | (rows.get("basis") == "measured")
        return rows.assign(cohort=rows["cohort"].where(plain, rows["cohort"] + _STAR))

    detail = (
        "Each cohort's page has its own figures, and its mutations if it has any. Here and below, a star marks a "
        "cohort of another disease, or of other, mixed or unknown histology, which tests no claim."
    )
    sections = [
        Section("Pathways and immunity across cohorts", detail, list(_correlates(read)), order=40),
        Section("Immunotherapy across cohorts", (), list(_immunotherapy(read)), order=45),
        Section("Drugs across cohorts", CIRCULAR, [*_named_drugs(read), *_compounds(read)], order=56),
    ]
    if not any(section.items for section in sections):
        raise Unsuited("No cohort has pathway, immune or drug results.")
    return Result(sections=[section for section in sections if section.items])


def _by_cohort(rows: pd.DataFrame, index: str, value: str) -> pd.DataFrame:
    """A column per cohort. Past what a figure can hold, those with the most values are kept."""
    wide = rows.pivot(index=index, columns="cohort", values=value)
    return wide[sorted(wide.count().nlargest(_MAX_COHORTS).index, key=lambda name: (name.endswith(_STAR), name))]


def _correlates(read: Read) -> Iterator[Figure]:
    rows, features = read(INDEX_CORRELATES), [*(f"hallmark_{name}" for name in HALLMARKS), *PROGRAMMES, *IMMUNE_SCORES]
    rows = rows[rows["feature"].isin(features)]
    if len(rows):
        wide = _by_cohort(rows, "feature", "correlation").reindex(features).dropna(how="all")
        titles = pathways.TITLES | immunity.TITLES | {f"hallmark_{name}": name.upper() for name in HALLMARKS}
        data = wide.rename(lambda name: titles.get(name, name.replace("_", " ").capitalize())).reset_index()
        caption = "Correlation of each score with NEDI (paper's Fig. S4 and S5). A blank could not be computed."
        yield figure("biology_by_cohort", caption, heatmap, data, label="Pearson r", limit=1, annotate=".2f")


def _immunotherapy(read: Read) -> Iterator[Figure]:
    rows = read(METRICS)
    if len(rows := rows.assign(name=rows["variant"].map(_BASELINES)).dropna(subset="name")):
        caption = "AUC for response, of a low NEDI and two plain markers; 0.5 is chance (paper's Fig. 5f-h)."
        data = rows[["cohort", "name", "value", "ci_low", "ci_high", "n"]]
        yield figure(
            "response_by_cohort",
            caption,
            forest,
            data,
            name="name",
            value="value",
            label="AUC",
            null=0.5,
            log=False,
            heading="cohort",
        )
    if len(maps := read(SUBCLASS_MAPS)):
        maps = maps.assign(
            pair="NEDI " + maps["subgroup"] + " like " + maps["response"] + "s",
            match=-np.log10(maps["p_bonferroni"]) + 0.0,
        )
        caption = (
            f"SubMap's likeness of each half to the patients of {maps['reference'].iloc[0]} (paper's Fig. 5d). Above "
            "1.3, the corrected p is below 0.05."
        )
        data = _by_cohort(maps, "pair", "match").reset_index()
        yield figure(
            "submap_by_cohort", caption, heatmap, data, label="-log10 p", diverging=False, limit=2.4, annotate=".1f"
        )


def _named_drugs(read: Read) -> Iterator[Figure]:
    rows = read(DRUG_ASSOCIATIONS).dropna(subset="high_index_is")
    rows = rows[rows["drug"].str.casefold().isin(DRUGS)]
    if len(rows):
        screened = rows["n_lines"].fillna(0).groupby([rows["drug"], rows["screen"]]).transform("max")
        rows = rows[screened == screened.groupby(rows["drug"]).transform("max")].sort_values(
            ["drug", "screen", "basis"]
        )
        data = rows[["correlation", "ci_low", "ci_high", "n"]].assign(
            drug=rows["drug"] + " (" + rows["screen"] + ")",
            name=rows["cohort"] + ", " + rows["basis"],
            measured=rows["basis"] == "measured",
        )
        caption = "NEDI against log IC50, measured in cell lines (diamonds) and predicted in tumours (paper's Fig. 6)."
        label = "Spearman r (below 0: a high NEDI is more sensitive)"
        yield figure(
            "drugs_by_cohort",
            caption,
            forest,
            data,
            name="name",
            value="correlation",
            label=label,
            null=0,
            log=False,
            pooled="measured",
            heading="drug",
        )


def _compounds(read: Read) -> Iterator[Figure]:
    rows = read(COMPOUND_CONNECTIVITY)
    if (unstarred := ~rows["cohort"].str.endswith(_STAR)).any():
        rows = rows[unstarred]
    if rows.empty:
        return
    wide = _by_cohort(rows, "compound", "z")
    mean = wide.mean(axis=1).sort_values(kind="stable")
    ends = list(dict.fromkeys([*mean.index[:_COMPOUNDS_AT_EACH_END], *mean.index[-_COMPOUNDS_AT_EACH_END:]]))
    caption = "Compounds that most reverse (blue) and mimic (red) a high NEDI, from gene lists (paper's Fig. 4b)."
    yield figure("compounds_by_cohort", caption, heatmap, wide.loc[ends].reset_index(), label="Connectivity z")

    pairs = rows.assign(name=rows["mechanisms"].str.split("|")).explode("name").dropna(subset="name")
    share = pairs.assign(reverse=pairs["effect"] == "reverses", mimic=pairs["effect"] == "mimics")
    counts = share.groupby(["name", "cohort"])[["mimic", "reverse"]].sum().groupby("name").mean()
    counts = counts.loc[counts.sum(axis=1).loc[lambda total: total > 0].nlargest(_MECHANISMS).index]
    if len(counts):
        data = counts[["reverse", "mimic"]].melt(var_name="half", ignore_index=False).reset_index()
        caption = "The mechanisms of action with the most connected compounds (paper's Fig. 4c)."
        yield figure("mechanisms_by_cohort", caption, grouped_bars, data, label="Compounds, mean over cohorts")
