"""Maps of single cells."""

import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import colour

MAX_LEGEND = 8
BADGE = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.8}


def cell_maps(canvas: Canvas, data: pd.DataFrame, *, score: str, axis: str) -> None:
    """The cells at `x` and `y`, three times: by `cluster`, by `donor` and by their score."""
    canvas.set_size_inches(9, 3.4)
    clusters, donors, scores = canvas.subplots(1, 3, sharex=True, sharey=True)
    size = min(14, max(1.5, 5000 / len(data)))
    for axes, column in ((clusters, "cluster"), (donors, "donor")):
        inks = [colour(code) for code in pd.factorize(data[column], sort=True)[0]]
        axes.scatter(data["x"], data["y"], size, inks, lw=0, alpha=0.8, rasterized=True)
    for cluster, centre in data.groupby("cluster")[["x", "y"]].median().iterrows():
        clusters.text(centre["x"], centre["y"], str(cluster), ha="center", va="center", weight="bold", bbox=BADGE)
    if len(names := sorted(data["donor"].unique())) <= MAX_LEGEND:
        handles = [donors.scatter([], [], 14, colour(index)) for index in range(len(names))]
        canvas.legend(handles, names, loc="outside lower center", ncols=len(names), handletextpad=0, columnspacing=1)
    points = scores.scatter(data["x"], data["y"], size, data[score], lw=0, cmap="viridis", rasterized=True)
    canvas.colorbar(points, ax=scores, shrink=0.7, aspect=14).outline.set_visible(False)
    for axes, title in ((clusters, "Cluster"), (donors, "Donor"), (scores, score)):
        axes.set(title=title, xticks=[], yticks=[], xlabel=f"{axis} 1")
    clusters.set_ylabel(f"{axis} 2")
