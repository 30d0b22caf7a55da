"""Between voxel indices and patient space (millimetres to the left, the back and the head)."""

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray

POSITION_TOLERANCE = 0.1
"""How far a slice may lie from its place on a regular grid, as a share of the slice spacing."""


def slice_axes(orientation: list[float]) -> NDArray[np.float64]:
    """The directions of a slice's columns, rows and normal, as the columns of a matrix."""
    across, down = np.array(orientation, dtype=float).reshape(2, 3)
    return np.column_stack([across, down, np.cross(across, down)])


def place(
    image: sitk.Image, origin: NDArray[np.float64], axes: NDArray[np.float64], pixel_spacing: list[float], step: float
) -> sitk.Image:
    """Put a stack of slices in patient space. DICOM gives the spacing between rows first."""
    image.SetOrigin(origin.tolist())
    image.SetDirection(axes.ravel().tolist())
    image.SetSpacing([float(pixel_spacing[1]), float(pixel_spacing[0]), step])
    return image


def voxel_axes(image: sitk.Image) -> NDArray[np.float64]:
    """The step in patient space from a voxel to the next column, row and slice, as the columns of a matrix."""
    return np.reshape(image.GetDirection(), (3, 3)) * image.GetSpacing()


def voxel_indices(image: sitk.Image, points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The fractional (column, row, slice) of each point."""
    return (points - image.GetOrigin()) @ np.linalg.inv(voxel_axes(image)).T
