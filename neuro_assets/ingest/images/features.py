"""All the radiomic features of one tumour: `<image>_<IBSI tag>`, such as `wavelet_LH_cm_contrast`."""

import numpy as np
import pandas as pd
import pywt
from numpy.typing import NDArray
from scipy import ndimage

from neuro_assets.catalog.extraction import Extent, Extraction
from neuro_assets.errors import Unsuited
from neuro_assets.ingest.images.texture import mesh_volume_and_area, texture
from neuro_assets.methods.first_order import discretise, first_order
from neuro_assets.methods.image_filters import GAUSSIAN_REACH, laplacian_of_gaussian, wavelet_bands
from neuro_assets.methods.resampling import Region, bounding_box, resample
from neuro_assets.methods.tumour_shape import axes_and_diameter, outline_measures, surface_measures

MIN_VOXELS = 8
MAX_VOXELS = 4_000_000
"""In the resampled box around the tumour: a cube of 16 cm at the default spacing."""
WAVELET_REACH = 4
"""Voxels on each side that the longest wavelet offered can see."""


def extract(case: Region, extent: Extent, settings: Extraction, *, stability: bool = True) -> pd.DataFrame:
    """A row per feature, with its `value` and, for `stability`, its value when the mask has `grown` by one pixel."""
    if extent == "volume" and case.mask.any(axis=(1, 2)).sum() < 2:
        raise Unsuited("The mask covers one slice, so the tumour has no volume features.")
    source = case.largest_slice() if extent == "slice" else case
    step = settings.slice_spacing if extent == "slice" else settings.volume_spacing
    sides = [
        (side.stop - side.start) * size for side, size in zip(bounding_box(source.mask), source.spacing, strict=True)
    ]
    if np.prod(np.divide(sides, step)) > MAX_VOXELS:
        raise Unsuited(
            f"The mask spans over {MAX_VOXELS:,} voxels of {step:g} mm: check it, or raise `{extent}_spacing`."
        )
    reach = max(GAUSSIAN_REACH * max(settings.log_sigmas, default=0), WAVELET_REACH * step)
    region = resample(source, step, margin=reach + step)
    if region.mask.sum() < MIN_VOXELS:
        raise Unsuited(f"The tumour's {extent} has under {MIN_VOXELS} voxels of {step:g} mm: too few for texture.")
    if not np.isfinite(region.image).all():
        raise Unsuited("The image has missing values in or near the tumour.")

    grown = grow(region.mask)
    box = bounding_box(grown)
    images = {name: image[box] for name, image in filtered_images(region, settings).items()}
    masks = {"value": region.mask, "grown": grown} if stability else {"value": region.mask}
    columns = {column: measure(images, mask[box], step, settings.bins) for column, mask in masks.items()}
    return pd.DataFrame({column: list(values.values()) for column, values in columns.items()}, list(columns["value"]))


def grow(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The mask with one more pixel all round, within each slice, as a more generous reader would draw it."""
    cross = ndimage.generate_binary_structure(2, 1)
    return ndimage.binary_dilation(mask, cross if mask.ndim == 2 else cross[None])


def filtered_images(region: Region, settings: Extraction) -> dict[str, NDArray[np.floating]]:
    """The original image, its wavelet bands and its Laplacians of Gaussian, by name."""
    images = {"original": region.image}
    if settings.wavelet != "none":
        wavelet = pywt.Wavelet(settings.wavelet)
        bands = wavelet_bands(region.image, wavelet.dec_lo, wavelet.dec_hi)
        images |= {f"wavelet_{band}": image for band, image in bands.items()}
    for sigma in settings.log_sigmas:
        images[f"log_{sigma:g}mm"] = laplacian_of_gaussian(region.image, sigma / region.spacing[0])
    return images


def measure(
    images: dict[str, NDArray[np.floating]], mask: NDArray[np.bool_], step: float, bins: int
) -> dict[str, float]:
    """The mask's shape, then the intensity and texture features of each image inside it."""
    values = np.stack([image[mask] for image in images.values()])
    levels = np.zeros((len(images), *mask.shape), dtype=np.uint16)
    levels[:, mask] = discretise(values, bins)
    features = first_order(values, levels[:, mask]) | texture(levels, np.broadcast_to(mask, levels.shape))
    size = outline_measures(mask, step) if mask.ndim == 2 else surface_measures(*mesh_volume_and_area(mask, step))
    shape = {f"original_{tag}": value for tag, value in (size | axes_and_diameter(mask, step)).items()}
    return shape | {f"{name}_{tag}": row[index] for index, name in enumerate(images) for tag, row in features.items()}
