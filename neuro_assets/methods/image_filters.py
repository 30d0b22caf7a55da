"""The filtered images of radiomics, as defined by IBSI's second standard. Edges are mirrored."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

GAUSSIAN_REACH = 4.0
"""The Gaussian kernel is cut at this many standard deviations."""


def laplacian_of_gaussian(image: NDArray[np.floating], sigma: float) -> NDArray[np.floating]:
    """The sum of second derivatives after Gaussian smoothing. `sigma` is in voxels."""
    return ndimage.gaussian_laplace(image, sigma, mode="reflect", truncate=GAUSSIAN_REACH)


def wavelet_bands(image: NDArray[np.floating], low: list[float], high: list[float]) -> dict[str, NDArray[np.floating]]:
    """The first level of the undecimated wavelet transform, given the wavelet's two decomposition filters.

    A band's name has `L` or `H` for the filter along x, then y, then z: the array's last axis comes first.
    """
    bands = {"": image}
    for axis in reversed(range(image.ndim)):
        bands = {
            name + letter: ndimage.convolve1d(band, kernel, axis=axis, mode="reflect")
            for name, band in bands.items()
            for letter, kernel in (("L", low), ("H", high))
        }
    return bands
