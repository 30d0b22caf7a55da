"""A text file, worksheet or Parquet file as rows of stripped text cells, and finding the header among them."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow.parquet

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import MISSING, UNSURE, clean, is_number, is_word
from neuro_assets.ingest.feature_matrix import check_size
from neuro_assets.ingest.user_file import file_kind, open_bytes, open_text

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

Row = list[str]
COMMENT_MARKS = ("#", "!", "^")
"""`!` and `^` begin GEO's metadata lines."""

_QUOTED_START = re.compile(r'(?<![^\t])"[^"\t]+"[^"\t\r\n][^\t\r\n]*')


def read_rows(path: Path, sheet: str | None = None) -> Iterator[Row]:
    """Every row, empty ones included, so that a row's position is its line in the file."""
    kind = file_kind(path)
    if kind == "workbook":
        return _sheet_rows(path, sheet)
    if kind == "parquet":
        frame = read_parquet(path)
        return iter([list(map(cell_text, frame.columns)), *text_cells(frame).to_numpy().tolist()])
    if kind == "hdf5":
        raise InputError(f"{path.name} is an HDF5 file, not a table. Give a CSV, TSV, xlsx or Parquet file.")
    return _text_rows(path, find_delimiter(path))


def cell_text(cell: object) -> str:
    """A typed cell as it would be typed in: 7.0 is `7`, and a date is `2024-03-01`."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return clean(str(cell))


def text_cells(frame: pd.DataFrame) -> pd.DataFrame:
    """A typed frame as text under a fresh index, with "" where missing."""
    return frame.astype(object).where(frame.notna(), "").map(cell_text).reset_index(drop=True)


def read_parquet(path: Path) -> pd.DataFrame:
    """A stored index becomes the leading columns."""
    with open_bytes(path) as stream:
        content = io.BytesIO(stream.read())
    try:
        declared = pyarrow.parquet.read_metadata(content)
        check_size(declared.num_rows * (declared.num_columns - 1), path.name)
        frame = pd.read_parquet(content)
    except (ValueError, OSError) as error:
        raise InputError(f"{path.name} is a truncated or damaged Parquet file. Write or copy it again.") from error
    counts_rows = frame.index.name is None and isinstance(frame.index, pd.RangeIndex)
    return frame if counts_rows else frame.reset_index(allow_duplicates=True)


def sheet_names(path: Path) -> list[str]:
    """A workbook's worksheets, in order. Other files have none."""
    return _workbook(path).sheet_names if file_kind(path) == "workbook" else []


def _workbook(path: Path) -> "CalamineWorkbook":
    from python_calamine import CalamineError, CalamineWorkbook

    with open_bytes(path) as stream:
        try:
            return CalamineWorkbook.from_filelike(stream)
        except CalamineError as error:
            raise InputError(f"{path.name} is truncated, protected or not a workbook. Save it again.") from error


def _sheet_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    """The named sheet, or else the first that holds a table: a cover sheet of one column is passed over."""
    workbook = _workbook(path)
    names = [name for name in workbook.sheet_names if sheet is None or name.strip().lower() == sheet.strip().lower()]
    if not names:
        raise InputError(f"{path.name} has no sheet {sheet!r}. Its sheets are: {', '.join(workbook.sheet_names)}.")
    load = partial(workbook.get_sheet_by_name, load_merged_cells=False)
    tables = (found for found in map(load, names) if min(found.width, found.height) > 1)
    chosen = next(tables, None) or load(names[0])
    return ([cell_text(cell) for cell in row] for row in chosen.to_python(skip_empty_area=False))


def find_delimiter(path: Path) -> str:
    """The separator that splits most of the first lines, and most evenly. Spaces count only if they split all alike."""
    with open_text(path) as stream:
        content = (line for line in stream if line.strip() and not line.lstrip('"').startswith(COMMENT_MARKS))
        lines = [line.rstrip("\n") for line in islice(content, 30)]
    if any("\0" in line for line in lines):
        raise InputError(f"{path.name} is not UTF-8 text. Save it again as 'CSV UTF-8' or as .xlsx.")
    if lines and lines[0].lstrip().lower().startswith(("<!doctype html", "<html")):
        raise InputError(f"{path.name} is a web page, not a table. Download the file itself.")

    def fit(delimiter: str) -> tuple[int, int]:
        widths = [_count_cells(line, delimiter) for line in lines]
        split = Counter(width for width in widths if width > 1)
        return split.total(), max(split.values(), default=0)

    best = max("\t;,|", key=fit)
    if 2 * fit(best)[0] <= len(lines) and fit(" ")[1] >= max(len(lines) - 1, 2):
        return " "
    return best if fit(best)[0] else "\t"


def _count_cells(line: str, delimiter: str) -> int:
    unquoted = "x".join(line.split('"')[::2])
    return len(unquoted.split()) if delimiter == " " else unquoted.count(delimiter) + 1


def _text_rows(path: Path, delimiter: str) -> Iterator[Row]:
    with open_text(path) as stream:
        lines: Iterable[str] = (line.strip() for line in stream) if delimiter == " " else stream
        mended = (_mend_quotes(line, delimiter) for line in lines)
        reader = csv.reader(mended, delimiter=delimiter, skipinitialspace=True, strict=True)
        start = 1
        try:
            for row in reader:
                yield list(map(clean, row))
                start = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{path.name}, line {start}: a quoted cell is not closed properly ({error}). Correct its quotes."
            ) from error


def _mend_quotes(line: str, delimiter: str) -> str:
    """Quotes that are prose: a lone one in a comment, and those that open a cell of an unquoted tab-separated file."""
    if '"' not in line:
        return line
    if line.startswith(COMMENT_MARKS) and not line[1:2].isdigit() and line.count('"') % 2:
        return line.replace('"', "")
    return _QUOTED_START.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', line) if delimiter == "\t" else line


def default_decimal(path: Path) -> str | None:
    """What to assume where no cell shows the decimal mark."""
    return UNSURE if file_kind(path) == "text" and find_delimiter(path) == ";" else None


def filled(row: Row) -> int:
    return len(row) - row.count("")


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith(COMMENT_MARKS)


def is_remark(row: Row) -> bool:
    """An empty row, or a comment line inside a table."""
    if not any(row):
        return True
    is_prose = row[0].startswith(("# ", "##"))
    return is_prose or (filled(row) == 1 and row[0].startswith((*COMMENT_MARKS, "```")))


def is_total(row: Row) -> bool:
    """Whether a table's last row is a spreadsheet's summary of the others."""
    return row[0].lower().rstrip(":") in {"total", "totals", "grand total", "sum", "mean", "average"}


def is_units(row: Row, below: list[Row]) -> bool:
    """Whether the row under a header only gives units: it has no id, and only dashes, or words above numbers."""
    is_blank = all(cell.lower() in MISSING for cell in row)
    return not row[0] and all(later[0] for later in below) and (is_blank or _heads_numbers(row, below))


def head_rows(rows: Iterable[Row], count: int = 60) -> list[Row]:
    """The first rows, up to `count` with content. Very wide tables give fewer."""
    head: list[Row] = []
    content = cells = 0
    for row in rows:
        head.append(row)
        if any(row) and not is_comment(row):
            content, cells = content + 1, cells + len(row)
        if content >= count or (content >= 15 and cells > 20_000):
            break
    return head


def find_header(head: list[Row]) -> int | None:
    """The position of the header: past comments, empty rows and titles. None if nothing is there."""
    content = [position for position, row in enumerate(head) if any(row) and not is_comment(row)]
    if not content:
        return None
    widest = max(filled(head[position]) for position in content)
    for rank, position in enumerate(content):
        row, below = head[position], [head[later] for later in content[rank + 1 :]]
        if not below or not _is_title(row, below, widest):
            break
    commented = position > 0 and head[position - 1][:1] and head[position - 1][0].startswith("#")
    if commented and filled(head[position - 1]) >= widest > 1 and _is_data(row, below):
        return position - 1
    return position


def _is_title(row: Row, below: list[Row], widest: int) -> bool:
    if filled(row) >= widest:
        return False
    if filled(row) == widest - 1 and (not row[0] or all(row)):
        # R leaves the corner out or empty. That is a header unless the next row heads the numbers under it.
        return _heads_numbers(below[0], below[1:]) or (
            filled(row) == 1 and bool(row[0]) and not _is_data(below[0], below[1:])
        )
    return 2 * filled(row) <= widest or (filled(below[0]) == widest and _heads_numbers(below[0], below[1:]))


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    """Whether `row` is all words, with a column of numbers under one of them."""
    columns = zip(row, *below, strict=False)
    return not any(map(is_number, row)) and any(
        is_word(name) and any(map(is_number, cells)) and not any(map(is_word, cells)) for name, *cells in columns
    )


def _is_data(row: Row, below: list[Row]) -> bool:
    return any(map(is_number, row)) and not _heads_numbers(row, below)


def header_names(header: Row, body: list[Row]) -> Row:
    """The header's cells, aligned with the body's: R writes no cell above its row names."""
    names = [" ".join(cell.split()) for cell in header]
    names[0] = names[0].lstrip("#").strip() or names[0]
    rows = [row for row in body if not is_remark(row)]
    is_short = rows and all(len(row) == len(names) + 1 for row in rows[:5]) and any(row[-1] for row in rows)
    return ["", *names] if is_short else names
