"""Every gene's moderated t between two halves of the tumours."""

import numpy as np

from benchmarks.contest import Contest, in_r, within
from benchmarks.data import tumours
from neuro_assets.methods.moderated_t import moderated_t


def contest() -> Contest:
    values = tumours().to_numpy()
    group = np.arange(values.shape[1]) % 2 == 0
    script = """library(limma)
    found <- timed(topTable(eBayes(lmFit(x, cbind(1, group))), 2, Inf, sort.by = "none"))
    answer(found$t)"""
    return Contest(
        ours=lambda: moderated_t(values, group).t,
        peers={"limma": lambda: in_r(script, x=values, group=group)},
        agreement=within(1e-6),
        target=3,
    )
