"""ESTIMATE (Yoshihara 2013): stromal and immune content of a tumour, by ssGSEA on a fixed list of genes."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from neuro_assets.methods.ssgsea import ssgsea

_CALIBRATION_GENES = 10_412


def estimate(
    expression: pd.DataFrame, stromal: Collection[str], immune: Collection[str], common_genes: Collection[str]
) -> pd.DataFrame:
    """Samples by `stromal`, `immune`, their sum `total`, and `purity`, from genes by samples.

    The scores grow with the number of genes ranked, so the matrix is first cut to `common_genes`. Purity is
    cos(0.6049872018 + 0.0001467884 total), which was fitted on Affymetrix arrays and is only a guide elsewhere. It is
    computed from the total that its 10,412 genes would give, and held where the cosine stops falling.
    """
    common = expression[expression.index.isin(common_genes)]
    scores = ssgsea(common, {"stromal": stromal, "immune": immune}, whole_ranks=False)
    total = scores["stromal"] + scores["immune"]
    angle = 0.6049872018 + 0.0001467884 * total * _CALIBRATION_GENES / common.count()
    return scores.assign(total=total, purity=np.cos(angle.clip(0, np.pi / 2)))
