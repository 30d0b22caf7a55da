"""A heatmap whose rows and columns are ordered by hierarchical clustering."""

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure as Canvas
from scipy.cluster.hierarchy import dendrogram, linkage

from neuro_assets.reports.plots.style import DIVERGING, GREY, INK


def clustered_heatmap(canvas: Canvas, data: pd.DataFrame, *, marked: str) -> None:
    """A row per sample: its class, then its z-score for each gene. A strip shows the samples of class `marked`."""
    values, genes = data.iloc[:, 1:].to_numpy(float).T, data.columns[1:]
    height = max(1.2, 0.125 * len(genes))
    canvas.set_size_inches(7.4, 1.1 + height)
    grid = canvas.add_gridspec(3, 2, width_ratios=[0.5, 6], height_ratios=[0.5, 0.13, height], hspace=0, wspace=0)
    orders = []
    for points, cell, side in ((values, grid[2, 0], "left"), (values.T, grid[0, 1], "top")):
        tree = dendrogram(linkage(points, "ward"), no_plot=True)
        along, depth = (
            np.pad(tree[key], ((0, 0), (0, 1)), constant_values=np.nan).ravel() for key in ("icoord", "dcoord")
        )
        axes = canvas.add_subplot(cell)
        axes.plot(*((-depth, along) if side == "left" else (along, depth)), color=GREY, lw=0.6)
        axes.set(**{"ylim": (10 * len(points), 0)} if side == "left" else {"xlim": (0, 10 * len(points))})
        axes.set_axis_off()
        orders.append(tree["leaves"])
    rows, columns = orders
    strip, axes = canvas.add_subplot(grid[1, 1]), canvas.add_subplot(grid[2, 1])
    is_marked = (data.iloc[columns, 0] == marked).to_numpy()[None]
    strip.imshow(is_marked, ListedColormap(["#eceef0", INK]), aspect="auto", interpolation="none", vmin=0, vmax=1)
    image = axes.imshow(values[rows][:, columns], DIVERGING, aspect="auto", interpolation="none", vmin=-3, vmax=3)
    for part, names in ((strip, [marked]), (axes, genes[rows])):
        part.set_yticks(range(len(names)), names, size=7)
        part.set_xticks([])
        part.yaxis.tick_right()
        part.tick_params(length=0)
        part.spines[:].set_visible(False)
    axes.set_xlabel(f"{len(columns)} samples")
    canvas.colorbar(image, ax=axes, label="z-score", shrink=min(1, 1.5 / height), aspect=14).outline.set_visible(False)
