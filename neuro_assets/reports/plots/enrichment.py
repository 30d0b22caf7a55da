"""Gene set enrichment, and bars that compare two halves of a cohort."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import BLUE, GREY, ORANGE, colour, panels


def enrichment(canvas: Canvas, data: pd.DataFrame) -> None:
    """By `name`: a bar for a row with `nes` and `fdr`, and a line through those with `rank` and `running_score`."""
    sets, walks = data.dropna(subset="nes"), data[data["nes"].isna()]
    canvas.set_size_inches(9 if len(walks) else 5, max(3.2, 0.8 + 0.18 * len(sets)))
    axes = canvas.add_subplot(1, 2 if len(walks) else 1, 1)
    fills = [(ORANGE if nes > 0 else BLUE, 1 if fdr < 0.05 else 0.3) for nes, fdr in sets[["nes", "fdr"]].to_numpy()]
    axes.barh(range(len(sets)), sets["nes"], 0.72, color=fills, tick_label=sets["name"])
    axes.set(ylim=(len(sets) - 0.4, -0.6), xlabel="Normalised enrichment score")
    axes.tick_params(axis="y", length=0)
    if len(walks):
        axes = canvas.add_subplot(1, 2, 2)
        axes.axhline(0, color=GREY, lw=0.7)
        for name, rows in walks.groupby("name", sort=False):
            axes.plot(rows["rank"], rows["running_score"], lw=1.1, label=name)
        axes.set(xlabel="Genes, from most raised to most lowered", ylabel="Running score")
        axes.locator_params(axis="x", nbins=5)
        canvas.legend(loc="outside upper right", ncols=3)


def grouped_bars(canvas: Canvas, data: pd.DataFrame, *, label: str) -> None:
    """Horizontal bars of `value` for each `name`, side by side for each `half`. A `panel` column is optional."""
    by = "panel" if "panel" in data else None
    most = data.groupby(by)["name"].nunique().max() if by else data["name"].nunique()
    halves = list(data["half"].unique())
    for axes, part in panels(canvas, data, by, size=(2.9 if by else 4.4, 1.2 + 0.24 * most)):
        names = list(part["name"].unique())
        for index, half in enumerate(halves):
            values = part[part["half"] == half].set_index("name")["value"].reindex(names)
            offset = (index + 0.5) * 0.8 / len(halves) - 0.4
            axes.barh(np.arange(len(names)) + offset, values, 0.8 / len(halves), color=colour(index), label=half)
        axes.set_yticks(range(len(names)), names)
        axes.set(ylim=(most - 0.4, -0.6), xlabel=label)
        axes.tick_params(axis="y", length=0)
    canvas.legend(*axes.get_legend_handles_labels(), loc="outside upper right", ncols=len(halves))
