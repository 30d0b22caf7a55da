"""Estimates with their intervals, one to a row."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import NullLocator

from neuro_assets.reports.plots.style import BLUE, GREY, INK


def forest(
    canvas: Canvas,
    data: pd.DataFrame,
    *,
    name: str,
    value: str,
    label: str,
    null: float | None = 1.0,
    log: bool = True,
    pooled: str | None = None,
    heading: str | None = None,
) -> None:
    """Rows of `value`, `ci_low` and `ci_high`, also printed at the right. `null` is a dotted line.

    Rows whose `pooled` column is true are diamonds. Rows that share a `heading` are listed under it.
    """
    places, titles, y = [], {}, 0.0
    for title, rows in data.groupby(heading, sort=False, observed=True) if heading else [("", data)]:
        if title:
            titles[y + 0.3] = str(title)
            y += 1.3
        places.append(rows.assign(y=y + np.arange(len(rows))))
        y += len(rows)
    rows = pd.concat(places)
    longest = max(map(len, [*rows[name].astype(str), *titles.values()]))
    canvas.set_size_inches(4.6 + 0.065 * min(60, longest), 0.75 + 0.22 * y)
    axes = canvas.add_subplot(xscale="log" if log else "linear", xlabel=label, ylim=(y - 0.3, -0.7))
    if null is not None:
        axes.axvline(null, ls=":", color=GREY, lw=0.9)
    summary = rows[pooled].astype(bool) if pooled else pd.Series(False, rows.index)
    axes.hlines(rows["y"], rows["ci_low"], rows["ci_high"], [INK if flag else BLUE for flag in summary], lw=1.2)
    axes.plot(rows[value][~summary], rows["y"][~summary], "s", color=BLUE, ms=4.5)
    axes.plot(rows[value][summary], rows["y"][summary], "D", color=INK, ms=6)
    if log:
        low, high = axes.get_xlim()
        ticks = _ratio_ticks(low, high)
        axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
        axes.xaxis.set_minor_locator(NullLocator())
    axes.set_yticks([*rows["y"], *titles], [*rows[name].astype(str), *titles.values()])
    for text in axes.get_yticklabels()[len(rows) :]:
        text.set_fontweight("bold")
    figures = axes.secondary_yaxis("right")
    limits = rows[[value, "ci_low", "ci_high"]].to_numpy(float)
    figures.set_yticks(rows["y"], [f"{mid:.2f} ({low:.2f} to {high:.2f})" for mid, low, high in limits])
    for side, edge in ((axes, "left"), (figures, "right")):
        side.tick_params(axis="y", length=0)
        side.spines[edge].set_visible(False)


def _ratio_ticks(low: float, high: float) -> list[float]:
    """The finest set of round ratios that puts no more than seven between the limits."""
    for steps in ((1, 1.2, 1.5, 2, 3, 4, 5, 6, 7, 8, 9), (1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1,)):
        ticks = [step * 10.0**power for power in range(-4, 5) for step in steps if low <= step * 10.0**power <= high]
        if len(ticks) <= 7:
            break
    return ticks
