"""Connectivity between a query of up and down genes and compounds' lists of up and down genes.

Each list pair is a vector of +1, -1 and 0 over the genes that both sides could have named. A signature's score is its
cosine with the query: positive if the compound mimics the query, negative if it reverses it. A compound's score is the
mean over its signatures. Gene lists carry neither ranks nor reference queries, so this only approximates the
Connectivity Map's score, and is not its tau.
"""

import numpy as np
import pandas as pd
from scipy import sparse, special

from neuro_assets.errors import Unsuited
from neuro_assets.methods.fdr import benjamini_hochberg


def connectivity(statistic: np.ndarray, signs: sparse.csr_array, compounds: np.ndarray, top: int = 150) -> pd.DataFrame:
    """Score the `top` highest and lowest genes of `statistic` against `signs`, signatures by the same genes.

    `compounds` names each signature. `z` uses the exact mean and variance of the score over random queries, and
    `p_value` its normal tails; like any test on genes, it ignores their correlation.
    """
    n = len(statistic)
    if n < 4 * top:
        raise Unsuited(f"Connectivity needs {4 * top} genes shared with the compound signatures, and has {n}.")
    order = np.argsort(statistic, kind="stable")
    query = np.zeros(n)
    query[order[:top]], query[order[-top:]] = -((2 * top) ** -0.5), (2 * top) ** -0.5

    lengths = np.sqrt(signs.power(2).sum(axis=1))
    used = np.flatnonzero(lengths)
    names, compound, counts = np.unique(compounds[used], return_inverse=True, return_counts=True)
    averaging = sparse.csr_array((1 / (lengths[used] * counts[compound]), (compound, used)), (len(names), len(lengths)))
    profiles = averaging @ signs
    score = profiles @ query
    null_sd = np.sqrt((profiles.power(2).sum(axis=1) - profiles.sum(axis=1) ** 2 / n) / (n - 1))
    z = np.divide(score, null_sd, out=np.zeros(len(names)), where=null_sd > 0)
    p_value = 2 * special.ndtr(-np.abs(z))
    return pd.DataFrame(
        {
            "compound": names,
            "n_signatures": counts,
            "score": score,
            "z": z,
            "p_value": p_value,
            "fdr": benjamini_hochberg(p_value),
        }
    )
