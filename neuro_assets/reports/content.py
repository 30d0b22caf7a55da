"""What an analysis puts on a page: sections of text, figures and tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

import pandas as pd

if TYPE_CHECKING:
    from matplotlib.figure import Figure as Canvas

Options = ParamSpec("Options")


@dataclass(frozen=True)
class Figure:
    """A figure is its table, a function from `reports.plots` and JSON options, so it can be drawn again as PDF."""

    name: str
    caption: str
    data: pd.DataFrame
    plot: Callable[..., None]
    options: dict[str, Any] = field(default_factory=dict)


def figure(
    name: str,
    caption: str,
    plot: Callable[Concatenate["Canvas", pd.DataFrame, Options], None],
    data: pd.DataFrame,
    /,
    *_: Options.args,
    **options: Options.kwargs,
) -> Figure:
    """A figure, with its options type-checked against `plot`. `name` is its file name; the index is dropped."""
    return Figure(name, caption, data.reset_index(drop=True), plot, options)


@dataclass(frozen=True)
class Listing:
    """A table. The page shows the first `rows` and offers all of it to download; the index is dropped."""

    name: str
    caption: str
    data: pd.DataFrame
    rows: int = 12


@dataclass(frozen=True)
class Widget:
    """Markup from `reports.templating.render`, which has escaped all text in it."""

    html: str


@dataclass(frozen=True)
class Download:
    """A link to one of the result's `files`, which the page carries inside it."""

    name: str
    caption: str


@dataclass(frozen=True)
class Section:
    """A heading, plain paragraphs that lead with the finding, then the items."""

    title: str
    text: Sequence[str] | str = ()
    items: Sequence[Figure | Listing | Widget | Download] = ()
    methods: str = ""
    """A sentence or two for a manuscript's Methods."""
    departures: Sequence[str] = ()
    """Each way in which this differs from the paper."""
    order: int = 50
    """Lower comes first on the page."""
