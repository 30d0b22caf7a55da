"""NEDI for every sample of a cohort."""

from neuro_assets.errors import Unsuited
from neuro_assets.models.rank_index import RankIndex
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import SCORES


def score(cohort: Cohort, model: RankIndex) -> Result:
    wide = model.score(cohort.expression, centred=cohort.centred).reset_index()
    rows = wide.melt(["sample", "coverage"], var_name="score").dropna(subset="value")
    if rows.empty:
        raise Unsuited("One sample alone, centred or with few genes, cannot be given a NEDI.")
    return Result({SCORES: rows.assign(model_hash=model.digest)})
