"""General plots. Options name columns of the table; groups and panels appear in the order of its rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Canvas

from neuro_assets.reports.plots.style import BLUE, DIVERGING, GREY, INK, ORANGE, RASTER_POINTS, colour, panels


def boxes(
    canvas: Canvas,
    data: pd.DataFrame,
    *,
    group: str,
    value: str,
    label: str | None = None,
    panel: str | None = None,
    columns: int = 3,
    share_y: bool = False,
) -> None:
    """Each group's points, median and quartiles, with its size. A group keeps its colour across panels."""
    data = data.dropna(subset=[group, value])
    names = list(data[group].unique())
    most = int(data.groupby(panel, observed=True)[group].nunique().max()) if panel and len(data) else len(names)
    size = (min(9, max(2.3 if panel else 3.4, 0.9 + 0.62 * most)), 2.7 if panel else 3.1)
    columns = max(1, min(columns, int(9.5 / size[0])))
    for axes, part in panels(canvas, data, panel, size=size, columns=columns, share_y=share_y):
        groups = {name: rows[value].to_numpy(float) for name, rows in part.groupby(group, sort=False, observed=True)}
        for x, (name, values) in enumerate(groups.items()):
            jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(values))
            dots: dict[str, Any] = {"ms": 3.4 if len(part) < 200 else 2.4, "mew": 0, "alpha": 0.6}
            axes.plot(
                x + jitter, values, "o", color=colour(names.index(name)), rasterized=len(data) > RASTER_POINTS, **dots
            )
            low, median, high = np.quantile(values, [0.25, 0.5, 0.75])
            axes.plot(x + np.array([-1, 1, 1, -1, -1]) * 0.3, [low, low, high, high, low], color=INK, lw=0.7)
            axes.plot([x - 0.3, x + 0.3], [median, median], color=INK, lw=1.6)
        slanted = max((len(str(name)) for name in groups), default=0) * len(groups) > 12.5 * (size[0] - 0.6)
        ticks = [f"{name}{' ' if slanted else chr(10)}({len(values)})" for name, values in groups.items()]
        axes.set_xticks(range(len(groups)), ticks, rotation=35 * slanted, ha="right" if slanted else "center")
        axes.set(xlim=(-0.6, len(groups) - 0.4), ylabel=value if label is None else label)


def scatter(
    canvas: Canvas,
    data: pd.DataFrame,
    *,
    x: str,
    y: str,
    x_label: str | None = None,
    y_label: str | None = None,
    hue: str | None = None,
    panel: str | None = None,
    columns: int = 3,
    trend: bool = False,
) -> None:
    """Points, coloured by the categories of `hue`, with a least-squares line if `trend`."""
    data = data.dropna(subset=[x, y])
    names = list(data[hue].dropna().unique()) if hue else []
    handles = {}
    for axes, part in panels(canvas, data, panel, size=(2.5, 2.4) if panel else (4.8, 3.4), columns=columns):
        for name, rows in part.groupby(hue, sort=False, observed=True) if hue else [("", part)]:
            dots: dict[str, Any] = {
                "ms": 4 if len(part) < 150 else 2.6,
                "mew": 0,
                "alpha": 0.65,
                "rasterized": len(data) > RASTER_POINTS,
            }
            handles[str(name)] = axes.plot(
                rows[x], rows[y], "o", color=colour(names.index(name)) if hue else BLUE, **dots
            )[0]
        if trend and part[x].nunique() > 1:
            ends = np.array([part[x].min(), part[x].max()], dtype=float)
            axes.plot(ends, np.polyval(np.polyfit(part[x].astype(float), part[y].astype(float), 1), ends), color=ORANGE)
        axes.set(xlabel=x if x_label is None else x_label, ylabel=y if y_label is None else y_label)
    if hue and handles:
        canvas.legend(handles.values(), handles.keys(), loc="outside right upper", markerscale=1.6, handletextpad=0.1)


def lines(
    canvas: Canvas,
    data: pd.DataFrame,
    *,
    x: str,
    y: str,
    x_label: str | None = None,
    y_label: str | None = None,
    hue: str | None = None,
    panel: str | None = None,
    band: Sequence[str] = (),
    diagonal: bool = False,
    level: float | None = None,
) -> None:
    """A line for each `hue`, such as ROC curves. `band` names a lower and an upper column; `level` is a dotted line."""
    for axes, part in panels(canvas, data, panel, size=(3.2, 3.1) if panel else (4.6, 3.7)):
        for index, (name, rows) in enumerate(part.groupby(hue, sort=False, observed=True) if hue else [("", part)]):
            axes.plot(rows[x], rows[y], color=colour(index), label=str(name))
            if band:
                axes.fill_between(rows[x], rows[band[0]], rows[band[1]], color=colour(index), alpha=0.15, lw=0)
        if diagonal:
            axes.plot([0, 1], [0, 1], ":", color=GREY, lw=0.9)
        if level is not None:
            axes.axhline(level, ls=":", color=GREY, lw=0.9)
        if hue and len(part):
            axes.legend(loc="lower right" if diagonal else "best")
        axes.set(xlabel=x if x_label is None else x_label, ylabel=y if y_label is None else y_label)


def bars(
    canvas: Canvas, data: pd.DataFrame, *, name: str, value: str, label: str | None = None, hue: str | None = None
) -> None:
    """A horizontal bar per row, coloured by `hue` or else by sign."""
    canvas.set_size_inches(4.2 + 0.065 * min(60, data[name].astype(str).str.len().max()), 0.9 + 0.19 * len(data))
    axes, rows = canvas.add_subplot(), data.reset_index(drop=True)
    groups = rows.groupby(hue, sort=False, observed=True) if hue else rows.groupby(rows[value] < 0)
    for index, (group, part) in enumerate(groups):
        axes.barh(part.index, part[value], 0.72, color=colour(index if hue else int(bool(group))), label=str(group))
    axes.set_yticks(rows.index, [text if len(text) <= 60 else f"{text[:59]}…" for text in rows[name].astype(str)])
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=value if label is None else label)
    axes.tick_params(axis="y", length=0)
    if hue:
        canvas.legend(loc="outside right upper")


def heatmap(
    canvas: Canvas,
    data: pd.DataFrame,
    *,
    label: str,
    diverging: bool = True,
    limit: float | None = None,
    annotate: str = "",
    x_label: str = "",
) -> None:
    """A wide table, with row names in its first column. `annotate` is a format, such as `.2f`, for writing in cells."""
    values, names = data.iloc[:, 1:].to_numpy(float), [str(name) for name in data.columns[1:]]
    rows, named = data.iloc[:, 0].astype(str), len(names) <= 45
    width = len(names) * (0.48 if annotate else 0.22) if named else 5.5
    foot = 0.055 * max(map(len, names)) if named else 0
    canvas.set_size_inches(
        1.7 + 0.065 * rows.str.len().max() + max(width, 1.2), 1 + foot + len(rows) * (0.28 if annotate else 0.15)
    )
    axes = canvas.add_subplot()
    top = limit or float(np.nanmax(np.abs(values), initial=1e-9))
    colours: dict[str, Any] = {
        "cmap": DIVERGING if diverging else "Blues",
        "vmin": -top if diverging else 0,
        "vmax": top,
    }
    image = axes.imshow(values, aspect="auto", interpolation="none", **colours)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_xticks(range(len(names) * named), names * named, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_xlabel(x_label)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    for (row, column), value in np.ndenumerate(values) if annotate else ():
        if np.isfinite(value):
            ink = "white" if abs(value) > 0.6 * top else INK
            axes.text(
                column, row, format(value, annotate), ha="center", va="center", color=ink, size=7.5, in_layout=False
            )
    canvas.colorbar(image, label=label, shrink=min(1, 2 / canvas.get_figheight()), aspect=14).outline.set_visible(False)
