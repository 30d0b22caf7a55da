import numpy as np
import pytest
from sklearn import metrics

from neuro_assets.evaluation.two_classes import performance


def test_every_metric_agrees_with_scikit_learn():
    generator = np.random.default_rng(0)
    truth = generator.random(80) < 0.3
    probabilities = 0.7 * generator.random(80) + 0.3 * truth
    calls = probabilities >= 0.5
    found = performance(truth, probabilities, np.arange(80) // 2)
    assert {name: estimate.value for name, estimate in found.items()} == pytest.approx(
        {
            "auprc": metrics.average_precision_score(truth, probabilities),
            "auc": metrics.roc_auc_score(truth, probabilities),
            "accuracy": metrics.accuracy_score(truth, calls),
            "sensitivity": metrics.recall_score(truth, calls),
            "specificity": metrics.recall_score(~truth, ~calls),
            "precision": metrics.precision_score(truth, calls),
            "f1": metrics.f1_score(truth, calls),
            "brier": metrics.brier_score_loss(truth, probabilities),
        }
    )
    assert found["accuracy"].n == found["brier"].n == 40
