"""Scoring with a Cox risk score such as `nedi_risk`, whose value depends on the unit of the data."""

import logging
from typing import Any

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.scale import RELATIVE, to_log2
from neuro_assets.models.cox_risk import CoxRisk
from neuro_assets.scoring.expression import read_expression
from neuro_assets.scoring.options import ScoreOptions

log = logging.getLogger(__name__)


def score_samples(source: Any, model: CoxRisk, options: ScoreOptions) -> pd.DataFrame:
    expression, scale = read_expression(source, options)
    unit = (options.unit or "") if scale != "zscore" else ""
    if scale == "counts" and not options.scale and unit == model.unit.lower() != "" and "count" not in unit:
        raise InputError(f"These {unit} values are whole numbers. Say which they are: --scale linear or counts.")
    basis = model.basis_for(unit, centred=scale in RELATIVE)
    scores = model.score(to_log2(expression, str(scale)), basis)
    if basis != "frozen":
        remedy = f" If they are `{model.unit}`, add --unit {model.unit}." if model.unit and basis == "rank" else ""
        log.warning(
            "The values are not known to be in the model's unit, so you get %s, which only orders samples that were "
            "measured alike.%s",
            *(model.score_name(basis), remedy),
        )
    if unscored := int(scores.iloc[:, 0].isna().sum()):
        log.warning("%d samples have under %.0f%% of the genes, and no score.", unscored, 100 * model.min_coverage)
    return scores.reset_index()
