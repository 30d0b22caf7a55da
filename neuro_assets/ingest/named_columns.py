"""A few known columns of a table that may be long and wide, such as a MAF. The other columns are never held."""

from collections.abc import Mapping, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.grid import is_comment, is_remark, is_total, read_rows
from neuro_assets.ingest.text_table import find_column

Spellings = Mapping[str, Sequence[str]]
"""Our name for each column, and the names that files give it, in order of preference."""

MAX_ROWS = 5_000_000
_HEADER_SEARCH = 200


def read_columns(path: Path, required: Spellings, optional: Spellings | None = None) -> pd.DataFrame:
    """The columns as text, under our names. An optional column that the file lacks is all `""`.

    The header is the first row that has every required column, so titles and comments above it do no harm.
    """
    rows, widest = read_rows(path), list[str]()
    for header in islice(rows, _HEADER_SEARCH):
        names = [cell.lstrip("#") for cell in header]
        if all(find_column(names, *spellings) for spellings in required.values()):
            break
        if len(header) > len(widest) and not is_comment(header):
            widest = header
    else:
        absent = [spellings[0] for spellings in required.values() if not find_column(widest, *spellings)]
        raise InputError(f"{path.name} has no column {', '.join(absent)}. Its columns are: {', '.join(widest[:20])}.")

    wanted = {**required, **(optional or {})}
    positions = {ours: names.index(name) for ours in wanted if (name := find_column(names, *wanted[ours]))}
    pick, records = itemgetter(*positions.values()), []
    for row in rows:
        if any(row[len(header) :]):
            raise InputError(
                f"{path.name} has a row with more cells than its header: {' '.join(row)[:80]!r}. "
                "Name every column, and quote any cell that holds the separator."
            )
        if not (is_remark(row) or row[0].startswith("#") or row == header or is_total(row)):
            records.append(pick(row if len(row) >= len(header) else row + [""] * len(header)))
            if len(records) > MAX_ROWS:
                raise InputError(f"{path.name} has over {MAX_ROWS:,} rows, the limit for this table. Split it.")
    if not records:
        raise InputError(f"{path.name} has no rows under its header.")
    table = pd.DataFrame(records, columns=list(positions), dtype=object).reindex(columns=list(wanted), fill_value="")
    table.attrs["file"] = path.name
    return table
