"""What the two enrichment steps share: real gene sets."""

from benchmarks.data import real_data, tumours
from neuro_assets.ingest.gene_sets import read_gene_sets

HALLMARKS, IMMUNE_SETS = "msigdb/h.all.v7.0.symbols.gmt", "immune29/immune.gmt"


def measured_sets(*files: str) -> dict[str, list[str]]:
    """The sets, cut to the tumours' genes so that every contestant sees the same members."""
    sets = {name: genes for file in files for name, genes in read_gene_sets(real_data() / "reference" / file).items()}
    measured = set(tumours().index)
    return {name: found for name, genes in sets.items() if (found := [gene for gene in genes if gene in measured])}
