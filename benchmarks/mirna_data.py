"""The input of the ranking benchmarks: midgut against non-midgut tumours, on the expressed miRNAs."""

from collections.abc import Callable
from functools import cache

import numpy as np

from benchmarks.data import REAL_CATALOG, real_data
from neuro_assets.catalog.load import read_cohort
from neuro_assets.catalog.modalities.mirna import Cohort
from neuro_assets.ingest.mirna_cohort import harmonize_mirna
from neuro_assets.methods.read_shares import expressed, log_shares, read_shares


@cache
def midgut_task() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The values (83 tumours by miRNAs), whether each tumour is midgut, and its fold of ten."""
    spec = read_cohort(REAL_CATALOG / "cohorts" / "nen_imtiaz2023.yaml", real_data())
    assert isinstance(spec, Cohort)
    data = harmonize_mirna(spec)
    sites = data.samples[data.samples["label"].isin(["INET", "AppNET", "PanNET", "RNET"])].sort_values(
        "label", kind="stable"
    )
    shares = read_shares(data.counts[sites["sample"]].to_numpy(float).T)
    x = log_shares(shares[:, expressed(shares, sites["label"].to_numpy(str), 0.9, 0.05)], 1e-5)
    return np.ascontiguousarray(x), sites["label"].isin(["INET", "AppNET"]).to_numpy(), np.arange(len(x)) % 10


def correlated(least: float) -> Callable[[np.ndarray, np.ndarray], tuple[bool, str]]:
    """Agreement of scores that are partly random: they correlate, and put the same feature first."""

    def agreement(ours: np.ndarray, theirs: np.ndarray) -> tuple[bool, str]:
        r, same = np.corrcoef(ours, theirs)[0, 1], np.argmax(ours) == np.argmax(theirs)
        return bool(r >= least and same), f"correlation {r:.3f}, {'the same' if same else 'another'} best feature"

    return agreement
