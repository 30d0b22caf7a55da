"""The soft threshold over 20 powers, the topological overlap, the tree cut and the merged modules of 2,693 genes."""

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.contest import Contest, in_r
from benchmarks.survival_data import variable_genes
from neuro_assets.methods.wgcna import wgcna

SCRIPT = """
library(WGCNA)
modules <- timed({
  power <- pickSoftThreshold(x, powerVector = 1:20, RsquaredCut = 0.9)$powerEstimate
  distances <- 1 - TOMsimilarity(adjacency(x, power = power))
  tree <- hclust(as.dist(distances), "average")
  cut <- cutreeDynamic(tree, distM = distances, deepSplit = 2, pamRespectsDendro = FALSE, minClusterSize = 30)
  as.integer(mergeCloseModules(x, cut, cutHeight = 0.25)$colors)
})
answer(modules)
"""


def agreement(ours: np.ndarray, theirs: list[int]) -> tuple[bool, str]:
    index = adjusted_rand_score(ours, theirs)
    return index >= 0.95, f"adjusted Rand index {index:.3f}"


def contest() -> Contest:
    values = variable_genes()[0].to_numpy()
    return Contest(lambda: wgcna(values).modules, {"WGCNA": lambda: in_r(SCRIPT, x=values)}, agreement, target=10)
