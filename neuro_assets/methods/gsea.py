"""Preranked gene set enrichment analysis (Subramanian 2005), with a null of random gene sets.

Walk down the genes from the highest statistic to the lowest. Step up at a member, by its share of the members'
|statistic|, and down by 1 / (non-members) elsewhere. The enrichment score is the walk's largest deviation from zero.
It is reached just after or just before a member, so only the members' positions are visited.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.methods.membership import membership

COLUMNS = ["gene_set", "n_genes", "es", "nes", "p_value", "fdr", "leading_edge"]
_BLOCK_PERMUTATIONS = 250


def walk(positions: np.ndarray, weights: np.ndarray, n_genes: int) -> tuple[np.ndarray, np.ndarray]:
    """The walk's height just before and just after each member. Ascending `positions`, from 0, are on the last axis."""
    size = positions.shape[-1]
    after = np.cumsum(weights, axis=-1)
    scale = 1 / after[..., -1:]
    after *= scale
    after -= (positions - np.arange(size, dtype=positions.dtype)) * (1 / (n_genes - size))
    return after - weights * scale, after


def enrichment_score(positions: np.ndarray, weights: np.ndarray, n_genes: int) -> np.ndarray:
    """The signed largest deviation of each walk."""
    before, after = walk(positions, weights, n_genes)
    highest, lowest = after.max(axis=-1), before.min(axis=-1)
    return np.where(highest > -lowest, highest, lowest)


def enrichment_scores(statistics: np.ndarray, sets: Sequence[np.ndarray]) -> np.ndarray:
    """Rankings by sets, for many rankings of the same genes and a few sets of gene numbers."""
    n = statistics.shape[1]
    scores, place = np.empty((len(statistics), len(sets))), np.empty(n, dtype=np.intp)
    for statistic, row in zip(statistics, scores, strict=True):
        order = np.argsort(-statistic)
        place[order] = np.arange(n)
        for column, members in enumerate(sets):
            positions = np.sort(place[members])
            row[column] = enrichment_score(positions, step_weights(statistic[order[positions]]), n)
    return scores


def step_weights(statistic: np.ndarray) -> np.ndarray:
    """|statistic|, kept above zero so that a set whose members all have none takes equal steps."""
    return np.maximum(np.abs(statistic), 1e-100)


def preranked_gsea(
    statistic: pd.Series,
    sets: Mapping[str, Collection[str]],
    permutations: int = 5000,
    min_size: int = 15,
    max_size: int = 500,
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each set with `min_size` to `max_size` ranked genes. `statistic` is indexed by gene.

    `nes` divides the score by the mean of the null scores of its sign, and `p_value` is its add-one rank among them.
    Random sets ignore the correlation between genes, so these p-values describe the ranking, not the patients.
    """
    ranked = statistic.dropna().sort_values(ascending=False, kind="stable")
    weights = step_weights(ranked.to_numpy(dtype=float))
    members = membership(sets.values(), ranked.index)
    positions = {
        name: found
        for name, found in zip(sets, np.split(members.indices, members.indptr[1:-1]), strict=False)
        if min_size <= len(found) <= min(max_size, len(ranked) - 1)
    }
    if not positions:
        return pd.DataFrame(columns=COLUMNS)
    nulls = _null_scores(weights, {len(found) for found in positions.values()}, permutations, seed)
    rows = []
    for name, found in positions.items():
        before, after = walk(found, weights[found], len(ranked))
        score = float(enrichment_score(found, weights[found], len(ranked)))
        edge = found[: after.argmax() + 1] if score > 0 else found[before.argmin() :][::-1]
        null = np.abs(nulls[len(found)][nulls[len(found)] * score > 0])
        nes = score / null.mean() if len(null) else np.nan
        p_value = (1 + (null >= abs(score)).sum()) / (1 + len(null))
        rows.append((name, len(found), score, nes, p_value, np.nan, " ".join(ranked.index[edge])))
    return pd.DataFrame(rows, columns=COLUMNS).assign(fdr=lambda table: benjamini_hochberg(table["p_value"]))


def _null_scores(weights: np.ndarray, sizes: set[int], permutations: int, seed: int) -> dict[int, np.ndarray]:
    """The scores of random sets of each size. One draw of genes serves every size, through its prefixes."""
    rng = np.random.default_rng(seed)
    draws = np.array([rng.choice(len(weights), max(sizes), replace=False) for _ in range(permutations)], np.int32)
    blocks = np.split(draws, range(_BLOCK_PERMUTATIONS, permutations, _BLOCK_PERMUTATIONS))

    def scores(block: np.ndarray) -> np.ndarray:
        positions = np.sort(block, axis=1)
        return enrichment_score(positions, weights.take(positions), len(weights))

    return {size: np.concatenate([scores(block[:, :size]) for block in blocks]) for size in sizes}


def running_scores(statistic: pd.Series, genes: Collection[str]) -> pd.DataFrame:
    """The corners of one set's walk, for drawing: `rank` and `running_score`."""
    ranked = statistic.dropna().sort_values(ascending=False, kind="stable")
    found = np.flatnonzero(ranked.index.isin(genes))
    heights = np.column_stack(walk(found, step_weights(ranked.to_numpy(dtype=float)[found]), len(ranked))).ravel()
    return pd.DataFrame({"rank": [0, *found.repeat(2), len(ranked)], "running_score": [0, *heights, 0]})
