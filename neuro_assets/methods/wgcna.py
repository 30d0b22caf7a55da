"""Weighted gene co-expression network analysis (Zhang and Horvath 2005; Langfelder and Horvath 2008).

The adjacency of two genes is a = |correlation|^power, with the power chosen so that connectivity k = Σa is roughly
scale-free. Their topological overlap is (Σ_u a_iu·a_uj + a_ij) / (min(k_i, k_j) + 1 - a_ij). Genes are clustered on one
minus the overlap by average linkage, the tree is cut by its shape, and modules with similar eigengenes are merged.
The gene-by-gene matrices are in single precision, which halves the time.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.sparse.linalg import LinearOperator, eigsh
from scipy.spatial.distance import squareform

from neuro_assets.errors import InputError, Unsuited
from neuro_assets.methods.dynamic_tree_cut import dynamic_tree_cut, number_by_size

MAX_GENES = 10_000
"""Memory grows with the square of the genes: about 2 GB at this limit."""
POWERS = np.arange(1, 21)
FALLBACK_POWER = 6
"""The authors' advice for an unsigned network of more than 40 samples when no power fits."""
ROWS_PER_BLOCK = 32
NEGLIGIBLE = 1e-15
"""Adjacencies are kept above this, as their products would be subnormal numbers, which are very slow."""


@dataclass(frozen=True)
class Network:
    power: int
    scale_free: pd.DataFrame
    """By `power`: `r_squared` (negated if the slope is positive), `slope` and `mean_connectivity`."""
    tree: np.ndarray
    modules: np.ndarray
    """Each gene's module: 1 for the largest and so on, and 0 for none."""
    eigengenes: np.ndarray
    """Samples by modules, from module 1."""


def wgcna(
    x: np.ndarray,
    power: int | None = None,
    target_fit: float = 0.9,
    min_module_size: int = 30,
    merge_height: float = 0.25,
) -> Network:
    """Find the modules of `x` (samples by genes). Without a `power`, the lowest that reaches `target_fit` is used."""
    if x.shape[1] > MAX_GENES:
        raise InputError(f"A co-expression network takes up to {MAX_GENES:,} genes, not {x.shape[1]:,}: filter them.")
    if x.shape[1] < max(min_module_size, 3) or not (np.ptp(x, axis=0) > 0).all():
        raise Unsuited(f"a co-expression network needs at least {min_module_size} genes, all complete and varying")
    centred = x - x.mean(axis=0, dtype=float)
    unit = np.ascontiguousarray((centred / np.linalg.norm(centred, axis=0)).T)
    single = unit.astype(np.float32)
    similarity = single @ single.T
    np.abs(similarity, out=similarity)
    np.fill_diagonal(similarity, 0)

    fits = pd.DataFrame([_scale_free_fit(k) for k in _connectivities(similarity)], pd.Index(POWERS, name="power"))
    power = power or int(next(iter(fits.index[fits["r_squared"] > target_fit]), FALLBACK_POWER))
    distances = _overlap_distances(similarity, power)
    tree = hierarchy.linkage(squareform(distances, checks=False), "average")
    modules, eigengenes = _merge_modules(unit, dynamic_tree_cut(tree, distances, min_module_size), merge_height)
    return Network(power, fits, tree, modules, eigengenes)


def _connectivities(similarity: np.ndarray) -> np.ndarray:
    """Powers by genes. Each block of rows is taken through all the powers while it is in the cache."""
    totals, ones = np.empty((len(POWERS), len(similarity))), np.ones(len(similarity), dtype=np.float32)
    for start in range(0, len(similarity), ROWS_PER_BLOCK):
        rows = slice(start, start + ROWS_PER_BLOCK)
        adjacency = similarity[rows].copy()
        for index in range(len(POWERS)):
            totals[index, rows] = adjacency @ ones
            if index % 4 == 0:
                adjacency *= adjacency > NEGLIGIBLE
            adjacency *= similarity[rows]
    return totals


def _scale_free_fit(connectivity: np.ndarray) -> dict[str, float]:
    """Regress log frequency on log connectivity over ten equal bins. An empty bin stands at its middle."""
    counts, edges = np.histogram(connectivity, 10)
    sums = np.histogram(connectivity, edges, weights=connectivity)[0]
    level = np.where(sums > 0, sums / np.maximum(counts, 1), (edges[1:] + edges[:-1]) / 2)
    with np.errstate(all="ignore"):
        (spread, joint), (_, variance) = np.cov(np.log10(level), np.log10(counts / len(connectivity) + 1e-9))
        fit = -joint * abs(joint) / (spread * variance)
    return {"r_squared": fit, "slope": joint / spread, "mean_connectivity": connectivity.mean()}


def _overlap_distances(similarity: np.ndarray, power: int) -> np.ndarray:
    """One minus the topological overlap. `similarity` is overwritten."""
    adjacency = np.maximum(similarity, NEGLIGIBLE ** (1 / power), out=similarity)
    adjacency **= power
    connectivity = adjacency.sum(axis=1)
    shared, distances = adjacency @ adjacency.T, np.empty(adjacency.shape)
    for start in range(0, len(adjacency), ROWS_PER_BLOCK):
        rows = slice(start, start + ROWS_PER_BLOCK)
        possible = np.minimum(connectivity[rows, None], connectivity) + 1 - adjacency[rows]
        np.subtract(1, (shared[rows] + adjacency[rows]) / possible, out=distances[rows], dtype=float)
    np.fill_diagonal(distances, 0)
    return np.maximum(distances, 0, out=distances)


def _eigengene(genes: np.ndarray) -> np.ndarray:
    """The first principal component of standardised genes (rows), of unit length, rising with their mean."""
    gram = LinearOperator((genes.shape[1],) * 2, matvec=lambda vector: genes @ vector @ genes, dtype=float)
    component = eigsh(gram, k=1, v0=genes[0], ncv=min(8, genes.shape[1]), tol=1e-9)[1][:, 0]
    return component if genes.sum(axis=0) @ component >= 0 else -component


def _merge_modules(unit: np.ndarray, modules: np.ndarray, height: float) -> tuple[np.ndarray, np.ndarray]:
    """Merge modules whose eigengenes cluster below `height` in one minus correlation, until none do."""
    while True:
        count = modules.max()
        eigengenes = np.reshape([_eigengene(unit[modules == m]) for m in range(1, count + 1)], (count, unit.shape[1]))
        if count < 2:
            return modules, eigengenes.T
        merged = hierarchy.fcluster(hierarchy.linkage(eigengenes, "average", "correlation"), height, "distance")
        if merged.max() == count:
            return modules, eigengenes.T
        modules = number_by_size(np.concatenate([[0], merged])[modules])
