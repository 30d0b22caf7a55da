"""Somatic mutations against the index. Every share is of the tumours that were sequenced."""

import numpy as np
import pandas as pd

from neuro_assets.catalog.settings.lung_biology import MutationSettings
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import bootstrap, correlation, mean_difference
from neuro_assets.evaluation.papers import lung_mutations as paper
from neuro_assets.ingest.signature_tables import read_pathways
from neuro_assets.methods.exclusivity import pair_tests
from neuro_assets.reports.content import figure
from neuro_assets.reports.formatting import p_text
from neuro_assets.reports.plots.basic import boxes, heatmap
from neuro_assets.reports.plots.oncoplot import oncoplot
from neuro_assets.studies.lung.biology import mutation_spectrum
from neuro_assets.studies.lung.biology.findings import Findings
from neuro_assets.studies.lung.biology.halves import NEDI_LABEL, Halves, estimate_in
from neuro_assets.studies.lung.biology.mutation_tests import differential_genes, oncogenic_pathways
from neuro_assets.studies.lung.biology.references import References
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.mutations import MUTATION_PAIRS

METHODS = (
    "Sequenced tumours were split at the median NEDI. Burden is protein-changing variants per megabase. Genes and "
    "oncogenic pathways were compared by Fisher's test, and by the Mantel-Haenszel test within strata of burden; "
    "pairs of genes by CoMEt's exact mid-p in both directions. False discovery rates are Benjamini and Hochberg's."
)
DEPARTURES = (
    "The paper calls a gene differential at p < 0.05. That count is given beside its FDR and what chance would give.",
    "A tumour with many mutations has more in every gene, so each gene is also tested within strata of burden.",
)
_FREQUENT = 0.2
_CONTENDERS = 300


def analyse(
    halves: Halves, variants: pd.DataFrame, tmb: pd.Series, references: References, settings: MutationSettings
) -> Result:
    found, tmb = Findings(halves), tmb[halves.nedi.index]
    variants = variants[variants["sample"].isin(tmb.index)]
    changing = variants[variants["protein_changing"]].dropna(subset="gene")
    if changing.empty:
        raise Unsuited("None of these tumours has a protein-changing variant.")
    mutated = _mutated(changing, tmb.index)
    _named_genes(found, mutated, settings)
    mutation_spectrum.describe(found, variants, tmb)
    top = mutated.head(settings.top_genes)
    _landscape(found, changing, top, tmb)
    _frequent_genes(found, mutated.head(_CONTENDERS))
    with found.part("differential genes", [paper.DIFFERENTIAL_GENES, paper.PATHWAYS_ENRICHED]):
        genes = differential_genes(found, mutated, tmb, settings.min_mutated)
        with found.part("oncogenic pathway enrichment", [paper.PATHWAYS_ENRICHED]):
            pathways = read_pathways(references.path("oncogenic_pathways", "file"), references.names)
            oncogenic_pathways(found, mutated, tmb, genes, pathways)
    with found.part("exclusivity", paper.EXCLUSIVE_WITH_KRAS.values()):
        _pairs(found, mutated, top)
    return found.result("Mutations", METHODS, DEPARTURES, order=30)


def _mutated(variants: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    """Genes by samples, true or false, from the most often mutated gene down."""
    rows, genes = pd.factorize(variants["gene"], sort=True)
    matrix = np.zeros((len(genes), len(samples)), dtype=bool)
    matrix[rows, samples.get_indexer(variants["sample"])] = True
    return pd.DataFrame(matrix, genes, samples).iloc[np.argsort(-matrix.sum(axis=1), kind="stable")]


def _named_genes(found: Findings, mutated: pd.DataFrame, settings: MutationSettings) -> None:
    nedi, panels, sentences = found.halves.nedi, [], []
    for gene, has in mutated.reindex(list(dict.fromkeys(settings.genes)), fill_value=False).iterrows():
        claims = [claim for name, claim in paper.BY_GENE.items() if name == gene]
        with found.part(f"NEDI by {gene} mutation", claims):
            shift = mean_difference(nedi[has] / nedi.std(), nedi[~has] / nedi.std())
            for claim in claims:
                student = p_text(correlation(nedi, has).p_value)
                found.judge(
                    claim, shift, f"{has.sum()} are mutant. Welch's test; the paper's Student's gives {student}."
                )
            sentences.append(f"{shift.value:+.2f} SD with {gene} ({p_text(shift.p_value)})")
            status = has.sort_values(kind="stable").map({False: "wild type", True: "mutant"})
            panels.append(status.to_frame("status").assign(gene=gene, nedi=nedi).reset_index())
    if panels:
        found.text.append(f"Against wild type, NEDI in mutant tumours differs by {', '.join(sentences)}.")
        caption, points = "NEDI by mutation status (paper's Fig. 2c and S2).", pd.concat(panels)
        found.items.append(
            figure(
                "nedi_by_mutation", caption, boxes, points, group="status", value="nedi", label=NEDI_LABEL, panel="gene"
            )
        )


def _landscape(found: Findings, variants: pd.DataFrame, top: pd.DataFrame, tmb: pd.Series) -> None:
    hits = variants[variants["gene"].isin(top.index)].groupby(["sample", "gene"])["variant_class"]
    classes = hits.first().mask(hits.size() > 1, "several").unstack().reindex(index=tmb.index, columns=top.index)
    order = np.lexsort([*~top.to_numpy()[::-1], found.halves.high])
    data = pd.concat([found.halves.name.rename("half"), tmb.rename("tmb"), classes], axis=1).iloc[order]
    caption = f"The {len(top)} most often mutated genes, with the share of each half that is mutant (paper's Fig. 3c)."
    found.items.append(figure("oncoplot", caption, oncoplot, data.rename_axis("sample").reset_index()))


def _frequent_genes(found: Findings, mutated: pd.DataFrame) -> None:
    matrix, high = mutated.to_numpy(float).T, found.halves.high.to_numpy()
    named = mutated.index.isin(paper.TOP_FOUR_GENES)

    def shares(weights: np.ndarray) -> np.ndarray:
        """Half by resample by gene."""
        return np.array([(weights * half) @ matrix / (weights @ half)[:, None] for half in (~high, high)])

    def surplus(weights: np.ndarray) -> np.ndarray:
        return np.diff((shares(weights) > _FREQUENT).sum(axis=2), axis=0)[0]

    def lead(weights: np.ndarray) -> np.ndarray:
        share = shares(weights)
        return (share[..., named].min(axis=2) - share[..., ~named].max(axis=2, initial=0)).min(axis=0)

    in_low, in_high = (shares(np.ones((1, len(high))))[:, 0] > _FREQUENT).sum(axis=1)
    found.judge(paper.FREQUENT_GENES, bootstrap(surplus, mutated.columns), f"Here {in_high} against {in_low}.")
    if named.sum() == len(paper.TOP_FOUR_GENES):
        found.judge(paper.TOP_FOUR, bootstrap(lead, mutated.columns), f"Overall: {', '.join(mutated.index[:4])}.")
    else:
        found.withhold(paper.TOP_FOUR, "One of the four is rarely or never mutated, and may not have been sequenced.")


def _pairs(found: Findings, mutated: pd.DataFrame, top: pd.DataFrame) -> None:
    if len(top) < 2:
        raise Unsuited("Only one gene is mutated.")
    high = found.halves.high
    tests = {"all": pair_tests(top), "low": pair_tests(top.loc[:, ~high]), "high": pair_tests(top.loc[:, high])}
    found.add(MUTATION_PAIRS, pd.concat(table.assign(subgroup=name) for name, table in tests.items()))

    grid, above = np.full((len(top), len(top)), np.nan), np.triu_indices(len(top), 1)
    for half, view in (("high", grid), ("low", grid.T)):
        view[above] = -np.log10(tests[half]["fdr"].clip(1e-300)) * np.sign(tests[half]["p_exclusive"] - 0.5)
    caption = (
        "Co-occurrence (red) and exclusivity (blue): the NEDI-high half above the diagonal, the low half below "
        "(paper's Fig. 3e). Beyond 1.3, the FDR is below 5%. Most co-occurrence only reflects burden."
    )
    data = pd.DataFrame(grid, top.index.rename("gene"), top.index).reset_index()
    found.items.append(figure("mutation_pairs", caption, heatmap, data, label="Signed -log10 FDR", limit=4))

    for gene, claim in paper.EXCLUSIVE_WITH_KRAS.items():
        pair = mutated.reindex(["KRAS", gene], fill_value=False).loc[:, high]
        if pair.any(axis=1).all():
            screened = tests["high"][tests["high"][["gene", "other_gene"]].isin(list(pair.index)).all(axis=1)]
            note = "".join(f"Its FDR among {len(tests['high'])} pairs is {fdr:.2g}." for fdr in screened["fdr"])
            found.judge(claim, estimate_in(pair_tests(pair).iloc[0], "odds_ratio"), note)
        else:
            found.withhold(claim, "One of the two is never mutated in the NEDI-high half.")
