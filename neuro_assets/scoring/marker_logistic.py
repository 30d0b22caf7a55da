"""Scoring bulk samples or single cells with a marker model such as `nepc`."""

import logging
from pathlib import Path
from typing import Any

import pandas as pd

from neuro_assets.ingest.cell_counts import holds_cells, read_cell_counts
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.scale import RELATIVE, looks_centred, to_log2
from neuro_assets.models.marker_logistic import MIN_COVERAGE, MarkerLogistic
from neuro_assets.scoring.expression import read_expression
from neuro_assets.scoring.options import ScoreOptions

log = logging.getLogger(__name__)

_SCALES_WITHOUT_UNIT = {"counts", "zscore"}


def score_samples(source: Any, model: MarkerLogistic, options: ScoreOptions) -> pd.DataFrame:
    """An HDF5 file is taken as single cells, and kept sparse, unless a scale other than counts is declared."""
    if isinstance(source, Path) and options.scale in (None, "counts") and holds_cells(source):
        cells = read_cell_counts(source, GeneNames(shipped_table()))
        log.info("Single cells get %s only: %s and its call are for bulk tumours.", model.by_rank, model.name)
        scores = model.score_cells(cells.counts, cells.genes).set_axis(cells.cells.index.rename("sample"))
        return scores.reindex(columns=[model.name, "predicted", model.by_rank, "coverage"]).reset_index()

    expression, scale = read_expression(source, options)
    expression = to_log2(expression, str(scale))
    unit = str(scale) if scale in _SCALES_WITHOUT_UNIT else options.unit or ""
    centred = scale in RELATIVE or (
        (expression < 0).any(axis=None) and looks_centred(expression, pd.Series(model.profile))
    )
    scores = model.score(expression, unit=unit, centred=centred)
    if (withheld := scores[model.name].isna()).any():
        log.warning(
            "No %s or call for %d of %d samples: %s. %s",
            *(model.name, withheld.sum(), len(scores), _cause(model, scores[withheld], unit, centred)),
            f"{model.in_cohort} compares samples within this file only."
            if model.in_cohort in scores
            else f"{model.by_rank} orders samples of one platform.",
        )
    return scores.reset_index()


def _cause(model: MarkerLogistic, scores: pd.DataFrame, unit: str, centred: bool) -> str:
    if centred:
        return "the values are centred per gene"
    if scores["coverage"].max() < MIN_COVERAGE:
        return f"they have under {MIN_COVERAGE:.0%} of the model's weight (its genes are {', '.join(model.genes)})"
    if not model.unit:
        return "their overall level is not that of the training samples"
    if not unit:
        return (
            f"the model is for {model.unit}, which these values do not look like (if they are, say --unit {model.unit})"
        )
    if unit.casefold() == model.unit.casefold():
        return f"their overall level is far from that of the {model.unit} values that the model was trained on"
    return f"the model is for {model.unit}, not {unit}"
