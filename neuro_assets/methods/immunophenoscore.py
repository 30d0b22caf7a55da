"""The immunophenoscore (Charoentong 2017): tumour immunogenicity from 0 to 10.

Expression is standardised within each sample, across all its genes. A factor is the signed mean of its genes, and a
class (MHC, checkpoints, effector cells, suppressor cells) the mean of its factors. With A the sum of the classes, the
score is 10 A / 3, rounded and held between 0 and 10.
"""

import numpy as np
import pandas as pd


def immunophenoscore(expression: pd.DataFrame, factors: pd.DataFrame) -> pd.DataFrame:
    """Samples by `aggregate` (A) and `score`. `factors` has the columns `gene`, `factor`, `class` and `weight`.

    `expression` is genes by samples, as log2(TPM + 1). Means are over what was measured, but a sample that lacks a
    whole class has no score.
    """
    values = expression.to_numpy()
    z = (expression.reindex(factors["gene"]) - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0, ddof=1)
    signed = z.mul(factors["weight"].to_numpy(), axis=0).set_axis(
        pd.MultiIndex.from_frame(factors[["class", "factor"]])
    )
    aggregate = signed.groupby(["class", "factor"]).mean().groupby("class").mean().sum(skipna=False)
    return pd.DataFrame({"aggregate": aggregate, "score": (aggregate * 10 / 3).round().clip(0, 10)})
