"""Columns of numbers that are not samples: statistics of the samples, and properties of the genes.

A name settles it where no sample could have that name. Otherwise the numbers must show it, and the name must have no
digit: `S7` stays a sample whatever it holds, since a failed library is still a sample.
"""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.text_table import name_key

_NEVER = re.compile(
    r".*([pq]val(ue)?|padj|foldchange|log2?fc|gccontent).*|(gene|transcript)?size(bp|kb)?|(gene|library|lib)size|stat"
)
_SUMMARY_WORDS = {"mean", "means", "avg", "average", "median", "sum", "sums", "variance", "stdev", "logcpm"}
_UNIT = re.compile(r"(.+)[ ._-]\(?(counts?|tpm|[fr]pkm|cpm)\)?|(counts?|tpm|[fr]pkm|cpm)[ ._-](.+)", re.IGNORECASE)
_STATISTICS = ("sum", "mean", "median", "std", "var", "max", "min")
_FEWEST_ROWS, _MOST_ROWS = 100, 1000
_MOST_SUSPECTS = 20
_UNRELATED_BELOW, _RELATED_ABOVE = 0.25, 0.7
"""Rank correlations with the median sample."""


def non_samples(values: np.ndarray, names: list[str]) -> dict[int, str]:
    """Why each column that is not a sample is left out, by position. `values` is features by columns."""
    found = {at: "column is named as a statistic" for at, name in enumerate(names) if _NEVER.fullmatch(name_key(name))}
    suspects = [at for at, name in enumerate(names) if at not in found and not re.search(r"\d", name)]
    summaries = [at for at in suspects if _SUMMARY_WORDS & set(re.findall("[a-z]+", names[at].casefold()))]
    if 2 * len(summaries) < len(names) - len(found):  # a table of nothing but group means is scored
        found |= dict.fromkeys(summaries, "column is named as a statistic")
    suspects = [at for at in suspects if at not in found]
    if 0 < len(suspects) <= _MOST_SUSPECTS and len(values) >= _FEWEST_ROWS:
        rows = pd.DataFrame(values[:: -(-len(values) // _MOST_ROWS)], dtype=float).drop(columns=list(found))
        numbered = rows.drop(columns=suspects)
        for at in suspects:
            others = numbered if numbered.shape[1] > len(suspects) else rows.drop(columns=at)
            if others.shape[1] > 1 and (reason := _by_numbers(rows[at], others)):
                found[at] = reason
    return found


def _by_numbers(column: pd.Series, others: pd.DataFrame) -> str | None:
    if others.eq(column, axis="index").mean().max() > 0.99 or not column.any():
        return None
    statistics = {name: getattr(others, name)(axis="columns") for name in _STATISTICS}
    for name, expected in statistics.items():
        # The allowance is for rounding, and is small beside the differences between samples.
        if (column - expected).abs().mean() < 0.02 * statistics["std"].mean():
            return f"column is the samples' {name}"
    ranks = pd.concat([column, others.iloc[:, :32]], axis="columns", ignore_index=True).rank()
    with np.errstate(invalid="ignore", divide="ignore"):
        agreement = ranks.corrwith(statistics["median"].rank()).fillna(0)
    if agreement[0] < _UNRELATED_BELOW and agreement[1:].median() > _RELATED_ABOVE and others.shape[1] > 2:
        return "column does not resemble the samples"
    return None


def refuse_mixed_units(names: list[str], file: str) -> None:
    """Sequencing services deliver each sample's counts and FPKM side by side."""
    columns: dict[str, dict[str, str]] = defaultdict(dict)
    for found in filter(None, map(_UNIT.fullmatch, names)):
        units = columns[found[1] or found[4]]
        units[(found[2] or found[3]).casefold()] = found[0]
        if len(units) > 1:
            first, second = units.values()
            raise InputError(f"{file} has a sample in two units, {first!r} and {second!r}. Keep the columns of one.")
