"""Shape of a mask of square or cubic voxels, in millimetres, named by IBSI tags.

The boundary is the marching-squares or marching-cubes mesh, whose vertices lie halfway between a voxel inside and its
neighbour outside.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull
from scipy.spatial.distance import pdist


def axes_and_diameter(mask: NDArray[np.bool_], step: float) -> dict[str, float]:
    """The principal axes (four standard deviations of the voxels' positions), their ratios and the longest diameter."""
    variances = np.linalg.eigvalsh(np.cov(np.nonzero(mask)))[::-1]
    lengths = 4 * step * np.sqrt(np.maximum(variances, 0))
    padded = np.pad(mask, 1)
    halves = np.eye(mask.ndim) / 2
    vertices = np.concatenate([np.argwhere(np.diff(padded, axis=axis)) + halves[axis] for axis in range(mask.ndim)])
    shape = {
        "morph_diam": step * pdist(vertices[ConvexHull(vertices).vertices]).max(),
        "morph_pca_maj_axis": lengths[0],
        "morph_pca_min_axis": lengths[1],
        "morph_pca_elongation": lengths[1] / lengths[0],
    }
    if mask.ndim == 3:
        shape |= {"morph_pca_least_axis": lengths[2], "morph_pca_flatness": lengths[2] / lengths[0]}
    return shape


def outline_measures(mask: NDArray[np.bool_], step: float) -> dict[str, float]:
    """Area, perimeter and circularity (1 for a disc) of a slice. IBSI defines only their 3D counterparts."""
    padded = np.pad(mask, 1).astype(int)
    corners = padded[:-1, :-1] + padded[:-1, 1:] + padded[1:, :-1] + padded[1:, 1:]
    saddles = np.count_nonzero((corners == 2) & (padded[:-1, :-1] == padded[1:, 1:]))
    _, one, two, three, four = np.bincount(corners.ravel(), minlength=5)
    area = step**2 * ((one + 2 * saddles + 7 * three) / 8 + (two - saddles) / 2 + four)
    perimeter = step * ((one + three + 2 * saddles) * np.sqrt(0.5) + two - saddles)
    return {
        "morph_slice_area": area,
        "morph_slice_perimeter": perimeter,
        "morph_slice_circularity": 2 * np.sqrt(np.pi * area) / perimeter,
    }


def surface_measures(volume: float, area: float) -> dict[str, float]:
    """A mesh's volume and area with their ratio and sphericity. IBSI's other compactness measures repeat the last."""
    return {
        "morph_volume": volume,
        "morph_area_mesh": area,
        "morph_av": area / volume,
        "morph_sphericity": (36 * np.pi * volume**2) ** (1 / 3) / area,
    }
