"""ssGSEA of the 50 hallmarks and 29 immune sets in every tumour."""

from typing import Any

import numpy as np

from benchmarks.contest import Contest, Timed, in_r, timed
from benchmarks.data import tumours
from benchmarks.gene_sets import HALLMARKS, IMMUNE_SETS, measured_sets
from neuro_assets.methods.membership import membership
from neuro_assets.methods.ssgsea import ssgsea

GSVA = """suppressMessages(library(GSVA))
rownames(x) <- paste0("g", seq_len(nrow(x)))
sets <- setNames(lapply(seq_len(nrow(members)), function(i) rownames(x)[members[i, ] > 0]), seq_len(nrow(members)))
found <- timed(gsva(x, sets, method = "ssgsea", ssgsea.norm = FALSE, verbose = FALSE))
answer(unname(t(found)))"""


def contest() -> Contest:
    expression, sets = tumours(), measured_sets(HALLMARKS, IMMUNE_SETS)

    def with_gseapy() -> Timed:
        import gseapy

        seconds, found = timed(lambda: gseapy.ssgsea(expression, sets, min_size=1, max_size=5000, threads=1).res2d)
        return seconds, found.pivot(index="Name", columns="Term", values="ES").loc[expression.columns, list(sets)]

    return Contest(
        ours=lambda: ssgsea(expression, sets),
        peers={
            "GSVA": lambda: in_r(GSVA, x=expression, members=membership(sets.values(), expression.index).toarray()),
            "GSEApy": with_gseapy,
        },
        agreement=_agreement,
        target=20,
    )


def _agreement(ours: Any, theirs: Any) -> tuple[bool, str]:
    """GSEApy orders tied genes in its own way, which moves small sets; without ties it agrees to 1e-10."""
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    gaps = np.abs(ours - theirs) / np.ptp(ours)
    return gaps.mean() < 2e-3, f"differences of {gaps.mean():.1e} of the range on average, {gaps.max():.1e} at most"
