"""Harmony: remove batch differences from an embedding of cells (Korsunsky and others 2019).

Cells are softly clustered on the unit sphere, with a penalty on clusters that one batch dominates. Within each
cluster, ridge regression then estimates each batch's offset, which is subtracted. The two steps alternate.
"""

import numpy as np
from sklearn.cluster import kmeans_plusplus

SOFTNESS = 0.1
DIVERSITY = 2.0
RIDGE_SHARE = 0.2
"""The ridge penalty, as a share of the cells that a batch would have in the cluster if batches were mixed evenly."""
BLOCKS = 20
SEEDING_CELLS = 3000
"""The first centres are chosen among at most this many cells; every cell then moves them."""
SETTLED = 0.02
"""The rounds stop once one changes the correction by less than this share."""


def harmony(embedding: np.ndarray, batches: np.ndarray, rounds: int = 8, seed: int = 0) -> np.ndarray:
    """The corrected cells-by-components `embedding`. With one batch, it is returned as it is."""
    names, batch = np.unique(batches, return_inverse=True)
    if len(names) < 2:
        return embedding
    rng = np.random.default_rng(seed)
    design = np.eye(len(names), dtype=embedding.dtype)[batch]
    share = design.mean(axis=0)
    corrected = embedding
    seeding = _unit(embedding[:: 1 + len(batch) // SEEDING_CELLS])
    centres = kmeans_plusplus(seeding, int(np.clip(len(batch) // 30, 2, 100)), random_state=seed)[0]
    for _ in range(rounds):
        membership, centres = _mixed_clusters(_unit(corrected), centres, design, rng)
        previous, corrected = corrected, embedding.copy()
        members = [np.flatnonzero(batch == number) for number in range(len(names))]
        sizes = design.T @ membership
        sums = np.array([membership[rows].T @ embedding[rows] for rows in members])
        shrunk = sizes + RIDGE_SHARE * np.outer(share, sizes.sum(axis=0)) + 1e-8
        trust = 1 - sizes / shrunk
        common = np.einsum("bk,bkd->kd", trust, sums) / ((trust * sizes).sum(axis=0) + 1e-8)[:, None]
        offsets = (sums - sizes[..., None] * common) / shrunk[..., None]
        for rows, offset in zip(members, offsets, strict=True):
            corrected[rows] -= membership[rows] @ offset
        if np.linalg.norm(corrected - previous) <= SETTLED * np.linalg.norm(corrected - embedding):
            break
    return corrected


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)


def _mixed_clusters(
    cells: np.ndarray, centres: np.ndarray, design: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Soft memberships and their centres. Cells move a block at a time, each seeing where the others are."""
    share, membership = design.mean(axis=0), None
    ones = np.ones((len(centres), 1), cells.dtype)
    for _ in range(4):
        closeness = cells @ (centres.T * (2 / SOFTNESS))  # scaled by a constant, which each cell's total divides out
        np.exp(closeness, out=closeness)
        if membership is None:
            membership = closeness / closeness.sum(axis=1, keepdims=True)
        observed = design.T @ membership
        for block in np.array_split(rng.permutation(len(cells)), BLOCKS):
            moving = design.take(block, axis=0)
            observed = np.maximum(observed - moving.T @ membership.take(block, axis=0), 0)
            expected = np.outer(share, observed.sum(axis=0))
            pull = closeness.take(block, axis=0)
            pull *= moving @ ((expected + 1) / (observed + expected + 1)) ** DIVERSITY
            pull *= 1 / (pull @ ones)
            membership[block] = pull
            observed += moving.T @ pull
        centres = _unit(membership.T @ cells)
    return np.asarray(membership), centres
