"""A user's expression data, as the scorers of expression models need it."""

import logging
from collections import Counter
from typing import Any

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_matrix import GeneMatrix, look_like_mouse, to_genes
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.id_map import read_id_map
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.scale import infer_scale, settle_scale
from neuro_assets.scoring.options import ScoreOptions

log = logging.getLogger(__name__)


def read_expression(source: Any, options: ScoreOptions, *, ranks_only: bool = False) -> tuple[pd.DataFrame, str | None]:
    """Genes by samples, not yet logged, and their scale. Only with `ranks_only` may the scale stay unknown."""
    names = GeneNames(shipped_table())
    id_map = read_id_map(options.id_map) if options.id_map else None
    matrix = read_matrix(source, sheet=options.sheet, count_known=names.count_known)
    if options.scale and matrix.scale and options.scale != matrix.scale:
        raise InputError(f"This format is read as `{matrix.scale}`, not `{options.scale}`. Leave out --scale.")
    declared = options.scale or matrix.scale
    scale = infer_scale(matrix.values) if ranks_only and not declared else settle_scale(matrix.values, declared)
    genes = to_genes(matrix, names, scale, id_map)
    _describe(genes, scale)
    if not id_map and look_like_mouse(matrix.ids):
        log.warning(
            "The symbols look like a mouse's, and were matched by spelling. --id-map takes a table of orthologues."
        )
    return genes.values, scale


def _describe(genes: GeneMatrix, scale: str | None) -> None:
    count, samples = genes.values.shape
    log.info("Read %s genes by %s samples%s.", f"{count:,}", f"{samples:,}", f", on the {scale} scale" if scale else "")
    if genes.joined:
        log.info("Genes with several rows take their %s (%s of them).", genes.rule, f"{genes.joined:,}")
    counts = Counter(reason for _, reason in genes.dropped)
    for reason, count in counts.most_common():
        items = [item for item, why in genes.dropped if why == reason]
        level = logging.WARNING if reason.startswith(("sample", "column")) else logging.INFO
        log.log(level, "Left out %s (%s): %s%s", f"{count:,}", reason, ", ".join(items[:5]), ", ..." * (count > 5))
