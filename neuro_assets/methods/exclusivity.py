"""Mutual exclusivity and co-occurrence of pairs of mutated genes.

For a pair, CoMEt's exact test (Leiserson 2015) is the hypergeometric mid-p, P(X < x) + P(X = x) / 2, of the x samples
mutated in both. It finds exclusivity only; the other tail finds co-occurrence.
"""

import numpy as np
import pandas as pd

from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.methods.fisher import fisher_tests


def pair_tests(mutated: pd.DataFrame) -> pd.DataFrame:
    """A row per pair of genes. `mutated` is genes by all sequenced samples, those without a mutation included.

    `p_value` is twice the smaller mid-p, and `fdr` adjusts it over the pairs.
    """
    matrix = mutated.to_numpy(dtype=float)
    shared = matrix @ matrix.T
    a, b = np.triu_indices(len(matrix), 1)
    tests = fisher_tests(shared[a, b], shared[a, a], shared[b, b], matrix.shape[1])
    exclusive, co_occurring = tests.p_fewer + tests.p_equal / 2, tests.p_more + tests.p_equal / 2
    p_value = np.minimum(2 * np.minimum(exclusive, co_occurring), 1)
    return pd.DataFrame(
        {
            "gene": mutated.index[a],
            "other_gene": mutated.index[b],
            "n_both": shared[a, b].astype(int),
            "n": matrix.shape[1],
            "odds_ratio": tests.odds_ratio,
            "ci_low": tests.ci_low,
            "ci_high": tests.ci_high,
            "p_exclusive": exclusive,
            "p_co_occurring": co_occurring,
            "p_value": p_value,
            "fdr": benjamini_hochberg(p_value),
        }
    )
