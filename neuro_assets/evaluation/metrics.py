"""How well scores and calls match the truth, with patient-level intervals.

`scores` has a value per sample, higher meaning positive, or a row of them per repeat of a cross-validation. Repeats are
averaged inside each resample, so they never narrow an interval. `patients` defaults to one patient per sample.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate, Z, bootstrap, proportion

Curve = Callable[[np.ndarray, np.ndarray], np.ndarray]


def _counts(truth: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weight of positives and of negatives at each distinct score, from the highest down."""
    order = np.argsort(-scores, kind="stable")
    starts = np.flatnonzero(np.concatenate(([True], scores[order][1:] != scores[order][:-1])))
    ordered = weights[:, order]
    positive, negative = ordered * truth[order], ordered * ~truth[order]
    if len(starts) == len(scores):
        return positive, negative
    return np.add.reduceat(positive, starts, axis=1), np.add.reduceat(negative, starts, axis=1)


def _roc_area(positive: np.ndarray, negative: np.ndarray) -> np.ndarray:
    ahead = positive.cumsum(axis=1) - positive / 2
    return (ahead * negative).sum(axis=1) / (positive.sum(axis=1) * negative.sum(axis=1))


def _average_precision(positive: np.ndarray, negative: np.ndarray) -> np.ndarray:
    precision = positive.cumsum(axis=1) / np.maximum((positive + negative).cumsum(axis=1), 1e-12)
    return (precision * positive).sum(axis=1) / positive.sum(axis=1)


def _classes(truth: ArrayLike) -> np.ndarray:
    truth = np.asarray(truth, dtype=bool)
    if truth.all() or not truth.any():
        raise Unsuited("Telling two classes apart needs samples of both.")
    return truth


def _area(curve: Curve, truth: ArrayLike, scores: ArrayLike, weights: np.ndarray | None = None) -> np.ndarray:
    truth, repeats = _classes(truth), np.atleast_2d(np.asarray(scores, dtype=float))
    if np.isnan(repeats).any():
        raise ValueError("Scores must not be missing: leave those samples out.")
    weights = np.ones((1, len(truth))) if weights is None else weights
    return np.mean([curve(*_counts(truth, row, weights)) for row in repeats], axis=0)


def _patients(patients: ArrayLike | None, values: ArrayLike) -> np.ndarray:
    return np.arange(np.shape(values)[-1]) if patients is None else np.asarray(patients)


def _widened(estimate: Estimate, low: float, high: float) -> Estimate:
    return replace(
        estimate, ci_low=float(np.fmin(estimate.ci_low, low)), ci_high=float(np.fmax(estimate.ci_high, high))
    )


def auc_value(truth: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve alone, for use inside loops."""
    return float(_area(_roc_area, truth, scores)[0])


def auprc_value(truth: ArrayLike, scores: ArrayLike) -> float:
    """Average precision alone, for use inside loops."""
    return float(_area(_average_precision, truth, scores)[0])


def auc(truth: ArrayLike, scores: ArrayLike, patients: ArrayLike | None = None) -> Estimate:
    """The area under the ROC curve.

    A bootstrap interval shrinks to nothing as the classes come apart, however few the patients. So each limit is the
    wider of the bootstrap's and that of Newcombe's score interval (2006, method 5).
    """
    truth, patients = _classes(truth), _patients(patients, truth)
    estimate = bootstrap(lambda weights: _area(_roc_area, truth, scores, weights), patients)
    m, n = len(pd.unique(patients[truth])), len(pd.unique(patients[~truth]))
    area = np.linspace(0, 1, 10_001)
    variance = area * (1 - area) * (1 + ((m + n) / 2 - 1) * ((1 - area) / (2 - area) + area / (1 + area))) / (m * n)
    plausible = area[np.abs(area - estimate.value) <= Z * np.sqrt(variance) + 1e-4]
    return _widened(estimate, plausible[0], plausible[-1])


def auprc(truth: ArrayLike, scores: ArrayLike, patients: ArrayLike | None = None) -> Estimate:
    """Average precision. Each limit is the wider of the bootstrap's and of Wilson's on the positive patients."""
    truth, patients = _classes(truth), _patients(patients, truth)
    estimate = bootstrap(lambda weights: _area(_average_precision, truth, scores, weights), patients)
    binomial = proportion(min(estimate.value, 1), len(pd.unique(patients[truth])))
    return _widened(estimate, binomial.ci_low, binomial.ci_high)


def auprc_difference(
    truth: ArrayLike, scores: ArrayLike, others: ArrayLike, patients: ArrayLike | None = None
) -> Estimate:
    """How much higher the average precision of `scores` is than that of `others`, on the same resamples."""
    return bootstrap(
        lambda weights: (
            _area(_average_precision, truth, scores, weights) - _area(_average_precision, truth, others, weights)
        ),
        _patients(patients, truth),
    )


def rate(hits: ArrayLike, patients: ArrayLike | None = None) -> Estimate:
    """The share of true values, such as accuracy or sensitivity, with Wilson's interval on the number of patients."""
    hits = np.asarray(hits, dtype=float)
    return proportion(float(hits.mean()) if hits.size else np.nan, len(pd.unique(_patients(patients, hits))))


def curve_points(truth: ArrayLike, scores: ArrayLike) -> pd.DataFrame:
    """The ROC and precision-recall curves: `false_positive_rate`, `sensitivity` and `precision` at each threshold."""
    truth = _classes(truth)
    counts = _counts(truth, np.asarray(scores, dtype=float), np.ones((1, len(truth))))
    found, false = (np.concatenate(([0], count[0].cumsum())) for count in counts)
    precision = found[1:] / (found + false)[1:]
    return pd.DataFrame(
        {
            "false_positive_rate": false / false[-1],
            "sensitivity": found / found[-1],
            "precision": np.concatenate((precision[:1], precision)),
        }
    )


def metric_row(metric: str, estimate: Estimate, **columns: object) -> dict[str, object]:
    """A row of the `metrics` table. `columns` gives its study, model, variant, cohort and split."""
    interval = {"value": estimate.value, "ci_low": estimate.ci_low, "ci_high": estimate.ci_high, "n": estimate.n}
    return columns | {"metric": metric} | interval
