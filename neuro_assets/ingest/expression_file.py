"""An expression file in any of a spec's formats: a table, a GEO series matrix or a cBioPortal study."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from neuro_assets.ingest.cbioportal import expression_file, read_study_samples
from neuro_assets.ingest.feature_matrix import Matrix
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.geo import is_series_matrix, read_series_matrix
from neuro_assets.ingest.id_map import map_ids
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.sample_ids import match_ids


def file_format(path: Path) -> str:
    """A spec's `format` for this file or folder."""
    if path.is_dir() and any(path.glob("meta_*.txt")):
        return "cbioportal"
    return "geo" if is_series_matrix(path) else "table"


def read_values(
    source: Any, format: str, genes: GeneNames, id_map: Mapping[str, str] | None, sheet: str | None, profile: str | None
) -> Matrix:
    """The matrix, with whatever it says about its samples. A `table` is anything that `read_matrix` takes."""

    def count_known(ids: Sequence[str]) -> float:
        return genes.count_known(map_ids(list(ids), id_map) if id_map else ids)

    if format == "geo":
        return read_series_matrix(source)
    if format == "table":
        return read_matrix(source, sheet=sheet, count_known=count_known)
    matrix = read_matrix(expression_file(source, profile))
    study = read_study_samples(source)
    # Some studies head their matrix with the submitter's ids.
    candidates = [study.set_index(name, drop=False) for name in ("SAMPLE_ID", "OTHER_SAMPLE_ID") if name in study]
    rows = max(candidates, key=lambda rows: len(match_ids(matrix.samples, rows.index)))
    matches = match_ids(matrix.samples, rows.index)
    notes = rows[~rows.index.duplicated()].reindex([matches.get(sample) for sample in matrix.samples], fill_value="")
    return replace(matrix, sample_notes=notes.reset_index(drop=True))
