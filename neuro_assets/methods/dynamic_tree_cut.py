"""Clusters from the shape of a dendrogram: the hybrid tree cut of Langfelder, Zhang and Horvath (2008).

Going up the tree, a branch stands as a cluster if it is large enough, its core (the first members to join) is tight,
and there is a gap between that core and the height at which it meets another branch. A branch that fails is absorbed
by the one it meets. Whatever is left then joins the nearest cluster, if that is near enough.
"""

from dataclasses import dataclass, field

import numpy as np

CORE_SCATTER = (0.64, 0.73, 0.82, 0.91, 0.95)
"""The loosest core allowed at each depth of splitting, as a share of the tree's range of heights."""


@dataclass
class _Branch:
    """`members` are in order of joining. A fork, which is above two standing branches, has none of its own."""

    size: int
    members: list[int] = field(default_factory=list)
    top: float = np.inf
    absorbed: bool = False
    only_too_small: bool = False


@dataclass(frozen=True)
class _Criteria:
    distances: np.ndarray
    min_size: int
    floor: float
    ceiling: float
    scatter_share: float

    def distinct(self, branch: _Branch, height: float) -> bool:
        """Whether the branch has a tight core that lies well below `height`."""
        base, size = self.min_size / 2 + 1, len(branch.members)
        core = branch.members[: int(base + np.sqrt(size - base)) if base < size else size]
        scatter = self.distances[np.ix_(core, core)].sum() / (len(core) * (len(core) - 1))
        span = self.ceiling - self.floor
        tight = scatter <= self.floor + self.scatter_share * span
        return tight and height - scatter >= 0.75 * (1 - self.scatter_share) * span


def dynamic_tree_cut(tree: np.ndarray, distances: np.ndarray, min_size: int, deep_split: int = 2) -> np.ndarray:
    """Label the leaves of a SciPy linkage `tree`: 1 for the largest cluster and so on, and 0 for the unassigned.

    `distances` is the square matrix that was clustered. `deep_split`, from 0 to 4, gives more and smaller clusters.
    """
    heights = tree[:, 2]
    floor = heights[max(round(len(heights) * 0.05), 1) - 1]
    criteria = _Criteria(distances, min_size, floor, floor + 0.99 * (heights[-1] - floor), CORE_SCATTER[deep_split])
    labels, companions = np.zeros(len(distances), dtype=int), np.arange(len(distances))
    for number, branch in enumerate(_grow_branches(tree, criteria), start=1):
        if branch.only_too_small:
            companions[branch.members] = len(distances) + number
        large = not branch.absorbed and branch.size >= min_size
        if large and criteria.distinct(branch, min(branch.top, criteria.ceiling)):
            labels[branch.members] = number
    return number_by_size(_assign_rest(labels, companions, criteria) if labels.any() else labels)


def number_by_size(labels: np.ndarray) -> np.ndarray:
    """Renumber clusters from 1, the largest first. Label 0 stays."""
    sizes = np.bincount(labels)[1:]
    return np.concatenate([[0], np.argsort(np.argsort(-sizes, kind="stable")) + 1])[labels]


def _grow_branches(tree: np.ndarray, criteria: _Criteria) -> list[_Branch]:
    """Follow the merges below the ceiling, and return every branch that began as a pair of leaves."""
    leaves = len(tree) + 1
    nodes: list[_Branch] = []
    branches = []
    for left, right, height, size in tree[tree[:, 2] <= criteria.ceiling].tolist():
        first, second = sorted((int(left), int(right)))
        if second < leaves:
            node = _Branch(2, [first, second])
            branches.append(node)
        elif first < leaves:
            node = nodes[second - leaves]
            if node.members:
                node.members.append(first)
        else:
            node = _meet(nodes[first - leaves], nodes[second - leaves], height, criteria)
        node.size = int(size)
        nodes.append(node)
    return branches


def _meet(first: _Branch, second: _Branch, height: float, criteria: _Criteria) -> _Branch:
    """What two branches become: the one that absorbs the other, or a fork. The smaller is tried first."""
    smaller, larger = (first, second) if first.size <= second.size else (second, first)
    for branch, other in ((smaller, larger), (larger, smaller)):
        if not branch.members:
            continue
        distinct = criteria.distinct(branch, height)
        if not distinct or branch.size < criteria.min_size or height < criteria.floor:
            branch.absorbed, branch.only_too_small = True, distinct
            if other.members:
                other.members += branch.members
            return other
    first.top = second.top = height
    return _Branch(first.size + second.size)


def _assign_rest(labels: np.ndarray, companions: np.ndarray, criteria: _Criteria) -> np.ndarray:
    """Give the leftovers to the cluster at the least mean distance. Equal `companions` go together."""
    clusters = np.unique(labels[labels > 0])
    membership = labels[:, None] == clusters
    sizes = membership.sum(axis=0)
    totals = criteria.distances @ membership.astype(float)
    reach = np.maximum((totals * membership).max(axis=0) / (sizes - 1), criteria.ceiling)
    rest = np.flatnonzero(labels == 0)
    _, party, party_sizes = np.unique(companions[rest], return_inverse=True, return_counts=True)
    mean = np.zeros((len(party_sizes), len(clusters)))
    np.add.at(mean, party, totals[rest] / sizes / party_sizes[party, None])
    nearest = mean.argmin(axis=1)
    assigned = labels.copy()
    assigned[rest] = np.where(mean.min(axis=1) < reach[nearest], clusters[nearest], 0)[party]
    return assigned
