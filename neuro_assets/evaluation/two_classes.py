"""The usual metrics of a two-class model. Scores have a value per sample, or a row of them per repeat."""

import numpy as np

from neuro_assets.evaluation.intervals import Estimate, bootstrap, proportion
from neuro_assets.evaluation.metrics import auc, auprc, rate


def ordering(truth: np.ndarray, scores: np.ndarray, patients: np.ndarray) -> dict[str, Estimate]:
    """What a score that makes no call can be judged by."""
    return {"auprc": auprc(truth, scores, patients), "auc": auc(truth, scores, patients)}


def call_rates(truth: np.ndarray, calls: np.ndarray, patients: np.ndarray) -> dict[str, Estimate]:
    """Accuracy, sensitivity and specificity. `calls` is true where a sample is called positive."""
    right = (np.atleast_2d(calls) == truth).mean(axis=0)
    among = {"accuracy": np.ones_like(truth), "sensitivity": truth, "specificity": ~truth}
    return {name: rate(right[rows], patients[rows]) for name, rows in among.items()}


def brier(truth: np.ndarray, probabilities: np.ndarray, patients: np.ndarray) -> Estimate:
    """The mean squared error of the probabilities."""
    errors = ((np.atleast_2d(probabilities) - truth) ** 2).mean(axis=0)
    return bootstrap(lambda weights: weights @ errors / weights.sum(axis=1), patients)


def performance(truth: np.ndarray, probabilities: np.ndarray, patients: np.ndarray) -> dict[str, Estimate]:
    """All of the above, with precision and F1, for calls at one half."""
    calls = np.atleast_2d(probabilities) >= 0.5
    called = calls.mean(axis=0)
    found = called * truth
    return {
        **ordering(truth, probabilities, patients),
        **call_rates(truth, calls, patients),
        "precision": proportion(found.sum() / (called.sum() or 1), round(called.sum())),
        "f1": bootstrap(lambda weights: 2 * weights @ found / (weights @ (called + truth)), patients),
        "brier": brier(truth, probabilities, patients),
    }
