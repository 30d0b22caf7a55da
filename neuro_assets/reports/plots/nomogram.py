"""A nomogram: read each term's points off the top scale, add them, and read the outcomes below the total."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from neuro_assets.methods.nomogram import round_ticks
from neuro_assets.reports.plots.style import BLUE, INK, ORANGE

CHARACTER = 1.25
"""The width of a tick label's character, in hundredths of the scale."""


def nomogram(canvas: Canvas, data: pd.DataFrame) -> None:
    """`data` is as `methods.nomogram.nomogram_scales` gives it."""
    terms, outcomes = (
        data[data["role"] == role].sort_values("position", kind="stable") for role in ("term", "outcome")
    )
    totals = round_ticks(0, terms.groupby("axis")["points"].max().sum(), 12)
    stretch = 100 / totals[-1]
    scales = [("Points", {f"{tick}": float(tick) for tick in range(0, 101, 10)}, INK)]
    scales += [(axis, _ticks(rows, 1), BLUE) for axis, rows in terms.groupby("axis", sort=False)]
    scales += [("Total points", {f"{tick:g}": tick * stretch for tick in totals}, INK)]
    scales += [(axis, _ticks(rows, stretch), ORANGE) for axis, rows in outcomes.groupby("axis", sort=False)]

    canvas.set_size_inches(5.9 + 0.065 * max(len(str(name)) for name, _, _ in scales), 0.2 + 0.5 * len(scales))
    axes = canvas.add_subplot(xlim=(-4, 104), ylim=(len(scales) - 0.4, -0.6), xticks=[])
    for y, (_, ticks, ink) in enumerate(scales):
        _scale(axes, y, ticks, ink)
    axes.set_yticks(range(len(scales)), [str(name) for name, _, _ in scales])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _ticks(rows: pd.DataFrame, stretch: float) -> dict[str, float]:
    return dict(zip(rows["tick"].astype(str), rows["points"] * stretch, strict=True))


def _scale(axes: Axes, y: int, ticks: dict[str, float], ink: str) -> None:
    """A label goes above the line, or below it if it would touch the last; with room on neither side it is dropped."""
    axes.hlines(y, min(ticks.values()), max(ticks.values()), ink, lw=1)
    taken = {-1: -np.inf, 1: -np.inf}
    for text, x in sorted(ticks.items(), key=lambda tick: tick[1]):
        half = CHARACTER * len(text) / 2 + 0.4
        if side := next((side for side, edge in taken.items() if x - half > edge), 0):
            taken[side] = x + half
            axes.plot([x, x], [y, y + 0.09 * side], color=ink, lw=0.9)
            axes.text(x, y + 0.13 * side, text, ha="center", va="bottom" if side < 0 else "top", size=7.5)
