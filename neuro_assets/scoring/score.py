"""Scoring a user's samples. Each kind of model has a module of its name here, with a function `score_samples`."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from neuro_assets import scoring
from neuro_assets.discovery import module_in, module_names
from neuro_assets.errors import InputError
from neuro_assets.scoring.lookup import find_model
from neuro_assets.scoring.options import ScoreOptions
from neuro_assets.warehouse.layout import Layout


def score(
    source: Any,
    model: str | Path = "nedi",
    *,
    scale: str | None = None,
    unit: str | None = None,
    sheet: str | None = None,
    id_map: str | Path | None = None,
    profile: str | None = None,
    data: str | Path | None = None,
) -> pd.DataFrame:
    """Score the samples of a file, a folder of quantifications, a DataFrame or an AnnData, giving a row for each.

    The columns are `sample`, the score under the model's name (`predicted` for a classifier), `coverage` and
    `model_hash`. `model` is a name or a model file. `id_map` is a table from probes, transcripts or orthologues to
    genes. `profile` chooses among a cBioPortal study's matrices. `data` is a workspace whose own models come first.
    Unusable input raises `InputError`.
    """
    found = find_model(model, Layout.at(data))
    if found.kind not in module_names(scoring):
        raise InputError(f"{found.name} cannot score a file alone. Add the cohort with `neuro-assets add`, and run.")
    if isinstance(source, str | os.PathLike):
        source = Path(source).expanduser()
    options = ScoreOptions(
        scale and scale.lower(), unit and unit.lower(), sheet, Path(id_map).expanduser() if id_map else None, profile
    )
    scores = module_in(scoring, found.kind).score_samples(source, found, options)
    return scores.assign(model_hash=found.digest)
