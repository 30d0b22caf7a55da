"""Decision curves."""

import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import GREY, INK, colour


def decision_curves(canvas: Canvas, data: pd.DataFrame) -> None:
    """Rows of `model`, `threshold`, `net_benefit` and `net_benefit_all`. Losses are cut off, as is usual."""
    canvas.set_size_inches(6.2, 3.3)
    axes = canvas.add_subplot(xlabel="Threshold probability", ylabel="Net benefit", xlim=(0, 1))
    models = list(data.groupby("model", sort=False))
    for index, (name, rows) in enumerate(models):
        axes.plot(rows["threshold"], rows["net_benefit"], color=colour(index), label=str(name))
    first = models[0][1]
    axes.plot(first["threshold"], first["net_benefit_all"], "--", color=GREY, lw=1, label="Call all positive")
    axes.axhline(0, color=INK, lw=0.7, label="Call none positive")
    top = 1.08 * max(data["net_benefit"].max(), data["net_benefit_all"].max(), 0.05)
    axes.set_ylim(-top / 5, top)
    canvas.legend(loc="outside right upper")
