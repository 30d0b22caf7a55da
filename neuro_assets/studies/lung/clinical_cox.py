"""Cox models of the clinical variables and the scores: each alone, then the main ones together."""

from contextlib import suppress

import numpy as np
import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.covariates import encode
from neuro_assets.evaluation.survival import EVENTS_PER_TERM, MIN_KNOWN
from neuro_assets.methods.cox import fit_cox, proportional_hazards
from neuro_assets.methods.risk_sets import follow_up

AGE, NEDI, RISK_SCORE = "age per 10 years", "NEDI per SD", "risk score per SD"
ALONE = (AGE, "sex", "smoking", "stage", NEDI, RISK_SCORE)
TOGETHER = (AGE, "sex", "stage", RISK_SCORE)


def clinical_cox(patients: pd.DataFrame, risk: pd.Series) -> pd.DataFrame:
    """Rows of `cox_terms`. A model that cannot be fitted, or has too few events for its terms, is left out."""
    derived = {NEDI: patients["nedi"] / patients["nedi"].std(), RISK_SCORE: risk / risk.std()}
    derived[AGE] = pd.to_numeric(patients.get("age", np.nan), errors="coerce") / 10
    variables = patients.assign(**derived).reindex(columns=ALONE).astype(object)
    known = [name for name in ALONE if variables[name].notna().mean() >= MIN_KNOWN]
    models = [("univariate", [name]) for name in known] + [("multivariable", [n for n in TOGETHER if n in known])]
    tables = []
    for analysis, names in models:
        complete = variables[names].dropna()
        outcome = follow_up(*patients.loc[complete.index, ["days", "event"]].to_numpy().T)
        design = pd.concat([encode(complete[name], outcome.event) for name in names], axis=1)
        if 0 < design.shape[1] <= outcome.events / EVENTS_PER_TERM:
            with suppress(Unsuited):
                fit = fit_cox(design, outcome)
                drift = proportional_hazards(fit, design, outcome)["p_value"]
                tables.append(
                    fit.terms.assign(analysis=analysis, proportional_hazards_p=drift, n=fit.n, events=fit.events)
                )
    return pd.concat(tables).rename_axis("term").reset_index().drop(columns=["log_hr", "se"])
