"""Checking a user's expression file."""

from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from neuro_assets.catalog.modalities.expression import Expression
from neuro_assets.errors import InputError
from neuro_assets.ingest.adding.draft import DataOptions, Draft
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.expression_file import file_format, read_values
from neuro_assets.ingest.gene_matrix import look_like_mouse, to_genes
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.harmonize import read_gene_map
from neuro_assets.ingest.id_map import read_id_map
from neuro_assets.ingest.scale import infer_scale


def draft_expression(path: Path, options: DataOptions) -> Draft:
    """Read the matrix as a run will, and settle its scale."""
    genes, layout = GeneNames(shipped_table()), file_format(path)
    id_map = read_id_map(options.id_map) if options.id_map else None
    matrix = read_values(path, layout, genes, id_map, options.sheet, options.profile)
    resolved = to_genes(matrix, genes, options.scale, id_map)
    block: dict[str, Any] = {
        "file": path,
        "format": layout if layout != "table" else None,
        "profile": options.profile,
        "sheet": options.sheet,
        "scale": resolved.scale,
        "unit": options.unit,
        "platform": options.id_map,
    }
    origin = "as given" if options.scale else "as the numbers show"
    notes = [
        f"{path.name}: {len(matrix.samples):,} samples, and {len(resolved.values):,} known genes in "
        f"{len(matrix.values):,} rows. The scale is {resolved.scale}, {origin}."
    ]
    for rank, (reason, count) in enumerate(Counter(reason for _, reason in resolved.dropped).most_common()):
        if rank >= 3 and not reason.startswith(("sample", "column")):
            continue
        examples = some([item for item, why in resolved.dropped if why == reason][:3])
        notes.append(f"{count:,} left out ({reason}){', such as' if count > 3 else ':'} {examples}.")
    if not id_map and look_like_mouse(matrix.ids):
        notes.append("The symbols look like a mouse's, and were matched by spelling. --id-map takes orthologues.")
    own = None if matrix.sample_notes.empty else matrix.sample_notes.set_axis(pd.Index(matrix.samples))
    fields = {"modality": "expression", "studies": ["lung"], "expression": {k: v for k, v in block.items() if v}}
    return Draft(fields, matrix.samples, own, notes)


def draft_batch(path: Path, block: Expression, options: DataOptions, genes: GeneNames) -> Draft:
    """Further samples for a cohort. They must share its format, scale and unit, or its scores would mix two things."""
    if options.id_map:
        raise InputError(
            "A batch uses its cohort's id map. Add samples from another platform as a cohort of their own."
        )
    layout = file_format(path)
    matrix = read_values(path, layout, genes, read_gene_map(block), options.sheet, block.profile)
    scale = options.scale or matrix.scale or infer_scale(matrix.values)
    stated = {"format": (layout, block.format), "scale": (scale, block.scale), "unit": (options.unit, block.unit)}
    for what, (new, old) in stated.items():
        if new and old and new != old:
            raise InputError(
                f"The {what} of {path.name} is {new}, but the cohort's is {old}. Add it as a cohort of its own."
            )
    return Draft({}, matrix.samples)
