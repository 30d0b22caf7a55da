"""From a matrix with a file's own row ids to one row per current gene symbol."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.feature_matrix import Dropped, Matrix
from neuro_assets.ingest.gene_names import GeneNames, Match
from neuro_assets.ingest.id_map import are_transcripts, map_ids
from neuro_assets.ingest.scale import RELATIVE, UNLOGGED, infer_scale, settle_scale, spaced_samples
from neuro_assets.ingest.text_table import name_key

MIN_GENES = 10

_ENTREZ_COLUMN = re.compile(r".*(entrez|geneid|locuslink).*|gene")
_CLINICAL = {"AGE", "SEX", "OS", "PFS", "DFS", "DSS", "RFS", "RIN", "BMI", "TMB"}
_DOUBT = {"entrez": 0, "ensembl": 0, "symbol": 1, "previous": 2, "date": 2, "alias": 3}
"""Of a row's ids, the most stable decides: symbols get reused."""


@dataclass(frozen=True)
class GeneMatrix:
    values: pd.DataFrame
    """Genes (sorted) by samples, float32, on the scale that they came in."""
    scale: str | None
    rule: str
    """How the rows of one gene were joined: `sum`, `max` or `mean`."""
    joined: int
    """How many genes had several rows."""
    dropped: Dropped
    """Every sample and row left out, by the reader too."""


def to_genes(
    matrix: Matrix,
    names: GeneNames,
    declared: str | None,
    id_map: Mapping[str, str] | None = None,
    *,
    ranks_only: bool = False,
) -> GeneMatrix:
    """Resolve the rows and join those of one gene. `id_map` leads from probes, transcripts or orthologues to genes.

    The scale is checked or inferred, and only with `ranks_only` may it stay unknown. Rows that are not genes, such as
    library sizes or survival times, have no say in it.
    """
    if declared and matrix.scale not in (None, declared):
        raise InputError(f"This format is read as `{matrix.scale}`, but its scale is declared as `{declared}`.")
    rows, dropped = _gene_rows(matrix, names, id_map)
    values = spaced_samples(matrix.values)[list(chain.from_iterable(rows.values()))]
    declared = declared or matrix.scale
    scale = infer_scale(values) if ranks_only and not declared else settle_scale(values, declared)
    return _joined(matrix, rows, dropped, scale, id_map)


def _gene_rows(
    matrix: Matrix, names: GeneNames, id_map: Mapping[str, str] | None
) -> tuple[dict[str, list[int]], Dropped]:
    ids = matrix.ids
    matches = _mapped(ids, names, id_map) if id_map else _matched(matrix.features, names)
    measured = ~np.isnan(matrix.values).all(axis=1)
    named_outright = {gene for (gene, kind), has in zip(matches, measured, strict=True) if has and kind != "alias"}
    rows: dict[str, list[int]] = {}
    dropped: Dropped = []
    for row, (gene, detail) in enumerate(matches):
        if not gene or not measured[row]:
            dropped.append((ids[row] or f"row {row + 1}", "gene has no values" if gene else detail))
        elif detail in {"alias", "previous"} and ids[row].upper() in _CLINICAL:
            dropped.append((ids[row], f"a clinical heading, though once a name of {gene}"))
        elif detail == "alias" and gene in named_outright:
            dropped.append((ids[row], f"alias of {gene}, which has its own row"))
        else:
            rows.setdefault(gene, []).append(row)
    if len(rows) < MIN_GENES:
        raise InputError(_too_few(ids, len(rows), bool(id_map)))
    return rows, dropped


def _joined(
    matrix: Matrix, rows: dict[str, list[int]], dropped: Dropped, scale: str | None, id_map: Mapping[str, str] | None
) -> GeneMatrix:
    """No rule looks at other samples. Counts and linear values are summed, as parts of one gene's output. Probes
    measure the same molecules again, and logs cannot be added, so those take the highest value in each sample, as
    does an unknown scale. Centred values and ratios take the mean.
    """
    are_probes = bool(id_map) and not are_transcripts(matrix.ids)
    rule = "mean" if scale in RELATIVE else "sum" if scale in UNLOGGED and not are_probes else "max"
    genes = sorted(rows)
    values = _join(matrix.values, [rows[gene] for gene in genes], rule)
    frame = pd.DataFrame(values, pd.Index(genes, name="gene"), pd.Index(matrix.samples, name="sample"), copy=False)
    joined = sum(len(group) > 1 for group in rows.values())
    return GeneMatrix(frame, scale, rule, joined, list(dict.fromkeys(matrix.dropped + dropped)))


def look_like_mouse(ids: list[str]) -> bool:
    """Whether most ids are written as mouse symbols are, such as `Chga`."""
    return 2 * sum(id_[:1].isupper() and id_[1:].islower() for id_ in ids) > len(ids)


def _mapped(ids: list[str], names: GeneNames, id_map: Mapping[str, str]) -> list[Match]:
    return [names.match(gene) if gene else ("", "no gene in the id map") for gene in map_ids(ids, id_map)]


def _matched(features: pd.DataFrame, names: GeneNames) -> list[Match]:
    """Each row's best match over the columns that hold gene ids."""
    columns = [features.iloc[:, 0].tolist()]
    for heading, column in features.iloc[:, 1:].items():
        cells = column.tolist()
        probe = set(cells[:: 1 + len(cells) // 300])
        numeric = 2 * sum(cell.removesuffix(".0").isdigit() for cell in probe) > len(probe)
        varied = len(probe) > min(len(cells), 150) / 5
        known = 5 * sum(gene is not None for gene in names.resolve(probe)) > len(probe)
        if varied and known and (not numeric or _ENTREZ_COLUMN.fullmatch(name_key(heading))):
            columns.append(cells)
    if _is_numbering(features.columns[0], columns[0], alone=len(columns) == 1):
        columns = columns[1:]
    if not columns:
        return [("", "a row or probe number, not a gene")] * len(features)
    columns.sort(
        key=lambda cells: _doubt(names.match(cells[len(cells) // 2]))
    )  # stable ids first: they settle most rows
    best = list(map(names.match, columns[0]))
    for cells in columns[1:]:
        best = [
            min(match, names.match(cell), key=_doubt) if _doubt(match) else match
            for match, cell in zip(best, cells, strict=True)
        ]
    return best


def _doubt(match: Match) -> int:
    return _DOUBT.get(match[1], len(_DOUBT))


def _is_numbering(heading: str, ids: list[str], *, alone: bool) -> bool:
    """Whether plain numbers are row or probe numbers, which would otherwise pass for Entrez ids."""
    if not all(map(str.isdecimal, ids)) or _ENTREZ_COLUMN.fullmatch(name_key(heading)):
        return False
    counts_rows = bool((np.diff(np.array(ids, dtype=float)) == 1).all())
    return not alone or counts_rows or re.search("probe|idref", name_key(heading)) is not None


def _too_few(ids: list[str], known: int, mapped: bool) -> str:
    if mapped:
        remedy = "Check that the id map is the one for this platform."
    elif are_transcripts(ids):
        remedy = "These are transcripts: give a table of each one's gene with --id-map."
    else:
        remedy = "Use symbols, Entrez or Ensembl ids, or give a table of each probe's gene with --id-map."
    return (
        f"Too few known genes: {known} among {len(ids):,} rows, where at least {MIN_GENES} are needed. "
        f"The ids begin {', '.join(map(repr, ids[:3]))}. {remedy}"
    )


def _join(values: np.ndarray, groups: list[list[int]], rule: str) -> np.ndarray:
    """Missing values are passed over. A gene is missing only where all its rows are."""
    joined = values[[group[0] for group in groups]]
    for position, group in enumerate(groups):
        if len(group) > 1:
            block = values[group]
            if rule == "max":
                joined[position] = np.fmax.reduce(block)
            else:
                present = (~np.isnan(block)).sum(axis=0)
                total = np.where(present, np.nansum(block, axis=0, dtype=np.float64), np.nan)
                joined[position] = total / np.maximum(present, 1) if rule == "mean" else total
    return joined
