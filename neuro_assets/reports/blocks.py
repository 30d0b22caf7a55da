"""Stored sections and tables as the templates want them, with every image and download inside the page."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from neuro_assets.reports.formatting import cell, data_address, heading, spreadsheet_csv
from neuro_assets.reports.store import (
    StoredDownload,
    StoredItem,
    StoredListing,
    StoredSection,
    StoredWidget,
    read_content,
    read_data,
)

INTERVAL = "95% CI"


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
    """The page shows an interval as one column, and metrics by name. The download keeps the columns as they are."""
    shown = (data if rows is None else data.head(rows)).copy()
    numeric = {*data.select_dtypes("number"), INTERVAL}
    if {"ci_low", "ci_high"} <= set(shown):
        limits = zip(map(cell, shown["ci_low"]), map(cell, shown.pop("ci_high")), strict=True)
        shown["ci_low"] = [f"{low} to {high}" if low and high else "" for low, high in limits]
        shown = shown.rename(columns={"ci_low": INTERVAL})
    if "metric" in shown:
        shown["metric"] = shown["metric"].map(cell).map(heading)
    return Block(
        name,
        caption,
        data_address("text/csv", spreadsheet_csv(data)),
        columns=tuple((heading(str(column)), column in numeric) for column in shown),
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
