"""The house style: a palette that colour-blind readers can tell apart, and helpers for panels."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.rcsetup import cycler

BLUE, ORANGE, GREEN, PINK, SKY, GOLD = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00"
GREY, INK, WARNING = "#8c939b", "#22272e", "#a4400b"
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, GOLD, "#5d3a9b", GREY)
DIVERGING = "RdBu_r"
RASTER_POINTS = 1500
"""Past this many points a layer is embedded as an image, which keeps the files small and quick to open."""

RC: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.7,
    "axes.prop_cycle": cycler(color=PALETTE),
    "figure.constrained_layout.hspace": 0.07,
    "figure.labelsize": 8.5,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "lines.linewidth": 1.4,
    "text.color": INK,
    "text.parse_math": False,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "neuro-assets",
    "pdf.fonttype": 42,
}


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def panels(
    canvas: Canvas,
    data: pd.DataFrame,
    by: str | None,
    *,
    size: Sequence[float],
    columns: int = 3,
    share_y: bool = False,
) -> Iterator[tuple[Axes, pd.DataFrame]]:
    """Size the canvas, and give a titled panel of `size` inches and its rows for each value of `by`, in order."""
    groups = list(data.groupby(by, sort=False, observed=True)) if by and len(data) else [("", data)]
    columns = min(columns, len(groups))
    rows = math.ceil(len(groups) / columns)
    canvas.set_size_inches(size[0] * columns, size[1] * rows)
    first = None
    for position, (title, part) in enumerate(groups, start=1):
        axes = canvas.add_subplot(rows, columns, position, sharey=first if share_y else None)
        first = first or axes
        axes.set_title(str(title))
        yield axes, part
