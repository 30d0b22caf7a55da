"""The input of the prognostic steps: TCGA-LUAD's most variable genes, and overall survival."""

import pandas as pd
from scipy.stats import median_abs_deviation

from benchmarks.data import cohort
from neuro_assets.methods.risk_sets import FollowUp, follow_up

NETWORK_GENES = 2693


def variable_genes() -> tuple[pd.DataFrame, FollowUp]:
    """Patients x genes. Patients with no follow-up time are left out, as glmnet refuses them."""
    patients = cohort().survival("os").query("days > 0")
    values = cohort().expression[patients.index].T.astype(float)
    genes = pd.Series(median_abs_deviation(values), values.columns).nlargest(NETWORK_GENES).index
    return values[genes], follow_up(patients["days"], patients["event"])
