"""An asset partition's sections on disk: `sections.json`, a Parquet table for each item, and an SVG for each figure."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, TypeAdapter

from neuro_assets.reports.content import Download, Figure, Listing, Section, Widget


class StoredFigure(BaseModel):
    kind: Literal["figure"] = "figure"
    name: str
    caption: str
    plot: str
    """`module.function` within `reports.plots`."""
    options: dict[str, Any]
    simulated: bool


class StoredListing(BaseModel):
    kind: Literal["listing"] = "listing"
    name: str
    caption: str
    rows: int


class StoredWidget(BaseModel):
    kind: Literal["widget"] = "widget"
    html: str


class StoredDownload(BaseModel):
    kind: Literal["download"] = "download"
    name: str
    caption: str


StoredItem = StoredFigure | StoredListing | StoredWidget | StoredDownload


class StoredSection(BaseModel):
    title: str
    text: list[str]
    items: list[StoredItem]
    methods: str
    departures: list[str]
    order: int


_SECTIONS = TypeAdapter(list[StoredSection])


def write_content(folder: Path, sections: Sequence[Section], *, simulated: bool) -> None:
    if not sections:
        return
    folder.mkdir(parents=True, exist_ok=True)
    stored = [
        StoredSection(
            title=section.title,
            text=[section.text] if isinstance(section.text, str) else list(section.text),
            items=[_write_item(folder, item, simulated) for item in section.items],
            methods=section.methods,
            departures=list(section.departures),
            order=section.order,
        )
        for section in sections
    ]
    (folder / "sections.json").write_bytes(_SECTIONS.dump_json(stored, indent=1))


def read_content(folder: Path) -> list[StoredSection]:
    path = folder / "sections.json"
    return _SECTIONS.validate_json(path.read_bytes()) if path.exists() else []


def read_data(folder: Path, name: str) -> pd.DataFrame:
    """The table behind a figure or listing."""
    return pd.read_parquet(folder / f"{name}.parquet", use_threads=False)


def _write_item(folder: Path, item: Figure | Listing | Widget | Download, simulated: bool) -> StoredItem:
    if isinstance(item, Widget):
        return StoredWidget(html=item.html)
    if isinstance(item, Download):
        return StoredDownload(name=item.name, caption=item.caption)
    name = re.sub(r"[^\w-]", "_", item.name, flags=re.ASCII)[:100]
    if (folder / f"{name}.parquet").exists():
        raise ValueError(f"Two figures or listings are named {name!r}.")
    item.data.rename(columns=str).to_parquet(folder / f"{name}.parquet", index=False, compression="zstd")
    if isinstance(item, Listing):
        return StoredListing(name=name, caption=item.caption, rows=item.rows)

    from neuro_assets.reports.drawing import draw

    plot = f"{item.plot.__module__.rpartition('.')[2]}.{item.plot.__name__}"
    stored = StoredFigure(name=name, caption=item.caption, plot=plot, options=item.options, simulated=simulated)
    stored = StoredFigure.model_validate_json(stored.model_dump_json())
    draw(folder / f"{name}.svg", item.plot, read_data(folder, name), stored.options, simulated=simulated)
    return stored
