"""Tuning the NEPC model: 10 x 10-fold cross-validation on 10, 20, ... 100 genes of the SU2C panel."""

import numpy as np

from benchmarks.contest import Contest, in_r, within
from benchmarks.data import cohort
from neuro_assets.methods.elastic_net import penalty_grid, tune_logistic
from neuro_assets.methods.moderated_t import moderated_t

SIZES = range(10, 101, 10)
SCRIPT = """
library(glmnet)
curve <- function(size, repeat_) cv.glmnet(
  x[, 1:(10 * size)], y, family = "binomial", alpha = 0.5, lambda = grids[size, ], foldid = folds[repeat_, ] + 1
)$cvm
curves <- timed(sapply(1:10, function(size) rowMeans(sapply(1:10, function(repeat_) curve(size, repeat_)))))
answer(t(curves))
"""


def contest() -> Contest:
    data = cohort("prad_su2c_2019")
    y, values = (data.samples["label"] == "NEPC").to_numpy(), data.expression.to_numpy(float)
    x = values[np.argsort(moderated_t(values, y).p_value)[: max(SIZES)]].T
    folds = np.random.default_rng(0).permuted(np.tile(np.arange(len(y)) % 10, (10, 1)), axis=1)
    grids = [penalty_grid(x[:, :size], y, 0.5, 20) for size in SIZES]
    return Contest(
        ours=lambda: [
            tune_logistic(x[:, :size], y, folds, 0.5, grid).deviance for size, grid in zip(SIZES, grids, strict=True)
        ],
        peers={"glmnet": lambda: in_r(SCRIPT, x=x, y=y, folds=folds, grids=grids)},
        agreement=within(5e-3),
        target=2,
    )
