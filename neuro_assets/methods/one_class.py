"""One-class logistic regression with a ridge penalty (Sokolov et al. 2016; `gelnet` with l1 = 0).

For positives x_1..x_n, already centred on positives and background together, the weights minimise

    (1/n) sum_i log(1 + exp(-w.x_i)) + (penalty/2) |w|^2

with no intercept. The optimum lies in the span of the samples, w = X'a, so Newton's method runs on n unknowns
rather than on one per gene, and solves n * penalty * a = 1 - sigmoid(X X' a).
"""

import numpy as np


def _dual_weights(gram: np.ndarray, penalty: float) -> np.ndarray:
    n = len(gram)

    def objective(dual: np.ndarray) -> float:
        margins = gram @ dual
        return float(np.logaddexp(0, -margins).mean() + penalty / 2 * dual @ margins)

    dual = np.zeros(n)
    for _ in range(200):
        miss = np.exp(-np.logaddexp(0, gram @ dual))
        step = np.linalg.solve(n * penalty * np.eye(n) + (miss * (1 - miss))[:, None] * gram, miss - n * penalty * dual)
        while objective(dual + step) > objective(dual) + 1e-14:
            step /= 2
        dual += step
        if np.abs(gram @ step).max() < 1e-10:
            break
    return dual


def one_class_weights(positives: np.ndarray, penalty: float = 1.0) -> np.ndarray:
    """A weight per gene, from the centred positives (samples x genes)."""
    positives = positives.astype(np.float64)
    return _dual_weights(positives @ positives.T, penalty) @ positives
