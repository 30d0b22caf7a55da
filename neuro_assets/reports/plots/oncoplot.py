"""The oncoplot: which tumours carry which kind of mutation in which gene."""

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Patch

from neuro_assets.reports.plots.style import GREY, INK, PALETTE

_ORDER = ("missense", "nonsense", "frameshift", "splice_site", "in_frame", "start_lost", "stop_lost")
_COLOURS = dict(zip(_ORDER, PALETTE, strict=False)) | {"several": INK}
_WILD_TYPE = "#eef0f2"


def oncoplot(canvas: Canvas, data: pd.DataFrame) -> None:
    """A row per tumour in drawing order: `sample`, `half`, `tmb`, then its variant class in each gene, or missing."""
    genes, halves = data.columns[3:], list(data.groupby("half", sort=False))
    canvas.set_size_inches(9, 1.7 + 0.17 * len(genes))
    grid = canvas.subplots(2, len(halves), squeeze=False, height_ratios=[4, max(4, len(genes))], sharex="col")
    for (above, below), (half, tumours) in zip(grid.T, halves, strict=True):
        above.stairs(tumours["tmb"], np.arange(len(tumours) + 1) - 0.5, fill=True, color=GREY)
        above.set(title=f"{half} ({len(tumours)})", ylim=(0, data["tmb"].max()), ylabel="TMB")
        above.tick_params(axis="x", length=0)
        classes = tumours[genes].T.to_numpy(object)
        pixels = np.full((*classes.shape, 3), to_rgb(_WILD_TYPE))
        for name, shade in _COLOURS.items():
            pixels[classes == name] = to_rgb(shade)
        below.imshow(pixels, aspect="auto", interpolation="none")
        below.hlines(np.arange(1, len(genes)) - 0.5, -0.5, len(tumours) - 0.5, color="white", lw=1.2)
        shares = tumours[genes].notna().mean()
        below.set_yticks(range(len(genes)), [f"{gene} {share:4.0%}" for gene, share in shares.items()], size=7.5)
        below.set_xticks([])
        below.tick_params(length=0)
        below.spines[:].set_visible(False)
    seen = [name for name in _COLOURS if (data[genes] == name).any(axis=None)]
    handles = [Patch(color=_COLOURS[name], label=name.replace("_", " ")) for name in seen]
    canvas.legend(handles=handles, loc="outside upper center", ncols=len(seen), handlelength=1)
