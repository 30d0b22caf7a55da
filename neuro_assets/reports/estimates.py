"""Estimates as a page shows them: in a sentence, a table or a figure."""

from collections.abc import Mapping

import pandas as pd

from neuro_assets.evaluation.intervals import Estimate
from neuro_assets.reports.content import Figure, figure
from neuro_assets.reports.plots.forest import forest


def percent(share: Estimate) -> str:
    return f"{share.value:.1%} (95% CI {share.ci_low:.1%} to {share.ci_high:.1%}, n = {share.n})"


def with_interval(value: float, low: float, high: float) -> str:
    """For a table's cell."""
    return f"{value:.2f}" if pd.isna(low) else f"{value:.2f} ({low:.2f} to {high:.2f})"


def estimates_table(estimates: Mapping[str, Estimate], name: str, value: str) -> pd.DataFrame:
    """The columns `name` and `value`, then `ci_low`, `ci_high` and `n`."""
    table = pd.DataFrame(estimates.values()).drop(columns="p_value").rename(columns={"value": value})
    return table.set_axis(list(estimates)).reset_index(names=name)


def rivals_figure(
    name: str, caption: str, estimates: Mapping[str, Estimate], *, ours: str, label: str, null: float, log: bool
) -> Figure:
    """A model among its rivals, the highest first. The one called `ours` is a diamond."""
    rows = estimates_table(estimates, "name", "value").sort_values("value", ascending=False, kind="stable")
    rows["ours"] = rows["name"] == ours
    return figure(
        name, caption, forest, rows, name="name", value="value", label=label, null=null, log=log, pooled="ours"
    )
