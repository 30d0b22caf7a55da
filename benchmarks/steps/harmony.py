"""Integrating 20,000 simulated cells of eight types from five donors."""

import numpy as np

from benchmarks.contest import Contest, Timed, timed
from neuro_assets.methods.harmony import harmony


def contest() -> Contest:
    rng = np.random.default_rng(0)
    donor, kind = rng.integers(5, size=20_000), rng.integers(8, size=20_000)
    cells = rng.normal(0, 3, (8, 30))[kind] + rng.normal(0, 1, (5, 30))[donor] + rng.normal(size=(20_000, 30))
    cells = cells.astype(np.float32)

    def with_harmonypy() -> Timed:
        import harmonypy

        donors = {"donor": donor.astype(str)}
        return timed(lambda: harmonypy.run_harmony(cells, donors, "donor", verbose=False, ncores=1).Z_corr)

    def agreement(ours: np.ndarray, theirs: np.ndarray) -> tuple[bool, str]:
        r = np.corrcoef((ours - cells).ravel(), (theirs - cells).ravel())[0, 1]
        return r > 0.95, f"the corrections correlate {r:.3f}"

    return Contest(lambda: harmony(cells, donor), {"harmonypy": with_harmonypy}, agreement, target=2)
