"""A folder of DICOM slices as one volume.

Only geometry and pixels are used. Messages quote neither header values nor paths, as both can name a patient.
"""

from pathlib import Path

import numpy as np
import pydicom
import SimpleITK as sitk
from numpy.typing import NDArray
from pydicom.misc import is_dicom

from neuro_assets.errors import InputError
from neuro_assets.ingest.images.geometry import POSITION_TOLERANCE, place, slice_axes

SLICE_TAGS = [
    "ImageOrientationPatient",
    "ImagePositionPatient",
    "ImageType",
    "PixelSpacing",
    "SeriesInstanceUID",
    "SliceThickness",
]


def read_series(files: list[Path]) -> sitk.Image:
    """The one image series among `files`, ordered by position and rescaled (to Hounsfield units, for CT)."""
    headers = {
        file: pydicom.dcmread(file, stop_before_pixels=True, specific_tags=SLICE_TAGS)
        for file in files
        if is_dicom(file)
    }
    slices = {
        file: header
        for file, header in headers.items()
        if "ImagePositionPatient" in header and "LOCALIZER" not in header.get("ImageType", ())
    }
    if not slices:
        raise InputError("The image has no single-frame DICOM slices: name their folder, or convert it to NIfTI.")
    series = {header.get("SeriesInstanceUID") for header in slices.values()}
    if len(series) > 1:
        raise InputError(f"The image folder holds {len(series)} DICOM series: give each phase its own folder.")

    first = next(iter(slices.values()))
    axes = slice_axes(first.ImageOrientationPatient)
    positions = np.array([header.ImagePositionPatient for header in slices.values()], dtype=float)
    order = np.argsort(positions @ axes[:, 2])
    step = _slice_step(positions[order] @ axes) if len(order) > 1 else float(first.get("SliceThickness") or 1)
    names = [str(file) for file in slices]
    image = sitk.ReadImage([names[index] for index in order], sitk.sitkFloat32, imageIO="GDCMImageIO")
    return place(image, positions[order[0]], axes, first.PixelSpacing, step)


def _slice_step(positions: NDArray[np.float64]) -> float:
    """The distance between slices, given their ordered positions along the slice's own axes."""
    steps = np.diff(positions[:, 2])
    step = float(steps.mean())
    if step == 0 or np.abs(steps - step).max() > POSITION_TOLERANCE * step:
        raise InputError(
            f"The DICOM slices are {steps.min():.3g} to {steps.max():.3g} mm apart: some are missing or repeated."
        )
    if np.ptp(positions[:, :2], axis=0).max() > POSITION_TOLERANCE * step:
        raise InputError("The DICOM slices are sheared by a gantry tilt: correct the tilt and save the image as NIfTI.")
    return step
