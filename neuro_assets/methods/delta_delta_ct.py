"""Relative expression from qPCR by the delta-delta-Ct method (Livak and Schmittgen 2001).

    dCt = Ct(gene) - mean Ct(reference genes);  log2 fold change = mean dCt(control) - mean dCt(group)

Wells of one sample are technical replicates and are averaged first. Only samples count towards an interval.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from neuro_assets.errors import InputError


def delta_delta_ct(wells: pd.DataFrame, reference_genes: Sequence[str], control: str) -> pd.DataFrame:
    """One row per group and gene, from wells with `sample`, `group`, `gene` and `ct` (NaN where undetermined).

    An undetermined well is left out, never set to the last cycle; `undetermined` counts them. The 95% interval and
    p-value are Welch's, and need two samples on each side.
    """
    if control not in set(wells["group"]):
        raise InputError(f"The control {control!r} is not among the groups: {', '.join(wells['group'].unique())}.")
    ct = wells.groupby(["group", "sample", "gene"])["ct"].mean().unstack()
    reference = ct.reindex(columns=reference_genes).mean(axis=1, skipna=False)
    if reference.isna().any():
        lacking = ", ".join(reference.index[reference.isna()].get_level_values("sample")[:5])
        raise InputError(
            f"Every sample needs a Ct for each reference gene ({', '.join(reference_genes)}), but {lacking} has none: "
            "correct the gene's name, or remove the sample."
        )
    delta = ct.drop(columns=list(reference_genes)).sub(reference, axis=0).groupby("group")
    mean, n = delta.mean(), delta.count()
    variance = delta.var() / n
    change, total = mean.loc[control] - mean, variance + variance.loc[control]
    freedom = total**2 / (variance**2 / (n - 1) + variance.loc[control] ** 2 / (n.loc[control] - 1))
    freedom.loc[control] = np.nan
    margin = np.sqrt(total) * stats.t.ppf(0.975, freedom)
    columns = {
        "n_samples": n,
        "delta_ct": mean,
        "log2_fold_change": change,
        "fold_change": 2**change,
        "ci_low": change - margin,
        "ci_high": change + margin,
        "p_value": pd.DataFrame(2 * stats.t.sf(change.abs() / np.sqrt(total), freedom), n.index, n.columns),
    }
    table = pd.DataFrame({name: values.stack(future_stack=True) for name, values in columns.items()})
    undetermined = wells["ct"].isna().groupby([wells["group"], wells["gene"]]).sum()
    return table.join(undetermined.rename("undetermined"), how="inner").reset_index()
