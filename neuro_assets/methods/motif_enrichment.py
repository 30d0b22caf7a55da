"""Motif enrichment: which count matrices match more promoters of a gene list than GC-matched other promoters."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.methods.motif_scan import motif_targets
from neuro_assets.methods.over_representation import over_representation


def motif_enrichment(
    genes: Iterable[str],
    promoters: Mapping[str, str],
    motifs: Mapping[str, np.ndarray],
    controls_per_gene: int = 5,
    seed: int = 0,
) -> pd.DataFrame:
    """The table of `over_representation`, one row per motif. `promoters` holds the list's genes and the background."""
    chosen = sorted(promoters.keys() & set(genes))
    if not chosen or len(chosen) == len(promoters):
        raise Unsuited("Motif enrichment needs promoters both for the listed genes and for other measured genes.")
    compared = chosen + gc_matched(chosen, promoters, controls_per_gene, seed)
    targets = motif_targets({gene: promoters[gene] for gene in compared}, motifs)
    return over_representation(chosen, compared, targets, min_size=0)


def gc_matched(chosen: list[str], promoters: Mapping[str, str], per_gene: int, seed: int) -> list[str]:
    """Other genes, in equal numbers from each quintile of the chosen promoters' GC content, as far as there are any.

    Without this every GC-rich motif is enriched in any list of genes with CpG islands.
    """
    gc = pd.Series({gene: _gc_share(promoters[gene]) for gene in sorted(promoters)})
    bins = pd.Series(np.digitize(gc, np.quantile(gc[chosen], [0, 0.2, 0.4, 0.6, 0.8])), gc.index)
    others = bins.drop(chosen).sample(frac=1, random_state=seed)
    wanted, offered = bins[chosen].value_counts(), others.value_counts()
    ratio = np.clip((offered.reindex(wanted.index, fill_value=0) / wanted).min(), 1, per_gene)
    return list(others.index[others.groupby(others).cumcount() < others.map(wanted * ratio)])


def _gc_share(sequence: str) -> float:
    a, c, g, t = map(sequence.upper().count, "ACGT")
    return (c + g) / max(a + c + g + t, 1)
