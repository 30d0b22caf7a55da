"""Scoring every tumour against a weight for each gene."""

import numpy as np

from benchmarks.contest import Contest, in_r, within
from benchmarks.data import tumours
from neuro_assets.methods.spearman import spearman


def contest() -> Contest:
    values = tumours().to_numpy()
    weights = np.random.default_rng(0).normal(size=len(values))
    script = 'answer(timed(cor(x, w, method = "spearman"))[, 1])'
    return Contest(
        ours=lambda: spearman(values.T, weights[None])[:, 0],
        peers={"R cor": lambda: in_r(script, x=values, w=weights)},
        agreement=within(1e-9),
        target=5,
    )
