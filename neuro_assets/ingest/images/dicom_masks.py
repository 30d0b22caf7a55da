"""Masks stored as DICOM: contours (RTSTRUCT) and segmentations (SEG)."""

from pathlib import Path

import numpy as np
import pydicom
import SimpleITK as sitk
from numpy.typing import NDArray

from neuro_assets.errors import InputError
from neuro_assets.ingest.images.geometry import POSITION_TOLERANCE, place, slice_axes, voxel_indices
from neuro_assets.ingest.images.regions import EMPTY, MISSES, choose_region


def read_dicom_mask(path: Path, image: sitk.Image, region: str) -> sitk.Image:
    """One region of an RTSTRUCT or SEG file, as zeros and ones in patient space."""
    dataset = pydicom.dcmread(path)
    if dataset.get("Modality") == "RTSTRUCT":
        return _fill_contours(_contours(dataset, region), image)
    if dataset.get("Modality") == "SEG":
        return _stack_segment(dataset, region)
    raise InputError("The mask is a DICOM file, but neither an RTSTRUCT nor a SEG.")


def _contours(dataset: pydicom.Dataset, region: str) -> list[NDArray[np.float64]]:
    drawn = {
        int(item.ReferencedROINumber): [
            np.array(contour.ContourData, dtype=float).reshape(-1, 3)
            for contour in item.get("ContourSequence", ())
            if contour.ContourGeometricType.startswith("CLOSED")
        ]
        for item in dataset.get("ROIContourSequence", ())
    }
    names = {int(item.ROINumber): str(item.get("ROIName", "")) for item in dataset.StructureSetROISequence}
    return drawn[choose_region({number: names[number] for number in drawn if drawn[number]}, region)]


def _fill_contours(contours: list[NDArray[np.float64]], image: sitk.Image) -> sitk.Image:
    """Mark the voxels whose centres the contours enclose. A contour inside another cuts a hole."""
    outlines = [voxel_indices(image, points) for points in contours]
    vertices = np.concatenate(outlines)
    if (vertices < -1).any() or (vertices > image.GetSize()).any():
        raise InputError(MISSES)
    planes = np.rint([outline[0, 2] for outline in outlines]).astype(int)
    steps = np.diff(np.unique(planes))
    off_plane = max(np.abs(outline[:, 2] - plane).max() for outline, plane in zip(outlines, planes, strict=True))
    if off_plane > POSITION_TOLERANCE or (len(steps) > 1 and steps.min() > 1):
        raise InputError("The contours were drawn on other slices than this image's: name the series they belong to.")
    if planes.min() < 0 or planes.max() >= image.GetDepth():
        raise InputError(MISSES)

    voxels = np.zeros(image.GetSize()[::-1], dtype=np.uint8)
    for outline, plane in zip(outlines, planes, strict=True):
        voxels[plane] ^= fill_polygon(outline[:, :2], voxels.shape[1:])
    mask = sitk.GetImageFromArray(voxels)
    mask.CopyInformation(image)
    return mask


def fill_polygon(vertices: NDArray[np.float64], shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """The pixels inside a polygon of (column, row) vertices: those with an odd number of edges to their left."""
    (x0, y0), (x1, y1) = vertices.T, np.roll(vertices, -1, axis=0).T
    rows = np.arange(shape[0])[:, None]
    row, edge = np.nonzero((y0 <= rows) != (y1 <= rows))
    crossing = x0[edge] + (row - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    edges = np.zeros((shape[0], shape[1] + 1), dtype=np.uint8)
    np.add.at(edges, (row, np.clip(np.ceil(crossing), 0, shape[1]).astype(int)), 1)
    return edges.cumsum(axis=1, dtype=np.uint8)[:, :-1] % 2


def _stack_segment(dataset: pydicom.Dataset, region: str) -> sitk.Image:
    """A segment's frames on their own grid. Files often leave out the frames that are empty."""
    names = {int(item.SegmentNumber): str(item.get("SegmentLabel", "")) for item in dataset.SegmentSequence}
    number = choose_region({number: name for number, name in names.items() if number}, region)
    groups = dataset.PerFrameFunctionalGroupsSequence

    def described(frame: int, sequence: str) -> pydicom.Dataset:
        return (groups[frame].get(sequence) or dataset.SharedFunctionalGroupsSequence[0].get(sequence))[0]

    pixels = dataset.pixel_array.reshape(len(groups), dataset.Rows, dataset.Columns)
    if dataset.SegmentationType == "LABELMAP":
        frames, inside = list(range(len(groups))), pixels == number
    else:
        segments = [described(frame, "SegmentIdentificationSequence") for frame in range(len(groups))]
        frames = [frame for frame, segment in enumerate(segments) if segment.ReferencedSegmentNumber == number]
        inside = pixels[frames] >= dataset.get("MaximumFractionalValue", 1) / 2
    if not frames:
        raise InputError(EMPTY)

    axes = slice_axes(described(frames[0], "PlaneOrientationSequence").ImageOrientationPatient)
    measures = described(frames[0], "PixelMeasuresSequence")
    positions = np.array([described(frame, "PlanePositionSequence").ImagePositionPatient for frame in frames], float)
    heights = positions @ axes[:, 2]
    gaps = np.diff(np.unique(heights.round(3)))
    stated = abs(float(measures.get("SpacingBetweenSlices") or 0))
    step = stated or float(gaps.min() if len(gaps) else measures.SliceThickness)
    planes = np.rint((heights - heights.min()) / step).astype(int)
    voxels = np.zeros((planes.max() + 1, *inside.shape[1:]), dtype=np.uint8)
    voxels[planes] = inside
    return place(sitk.GetImageFromArray(voxels), positions[heights.argmin()], axes, measures.PixelSpacing, step)
