"""Tables that lead from a matrix's own ids (probes, transcripts, another species' genes) to human genes."""

import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.columns import Columns
from neuro_assets.ingest.text_table import find_column, read_grid, read_table, unique_names
from neuro_assets.ingest.user_file import open_bytes

_TRANSCRIPT = re.compile(r"(ENS[A-Z]*T\d{11}|[NX][MR]_\d+|UC\d{3}[A-Z]{3})(\.\d+)?(\|.*)?", re.I)
_SYMBOLS = ("human_symbol", "gene_symbol", "symbol", "hgnc_symbol")
_PLATFORM_GENES = (*_SYMBOLS, "entrez_gene_id", "gene_id", "gene", "orf")
"""In a GEO platform, a gene's name is its description, and the second column is seldom a gene."""


def read_id_map(path: Path, source: str | None = None, target: str | None = None) -> dict[str, str]:
    """Probe, transcript or orthologue ids to gene names, from the named columns or else the evident ones.

    An id with several genes gets them all, joined by `///`.
    """
    is_platform = _is_soft(path)
    table = _read_platform(path) if is_platform else read_table(path)
    if _TRANSCRIPT.fullmatch(table.columns[0]):  # tx2gene files have no header
        table = read_grid(path).rename(columns=str)
    columns = [name for name in table.columns if name != "column_1" or table.shape[1] == 2]
    for name in filter(None, (source, target)):
        Columns(path.name, table).text(name)
    if len(columns) < 2:
        raise InputError(f"{path.name} needs two columns: the matrix's ids, and their genes.")
    ids = find_column(table.columns, source or columns[0])
    usual = _PLATFORM_GENES if is_platform else (*_SYMBOLS, "gene_name", columns[1])
    genes = find_column([name for name in table.columns if name != ids], *([target] if target else usual))
    if genes is None:
        raise InputError(f"{path.name}: name the column of genes as `gene`. It has: {', '.join(table.columns)}.")
    found: dict[str, dict[str, None]] = {}
    for id_, gene in zip(table[ids], table[genes], strict=True):
        found.setdefault(id_, {})[gene] = None
    return {id_: "///".join(filter(None, genes)) for id_, genes in found.items()}


def _is_soft(path: Path) -> bool:
    with open_bytes(path) as stream:
        return stream.read(16).upper().startswith((b"^ANNOTATION", b"^PLATFORM", b"^DATABASE", b"^SERIES"))


def _read_platform(path: Path) -> pd.DataFrame:
    """The first platform table of a SOFT file. A series' own file goes on with its samples, which are not read."""
    rows: list[list[str]] = []
    with open_bytes(path) as stream:
        any(line.startswith(b"!platform_table_begin") for line in stream)
        for line in stream:
            if line.startswith(b"!platform_table_end") and rows:
                header, *body = rows
                cells = [(row + [""] * len(header))[: len(header)] for row in body if any(row)]
                return pd.DataFrame(cells, columns=unique_names(header), dtype=object)
            rows.append([cell.strip().strip('"') for cell in line.decode(errors="replace").split("\t")])
    raise InputError(f"{path.name} has no whole platform table. It is truncated, or its platform is a sequencer.")


def _map_key(id_: str) -> str:
    transcript = _TRANSCRIPT.fullmatch(id_)
    return (transcript[1] if transcript else id_).upper()


def map_ids(ids: list[str], id_map: Mapping[str, str]) -> list[str]:
    """Each id's gene, or "". Letter case and a transcript's version need not match."""
    loose = {_map_key(id_): gene for id_, gene in id_map.items()}
    return [id_map.get(id_) or loose.get(_map_key(id_), "") for id_ in ids]


def are_transcripts(ids: list[str]) -> bool:
    return 2 * sum(_TRANSCRIPT.fullmatch(id_) is not None for id_ in ids[:200]) > len(ids[:200])
