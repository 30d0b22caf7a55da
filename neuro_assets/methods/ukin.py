"""uKIN: rank a network's genes by a random walk that known genes guide (Hristov, Chazelle and Singh 2020).

With `A` the adjacency matrix and `D` the degrees, fluid spreads from the seeds `b` and leaks at rate `gamma`:

    (D - A + gamma I) p = b

A walker then steps to a neighbour in proportion to its `p`, or with probability `alpha` restarts at a gene in
proportion to its weight. A gene's score is the share of time spent on it. Both steps use only sparse products.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from neuro_assets.errors import InputError

FLOOR = 1e-5
"""Added to every gene's fluid and weight. It is part of the method's definition, not a tolerance."""
BLOCK = 32
"""Walks taken together: enough to share the passes over the edges, few enough to stay in the processor's cache."""


@dataclass(frozen=True)
class Network:
    """An undirected, unweighted graph. Genes are in the order of their first edge, which also breaks tied scores."""

    genes: pd.Index
    adjacency: sparse.csr_array

    @classmethod
    def from_edges(cls, edges: pd.DataFrame) -> Self:
        """From two columns of genes. A repeated or reversed edge counts once; a self-loop is kept."""
        codes, genes = pd.factorize(edges.iloc[:, :2].to_numpy().ravel())
        ends = codes.astype(np.int32).reshape(-1, 2)
        adjacency = sparse.csr_array((np.ones(ends.size), (ends.ravel(), ends[:, ::-1].ravel())))
        adjacency.data[:] = 1
        return cls(pd.Index(genes), adjacency)

    @property
    def degree(self) -> np.ndarray:
        return np.diff(self.adjacency.indptr)

    def align(self, values: pd.Series | pd.DataFrame) -> np.ndarray:
        """Values by gene, in the network's order. Genes without a value get 0."""
        return values.reindex(self.genes).fillna(0).to_numpy(float)


@dataclass(frozen=True)
class DegreeNull:
    """What each gene scores when seeds and weights go to other genes of like degree."""

    expected: np.ndarray
    p_value: np.ndarray


def diffuse(network: Network, seeds: np.ndarray, gamma: float = 1.0, tolerance: float = 1e-12) -> np.ndarray:
    """Each gene's fluid, by conjugate gradients. `seeds` has one row per gene, and may have a column per problem."""
    if gamma <= 0 or (seeds < 0).any():
        raise InputError("uKIN needs a positive gamma and seed weights that are not negative.")
    diagonal = (network.degree + gamma)[:, None]

    def laplacian(flat: np.ndarray) -> np.ndarray:
        fluid = flat.reshape(len(seeds), -1)
        return diagonal * fluid - network.adjacency @ fluid

    shape = seeds.size, seeds.size
    jacobi = LinearOperator(shape, lambda flat: flat.reshape(len(seeds), -1) / diagonal, dtype=float)
    fluid, _ = cg(LinearOperator(shape, laplacian, dtype=float), seeds.ravel(), rtol=tolerance, M=jacobi)
    return fluid.reshape(seeds.shape)


def guided_walk(
    network: Network, fluid: np.ndarray, weights: np.ndarray, alpha: float = 0.5, tolerance: float = 1e-12
) -> np.ndarray:
    """The stationary distribution, for each column of `weights`. `tolerance` bounds its summed error."""
    if not 0 < alpha <= 1 or not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("uKIN needs an alpha above 0 and at most 1, and gene weights that are not negative.")
    restart = weights.reshape(len(weights), -1) + FLOOR
    restart /= restart.sum(axis=0)
    pull = fluid.reshape(len(fluid), -1) + FLOOR
    around = network.adjacency @ pull
    score, change = restart, np.inf
    while change * (1 - alpha) > tolerance * alpha:
        previous, score = score, alpha * restart + (1 - alpha) * pull * (network.adjacency @ (score / around))
        change = np.abs(score - previous).sum(axis=0).max()
    return score.reshape(weights.shape)


def best_first(scores: np.ndarray) -> np.ndarray:
    """Gene positions by falling score. Scores that agree to 12 decimals are tied, and keep the network's order."""
    return np.argsort(-scores.round(12), axis=0, kind="stable")


def degree_matched_null(
    network: Network,
    seeds: np.ndarray,
    weights: np.ndarray,
    scores: np.ndarray,
    draws: int,
    alpha: float = 0.5,
    gamma: float = 1.0,
    seed: int = 0,
) -> DegreeNull:
    """Shuffle seeds and weights among genes of like degree, and count how often each gene scores as well as it did.

    A hub that ranks high only because many walks cross it does so in the shuffles too, and gets a large p-value.
    """
    rng = np.random.default_rng(seed)
    bins = degree_bins(network.degree)
    slots = np.argsort(bins, kind="stable")
    total, reached = np.zeros(len(scores)), np.zeros(len(scores))
    for start in range(0, draws, BLOCK):
        shuffled = np.empty((len(scores), min(BLOCK, draws - start)), dtype=int)
        shuffled[slots] = np.argsort(bins + rng.random(shuffled.shape[::-1]), axis=1).T
        fluid = diffuse(network, seeds[shuffled], gamma, tolerance=1e-5)
        null = guided_walk(network, fluid, weights[shuffled], alpha, tolerance=1e-4)
        total += null.sum(axis=1)
        reached += (null >= 0.999 * scores[:, None]).sum(axis=1)
    return DegreeNull(total / draws, (reached + 1) / (draws + 1))


def degree_bins(degree: np.ndarray, size: int = 100) -> np.ndarray:
    """Group genes of neighbouring degrees, at least `size` to a bin where there are that many. Ties stay together."""
    _, inverse, counts = np.unique(degree, return_inverse=True, return_counts=True)
    labels, label, filled, left = [], 0, 0, len(degree)
    for count in counts:
        if filled >= size and left >= size:
            label, filled = label + 1, 0
        labels.append(label)
        filled, left = filled + count, left - count
    return np.array(labels)[inverse]
