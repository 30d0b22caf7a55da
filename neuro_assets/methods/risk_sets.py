"""Right-censored follow-up, and the sums over risk sets from which every Cox method here is built."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from neuro_assets.errors import InputError, Unsuited


@dataclass(frozen=True)
class FollowUp:
    """Each patient's time to the event or to censoring. Build one with `follow_up`, and index it like an array."""

    time: np.ndarray
    event: np.ndarray

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, rows: Any) -> "FollowUp":
        return FollowUp(self.time[rows], self.event[rows])

    @property
    def events(self) -> int:
        return int(self.event.sum())


def follow_up(time: ArrayLike, event: ArrayLike) -> FollowUp:
    """Check times and event flags (true or 1 for the event, false or 0 for censoring)."""
    times, flags = np.asarray(time, dtype=float), np.asarray(event, dtype=float)
    if times.ndim != 1 or times.shape != flags.shape:
        raise InputError("Follow-up needs one time and one event flag for each patient.")
    if not (np.isfinite(times) & (times >= 0)).all():
        raise InputError("Follow-up times must be known and not negative: drop or correct the others.")
    if not np.isin(flags, (0, 1)).all():
        raise InputError("Event flags must be 1 (event) or 0 (censored).")
    return FollowUp(times, flags == 1)


def product_limit(outcome: FollowUp, at: ArrayLike, *, before: bool = False, censoring: bool = False) -> np.ndarray:
    """The Kaplan-Meier estimate at the times `at`, or just `before` them.

    With `censoring`, it is the chance of being still uncensored; an event then precedes a censoring at the same time.
    """
    times, index, leaving = np.unique(outcome.time, return_inverse=True, return_counts=True)
    at_risk = np.cumsum(leaving[::-1])[::-1]
    events = np.bincount(index, outcome.event)
    hazard = (leaving - events) / np.maximum(at_risk - events, 1) if censoring else events / at_risk
    curve = np.concatenate([[1.0], np.cumprod(1 - hazard)])
    return curve[np.searchsorted(times, np.asarray(at), side="left" if before else "right")]


class RiskSets:
    """One risk set for each event of a stratum, with Efron's (1977) treatment of ties.

    The k-th of d tied events (k = 0..d-1) sees everyone still followed, with the d tied patients at weight 1 - k/d.
    With patients sorted from the longest follow-up to the shortest, each set is the previous one plus a few
    patients. So sums over all the sets are one sparse product and one running total, for any number of columns.
    """

    def __init__(self, outcome: FollowUp) -> None:
        if not outcome.events:
            raise Unsuited("no patient had the event")
        rows = np.flatnonzero(outcome.event)
        self.event = outcome.event
        self.event_rows = rows[np.argsort(-outcome.time[rows], kind="stable")]
        """The patient of each event, from the latest to the earliest."""
        self.times = outcome.time[self.event_rows]
        first = np.searchsorted(-self.times, -outcome.time, side="left")
        tied = np.searchsorted(-self.times, -outcome.time, side="right") - first
        shares = np.where(outcome.event, tied, first < len(rows))
        self._patient = np.repeat(np.arange(len(outcome)), shares)
        self._joins = first[self._patient] + np.arange(shares.sum()) - np.repeat(np.cumsum(shares) - shares, shares)
        self._share = 1 / shares[self._patient]

    @cached_property
    def _additions(self) -> sparse.csr_array:
        shape = len(self.times), len(self.event)
        return sparse.csr_array((self._share, (self._joins, self._patient)), shape=shape)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Each risk set's weighted sum of `values`, which has a row for each patient."""
        if values.ndim == 1:
            return np.bincount(self._joins, values[self._patient] * self._share).cumsum()
        return (self._additions @ values).cumsum(axis=0)

    def accumulate(self, per_event: np.ndarray) -> np.ndarray:
        """Each patient's weighted sum of `per_event` over the risk sets they are in: the transpose of `sums`."""
        totals = per_event[::-1].cumsum()[::-1]
        return np.bincount(self._patient, totals[self._joins] * self._share, len(self.event))

    def log_likelihood(self, predictor: np.ndarray) -> np.ndarray:
        """The log partial likelihood of a linear predictor, or of each column of several."""
        shifted = predictor - predictor.max(axis=0)
        with np.errstate(divide="ignore"):
            return (shifted[self.event_rows] - np.log(self.sums(np.exp(shifted)))).sum(axis=0)

    def residuals(self, predictor: np.ndarray) -> np.ndarray:
        """Observed less expected events (martingale residuals): the gradient of the log likelihood in the predictor."""
        risk = np.exp(predictor - predictor.max())
        return self.event - risk * self.accumulate(1 / self.sums(risk))

    def derivatives(
        self, x: np.ndarray, predictor: np.ndarray, weight: np.ndarray | float = 1.0
    ) -> tuple[np.ndarray, np.ndarray]:
        """The score and the information of the columns of `x`, with each event's term multiplied by `weight`."""
        risk = np.exp(predictor - predictor.max())
        total = self.sums(risk)
        means = self.sums(x * risk[:, None]) / total[:, None]
        weights = np.broadcast_to(weight, total.shape)
        expected = risk * self.accumulate(weights / total)
        return weights @ (x[self.event_rows] - means), _gram(x, expected) - _gram(means, weights)


def _gram(x: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted products of the columns. A matrix times its own transpose takes half the work."""
    if weights.min() < 0:
        return (x.T * weights) @ x
    rooted = x * np.sqrt(weights)[:, None]
    return rooted.T @ rooted
