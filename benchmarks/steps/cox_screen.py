"""A Cox model for each of 2,693 genes."""

from functools import partial

from benchmarks.contest import Contest, in_r, within
from benchmarks.survival_data import variable_genes
from neuro_assets.methods.cox_screen import cox_screen

SCRIPT = """
library(survival)
y <- Surv(time, event)
control <- coxph.control()
found <- timed(vapply(seq_len(ncol(x)), function(gene) {}$coefficients[[1]], 0))
answer(found)
"""
FITS = {
    "coxph": "coxph(y ~ x[, gene])",
    "coxph.fit": 'coxph.fit(x[, gene, drop = FALSE], y, NULL, NULL, NULL, control, NULL, "efron", NULL, FALSE)',
}


def contest() -> Contest:
    genes, outcome = variable_genes()
    arrays = {"x": genes, "time": outcome.time, "event": outcome.event}
    return Contest(
        ours=lambda: cox_screen(genes, outcome)["log_hr"].to_numpy(),
        peers={name: partial(in_r, SCRIPT.format(fit), **arrays) for name, fit in FITS.items()},
        agreement=within(1e-6),
        target=2,
    )
