"""Samples in order of a score, above a coloured strip for each annotation."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Patch

from neuro_assets.reports.plots.style import GREY, colour
from neuro_assets.reports.short_labels import shortened

ORDERED = colormaps["Blues"]


def tracks(canvas: Canvas, data: pd.DataFrame, *, value: str, label: str, ordered: list[str]) -> None:
    """Every column but `value` is a strip, white where unknown. Numbers and `ordered` columns run light to dark."""
    data = data.sort_values(value, kind="stable")
    names = [name for name in data if name != value]
    canvas.set_size_inches(9, 1.5 + 0.27 * len(names))
    top, strips = canvas.subplots(2, 1, sharex=True, height_ratios=[1.1, 0.27 * len(names)])
    top.fill_between(np.arange(len(data)), data[value], data[value].min(), color=GREY, lw=0)
    top.set(ylabel=label, xticks=[])
    image = np.ones((len(names), len(data), 4))
    for row, name in enumerate(names):
        known, values = data[name].notna().to_numpy(), data[name].dropna()
        if pd.api.types.is_numeric_dtype(values):
            image[row, known] = ORDERED(0.2 + 0.8 * (values - values.min()) / (np.ptp(values) or 1))
            key = {f"{values.min():.3g}": ORDERED(0.2), f"{values.max():.3g}": ORDERED(1.0)}
        else:
            levels = sorted(values.unique())
            shades = ORDERED(np.linspace(0.2, 1, len(levels)))
            key = {level: shades[i] if name in ordered else to_rgba(colour(i)) for i, level in enumerate(levels)}
            image[row, known] = [key[level] for level in values]
        spacing = {"columnspacing": 0.7, "handlelength": 0.7, "handletextpad": 0.25, "fontsize": 7, "ncols": len(key)}
        anchor = (1, 1 - (row + 0.5) / len(names))
        handles, texts = [Patch(color=ink) for ink in key.values()], shortened(list(key), 52 // len(key) - 2)
        legend = canvas.legend(handles, texts, loc="center left", **spacing)
        legend.set_bbox_to_anchor(anchor, strips.transAxes)
    canvas.set_layout_engine("constrained", rect=(0, 0, 0.58, 1))
    strips.imshow(image, aspect="auto", interpolation="none")
    strips.hlines(np.arange(len(names)) + 0.5, -0.5, len(data) - 0.5, "white", lw=2)
    strips.set_yticks(range(len(names)), names)
    strips.set_xlabel(f"{len(data):,} patients, in order of {label}")
    strips.tick_params(length=0)
    strips.spines[:].set_visible(False)
