"""Preranked GSEA of the hallmarks, with 5,000 random sets."""

from typing import Any

import numpy as np
import pandas as pd

from benchmarks.contest import Contest, Timed, timed
from benchmarks.data import tumours
from benchmarks.gene_sets import HALLMARKS, measured_sets
from neuro_assets.methods.gsea import preranked_gsea
from neuro_assets.methods.moderated_t import moderated_t

PERMUTATIONS = 5000


def contest() -> Contest:
    expression, sets = tumours(), measured_sets(HALLMARKS)
    marker = expression.loc["SYP"]
    t = pd.Series(moderated_t(expression, marker > marker.median()).t, expression.index)

    def with_gseapy() -> Timed:
        import gseapy

        seconds, found = timed(lambda: gseapy.prerank(t, sets, permutation_num=PERMUTATIONS, threads=1, seed=0).res2d)
        return seconds, found.set_index("Term").loc[list(sets), ["ES", "NES"]]

    def with_pyfgsea() -> Timed:
        from pyfgsea import run_gsea

        seconds, found = timed(lambda: run_gsea(t, sets, nperm_nes=PERMUTATIONS, eps=1 / PERMUTATIONS))
        return seconds, found.set_index("Pathway").loc[list(sets), ["ES", "NES"]]

    return Contest(
        ours=lambda: preranked_gsea(t, sets, PERMUTATIONS)[["es", "nes"]],
        peers={"pyfgsea": with_pyfgsea, "GSEApy": with_gseapy},
        agreement=_agreement,
        target=2,
    )


def _agreement(ours: Any, theirs: Any) -> tuple[bool, str]:
    """The normalised score depends on the random sets: two of our own seeds differ by up to 0.18 here."""
    score, normalised = np.abs(np.asarray(ours, dtype=float) - np.asarray(theirs, dtype=float)).max(axis=0)
    return score < 1e-6 and normalised < 0.2, f"largest difference {score:.1e} in ES and {normalised:.2f} in NES"
