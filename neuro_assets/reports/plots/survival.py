"""Kaplan-Meier curves with their bands, censoring marks and numbers at risk."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from neuro_assets.reports.plots.style import BLUE, ORANGE, colour

DAYS = {"Years": 365.25, "Months": 365.25 / 12}
MAX_MARKS = 300
SCORE_COLOURS = {"high": ORANGE, "low": BLUE}


def survival_curves(
    canvas: Canvas, data: pd.DataFrame, *, label: str = "Survival", legend: str = "", panel: str | None = None
) -> None:
    """`data` is as `methods.kaplan_meier` gives it. `legend` is the title over the groups' names."""
    parts = list(data.groupby(panel, sort=False, observed=True)) if panel else [("", data)]
    columns = min(len(parts), 2 if len(parts) == 4 else 3)
    rows, table = math.ceil(len(parts) / columns), 0.17 * data["group"].nunique() + 0.05
    canvas.set_size_inches(4.8 if len(parts) == 1 else 3.5 * columns, (3.2 + table) * rows)
    grid = canvas.add_gridspec(2 * rows, columns, height_ratios=[2.3, table] * rows)
    for index, (title, part) in enumerate(parts):
        row, column = divmod(index, columns)
        axes = canvas.add_subplot(grid[2 * row, column], title=str(title), ylabel=label)
        _panel(axes, canvas.add_subplot(grid[2 * row + 1, column]), part)
        axes.legend(title=legend or None, loc="best", alignment="left", handlelength=1.2)


def _panel(axes: Axes, table: Axes, data: pd.DataFrame) -> None:
    unit = "Years" if data["days"].max() > 4 * DAYS["Years"] else "Months"
    end = max(data["days"].max() / DAYS[unit], 0.1)
    ticks = np.array([tick for tick in MaxNLocator(6, steps=[1, 2, 3, 5, 10]).tick_values(0, end) if tick <= end])
    groups = list(data.groupby("group", sort=False, observed=True))
    for index, (name, curve) in enumerate(groups):
        ink, time = SCORE_COLOURS.get(str(name), colour(index)), curve["days"].to_numpy() / DAYS[unit]
        axes.step(time, curve["survival"], where="post", color=ink, label=str(name))
        axes.fill_between(time, curve["ci_low"], curve["ci_high"], step="post", color=ink, alpha=0.13, lw=0)
        if (censored := curve["censored"].to_numpy() > 0).sum() <= MAX_MARKS:
            axes.plot(time[censored], curve["survival"][censored], "|", color=ink, ms=4, mew=0.6)
        for tick, count in zip(ticks, np.append(curve["at_risk"], 0)[np.searchsorted(time, ticks)], strict=True):
            table.text(tick, index, str(count), ha="center", va="center", color=ink, size=8)
    limits = (-0.05 * end, 1.03 * end)
    axes.set(xlim=limits, ylim=(0, 1.02), xticks=ticks, xlabel=unit)
    table.set(xlim=limits, ylim=(len(groups) - 0.5, -0.5), xticks=[])
    table.set_yticks(range(len(groups)), [str(name) for name, _ in groups])
    table.set_title("Number at risk", size=8, pad=3)
    table.tick_params(length=0, pad=6)
    table.spines[:].set_visible(False)
