"""Which of a matrix's genes belong to each gene set."""

from collections.abc import Collection, Iterable
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse


def membership(sets: Iterable[Collection[str]], genes: pd.Index) -> sparse.csr_array:
    """Sets by `genes` (which are unique), with 1 for a member. Members that are not among `genes` are left out."""
    members = list(sets)
    rows = np.repeat(np.arange(len(members)), [len(one) for one in members])
    columns = genes.get_indexer(pd.Index(list(chain.from_iterable(members)), dtype=object))
    found = columns >= 0
    matrix = sparse.csr_array((np.ones(found.sum()), (rows[found], columns[found])), shape=(len(members), len(genes)))
    matrix.data[:] = 1
    return matrix
