"""Stored sections and tables as the templates want them, with every image and download inside the page."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from neuro_assets.reports.formatting import cell, data_address, spreadsheet_csv
from neuro_assets.reports.store import (
    StoredDownload,
    StoredItem,
    StoredListing,
    StoredSection,
    StoredWidget,
    read_content,
    read_data,
)


@dataclass(frozen=True)
class Block:
    """A figure, table, widget or download, ready to print."""

    name: str = ""
    caption: str = ""
    csv: str = ""
    image: str = ""
    html: str = ""
    file: str = ""
    columns: tuple[tuple[str, bool], ...] = ()
    """Each heading, and whether the column holds numbers."""
    rows: tuple[tuple[str, ...], ...] = ()
    total: int = 0


def table_block(name: str, caption: str, data: pd.DataFrame, rows: int | None = None) -> Block:
    shown = data if rows is None else data.head(rows)
    numeric = set(data.select_dtypes("number"))
    return Block(
        name,
        caption,
        data_address("text/csv", spreadsheet_csv(data)),
        columns=tuple((str(column).replace("_", " "), column in numeric) for column in data),
        rows=tuple(tuple(map(cell, row)) for row in shown.itertuples(index=False)),
        total=len(data),
    )


def _block(folder: Path, item: StoredItem) -> Block:
    if isinstance(item, StoredWidget):
        return Block(html=item.html)
    if isinstance(item, StoredDownload):
        content = (folder / item.name).read_bytes()
        return Block(item.name, item.caption, file=data_address("application/octet-stream", content))
    data = read_data(folder, item.name)
    if isinstance(item, StoredListing):
        return table_block(item.name, item.caption, data, item.rows)
    image = data_address("image/svg+xml", (folder / f"{item.name}.svg").read_bytes())
    return Block(item.name, item.caption, data_address("text/csv", spreadsheet_csv(data)), image)


def sections_in(folders: Iterable[Path]) -> list[tuple[StoredSection, list[Block]]]:
    """The sections that these results hold, in page order."""
    found = [(section, folder) for folder in folders for section in read_content(folder)]
    found.sort(key=lambda pair: pair[0].order)
    return [(section, [_block(folder, item) for item in section.items]) for section, folder in found]
