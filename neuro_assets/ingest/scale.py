"""Value scales: checking a declared one against the numbers, inferring it where they leave no doubt, and taking logs.

| Scale | Values | After `to_log2` |
|---|---|---|
| `counts` | read counts | log2(counts per million + 1) |
| `linear` | TPM, FPKM, RSEM, array intensities | log2(value + 1) |
| `log2` | the logarithm of one of those | unchanged |
| `zscore` | log values standardized within each sample, which keeps their ranks | unchanged |
| `centred` | log values less each gene's mean or median | unchanged |
| `ratio` | log ratios to a reference sample | unchanged |
"""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError

Scale = Literal["counts", "linear", "log2", "zscore", "centred", "ratio"]
SCALES: tuple[Scale, ...] = get_args(Scale)
UNLOGGED = frozenset({"counts", "linear"})
RELATIVE = frozenset({"centred", "ratio"})
"""Scales on which a sample's values do not say which of its genes are abundant."""

LARGEST_LOG = 50.0
CENTRED_BELOW = 0.15
"""The real lung cohorts correlate at least 0.33 with a model's mean profile, and the centred ones at most 0.02."""


@dataclass(frozen=True)
class _Summary:
    low: float
    high: float
    median: float
    negative: float
    whole: float
    beyond_logs: bool
    right_tailed: bool

    def __str__(self) -> str:
        return (
            f"they run from {self.low:.4g} to {self.high:.4g} with median {self.median:.4g}, "
            f"and {self.negative:.0%} are negative"
        )


def spaced_samples(values: np.ndarray) -> np.ndarray:
    """At most 32 evenly spaced columns, which are enough to judge a scale by."""
    return values[:, :: -(-values.shape[1] // 32)]


def _summarize(values: np.ndarray | pd.DataFrame) -> _Summary:
    columns = spaced_samples(np.asarray(values)).astype(np.float64)
    present = columns[~np.isnan(columns)]
    if not present.size:
        raise InputError("The matrix has no values.")
    nonzero = present[present != 0] if present.any() else present
    typical, top = np.quantile(np.abs(nonzero), [0.5, 0.999])
    return _Summary(
        low=present.min(),
        high=present.max(),
        median=float(np.median(present)),
        negative=float((present < 0).mean()),
        whole=float((nonzero == np.round(nonzero)).mean()),
        beyond_logs=bool((present > LARGEST_LOG).mean() > 0.001),
        right_tailed=bool(top > 15 * typical),
    )


def infer_scale(values: np.ndarray | pd.DataFrame) -> Scale | None:
    """The scale of a features x samples matrix, or None where the numbers fit more than one."""
    summary = _summarize(values)
    if summary.beyond_logs:
        if summary.negative > 0.2:
            return None
        return "counts" if summary.whole == 1 and summary.low >= 0 else "linear"
    if summary.right_tailed or summary.whole == 1:
        return None
    if summary.negative < 0.02 and summary.high > 8:
        return "log2"
    # Logs with a small offset, such as log2(TPM + 0.001), are often negative, but their median is well above zero.
    return "log2" if summary.median > 1 and summary.high > 8 else None


def check_scale(values: np.ndarray | pd.DataFrame, scale: str) -> None:
    """Refuse a declared scale that the numbers contradict."""
    if scale not in SCALES:
        raise InputError(f"{scale!r} is not a scale. Use one of: {', '.join(SCALES)}.")
    summary = _summarize(values)
    inferred = infer_scale(values)
    if scale in UNLOGGED:
        fits = inferred != "log2" and summary.negative <= (0 if scale == "counts" else 0.2)
    elif scale == "log2":
        fits = not summary.beyond_logs
    else:
        fits = summary.negative > 0.15 and (scale != "zscore" or not summary.beyond_logs)
    if not fits:
        remedy = f"They look like `{inferred}`." if inferred else f"The scales are: {', '.join(SCALES)}."
        raise InputError(f"The values are declared as `{scale}`, but {summary}. {remedy}")


def settle_scale(values: np.ndarray | pd.DataFrame, declared: str | None) -> Scale:
    """The declared scale, checked; or else the inferred one; or else a request for it."""
    if declared:
        check_scale(values, declared)
        return SCALES[SCALES.index(declared)]
    if inferred := infer_scale(values):
        return inferred
    raise InputError(
        f"The scale of the values is not certain: {_summarize(values)}. Give --scale with one of: {', '.join(SCALES)}."
    )


def looks_centred(expression: pd.DataFrame, mean_profile: pd.Series) -> bool:
    """Whether the samples fail to follow a reference's mean expression, as after centring each gene."""
    shared = expression.index.intersection(mean_profile.index)
    ranks = expression.iloc[:, :: -(-expression.shape[1] // 16)].loc[shared].rank()
    with np.errstate(invalid="ignore", divide="ignore"):
        return bool(ranks.corrwith(mean_profile[shared].rank()).mean() < CENTRED_BELOW)


def to_log2(expression: pd.DataFrame, scale: str) -> pd.DataFrame:
    """Each sample on a log scale, whatever the other samples are. Negative linear values count as zero."""
    if scale not in UNLOGGED:
        return expression
    values = np.maximum(expression.to_numpy(np.float32), 0)
    if scale == "counts":
        depth = np.sum(values, axis=0, dtype=np.float64, where=~np.isnan(values))
        values *= (1e6 / np.maximum(depth, 1)).astype(np.float32)
    np.log1p(values, out=values)
    values /= np.float32(np.log(2))
    return pd.DataFrame(values, index=expression.index, columns=expression.columns, copy=False)
