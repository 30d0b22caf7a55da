"""Decision curves (Vickers and Elkin 2006): the net benefit of acting on a predicted probability.

At threshold t, net benefit = true positives / n - false positives / n * t / (1 - t). Acting on nobody gives zero.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def net_benefit(positive: ArrayLike, probability: ArrayLike, thresholds: ArrayLike) -> NDArray[np.float64]:
    """Of acting when `probability` reaches each threshold. A probability of 1 means acting on all."""
    thresholds = np.asarray(thresholds, dtype=float)[:, None]
    worth = np.where(np.asarray(positive, dtype=bool), 1, -thresholds / (1 - thresholds))
    return (worth * (np.asarray(probability) >= thresholds)).mean(axis=1)
