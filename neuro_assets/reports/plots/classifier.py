"""Plots of a classifier's decisions: its nodes' features, its confusions, and its gate."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import BLUE, GREY, INK, ORANGE, colour, panels


def node_scatter(canvas: Canvas, data: pd.DataFrame) -> None:
    """A panel for each `pair` of features `x_name` and `y_name`. Held-out samples are hollow; errors crossed."""
    columns = 2 if data["pair"].nunique() == 4 else 3
    for axes, part in panels(canvas, data, "pair", size=(3.0, 2.9), columns=columns):
        for index, (group, rows) in enumerate(part.groupby("group", sort=False)):
            trained, held = rows[~rows["held_out"]], rows[rows["held_out"]]
            axes.plot(trained["x"], trained["y"], "o", ms=4.2, mew=0, alpha=0.7, color=colour(index), label=str(group))
            axes.plot(held["x"], held["y"], "o", ms=4.2, mfc="none", color=colour(index))
        wrong = part[part["wrong"]]
        axes.plot(wrong["x"], wrong["y"], "x", ms=8, mew=0.9, color=INK)
        axes.set(xlabel=part["x_name"].iloc[0], ylabel=part["y_name"].iloc[0])
        axes.set_title(part["node"].iloc[0])
        axes.legend(loc="lower right", bbox_to_anchor=(1.03, 0.97), ncols=2, handletextpad=-0.2, columnspacing=0.4)


def confusion(canvas: Canvas, data: pd.DataFrame) -> None:
    """For each `panel`, the `count` of every `truth` and `call`, shaded by its share of the row."""
    classes = list(data["truth"].unique())
    side = 1.3 + max(1.4, 0.29 * len(classes))
    for axes, part in panels(canvas, data, "panel", size=(side, side), columns=3 if len(classes) < 7 else 1):
        calls = list(dict.fromkeys([*classes, *part["call"]]))
        counts = part.pivot(index="truth", columns="call", values="count").reindex(index=classes, columns=calls)
        values = counts.fillna(0).to_numpy()
        shares = values / np.maximum(values.sum(axis=1, keepdims=True), 1e-9)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1.15, aspect="auto", interpolation="none")
        for row, column in np.argwhere(values):
            ink = "white" if shares[row, column] > 0.6 else INK
            text = f"{round(values[row, column], 1):g}"
            axes.text(column, row, text, ha="center", va="center", color=ink, size=7.5, in_layout=False)
        axes.set_xticks(range(len(calls)), calls, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(classes)), classes)
        axes.set(xlabel="Called", ylabel="Diagnosis")
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)


def gate(canvas: Canvas, data: pd.DataFrame) -> None:
    """Each tumour's `log_odds_margin` and `relative_distance`, with the limits at 0 and 1."""
    canvas.set_size_inches(6.2, 3.4)
    axes = canvas.add_subplot()
    for foreign, name, ink in ((False, "A known site", BLUE), (True, "Another type", ORANGE)):
        rows = data[data["foreign_type"] == foreign]
        axes.plot(
            rows["log_odds_margin"], rows["relative_distance"], "o", ms=4, mew=0, alpha=0.6, color=ink, label=name
        )
    axes.axvline(0, ls=":", color=GREY, lw=1)
    axes.axhline(1, ls=":", color=GREY, lw=1)
    axes.text(0.99, 0.02, "passes", transform=axes.transAxes, ha="right", color=GREY)
    axes.set(xlabel="Log odds of a known site, less the limit", ylabel="Distance to the nearest site / limit")
    canvas.legend(loc="outside right upper", handletextpad=0.1)
