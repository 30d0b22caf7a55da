"""Observed against predicted probabilities."""

import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import GREY, colour, panels


def calibration(
    canvas: Canvas, data: pd.DataFrame, *, label: str, hue: str | None = None, panel: str | None = None
) -> None:
    """Rows of `predicted`, `observed`, `ci_low` and `ci_high`. `label` names what is predicted, such as `survival`."""
    names = list(data[hue].unique()) if hue else [""]
    for axes, part in panels(canvas, data, panel, size=(3.3, 3.3) if panel else (3.9, 3.7)):
        axes.plot([0, 1], [0, 1], ":", color=GREY, lw=0.9)
        for name, rows in part.groupby(hue, sort=False, observed=True) if hue else [("", part)]:
            ink = colour(names.index(name))
            axes.vlines(rows["predicted"], rows["ci_low"], rows["ci_high"], ink, lw=0.8)
            axes.plot(rows["predicted"], rows["observed"], "o-", color=ink, ms=3.5, lw=1, label=str(name))
        axes.set(xlim=(0, 1.02), ylim=(0, 1.02), xlabel=f"Predicted {label}", ylabel=f"Observed {label}")
        if hue:
            axes.legend(loc="upper left")
