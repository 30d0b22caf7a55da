"""Over-representation of gene sets in a gene list: the one-sided hypergeometric test against a stated background."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from scipy.stats import hypergeom, norm

from neuro_assets.methods.fdr import benjamini_hochberg


def over_representation(
    genes: Iterable[str],
    background: Iterable[str],
    gene_sets: Mapping[str, Iterable[str]],
    min_size: int = 5,
    max_size: int | None = None,
) -> pd.DataFrame:
    """One row per set, most significant first. Genes outside the background count nowhere, not even in a set's size.

    The background is the genes that could have made the list, which is rarely the whole genome. The odds ratio
    and its 95% interval are Woolf's, with a half added to each count.
    """
    universe = set(background)
    chosen = universe.intersection(genes)
    rows = []
    for name, members in gene_sets.items():
        measured = universe.intersection(members)
        if min_size <= len(measured) <= (max_size or len(universe)):
            shared = sorted(measured & chosen)
            rows.append((name, len(measured), len(shared), " ".join(shared)))
    table = pd.DataFrame(rows, columns=["gene_set", "size", "overlap", "genes"]).astype({"size": int, "overlap": int})
    table["expected"] = table["size"] * len(chosen) / max(len(universe), 1)
    inside, outside = table["overlap"], table["size"] - table["overlap"]
    counts = 0.5 + np.array([inside, outside, len(chosen) - inside, len(universe) - len(chosen) - outside])
    table["odds_ratio"] = counts[0] * counts[3] / (counts[1] * counts[2])
    spread = np.exp(norm.ppf(0.975) * np.sqrt((1 / counts).sum(axis=0)))
    table["ci_low"], table["ci_high"] = table["odds_ratio"] / spread, table["odds_ratio"] * spread
    pairs, inverse = np.unique(table[["size", "overlap"]].to_numpy(), axis=0, return_inverse=True)
    table["p_value"] = hypergeom.sf(pairs[:, 1] - 1, len(universe), pairs[:, 0], len(chosen))[inverse]
    table["fdr"] = benjamini_hochberg(table["p_value"].to_numpy())
    return table.sort_values(["p_value", "gene_set"], ignore_index=True)
