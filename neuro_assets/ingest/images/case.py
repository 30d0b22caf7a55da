"""An image and its mask, in any supported format, read onto one grid."""

import gzip
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pydicom
import SimpleITK as sitk
from pydicom.misc import is_dicom

from neuro_assets.errors import InputError
from neuro_assets.ingest.images.dicom_masks import read_dicom_mask
from neuro_assets.ingest.images.dicom_series import read_series
from neuro_assets.ingest.images.geometry import voxel_axes, voxel_indices
from neuro_assets.ingest.images.regions import EMPTY, MISSES, choose_region
from neuro_assets.methods.resampling import Region

MAX_SHARE_OUTSIDE = 0.01


def read_case(image_path: Path, mask_path: Path, region: str = "") -> Region:
    """The image and the tumour's mask, with axes running to the head, the back and the patient's left.

    The mask is matched to the image in patient space, so it may have another orientation, extent or spacing.
    """
    with _reading("image", image_path):
        image = _read_image(image_path)
    with _reading("mask", mask_path):
        if mask_path.is_dir():
            raise InputError("The mask is a folder: name the RTSTRUCT, SEG, NIfTI or NRRD file itself.")
        mask = read_dicom_mask(mask_path, image, region) if is_dicom(mask_path) else _read_labels(mask_path, region)
        image = sitk.DICOMOrient(image, "LPS")
        inside = sitk.GetArrayFromImage(_onto(image, mask)).astype(bool)
    if not inside.any():
        raise InputError("The mask is too thin to cover any voxel of the image.")
    # NIfTI stores the spacing in single precision and DICOM as decimals; rounding makes the two grids the same.
    spacing = tuple(round(step, 6) for step in reversed(image.GetSpacing()))
    return Region(sitk.GetArrayFromImage(image), inside, spacing)


@contextmanager
def _reading(role: str, path: Path) -> Iterator[None]:
    """Replace the libraries' warnings and errors, which quote paths and header values, with a plain reason."""
    if not path.exists():
        raise InputError(f"The {role} was not found: check its path in the sheet.")
    sitk.ProcessObject.SetGlobalWarningDisplay(False)
    try:
        with warnings.catch_warnings(action="ignore"), pydicom.config.disable_value_validation():
            yield
    except InputError:
        raise
    except Exception:
        raise InputError(f"The {role} is damaged, or is not NIfTI, NRRD or DICOM.") from None


def _read_image(path: Path) -> sitk.Image:
    if path.is_dir():
        return read_series(sorted(file for file in path.rglob("*") if file.is_file()))
    return read_series([path]) if is_dicom(path) else _read_volume(path, "image")


def _read_volume(path: Path, role: str) -> sitk.Image:
    is_nrrd = path.suffix.lower() in (".nrrd", ".nhdr")
    volume = sitk.ReadImage(str(path), imageIO="NrrdImageIO" if is_nrrd else "NiftiImageIO")
    if volume.GetDimension() > 3 or volume.GetNumberOfComponentsPerPixel() > 1:
        raise InputError(f"The {role} has several values per voxel: save one phase or segment per file.")
    if not is_nrrd and _is_cut_short(path, volume):
        raise InputError(f"The {role} is cut short: copy it again.")
    return sitk.JoinSeries([volume]) if volume.GetDimension() == 2 else volume


def _is_cut_short(path: Path, volume: sitk.Image) -> bool:
    """ITK fills the missing end of a NIfTI file with zeros, and says nothing."""
    needed = (
        float(volume.GetMetaData("vox_offset")) + volume.GetNumberOfPixels() * int(volume.GetMetaData("bitpix")) / 8
    )
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        return file.seek(0, os.SEEK_END) < needed


def _read_labels(path: Path, region: str) -> sitk.Image:
    labels = _read_volume(path, "mask")
    voxels = sitk.GetArrayViewFromImage(labels)
    values = np.unique(voxels[voxels != 0])
    if (values != np.rint(values)).any():
        raise InputError("The mask holds fractions: threshold it to whole-number labels.")
    return labels == choose_region(dict.fromkeys(map(int, values), ""), region)


def _onto(image: sitk.Image, mask: sitk.Image) -> sitk.Image:
    """The mask on the image's grid, unless a part of it has no image."""
    marked = np.argwhere(sitk.GetArrayViewFromImage(mask))[:, ::-1]
    if not len(marked):
        raise InputError(EMPTY)
    index = voxel_indices(image, marked @ voxel_axes(mask).T + mask.GetOrigin())
    if ((index < -0.5) | (index > np.array(image.GetSize()) - 0.5)).any(axis=1).mean() > MAX_SHARE_OUTSIDE:
        raise InputError(MISSES)
    return sitk.Resample(mask, image, sitk.Transform(), sitk.sitkNearestNeighbor)
