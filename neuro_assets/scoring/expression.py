"""A user's expression data, as the scorers of expression models need it."""

import logging
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from neuro_assets.ingest.expression_file import file_format, read_values
from neuro_assets.ingest.gene_matrix import GeneMatrix, look_like_mouse, to_genes
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.id_map import read_id_map
from neuro_assets.scoring.options import ScoreOptions

log = logging.getLogger(__name__)


def read_expression(source: Any, options: ScoreOptions, *, ranks_only: bool = False) -> tuple[pd.DataFrame, str | None]:
    """Genes by samples, not yet logged, and their scale. Only with `ranks_only` may the scale stay unknown."""
    names = GeneNames(shipped_table())
    id_map = read_id_map(options.id_map) if options.id_map else None
    layout = file_format(source) if isinstance(source, Path) else "table"
    matrix = read_values(source, layout, names, id_map, options.sheet, options.profile)
    genes = to_genes(matrix, names, options.scale, id_map, ranks_only=ranks_only)
    _describe(genes)
    if not id_map and look_like_mouse(matrix.ids):
        log.warning(
            "The symbols look like a mouse's, and were matched by spelling. --id-map takes a table of orthologues."
        )
    return genes.values, genes.scale


def _describe(genes: GeneMatrix) -> None:
    (count, samples), scale = genes.values.shape, genes.scale
    log.info("Read %s genes by %s samples%s.", f"{count:,}", f"{samples:,}", f", on the {scale} scale" if scale else "")
    if genes.joined:
        log.info("Genes with several rows take their %s (%s of them).", genes.rule, f"{genes.joined:,}")
    counts = Counter(reason for _, reason in genes.dropped)
    for reason, count in counts.most_common():
        items = [item for item, why in genes.dropped if why == reason]
        level = logging.WARNING if reason.startswith(("sample", "column")) else logging.INFO
        log.log(level, "Left out %s (%s): %s%s", f"{count:,}", reason, ", ".join(items[:5]), ", ..." * (count > 5))
