"""The demo's gene sets and signatures. They bear real names, but their genes come from the planted programmes."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.simulate.formats import delimited, write_text
from neuro_assets.simulate.lung_truth import generator, genes, programme

HALLMARKS = {
    "proliferation": "E2F_TARGETS G2M_CHECKPOINT MITOTIC_SPINDLE",
    "immune": "IL6_JAK_STAT3_SIGNALING INTERFERON_ALPHA_RESPONSE INFLAMMATORY_RESPONSE",
    "neuroendocrine": "PANCREAS_BETA_CELLS",
    "stroma": "COAGULATION",
    "": "ADIPOGENESIS HEME_METABOLISM PEROXISOME PROTEIN_SECRETION",
}
"""The programme that each set is drawn from; "" is the genes of none."""
PROCESSES = {
    "proliferation": "MITOTIC_CELL_CYCLE",
    "angiogenesis": "SPROUTING_ANGIOGENESIS",
    "": "EPITHELIAL_TO_MESENCHYMAL_TRANSITION",
}
IMMUNE_SETS = {"immune": "B_cells CD8+_T_cells Check-point DCs HLA Macrophages NK_cells Th1_cells TIL Treg"}
PATHWAYS = {"TP53": "TP53", "Cell_Cycle": "RB1 CDK1 E2F1", "RTK-RAS": "KRAS EGFR", "PI3K": "STK11", "NOTCH": "NOTCH2"}
MECHANISMS = {"tubulin polymerization inhibitor": -1, "HDAC inhibitor": 1, "beta blocker": 0, "antihistamine": 0}
"""Whether a mechanism's compounds raise (1) or lower (-1) the neuroendocrine programme."""


def write(folder: Path) -> None:
    random = generator("references")

    def drawn(names: Mapping[str, str], prefix: str = "") -> dict[str, list[str]]:
        return {prefix + name: _draw(random, source, 40) for source, listed in names.items() for name in listed.split()}

    _write_sets(folder / "hallmarks.gmt", drawn(HALLMARKS, "HALLMARK_"))
    _write_sets(folder / "go_processes.gmt", drawn(PROCESSES, "GOBP_"))
    _write_sets(folder / "immune.gmt", drawn(IMMUNE_SETS))
    _write_sets(folder / "ipres.gmt", drawn({"stroma": "WOUND_HEALING MESENCHYMAL", "angiogenesis": "VASCULATURE"}))
    _write_sets(folder / "estimate.gmt", drawn({"stroma": "StromalSignature", "immune": "ImmuneSignature"}))
    write_text(folder / "common_genes.txt", delimited(genes()[["entrez"]].rename_axis("GeneSymbol")))

    weights = genes()["programme"].map({"proliferation": 2, "stroma": -1}).fillna(0) + random.normal(size=len(genes()))
    write_text(folder / "stemness.tsv", delimited(weights.to_frame("weight").rename_axis("gene")))
    pathways = pd.Series(PATHWAYS, name="Gene").str.split().explode()
    write_text(folder / "pathways.tsv", delimited(pathways.to_frame().rename_axis("Pathway")))
    factors = pd.DataFrame(
        (gene, f"{kind}{number % 3}", kind, weight)
        for kind, weight, source in (("MHC", 1, "immune"), ("EC", 1, "immune"), ("CP", -1, ""), ("SC", -1, ""))
        for number, gene in enumerate(_by_baseline(source, weight))
    ).set_axis(["GENE", "NAME", "CLASS", "WEIGHT"], axis="columns")
    write_text(folder / "IPS_genes.txt", delimited(factors.set_index("GENE")))
    _compounds(folder, random)


def _draw(random: np.random.Generator, source: str, size: int) -> list[str]:
    return list(random.choice(programme(source), size, replace=False))


def _by_baseline(source: str, weight: int) -> list[str]:
    """Genes a little above (or below) the middle, so that the score lands in the middle of its range."""
    baseline = genes().loc[programme(source), "baseline"]
    return list((baseline - baseline.mean() - 0.8 * weight).abs().nsmallest(9).index)


def _compounds(folder: Path, random: np.random.Generator) -> None:
    """As Enrichr's LINCS consensus library, and the Drug Repurposing Hub."""
    sets: dict[str, list[str]] = {}
    hub: dict[str, str] = {}
    for mechanism, direction in MECHANISMS.items():
        for _ in range(6):
            name = f"sim-compound-{len(hub) + 1:02}"
            moved = [_draw(random, source, 25) if direction else [] for source in ("neuroendocrine", "epithelial")]
            for half, planted in zip(("Up", "Down"), moved[:: direction or 1], strict=True):
                sets[f"{name} {half}"] = [*planted, *random.choice(genes().index, 75, replace=False)]
            hub[name] = mechanism
    _write_sets(folder / "compounds.gmt", sets)
    write_text(folder / "mechanisms.txt", delimited(pd.Series(hub).to_frame("moa").rename_axis("pert_iname")))


def _write_sets(path: Path, sets: Mapping[str, Iterable[str]]) -> None:
    write_text(path, "".join("\t".join([name, "simulated", *members]) + "\n" for name, members in sets.items()))
