"""Drawing a figure to SVG or PDF in the house style, with text kept as text and no date in the file."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import RC, WARNING

_UNDATED: dict[str, dict[str, None]] = {".svg": {"Date": None, "Creator": None}, ".pdf": {"CreationDate": None}}


def draw(
    path: Path, plot: Callable[..., None], data: pd.DataFrame, options: Mapping[str, Any], *, simulated: bool
) -> None:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()  # a user's matplotlibrc must not change the bytes
        matplotlib.rcParams.update(RC)
        canvas = Canvas(figsize=(6.4, 3.4), layout="constrained")
        plot(canvas, data, **options)
        if simulated:
            canvas.supxlabel(
                f"{canvas.get_supxlabel()}\nSimulated data".strip(),
                **({} if canvas.get_supxlabel() else {"x": 0.995, "ha": "right", "color": WARNING, "fontsize": 7.5}),
            )
        canvas.savefig(path, metadata=_UNDATED.get(path.suffix))
