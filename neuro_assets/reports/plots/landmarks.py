"""A cohort's scores beside the ranges that known tissues give."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import GREY, INK, RASTER_POINTS, colour


def against_landmarks(canvas: Canvas, data: pd.DataFrame, *, label: str) -> None:
    """Rows with a `sample` are dots at `value`; the rest are references with `q05`, `q25`, `value`, `q75`, `q95`."""
    groups = list(data.groupby("group", sort=False))
    canvas.set_size_inches(7, 0.9 + 0.42 * len(groups))
    axes = canvas.add_subplot()
    for y, (_, rows) in enumerate(groups):
        if rows["sample"].notna().all():
            jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
            dots: dict[str, Any] = {"ms": 3.6, "mew": 0, "alpha": 0.65, "rasterized": len(data) > RASTER_POINTS}
            axes.plot(rows["value"], y + jitter, "o", color=colour(y), **dots)
        else:
            reference = rows.iloc[0]
            axes.plot(reference[["q05", "q95"]], [y, y], color=GREY, lw=1.2)
            axes.plot(reference[["q25", "q75"]], [y, y], color=GREY, lw=9, solid_capstyle="butt")
            axes.plot(reference["value"], y, "|", color=INK, ms=12, mew=1.8)
    axes.set_yticks(range(len(groups)), [str(name) for name, _ in groups])
    axes.set(ylim=(len(groups) - 0.4, -0.6), xlabel=label)
    axes.tick_params(axis="y", length=0)
