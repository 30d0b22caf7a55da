"""Out-of-bag permutation importance from 50 trees, in each of ten folds, ten times over."""

import numpy as np

from benchmarks.contest import Contest, in_r
from benchmarks.mirna_data import correlated, midgut_task
from neuro_assets.methods.forest_importance import forest_importance

SCRIPT = """
library(ranger)
colnames(x) <- paste0("f", seq_len(ncol(x)))
set.seed(1)
importance <- timed(sapply(rep(0:9, 10), function(k) ranger(
  x = x[folds != k, ], y = factor(y[folds != k]), num.trees = 50, importance = "permutation",
  scale.permutation.importance = TRUE, write.forest = FALSE, num.threads = 1
)$variable.importance))
answer(rowMeans(importance))
"""


def contest() -> Contest:
    x, midgut, folds = midgut_task()

    def ours() -> np.ndarray:
        rng = np.random.default_rng(0)
        return np.mean([forest_importance(x[folds != k], midgut[folds != k], rng) for k in [*range(10)] * 10], axis=0)

    return Contest(ours, {"ranger": lambda: in_r(SCRIPT, x=x, y=midgut, folds=folds)}, correlated(0.9), target=2)
