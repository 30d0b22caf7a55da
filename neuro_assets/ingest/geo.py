"""GEO series matrices: the values, and what the file says about each sample."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.feature_matrix import Matrix
from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.user_file import open_bytes

_BEGIN, _END = b"!series_matrix_table_begin", b"!series_matrix_table_end"


def is_series_matrix(path: Path) -> bool:
    """Whether a file starts as a series matrix does."""
    if not path.is_file():
        return False
    with open_bytes(path) as stream:
        return b"!Series_" in stream.read(16)


def read_series_matrix(path: Path) -> Matrix:
    """Probes by GSM ids, with the sample fields as notes."""
    fields = read_sample_fields(path)
    # The table is read apart from the metadata, whose stray line breaks and encodings would derail a table reader.
    with TemporaryDirectory() as folder:
        table = Path(folder) / path.name.removesuffix(".zip")
        with table.open("wb") as stream:
            lines = sum(bool(stream.write(line)) for line in _table_lines(path))
        if lines < 2:
            raise InputError(
                f"{path.name} holds no values, as is usual for RNA-seq. Give the series' supplementary file as the "
                "expression, and this file as a clinical table."
            )
        matrix = read_matrix(table)
    notes = fields.set_index("geo_accession", drop=False).reindex(matrix.samples, fill_value="")
    return replace(matrix, sample_notes=notes.reset_index(drop=True))


def read_sample_fields(path: Path) -> pd.DataFrame:
    """One row of text for each sample: `geo_accession`, the other `!Sample_` lines, and each characteristic.

    Characteristics are read cell by cell, since a sample that lacks one has its later ones a line higher. Keys that
    differ in case alone are one key, and a sample's second value for a key goes under `key 2`. Where a key is also the
    name of a line, such as `status`, the line is called `Sample_status`. `characteristics` has them all as one text.
    """
    lines = list(_sample_lines(path))
    accessions = next((cells for name, cells in lines if name == "geo_accession"), [])
    if not (count := len(list(filter(None, accessions)))):
        raise InputError(f"{path.name} is not a GEO series matrix: it has no !Sample_geo_accession line.")
    fields: dict[str, list[str]] = {"geo_accession": accessions[:count]}
    characteristics: dict[str, list[str]] = {}
    spellings: dict[str, str] = {}
    for name, cells in lines:
        cells = (cells + [""] * count)[:count]
        if not name.startswith("characteristics_ch"):
            fields.setdefault(name, cells)
            continue
        for sample, cell in enumerate(cells):
            for key, value in _pairs(cell, name):
                first = key = spellings.setdefault(key.casefold(), key)
                repeat = 1
                while characteristics.setdefault(key, [""] * count)[sample]:
                    repeat += 1
                    key = f"{first} {repeat}"
                characteristics[key][sample] = value
    described = zip(
        *(cells + [""] * count for name, cells in lines if name.startswith("characteristics_ch")), strict=False
    )
    fields["characteristics"] = ["; ".join(filter(None, cells)) for cells in described][:count] or [""] * count
    named = {f"Sample_{name}" if name.casefold() in spellings else name: cells for name, cells in fields.items()}
    return pd.DataFrame(named | characteristics, dtype=object)


def _pairs(cell: str, line: str) -> list[tuple[str, str]]:
    """A cell's keys and values. It may pack several, or have no key, and is then filed under its line's name."""
    if not cell:
        return []
    packed = [part for part in cell.split(";") if part.strip()]
    parts = packed if all(":" in part for part in packed) else [cell]
    split = (part.partition(":") for part in parts)
    return [(key.strip(), value.strip()) if colon else (line, key.strip()) for key, colon, value in split]


def _sample_lines(path: Path) -> Iterator[tuple[str, list[str]]]:
    with open_bytes(path) as stream:
        for line in stream:
            if line.lstrip(b'"').startswith(_BEGIN):
                return
            if line.lstrip(b'"').startswith(b"!Sample_"):
                name, *cells = (_unquoted(cell) for cell in line.decode(errors="replace").split("\t"))
                yield name.removeprefix("!Sample_"), cells


def _unquoted(cell: str) -> str:
    return re.sub(r'^"(.*)"$', lambda found: found[1].replace('""', '"'), " ".join(cell.split())).strip()


def _table_lines(path: Path) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        for line in stream:
            if line.lstrip(b'"').startswith(_BEGIN):
                break
        for line in stream:
            if line.lstrip(b'"').startswith(_END):
                return
            yield line
    raise InputError(f"{path.name} is truncated: it ends before {_END.decode()}. Download it again.")
