"""The immune microenvironment against the index, and its likeness to tumours that respond to checkpoint blockade."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung_biology import ImmunitySettings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.papers.lung_biology import IMMUNE_SCORES, PD_L1, SUBMAP
from neuro_assets.ingest.protein import find_protein
from neuro_assets.methods.submap import submap
from neuro_assets.reports.content import Listing, figure
from neuro_assets.reports.plots.basic import boxes, heatmap, scatter
from neuro_assets.studies.lung.biology.findings import Findings, coverage_notes, with_r
from neuro_assets.studies.lung.biology.halves import NEDI_LABEL, Halves, beyond_chance, estimate_in
from neuro_assets.studies.lung.biology.signature_scores import by_sample
from neuro_assets.studies.lung.missing_values import completed
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.biology import SUBCLASS_MAPS

TITLES = {
    "estimate_stromal": "Stromal score",
    "estimate_immune": "Immune score",
    "estimate_total": "ESTIMATE score",
    "t_cell_inflamed": "T-cell inflamed",
    "ipres": "IPRES",
    "immunophenoscore": "Immunophenoscore",
}
RESPONSES = ("non-responder", "responder")
METHODS = (
    "Immune scores and effector genes were correlated with the continuous NEDI (Pearson), as was PD-L1 protein "
    "(Spearman). SubMap used 100 markers and 100 permutations, with Bonferroni's correction."
)
DEPARTURES = (
    "Verdicts rest on the correlation with the continuous index; the paper's tests between halves are in the table.",
    "The immunophenoscore is computed here, where the paper took it from TCIA. IPRES is the mean of its sets' scores.",
    "The paper does not list its effector genes, and its melanoma reference for SubMap is replaced.",
)
_HEATMAP_COLUMNS = 120


def analyse(
    halves: Halves,
    scores: pd.DataFrame,
    protein: pd.DataFrame,
    cohorts: Sequence[Cohort],
    settings: ImmunitySettings,
) -> Result:
    found = Findings(halves)
    wide = by_sample(scores).reindex(halves.nedi.index)
    summaries = _infiltration(found, wide.filter(regex="^immune_"), settings).join(wide.filter(items=TITLES))
    rows = found.correlate("immune_score", summaries)
    found.judge_each(IMMUNE_SCORES, rows, coverage_notes(scores))
    if titles := with_r(rows, TITLES):
        points = halves.long(summaries[list(titles)].rename(columns=titles))
        caption = "Immune scores in each half, with Pearson's r against NEDI (paper's Fig. 5b, 5e and S5e)."
        found.items.append(
            figure("immune_scores", caption, boxes, points, group="half", value="value", label="", panel="feature")
        )
    if "estimate_total" in rows.index:
        found.text.append(
            f"NEDI's correlation with the ESTIMATE score is {estimate_in(rows.loc['estimate_total'])}. The index was "
            "trained on pure cell lines, so stroma and immune cells move it whatever the cancer cells are like."
        )
    if len(protein):
        with found.part("PD-L1 protein", [PD_L1]):
            _pd_l1(found, protein, settings)
    if settings.submap_reference:
        with found.part("SubMap", [SUBMAP]):
            reference = next((cohort for cohort in cohorts if cohort.name == settings.submap_reference), None)
            if reference is None:
                raise Unsuited(f"Its reference, the cohort {settings.submap_reference}, is not available.")
            _submap(found, reference)
    return found.result("Immunity", METHODS, DEPARTURES, order=45)


def _infiltration(found: Findings, sets: pd.DataFrame, settings: ImmunitySettings) -> pd.DataFrame:
    """Relate each immune set and effector gene to the index, and give each family's mean standard score."""
    halves = found.halves
    genes = halves.cohort.expression.filter(items=settings.effector_genes, axis=0)[halves.nedi.index].T
    rows = pd.concat([found.correlate("immune_set", sets), found.correlate("effector_gene", genes)])
    features = sets.join(genes)[rows.index]
    standard = (features - features.mean()) / features.std()
    if len(rows):
        changed = rows.loc[rows["fdr"] < 0.05, "correlation"]
        found.text.append(
            f"Among {halves}, NEDI correlates negatively with {(changed < 0).sum()} of {len(rows)} immune sets and "
            f"effector genes, and positively with {(changed > 0).sum()} (FDR 5%)."
        )
        binned = standard.groupby(1 + np.arange(len(standard)) * min(1, _HEATMAP_COLUMNS / len(standard)) // 1).mean().T
        names = [
            f"{name.removeprefix('immune_').replace('_', ' ').upper()} ({r:.2f})"
            for name, r in rows["correlation"].items()
        ]
        data = binned.set_axis(names).rename(columns="{:.0f}".format).rename_axis("feature").reset_index()
        caption = (
            "Immune sets (ssGSEA) and effector genes, with Pearson's r against NEDI in brackets (paper's Fig. 5a)."
        )
        x_label = "Tumours from low to high NEDI" + (
            ", neighbours averaged" if len(standard) > _HEATMAP_COLUMNS else ""
        )
        found.items.append(figure("immune_sets", caption, heatmap, data, label="SD", limit=2, x_label=x_label))
    families = {"all_immune_sets": sets.columns, "all_effector_genes": genes.columns}
    return pd.DataFrame({name: standard.filter(items=members).mean(axis=1) for name, members in families.items()})


def _pd_l1(found: Findings, protein: pd.DataFrame, settings: ImmunitySettings) -> None:
    name = find_protein(protein["protein"].unique(), settings.pd_l1_names)
    if name is None:
        raise Unsuited(f"The protein table has no {' or '.join(settings.pd_l1_names)}.")
    level = protein[protein["protein"] == name].set_index("sample")["value"].to_frame("pd_l1_protein")
    rows = found.correlate("protein", level, ranks=True)
    if rows.empty:
        raise Unsuited(f"Too few of these tumours have a value of {name}.")
    found.judge(PD_L1, estimate := estimate_in(rows.iloc[0]), f"Measured as {name}.")
    found.text.append(f"NEDI's Spearman correlation with PD-L1 protein is {estimate}.")
    caption, points = f"PD-L1 protein ({name}) against NEDI (paper's Fig. 5c).", found.halves.long(level)
    found.items.append(
        figure("pd_l1", caption, scatter, points, x="nedi", y="value", x_label=NEDI_LABEL, y_label="PD-L1", trend=True)
    )


def _submap(found: Findings, reference: Cohort) -> None:
    halves = found.halves
    if not halves.cohort.external_to(reference):
        raise Unsuited("This cohort is, or overlaps, the reference.")
    response = reference.tumours.reindex(columns=["response"])["response"].dropna()
    if response.empty:
        raise Unsuited(f"The reference {reference.name} maps no `response`.")
    ours, theirs = completed(halves.expression).align(completed(reference.expression[response.index]), "inner", 0)
    mapped = submap(ours.to_numpy(), halves.high.to_numpy(), theirs.to_numpy(), (response == RESPONSES[1]).to_numpy())
    table = pd.DataFrame(product(("low", "high"), RESPONSES), columns=["subgroup", "response"])
    table = table.assign(**{name: getattr(mapped, name).ravel() for name in ("statistic", "p_value", "p_bonferroni")})
    found.add(SUBCLASS_MAPS, table.assign(reference=reference.name))
    described = f"{reference.name} ({reference.disease or 'disease not stated'}, {len(response)} patients)"
    found.judge(
        SUBMAP,
        beyond_chance(mapped.statistic[0, 1], mapped.null, len(halves.nedi)),
        f"{described} replaces the paper's reference. Bonferroni p = {mapped.p_bonferroni[0, 1]:.2g}.",
    )
    found.text.append(
        f"SubMap {'finds a' if mapped.p_bonferroni[0, 1] < 0.05 else 'finds no'} likeness between the NEDI-low half "
        f"and the immunotherapy responders of {described}: the corrected p is {mapped.p_bonferroni[0, 1]:.2g}."
    )
    found.items.append(
        Listing("submap", f"SubMap against {reference.name}; a small p is a likeness (paper's Fig. 5d).", table)
    )
