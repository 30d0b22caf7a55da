"""Single-sample gene set enrichment (Barbie 2009), in closed form.

The score sums, over all positions in a sample's ranking, the weighted share of the set met so far minus the share of
the other genes. A gene at height h (n for the highest, 1 for the lowest) is counted at h positions, so for a set of k:

    score = Σ w h / Σ w  -  (n (n + 1) / 2 - Σ h) / (n - k),    w = rank ^ 0.25

The sums are products with the sparse membership matrix. As in GSVA and ESTIMATE, tied genes share a weight and take
their heights in row order. Nothing is rescaled across samples, so a score does not depend on the other samples.
"""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from neuro_assets.methods.membership import membership
from neuro_assets.methods.ranks import rank

_BLOCK_SAMPLES = 16


def ssgsea(expression: pd.DataFrame, sets: Mapping[str, Collection[str]], whole_ranks: bool = True) -> pd.DataFrame:
    """Samples by sets, from genes by samples. A sample is ranked on the genes that it has; an empty set gives NaN.

    GSVA rounds the average ranks of ties down (`whole_ranks`), and ESTIMATE does not.
    """
    members = membership(sets.values(), expression.index)
    used = np.unique(members.indices)
    members, values = members[:, used], expression.to_numpy()
    scores = np.empty((values.shape[1], len(sets)))
    for start in range(0, len(scores), _BLOCK_SAMPLES):
        block = np.ascontiguousarray(values[:, start : start + _BLOCK_SAMPLES].T)
        ranks, heights = np.stack([_ranks_and_heights(sample, used) for sample in block], axis=-1)
        weights = np.sqrt(np.sqrt(np.floor(ranks) if whole_ranks else ranks))
        n, k = (~np.isnan(block)).sum(axis=1), members @ (ranks > 0)
        with np.errstate(divide="ignore", invalid="ignore"):
            inside = (members @ (weights * heights)) / (members @ weights)
            scores[start : start + len(block)] = (inside - (n * (n + 1) / 2 - members @ heights) / (n - k)).T
    return pd.DataFrame(scores, index=expression.columns, columns=list(sets))


def _ranks_and_heights(sample: np.ndarray, used: np.ndarray) -> np.ndarray:
    """Of the `used` genes; both are 0 for a missing value.

    A float32's bits, flipped if it is negative, sort as it does. With the row in the low half of the same integer, one
    plain sort also breaks the ties, several times faster than a stable argsort.
    """
    n, missing = len(sample), np.isnan(sample)
    exact = sample if sample.dtype == np.float32 else rank(sample).astype(np.float32)
    bits = np.where(missing, np.inf, exact + 0).view(np.int32)  # adding 0 turns -0.0 into 0.0
    keys = np.sort(((bits ^ (bits >> 31) & 0x7FFFFFFF).astype(np.int64) << 32) | np.arange(n - 1, -1, -1))
    place = np.empty(n, dtype=np.intp)
    place[keys & 0xFFFFFFFF] = np.arange(n)
    place, values = place[n - 1 - used], keys >> 32
    starts = np.concatenate(([True], values[1:] != values[:-1], [True]))
    edges, tie = np.flatnonzero(starts), starts.cumsum()[place]
    return np.array([(edges[tie - 1] + edges[tie] + 1) / 2, place + 1]) * ~missing[used]
