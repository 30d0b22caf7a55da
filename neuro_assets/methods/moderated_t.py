"""The moderated t-test of limma (Smyth 2004) for two groups.

A gene's variance s², on d degrees of freedom, is shrunk towards a prior s0² on d0 degrees, which is fitted to all genes
by the moments of log s²:

    posterior = (d0 s0² + d s²) / (d0 + d),    t = difference / sqrt(posterior (1/n1 + 1/n0)),    on d0 + d degrees
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from neuro_assets.errors import Unsuited
from neuro_assets.methods.fdr import benjamini_hochberg

_BLOCK_VALUES = 65_536


@dataclass(frozen=True)
class ModeratedT:
    """One value per gene. A gene with no value in one of the groups has NaN."""

    log_fold_change: np.ndarray
    """The group's mean minus that of the other samples."""
    mean: np.ndarray
    t: np.ndarray
    p_value: np.ndarray
    fdr: np.ndarray
    prior_df: float
    prior_variance: float


def moderated_t(values: ArrayLike, in_group: ArrayLike) -> ModeratedT:
    """Compare the samples `in_group` with the rest. `values` is genes by samples, on a log scale; NaN is missing."""
    member = np.asarray(in_group, dtype=bool)
    if member.all() or not member.any() or len(member) < 3:
        raise Unsuited("A moderated t-test needs samples in both groups, and three in all.")
    counts, means, squares = _group_moments(np.asarray(values), np.column_stack([member, ~member]).astype(float))
    df = counts.sum(axis=1) - (counts > 0).sum(axis=1)
    if not (df > 0).any():
        raise Unsuited("A moderated t-test needs a gene with three measured values.")
    prior_df, prior_variance = _fit_prior(squares[df > 0] / df[df > 0], df[df > 0])
    posterior = prior_variance if np.isinf(prior_df) else (prior_df * prior_variance + squares) / (prior_df + df)
    difference = np.where(counts.all(axis=1), means[:, 0] - means[:, 1], np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = difference / np.sqrt(posterior * (1 / counts).sum(axis=1))
        mean = (counts * means).sum(axis=1) / counts.sum(axis=1)
    p_value = 2 * special.stdtr(np.minimum(df + prior_df, df.sum()), -np.abs(t))
    return ModeratedT(difference, mean, t, p_value, benjamini_hochberg(p_value), prior_df, prior_variance)


def _group_moments(values: np.ndarray, design: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each gene's counts and means by group, and its residual sum of squares, in blocks that stay in the cache."""
    counts = np.tile(design.sum(axis=0), (len(values), 1))
    means = np.empty_like(counts)
    squares = np.empty(len(values))
    step = max(64, _BLOCK_VALUES // len(design))
    for start in range(0, len(values), step):
        rows = slice(start, start + step)
        block = values[rows].astype(float)
        missing = ~np.isfinite(block)
        if missing.any():
            block[missing] = 0
            counts[rows] -= missing @ design
        means[rows] = block @ design / np.maximum(counts[rows], 1)
        block -= means[rows] @ design.T
        block[missing] = 0
        squares[rows] = np.einsum("ij,ij->i", block, block)
    return counts, means, squares


def _fit_prior(variance: np.ndarray, df: np.ndarray) -> tuple[float, float]:
    """The degrees of freedom and the scale of the F distribution that the variances follow."""
    variance = np.maximum(variance, 1e-5 * (np.median(variance) or 1))
    if len(variance) == 1:
        return 0.0, float(variance[0])
    halves, position = np.unique(df / 2, return_inverse=True)
    centred = np.log(variance) + (np.log(halves) - special.digamma(halves))[position]
    excess = centred.var(ddof=1) - special.polygamma(1, halves)[position].mean()
    if excess <= 0:
        return np.inf, float(variance.mean())
    half = _inverse_trigamma(excess)
    return 2 * half, float(np.exp(centred.mean() + special.digamma(half) - np.log(half)))


def _inverse_trigamma(target: float) -> float:
    """Newton's method on 1 / trigamma, which is convex and nearly linear."""
    x = 0.5 + 1 / target
    for _ in range(50):
        trigamma = special.polygamma(1, x)
        step = trigamma * (1 - trigamma / target) / special.polygamma(2, x)
        x += step
        if abs(step) < 1e-10 * x:
            break
    return float(x)
