"""Statistics of the intensities inside a mask, named by their IBSI tags. Each row of the input is one image."""

import numpy as np
from numpy.typing import NDArray


def discretise(values: NDArray[np.floating], bins: int) -> NDArray[np.uint16]:
    """Grey levels 1 to `bins`, of equal width between each row's minimum and maximum (IBSI's fixed bin number)."""
    above = values - values.min(axis=1, keepdims=True)
    span = above.max(axis=1, keepdims=True)
    return np.minimum(bins * above / np.where(span > 0, span, 1) + 1, bins).astype(np.uint16)


def first_order(values: NDArray[np.floating], levels: NDArray[np.uint16]) -> dict[str, NDArray[np.floating]]:
    """IBSI's intensity statistics of `values`, and the entropy and uniformity of the histogram of `levels`.

    The two coefficients of variation are left out: they divide by a mean or a quartile sum, which is near zero in
    filtered images and has no natural zero in Hounsfield units.
    """
    low, p10, p25, median, p75, p90, high = np.percentile(values, [0, 10, 25, 50, 75, 90, 100], axis=1)
    mean = values.mean(axis=1)
    centred = values - mean[:, None]
    squared = centred * centred
    variance = squared.mean(axis=1)
    divisor = np.where(variance > 0, variance, np.inf)
    central = (values >= p10[:, None]) & (values <= p90[:, None])
    robust = np.abs(values - values.mean(axis=1, where=central, keepdims=True)).mean(axis=1, where=central)
    energy = np.einsum("ij,ij->i", values, values)
    shares = np.stack([np.bincount(row, minlength=int(levels.max()) + 1) for row in levels]) / levels.shape[1]
    return {
        "stat_mean": mean,
        "stat_var": variance,
        "stat_skew": (squared * centred).mean(axis=1) / divisor**1.5,
        "stat_kurt": (squared * squared).mean(axis=1) / divisor**2 - 3 * (variance > 0),
        "stat_median": median,
        "stat_min": low,
        "stat_p10": p10,
        "stat_p90": p90,
        "stat_max": high,
        "stat_iqr": p75 - p25,
        "stat_range": high - low,
        "stat_mad": np.abs(centred).mean(axis=1),
        "stat_rmad": robust,
        "stat_medad": np.abs(values - median[:, None]).mean(axis=1),
        "stat_energy": energy,
        "stat_rms": np.sqrt(energy / values.shape[1]),
        "ih_entropy": -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=1),
        "ih_uniformity": (shares * shares).sum(axis=1),
    }
