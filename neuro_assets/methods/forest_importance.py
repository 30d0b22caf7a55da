"""Out-of-bag permutation importance from a random forest with curvature-test splits, for two classes.

At each node a chi-square test of class against quartile picks one of sqrt(p) random features (Loh 2002), and the Gini
index picks its cut. A node is a leaf when no test reaches p < 0.05. Quartiles are those of the whole training set.
A feature's importance is the rise in a tree's out-of-bag error when the feature is permuted (Breiman 2001): the mean
over trees, divided by the standard deviation.

All trees grow together, one level at a time, on flat arrays with an entry for each pair of tree and sample.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import erfc

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


@dataclass(frozen=True)
class Forest:
    """One value a node. Tree t starts at node t. A leaf's feature is -1; a right child follows the left one."""

    feature: Integers
    cut: Floats
    left: Integers
    positive: NDArray[np.bool_]


def forest_importance(x: Floats, positive: NDArray[np.bool_], rng: np.random.Generator, trees: int = 50) -> Floats:
    """One importance for each column of `x`. A feature that no tree uses gets 0."""
    n, features = x.shape
    draws = rng.integers(n, size=(trees, n)) + n * np.arange(trees)[:, None]
    bag = np.bincount(draws.ravel(), minlength=trees * n).reshape(trees, n)
    forest = _grow(x, positive, bag, rng)

    tree, sample = np.nonzero(bag == 0)
    donor = sample[np.argsort(tree + rng.random(len(tree)))]
    leaf, visits = _descend(forest, x, tree, sample, donor, np.full(len(tree), -1))
    # Permuting a feature can only move the samples whose path tests it.
    visits.sort()
    entry, permuted = np.divmod(visits[np.diff(visits, prepend=-1) > 0], features)
    moved, _ = _descend(forest, x, tree[entry], sample[entry], donor[entry], permuted)
    truth = positive[sample[entry]]
    change = (forest.positive[moved] != truth).astype(float) - (forest.positive[leaf[entry]] != truth)
    rise = np.bincount(tree[entry] * features + permuted, change, trees * features).reshape(trees, features)
    rise = rise / np.maximum((bag == 0).sum(axis=1), 1)[:, None]
    spread = rise.std(axis=0, ddof=1)
    return np.divide(rise.mean(axis=0), spread, out=np.zeros(features), where=spread > 0)


def _grow(x: Floats, positive: NDArray[np.bool_], bag: Integers, rng: np.random.Generator) -> Forest:
    n, features = x.shape
    edges = np.sort(x, axis=0)[[(n - 1) // 4, (n - 1) // 2, 3 * (n - 1) // 4]]
    cell = (x > edges[:, None]).sum(axis=0) + 4 * positive[:, None]
    tried = int(np.ceil(np.sqrt(features)))

    node, sample = np.nonzero(bag)
    weight = bag[node, sample].astype(float)
    width, numbered, levels = len(bag), 0, []
    while width:
        size = np.bincount(node, weight, width)
        positives = np.bincount(node, weight * positive[sample], width)
        feature, cut = np.full(width, -1), np.zeros(width)
        mixed = (positives > 0) & (positives < size)
        if mixed.any():
            keep = mixed[node]
            node, sample, weight = node[keep], sample[keep], weight[keep]
            among_mixed = (np.cumsum(mixed) - 1)[node]
            candidates = rng.integers(features, size=(mixed.sum(), tried))
            feature[mixed] = _most_associated(cell, candidates, among_mixed, sample, weight)
            cut[mixed] = _gini_cuts(x[sample, feature[node]], positive[sample], among_mixed, weight)
        splits = feature >= 0
        first_child = 2 * (np.cumsum(splits) - 1)
        numbered += width
        levels.append((feature, cut, numbered + first_child, 2 * positives > size))
        keep = splits[node]
        node, sample, weight = node[keep], sample[keep], weight[keep]
        node = first_child[node] + (x[sample, feature[node]] > cut[node])
        width = 2 * int(splits.sum())
    return Forest(*map(np.concatenate, zip(*levels, strict=True)))


def _most_associated(
    cell: Integers, candidates: Integers, node: Integers, sample: Integers, weight: Floats
) -> Integers:
    """Each node's candidate with the smallest p-value, or -1 if none is below 0.05."""
    nodes, tried = candidates.shape
    slot = candidates.take(node, axis=0)
    slot += cell.shape[1] * sample[:, None]
    slot = cell.take(slot)
    slot *= candidates.size
    slot += np.arange(candidates.size).reshape(nodes, tried).take(node, axis=0)
    table = np.bincount(slot.ravel(), np.repeat(weight, tried), 8 * candidates.size).reshape(2, 4, nodes, tried)
    in_quartile = table[0] + table[1]
    rate = table[1].sum(axis=0) / in_quartile.sum(axis=0)
    chi_square = ((table[1] - rate * in_quartile) ** 2 / np.maximum(in_quartile, 1)).sum(axis=0) / (rate * (1 - rate))
    # Rounding makes equal statistics tie exactly, so that the choice between them is the same on every machine.
    p_value = _chi_square_tail(chi_square.round(8), (in_quartile > 0).sum(axis=0) - 1)
    best = np.arange(nodes), p_value.argmin(axis=1)
    return np.where(p_value[best] < 0.05, candidates[best], -1)


def _chi_square_tail(statistic: Floats, freedom: Integers) -> Floats:
    """The closed forms for up to three degrees of freedom, which are faster than the general function."""
    root, even = np.sqrt(statistic / 2), np.exp(-statistic / 2)
    return np.where(freedom == 2, even, erfc(root) + (freedom == 3) * 2 / np.sqrt(np.pi) * root * even)


def _gini_cuts(value: Floats, positive: NDArray[np.bool_], node: Integers, weight: Floats) -> Floats:
    """Each node's best cut, midway between two neighbouring values."""
    order = np.argsort(value)
    order = order[np.argsort(node.astype(np.min_scalar_type(node.max()))[order], kind="stable")]  # a radix sort
    value, node = value[order], node[order]
    mass = np.stack([weight[order], (weight * positive)[order]])
    starts = np.searchsorted(node, np.arange(node[-1] + 1))
    running = mass.cumsum(axis=1)
    below = running - (running - mass).take(starts[node], axis=1)
    above = np.add.reduceat(mass, starts, axis=1).take(node, axis=1) - below
    following = np.append(value[1:], value[-1])
    purity = below[1] ** 2 / below[0] + above[1] ** 2 / np.maximum(above[0], 1)
    purity[(above[0] == 0) | (following == value)] = -1
    peaks = np.flatnonzero(purity == np.maximum.reduceat(purity, starts)[node])
    best = peaks[np.searchsorted(peaks, starts)]
    middle = (value[best] + following[best]) / 2
    return np.where(middle < following[best], middle, value[best])


def _descend(
    forest: Forest, x: Floats, tree: Integers, sample: Integers, donor: Integers, permuted: Integers
) -> tuple[Integers, Integers]:
    """Each entry's leaf when `donor` lends it the feature `permuted`, and `entry * p + feature` for every test met."""
    node, active = tree.copy(), np.arange(len(tree))
    visits = [active[:0]]
    while len(active := active[forest.feature[node[active]] >= 0]):
        here = node[active]
        feature = forest.feature[here]
        row = np.where(feature == permuted[active], donor[active], sample[active])
        node[active] = forest.left[here] + (x[row, feature] > forest.cut[here])
        visits.append(active * x.shape[1] + feature)
    return node, np.concatenate(visits)
