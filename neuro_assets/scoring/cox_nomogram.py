"""Scoring with a nomogram. An expression file holds no stage, so each sample gets its survival at every stage."""

from typing import Any

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.models.cox_nomogram import CoxNomogram
from neuro_assets.scoring import cox_risk
from neuro_assets.scoring.options import ScoreOptions


def score_samples(source: Any, model: CoxNomogram, options: ScoreOptions) -> pd.DataFrame:
    """Beside the risk score, columns such as `survival_3y_stage_II`."""
    risk = model.risk
    if risk.basis_for(options.unit or "", centred=False) == "frozen":
        scores = cox_risk.score_samples(source, risk, options)
        if risk.name in scores:
            for stage in model.stages:
                chances = model.survival(model.predictor(scores[risk.name], pd.Series(stage, scores.index)))
                scores = scores.join(chances.rename(columns=f"survival_{{:g}}y_stage_{stage}".format))
            return scores
    remedy = f"If yours are, add --unit {risk.unit}. Otherwise" if risk.unit else "None was recorded, so"
    raise InputError(
        f"{model.name} gives chances of survival only for uncentred values in the unit that it was trained on. "
        f"{remedy} use --model {risk.name}, which orders the samples."
    )
