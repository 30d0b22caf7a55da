"""What the up- and down-regulated candidates do, and which motifs their promoters carry."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import nan

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.prostate import Study
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.evaluation.papers import prostate as paper
from neuro_assets.methods.motif_enrichment import motif_enrichment
from neuro_assets.methods.over_representation import over_representation
from neuro_assets.reports.content import Figure, Listing, Section, figure
from neuro_assets.reports.plots.basic import bars
from neuro_assets.studies.prostate.judging import Row, judge
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.prostate import NEPC_ENRICHMENT

MAX_PATHWAY_SIZE = 2000
THEMES = (
    (paper.UP_NEURONAL, "up", "neurogenesis|neuron.differentiation|generation.of.neurons"),
    (paper.UP_CELL_CYCLE, "up", "cell.cycle"),
    (paper.DOWN_ANDROGEN, "down", "androgen"),
    (paper.DOWN_APOPTOSIS, "down", "apopto"),
    (paper.DOWN_MIGRATION, "down", "cell.migration"),
)
"""Each is tested once, on the union of the pathways whose names match, so the best pathway is never picked."""
FACTORS = ((paper.REST_MOTIF, r"(REST|NRSF)(?![A-Z0-9])"), (paper.E2F6_MOTIF, r"E2F6(?![A-Z0-9])"))

GeneSets = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Motifs:
    """Matrices with promoters to scan, or else a library of each motif's target genes."""

    library: str
    targets: GeneSets | None = None
    matrices: Mapping[str, np.ndarray] | None = None
    promoters: Mapping[str, str] | None = None

    def enrichment(self, genes: Sequence[str], background: Sequence[str]) -> pd.DataFrame:
        if self.matrices and self.promoters:
            measured = {gene: self.promoters[gene] for gene in background if gene in self.promoters}
            return motif_enrichment(genes, measured, self.matrices)
        return over_representation(genes, background, self.targets or {})


def characterise(
    markers: pd.DataFrame,
    pathways: Mapping[str, GeneSets],
    motifs: Motifs | None,
    cohorts: Sequence[Cohort],
    study: Study,
) -> Result:
    """The background is the genes that could have been candidates: in the network, and measured in training."""
    measured = markers.dropna(subset="log2_fold_change")
    candidates, background = measured[measured["rank"] <= study.candidates], list(measured["gene"])
    changes = candidates.set_index("gene")["log2_fold_change"]
    lists = {"up": list(changes.index[changes > 0]), "down": list(changes.index[changes < 0])}
    lists = {direction: genes for direction, genes in lists.items() if genes}
    if not (pathways or motifs) or not lists:
        raise Unsuited("This needs measured candidates, and a library of pathways or motifs.")
    counts = " and ".join(f"{len(genes)} {direction}-regulated" for direction, genes in lists.items())
    intro = f"The {counts} candidates are tested against the {len(background):,} measured genes of the network. "
    intro += "The walk favours hubs, which are well studied and so are in many pathways: read broad terms with care."
    tables, claims, sections = [], [], []
    if pathways:
        table = pd.concat(
            over_representation(genes, background, gene_sets, max_size=MAX_PATHWAY_SIZE).assign(
                library=library, direction=direction
            )
            for direction, genes in lists.items()
            for library, gene_sets in pathways.items()
        )
        tables.append(table)
        claims += _theme_claims(lists, background, pathways, cohorts, study)
        methods = "Over-representation was tested by the hypergeometric test, with an FDR within each library."
        departures = ["Enrichment is against the measured genes of the network, not by DAVID against the genome."]
        sections.append(
            Section("Pathways", [_finding(table), intro], _items("pathways", table), methods, departures, 40)
        )
    if motifs:
        table = pd.concat(
            motifs.enrichment(genes, background).assign(library=motifs.library, direction=direction)
            for direction, genes in lists.items()
        )
        tables.append(table)
        how = (
            "Promoters were scanned with JASPAR matrices, and compared with GC-matched promoters of measured genes."
            if motifs.matrices
            else "Without promoter sequences, motifs were tested through a library of their target genes."
        )
        alias = " NRSF is another name of REST." * bool(table["gene_set"].str.startswith("NRSF").any())
        claims += _motif_claims(table, cohorts, study, how)
        sections.append(Section("Motifs", [_finding(table) + alias, how], _items("motifs", table), how, order=42))
    return Result({NEPC_ENRICHMENT: pd.concat(tables), CLAIMS: claims}, sections)


def _odds(row: pd.Series, n: int) -> Estimate:
    return Estimate(row["odds_ratio"], row["ci_low"], row["ci_high"], n, row["p_value"])


def _theme_claims(
    lists: GeneSets, background: list[str], pathways: Mapping[str, GeneSets], cohorts: Sequence[Cohort], study: Study
) -> list[Row]:
    claims = []
    for claim, direction, pattern in THEMES:
        sets = [genes for sets in pathways.values() for name, genes in sets.items() if re.search(pattern, name, re.I)]
        theme = over_representation(lists.get(direction, ()), background, {"theme": set().union(*sets)})
        if len(theme) and direction in lists:
            note = f"On the union of {len(sets)} pathways. The interval is over genes."
            claims.append(judge(claim, cohorts, _odds(theme.iloc[0], len(lists[direction])), study, note))
    return claims


def _motif_claims(table: pd.DataFrame, cohorts: Sequence[Cohort], study: Study, how: str) -> list[Row]:
    """Of several matrices for one factor, the first by name is tested."""
    claims, up, down = [], table[table["direction"] == "up"], table[table["direction"] == "down"]
    for claim, pattern in FACTORS:
        rows = up[up["gene_set"].str.match(pattern, case=False)].sort_values("gene_set")
        if len(rows):
            row = rows.iloc[0]
            claims.append(judge(claim, cohorts, _odds(row, row["size"]), study, f"{row['gene_set']}. {how}"))
        else:
            claims.append(claim.untested(None, "The motif library does not have this factor."))
    found = Estimate(float((down["fdr"] < 0.05).sum()), nan, nan, len(down))
    return [*claims, judge(paper.NO_MOTIF_DOWN, cohorts, found, study, "A count has no interval.")]


def _finding(table: pd.DataFrame) -> str:
    sentences = []
    for direction, rows in table.groupby("direction", sort=False):
        found = rows[rows["fdr"] < 0.05].sort_values("p_value", kind="stable")
        first = f", first of them {found['gene_set'].iloc[0]} (FDR {found['fdr'].iloc[0]:.1g})" if len(found) else ""
        sentences.append(
            f"Among the {direction}-regulated candidates, {len(found)} of {len(rows):,} are enriched{first}."
        )
    return " ".join(sentences) or "No set has enough measured genes to be tested."


def _items(kind: str, table: pd.DataFrame) -> list[Figure | Listing]:
    if table.empty:
        return []
    ranked = table.sort_values(["direction", "p_value"], ascending=[False, True], kind="stable")
    best = ranked.groupby("direction").head(8)
    best = best.assign(significance=-np.log10(best["fdr"].clip(1e-300)))[["direction", "gene_set", "significance"]]
    columns = ["direction", "gene_set", "overlap", "size", "odds_ratio", "p_value", "fdr"]
    return [
        figure(
            f"nepc_{kind}",
            f"The most enriched {kind} in each direction. An FDR of 0.05 is at 1.3.",
            bars,
            best,
            name="gene_set",
            value="significance",
            label="-log10 FDR",
            hue="direction",
        ),
        Listing(
            f"nepc_{kind}_table", "The best 100 in each direction.", ranked.groupby("direction").head(100)[columns], 5
        ),
    ]
