"""Ten-fold lasso Cox on the 385 genes that screen best, over 100 penalties down to 0.05 of the strongest.

glmnet treats ties as Breslow did and we as Efron did, so the coefficients do not agree exactly.
"""

import numpy as np

from benchmarks.contest import Contest, in_r, within
from benchmarks.survival_data import variable_genes
from neuro_assets.methods.cox_screen import cox_screen
from neuro_assets.methods.penalised_cox import lasso_cox

SCRIPT = """
library(glmnet)
y <- survival::Surv(time, event)
fit <- timed(cv.glmnet(x, y, family = "cox", foldid = as.integer(folds), lambda.min.ratio = 0.05))
answer(as.vector(coef(fit, s = "lambda.min")))
"""


def contest() -> Contest:
    genes, outcome = variable_genes()
    values = genes[cox_screen(genes, outcome)["p_value"].nsmallest(385).index].to_numpy()
    folds = np.arange(len(values)) % 10 + 1
    return Contest(
        ours=lambda: lasso_cox(values, outcome, folds).coefficients,
        peers={"glmnet": lambda: in_r(SCRIPT, x=values, time=outcome.time, event=outcome.event, folds=folds)},
        agreement=within(1e-3),
        target=2,
    )
