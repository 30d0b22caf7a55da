"""A gene tree above the modules that were cut from it."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure as Canvas
from scipy.cluster.hierarchy import leaves_list

from neuro_assets.reports.plots.style import INK

HANG = 0.03
"""How far a leaf hangs below the height at which it joins, as a share of the tree's range."""


def dendrogram(canvas: Canvas, data: pd.DataFrame) -> None:
    """A row per leaf with its `module`. All but the last also hold a linkage row: `left, right, height, size`."""
    tree, n = data[["left", "right", "height", "size"]].to_numpy(float)[:-1], len(data)
    order = leaves_list(np.ascontiguousarray(tree))
    x, y = np.zeros((2, 2 * n - 1))
    x[order], y[n:] = np.arange(n), tree[:, 2]
    children = tree[:, :2].astype(int)
    for node, pair in enumerate(children, start=n):
        x[node] = x[pair].mean()
    feet = np.where(children < n, tree[:, 2:3] - HANG * np.ptp(tree[:, 2]), y[children])
    gap = np.full(n - 1, np.nan)
    across = np.column_stack([x[children].repeat(2, axis=1), gap])
    up = np.column_stack([feet[:, 0], y[n:], y[n:], feet[:, 1], gap])

    canvas.set_size_inches(7, 3)
    axes, strip = canvas.subplots(2, 1, sharex=True, height_ratios=[9, 1])
    axes.plot(across.ravel(), up.ravel(), color=INK, lw=0.25, rasterized=True)
    axes.set(ylabel="1 - topological overlap", xticks=[])
    axes.spines["bottom"].set_visible(False)
    modules = data["module"].to_numpy()[order]
    colours = np.where(modules[:, None] > 0, colormaps["tab20"]((2 * (modules - 1) + (modules - 1) // 10) % 20), 0.92)
    strip.imshow(colours[None], aspect="auto", interpolation="none")
    numbers = np.unique(modules[modules > 0])
    strip.set_yticks([0], ["Module"])
    strip.tick_params(length=0)
    labels = strip.secondary_xaxis("bottom")
    labels.set_xticks([_densest(np.flatnonzero(modules == number)) for number in numbers], map(str, numbers))
    strip.spines[:].set_visible(False)


def _densest(places: np.ndarray) -> float:
    """The middle of a module's longest unbroken run of leaves."""
    return float(max(np.split(places, np.flatnonzero(np.diff(places) > 1) + 1), key=len).mean())
