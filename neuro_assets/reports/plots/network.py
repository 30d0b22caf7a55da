"""A gene network."""

import numpy as np
import pandas as pd
from matplotlib import patheffects
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import BLUE, GREY, ORANGE


def network_map(canvas: Canvas, data: pd.DataFrame) -> None:
    """Rows with a `partner` are edges. The others are genes, with `x`, `y`, `change`, and whether they are `named`."""
    canvas.set_size_inches(7.4, 6.4)
    axes = canvas.add_subplot()
    nodes, edges = data[data["partner"].isna()].set_index("gene"), data.dropna(subset="partner")
    # Ranks spread the crowded core of a spring layout over the disc, and keep each gene's direction from the centre.
    offset = nodes[["x", "y"]] - nodes[["x", "y"]].median()
    distance = np.hypot(offset["x"], offset["y"])
    place = offset.mul(np.sqrt(distance.rank(pct=True)) / distance.clip(lower=1e-9), axis=0)
    ends = [place.loc[edges[column]].to_numpy() for column in ("gene", "partner")]
    axes.add_collection(
        LineCollection(list(np.stack(ends, axis=1)), color=GREY, lw=0.3, alpha=0.35, zorder=0, rasterized=True)
    )
    degree = pd.concat([edges["gene"], edges["partner"]]).value_counts().reindex(nodes.index, fill_value=0)
    kinds = {"Up": (nodes["change"] > 0, ORANGE), "Down": (nodes["change"] < 0, BLUE)}
    for name, (chosen, ink) in (kinds | {"Not measured": (nodes["change"].isna(), GREY)}).items():
        if chosen.any():
            sizes = 5 + 7 * degree[chosen] ** 0.6
            axes.scatter(place["x"][chosen], place["y"][chosen], sizes, ink, alpha=0.8, lw=0, label=name)
    taken = np.full((1, 2), np.inf)
    halo = [patheffects.withStroke(linewidth=2, foreground="white")]
    for gene, point in place[nodes["named"].astype(bool)].iterrows():
        spots = point.to_numpy() + np.outer([0.035, -0.035, 0.075, -0.075, 0.115, -0.115], [0, 1])
        spot = next((at for at in spots if (np.abs(taken - at) > (0.15, 0.04)).any(axis=1).all()), spots[0])
        taken = np.vstack([taken, spot])
        axes.text(spot[0], spot[1], str(gene), size=7, ha="center", va="center", path_effects=halo, in_layout=False)
    axes.set_axis_off()
    for handle in axes.legend(loc="upper right").legend_handles:
        handle.set_sizes([30])  # type: ignore[union-attr]
