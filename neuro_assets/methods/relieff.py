"""ReliefF (Kononenko 1994) for two classes.

A feature's weight is its mean distance to a sample's nearest neighbours of the other class, less that to the nearest
of its own class. Features are scaled to a range of one, and neighbours are found by city-block distance.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist


def relieff(
    x: NDArray[np.float64], positive: NDArray[np.bool_], neighbours: int = 10, max_probes: int = 250
) -> NDArray[np.float64]:
    """A weight from -1 to 1 for each column of `x`.

    Up to `max_probes` evenly spaced samples look for their neighbours, so time grows linearly beyond that many.
    """
    span = np.ptp(x, axis=0)
    scaled = x / np.where(span > 0, span, np.inf)
    probes = np.linspace(0, len(x) - 1, min(len(x), max_probes)).round().astype(int)
    distance = cdist(scaled[probes], scaled, "cityblock")
    distance[np.arange(len(probes)), probes] = np.inf

    weights = np.zeros(x.shape[1])
    for side in (False, True):
        members = np.flatnonzero(positive == side)
        nearest = members[np.argsort(distance[:, members], axis=1, kind="stable")]
        hits = positive[probes] == side
        for rows, sign, available in ((hits, -1, len(members) - 1), (~hits, 1, len(members))):
            if count := min(neighbours, available):
                gaps = scaled[nearest[rows, :count]]
                gaps -= scaled[probes[rows], None]
                weights += sign * np.abs(gaps, out=gaps).sum(axis=(0, 1)) / count
    return weights / len(probes)
