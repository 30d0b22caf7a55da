"""Subclass mapping (Hoshida 2007) between two data sets of two classes each.

A class's markers are its top genes by signal-to-noise, (mean in - mean out) / (sd in + sd out). Their enrichment in a
class of the other data set gets a p-value by permuting that set's labels, pooled over the class pairs. The two
directions combine as F = -ln p_AB - ln p_BA, whose null is random pairings of permutation p-values.
"""

from dataclasses import dataclass

import numpy as np

from neuro_assets.errors import Unsuited
from neuro_assets.methods.gsea import enrichment_scores
from neuro_assets.methods.signal_to_noise import signal_to_noise

MIN_CLASS_SIZE = 3
_PAIRINGS = 1000


@dataclass(frozen=True)
class SubclassMap:
    """Two-by-two arrays. Rows are A's classes and columns B's, each in the order false, true."""

    statistic: np.ndarray
    p_value: np.ndarray
    p_bonferroni: np.ndarray
    null: np.ndarray
    """Draws of the statistic for unrelated classes."""


def submap(
    a: np.ndarray,
    a_class: np.ndarray,
    b: np.ndarray,
    b_class: np.ndarray,
    markers: int = 100,
    permutations: int = 100,
    seed: int = 0,
) -> SubclassMap:
    """Map the classes of `a` to those of `b`: complete matrices of the same genes by their own samples."""
    if min(a_class.sum(), (~a_class).sum(), b_class.sum(), (~b_class).sum()) < MIN_CLASS_SIZE:
        raise Unsuited(f"SubMap needs {MIN_CLASS_SIZE} samples in every class.")
    if len(a) < 4 * markers:
        raise Unsuited(f"SubMap needs {4 * markers} shared genes, and there are {len(a)}.")
    rng = np.random.default_rng(seed)
    in_a, in_b = _signals(a, a_class, permutations, rng), _signals(b, b_class, permutations, rng)
    forward, forward_null = _marker_p_values(in_a[0], in_b, markers)
    backward, backward_null = _marker_p_values(in_b[0], in_a, markers)
    statistic = -np.log(forward * backward.T)
    null = -np.log(rng.choice(forward_null, _PAIRINGS) * rng.choice(backward_null, _PAIRINGS))
    p_value = _add_one_p(statistic, null)
    return SubclassMap(statistic, p_value, np.minimum(p_value * p_value.size, 1), null)


def _signals(values: np.ndarray, classes: np.ndarray, permutations: int, rng: np.random.Generator) -> np.ndarray:
    """Under the true classes, then under each permutation."""
    labellings = np.array([classes, *(rng.permutation(classes) for _ in range(permutations))])
    return signal_to_noise(values, labellings, ~labellings)


def _marker_p_values(source: np.ndarray, target: np.ndarray, markers: int) -> tuple[np.ndarray, np.ndarray]:
    """The p-values of the source's classes in the target's, and those of the permuted targets (rows 1 and on)."""
    by_signal = np.argsort(source, kind="stable")
    scores = enrichment_scores(target, [by_signal[:markers], by_signal[-markers:]])
    scores = np.stack([-scores, scores], axis=-1)  # the false class ranks the genes in reverse
    null = scores[1:].ravel()
    return _add_one_p(scores[0], null), _add_one_p(null, null)


def _add_one_p(observed: np.ndarray, null: np.ndarray) -> np.ndarray:
    return (1 + len(null) - np.searchsorted(np.sort(null), observed, side="right")) / (1 + len(null))
