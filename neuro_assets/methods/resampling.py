"""An image around its tumour, on a grid of square or cubic voxels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage


@dataclass(frozen=True)
class Region:
    """A slice or a volume, the tumour's mask on the same grid, and the spacing of each axis in millimetres."""

    image: NDArray[np.floating]
    mask: NDArray[np.bool_]
    spacing: tuple[float, ...]

    def largest_slice(self) -> "Region":
        """The slice of a volume with the largest tumour area; the lowest, if several tie."""
        plane = int(np.count_nonzero(self.mask, axis=(1, 2)).argmax())
        return Region(self.image[plane], self.mask[plane], self.spacing[1:])


def bounding_box(mask: NDArray[np.bool_]) -> tuple[slice, ...]:
    """The smallest box that holds a mask, which must not be empty."""
    return ndimage.find_objects(mask.view(np.uint8))[0]


def resample(region: Region, step: float, margin: float) -> Region:
    """Interpolate the tumour and `margin` millimetres around it, linearly, to voxels of `step` millimetres.

    As the Image Biomarker Standardisation Initiative (IBSI) prescribes, the new grid shares its centre with the whole
    image's, and a voxel is tumour if at least half of it was. The rest of the image is never computed.
    """
    size, spacing = np.array(region.mask.shape), np.array(region.spacing)
    stride = step / spacing
    count = np.ceil((size / stride).round(6))
    origin = (size - 1 - stride * (count - 1)) / 2
    box = np.array([(side.start - 1, side.stop) for side in bounding_box(region.mask)])
    first = np.maximum(np.floor((box[:, 0] - origin) / stride - margin / step), 0)
    last = np.minimum(np.ceil((box[:, 1] - origin) / stride + margin / step), count - 1)
    positions = [origin[axis] + stride[axis] * np.arange(first[axis], last[axis] + 1) for axis in range(len(size))]
    inside = _interpolate(region.mask, positions) >= 0.5 - 1e-9
    return Region(_interpolate(region.image, positions), inside, (step,) * len(size))


def _interpolate(values: NDArray, positions: list[NDArray[np.float64]]) -> NDArray[np.float64]:
    """Linear interpolation on a product grid, one axis at a time. Beyond the edge, the edge's value holds."""
    positions = [np.clip(where, 0, size - 1) for where, size in zip(positions, values.shape, strict=True)]
    values = values[tuple(slice(int(where[0]), int(where[-1]) + 2) for where in positions)].astype(float)
    for axis, where in enumerate(positions):
        below = where.astype(int) - int(where[0])
        lower, upper = values.take(below, axis), values.take(below + 1, axis, mode="clip")
        values = lower + (upper - lower) * (where % 1).reshape(-1, *[1] * (values.ndim - axis - 1))
    return values
