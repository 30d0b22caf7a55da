"""Which rows and columns of a table hold its numbers, judged from its first rows."""

import re
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import decimal_mark, is_number, is_word
from neuro_assets.ingest.feature_matrix import Dropped
from neuro_assets.ingest.grid import Row, default_decimal, filled, find_header, header_names, is_remark
from neuro_assets.ingest.text_table import name_key

_ANNOTATION = re.compile(
    r"(gene|transcript|tx|probe|probeset|feature|hugo|hgnc|ncbi|ncbigene|ensembl|ensemblgene)s?"
    r"(ids?|symbols?|names?|title|type|biotype|length|start|end|description)?"
    r"|.*(entrez|geneid).*|(?!.*fulllength)\D*length\D*|id|idref|identifier|symbol|name|description|biotype|index|unnamed0|rownames?|locuslink"
    r"|chr|chrom|chromosome(name)?|seqnames|strand|(chr|chrom)?(start|end|stop)(position)?|width"
    r"|gccontent|basemean|mean|average|median|total|aveexpr|log2?(fc|foldchange)|lfcse|p(value|val|adj)|adjpval|fdr"
)
_CORNER = re.compile(r"|.*(gene|symbol|name|probe|sample|feature|patient|mirna|transcript)\D*|.*id|x|v1")
_MOST_LABEL_ROWS = 12


@dataclass(frozen=True)
class Layout:
    names: Row
    first_row: int
    """How many rows come before the numbers."""
    text_columns: list[int]
    value_columns: list[int]
    label_rows: list[Row]
    """Rows under the header that describe the samples."""
    decimal: str | None


def is_annotation(name: str) -> bool:
    """Whether a column of this name describes the features, even if it holds numbers."""
    return _ANNOTATION.fullmatch(name_key(name)) is not None


def is_heading(corner: str) -> bool:
    """Whether a table's first cell names a column of ids, and is not one of them."""
    return is_annotation(corner) or _CORNER.fullmatch(name_key(corner)) is not None


def left_out(names: Row, text_columns: list[int], first_value: int) -> Dropped:
    """Annotation that comes after the first sample, where it could be a sample with an unlucky name."""
    return [(names[at], "column does not hold a sample's values") for at in text_columns[1:] if at > first_value]


def find_layout(head: list[Row], path: Path) -> Layout:
    start = find_header(head)
    if start is None:
        raise InputError(f"{path.name} is empty. Give a table with ids in the first column and a column per sample.")
    names = header_names(head[start], head[start + 1 :])
    first_row = start + 1
    if _is_headless(names):
        if filled(names) > 2:
            raise InputError(f"{path.name} has no header: it starts with numbers. Add a row that names the samples.")
        names, first_row = ["id", path.name.split(".")[0], *names[2:]], start
    body = {line: row for line, row in enumerate(head[first_row:], first_row) if not is_remark(row)}
    if not body:
        raise InputError(f"{path.name} has a header but no rows of values.")
    text_columns, value_columns = _split_columns(names, list(body.values()))
    if not value_columns:
        raise InputError(
            f"{path.name} has no column of numbers. Give a table with ids in the first column and a column per sample."
        )
    values = {line: [row[column] for column in value_columns if column < len(row)] for line, row in body.items()}
    labels = [
        line for line in list(body)[:_MOST_LABEL_ROWS] if 2 * sum(map(is_word, values[line])) > len(value_columns)
    ]
    first_row = labels[-1] + 1 if labels else first_row
    label_rows = [row for line, row in body.items() if line < first_row]
    decimal = decimal_mark(chain.from_iterable(cells for line, cells in values.items() if line >= first_row))
    return Layout(names, first_row, text_columns, value_columns, label_rows, decimal or default_decimal(path))


def _is_headless(names: Row) -> bool:
    """A first row of numbers names the samples only if its corner is a heading, such as `gene`."""
    cells = [cell for cell in names[1:] if cell]
    return bool(cells) and all(map(is_number, cells)) and not is_heading(names[0])


def _split_columns(names: Row, body: list[Row]) -> tuple[list[int], list[int]]:
    text_columns: list[int] = []
    value_columns: list[int] = []
    for position, (name, *cells) in zip(range(len(names)), zip_longest(names, *body, fillvalue=""), strict=False):
        if not name and not any(cells):
            continue
        last = cells[min(_MOST_LABEL_ROWS, len(cells) // 2) :]
        is_numbering = all(map(str.isdigit, last)) and len(set(last)) == len(last)
        is_id = not text_columns and not value_columns and (is_heading(name) or is_numbering)
        if is_id or is_annotation(name) or sum(map(is_word, last)) > sum(map(is_number, last)):
            text_columns.append(position)
        else:
            value_columns.append(position)
    return (text_columns, value_columns) if text_columns else (value_columns[:1], value_columns[1:])
