"""Naming the tumours in a table of miRNA counts."""

import logging
from typing import Any

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.mirna_counts import count_mirnas, mirna_counts
from neuro_assets.models.mirna_classifier import INDETERMINATE, MirnaClassifier
from neuro_assets.scoring.options import ScoreOptions

log = logging.getLogger(__name__)


def score_samples(source: Any, model: MirnaClassifier, options: ScoreOptions) -> pd.DataFrame:
    if options.id_map:
        raise InputError(f"{model.name} finds miRNAs by their miRBase names or accessions. Leave out --id-map.")
    matrix = read_matrix(source, sheet=options.sheet, count_known=count_mirnas)
    table = mirna_counts(matrix, getattr(source, "name", "The table"), options.scale)
    log.info("Read %s miRNAs by %s samples, as %s.", *(f"{size:,}" for size in table.counts.shape), table.scale)
    if table.dropped:
        log.warning("Left out %s.", some(f"{item}: {reason}" for item, reason in table.dropped))
    if table.scale != "counts":
        log.warning("The values are not counts, so samples with too few reads cannot be recognised.")
    calls = model.classify(table.counts, raw=table.scale == "counts")
    if undecided := int((calls["predicted"] == INDETERMINATE).sum()):
        log.info("%d of %d samples are %s: `note` says why.", undecided, len(calls), INDETERMINATE)
    return calls.reset_index()
