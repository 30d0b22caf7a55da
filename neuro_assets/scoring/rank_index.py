"""Scoring with a rank index such as NEDI, which needs no scale unless the data are centred."""

import logging
from typing import Any

import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.ingest.scale import RELATIVE
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.scoring.expression import read_expression
from neuro_assets.scoring.options import ScoreOptions

log = logging.getLogger(__name__)


def score_samples(source: Any, model: RankIndex, options: ScoreOptions) -> pd.DataFrame:
    expression, scale = read_expression(source, options, ranks_only=True)
    scores = model.score(expression, centred=scale in RELATIVE)
    if unscored := int(scores[model.name].isna().sum()):
        cause = (
            f"it needs abundances, and these values are `{scale}`"
            if scale in RELATIVE
            else f"it needs differing values for {model.min_coverage:.0%} of the model's {len(model.genes):,} genes "
            f"(the lowest coverage here is {scores['coverage'].min():.0%})"
        )
        if scores[[model.name, model.in_cohort]].isna().all(axis=None):
            raise Unsuited(f"No {model.name}: {cause}. {model.in_cohort} needs at least two samples that differ.")
        log.warning(
            "No %s for %d of %d samples: %s. %s compares samples within this file only.",
            *(model.name, unscored, len(scores), cause, model.in_cohort),
        )
    return scores.reset_index()
