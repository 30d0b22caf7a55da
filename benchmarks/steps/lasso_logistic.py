"""One 10-fold lasso path with more features than samples: all 769 genes of the SU2C panel, and 100 penalties."""

import numpy as np

from benchmarks.contest import Contest, in_r, within
from benchmarks.data import cohort
from neuro_assets.methods.elastic_net import penalty_grid, tune_logistic

SCRIPT = """
library(glmnet)
fit <- timed(cv.glmnet(x, y, family = "binomial", lambda = grid, foldid = folds + 1))
answer(fit$cvm)
"""


def contest() -> Contest:
    data = cohort("prad_su2c_2019")
    x, y = data.expression.to_numpy(float).T, (data.samples["label"] == "NEPC").to_numpy()
    folds, grid = np.random.default_rng(0).permutation(len(y)) % 10, penalty_grid(x, y, count=100)
    return Contest(
        ours=lambda: tune_logistic(x, y, folds, penalties=grid).deviance,
        peers={"glmnet": lambda: in_r(SCRIPT, x=x, y=y, folds=folds, grid=grid)},
        agreement=within(2e-2),
        target=2,
    )
