import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path as Polygon
from scipy.spatial.transform import Rotation

pytest.importorskip("SimpleITK")

import pydicom
import SimpleITK as sitk

from neuro_assets.errors import InputError
from neuro_assets.ingest.images.case import read_case
from neuro_assets.ingest.images.dicom_masks import fill_polygon
from neuro_assets_tests.dicom_files import SECRETS, square, write_rtstruct, write_series

IMAGE = np.random.default_rng(0).integers(-200, 200, (6, 20, 24)).astype(np.int16)
MASK = np.zeros(IMAGE.shape, np.uint8)
MASK[2:4, 5:11, 5:11] = 1
CONTOURS = [square(4.5, 10.5, 4), square(4.5, 10.5, 6)]


def volume(path, voxels, orientation="LPS", origin=(0, 0, 0), spacing=(1, 1, 2)):
    image = sitk.GetImageFromArray(voxels)
    image.SetSpacing(spacing)
    image.SetOrigin(origin)
    sitk.WriteImage(sitk.DICOMOrient(image, orientation), path)
    return path


def assert_is_the_case(case):
    np.testing.assert_array_equal(case.image, IMAGE)
    np.testing.assert_array_equal(case.mask, MASK)
    assert case.spacing == (2, 1, 1)


@pytest.mark.parametrize(("first", "second"), [("LPS", "RAI"), ("ASL", "LPS"), ("RAS", "SPR")])
def test_orientation_and_format_do_not_matter(tmp_path, first, second):
    assert_is_the_case(
        read_case(volume(tmp_path / "a.nii.gz", IMAGE, first), volume(tmp_path / "b.nrrd", MASK, second))
    )


def test_a_cropped_finer_mask_is_placed_by_its_geometry(tmp_path):
    mask = volume(
        tmp_path / "b.nrrd", np.full((2, 12, 12), 255, np.uint8), origin=(4.75, 4.75, 4), spacing=(0.5, 0.5, 2)
    )
    assert_is_the_case(read_case(volume(tmp_path / "a.nii", IMAGE), mask))


def test_a_series_is_ordered_by_position_and_rescaled_slice_by_slice(tmp_path):
    series = write_series(tmp_path / "ct", IMAGE)
    (series / "notes.txt").write_text("not an image")
    assert_is_the_case(read_case(series, write_rtstruct(series / "rs.dcm", {"GTV": CONTOURS})))


def test_rows_and_columns_keep_their_own_spacing(tmp_path):
    series = write_series(tmp_path / "ct", IMAGE, spacing=(2, 0.5, 0.8))
    case = read_case(series, volume(tmp_path / "b.nii", MASK, spacing=(0.8, 0.5, 2)))
    assert case.spacing == (2, 0.5, 0.8)
    np.testing.assert_array_equal(case.mask, MASK)


@pytest.mark.parametrize("region", ["gtv", "2"])
def test_a_contour_is_chosen_by_name_or_number(tmp_path, region):
    mask = write_rtstruct(tmp_path / "rs.dcm", {"Body": [square(0, 19, 4)], "GTV": CONTOURS})
    assert_is_the_case(read_case(volume(tmp_path / "a.nii", IMAGE), mask, region))


def test_an_inner_contour_is_a_hole(tmp_path):
    mask = write_rtstruct(tmp_path / "rs.dcm", {"GTV": [*CONTOURS, square(6.5, 8.5, 4)]})
    assert read_case(volume(tmp_path / "a.nii", IMAGE), mask).mask.sum(axis=(1, 2)).tolist() == [0, 0, 32, 36, 0, 0]


@given(st.integers(0, 10_000), st.integers(3, 12))
def test_polygons_are_filled_as_matplotlib_fills_them(seed, corners):
    vertices = np.random.default_rng(seed).uniform(-3, 18, (corners, 2))
    expected = Polygon(vertices).contains_points(np.indices((12, 15))[::-1].reshape(2, -1).T)
    np.testing.assert_array_equal(fill_polygon(vertices, (12, 15)).ravel(), expected)


def test_dicom_seg_equals_its_nrrd(real_data, tmp_path):
    folder = real_data / "radiomics/dicom_seg_liver"
    expected = read_case(folder / "ct", folder / "liver_seg.nrrd").mask
    assert expected.sum() == 107_098
    np.testing.assert_array_equal(read_case(folder / "ct", folder / "liver.dcm", "liver").mask, expected)

    sparse = pydicom.dcmread(folder / "liver.dcm")
    sparse.PixelData = pydicom.pixels.pack_bits(sparse.pixel_array[[0, 2]])
    sparse.NumberOfFrames = 2
    del sparse.PerFrameFunctionalGroupsSequence[1]
    sparse.save_as(tmp_path / "sparse.dcm")
    expected[1] = False
    np.testing.assert_array_equal(read_case(folder / "ct", tmp_path / "sparse.dcm").mask, expected)


def two_labels():
    labels = MASK.copy()
    labels[0, :3, :3] = 2
    return labels


def test_a_label_is_chosen_by_number(tmp_path):
    assert_is_the_case(read_case(volume(tmp_path / "a.nii", IMAGE), volume(tmp_path / "b.nii", two_labels()), "1"))


def damaged(path):
    path.write_bytes(path.read_bytes()[:-40])
    return path


BAD_MASKS = {
    "is empty": lambda folder: volume(folder / "b.nii", 0 * MASK),
    "outside the image": lambda folder: volume(folder / "b.nii", MASK, origin=(300, 0, 0)),
    "partly": lambda folder: volume(folder / "b.nii", MASK, origin=(16, 0, 0)),
    r"several labels \(it has 1, 2\)": lambda folder: volume(folder / "b.nii", two_labels()),
    "fractions": lambda folder: volume(folder / "b.nii", MASK * 0.7),
    "cut short": lambda folder: damaged(volume(folder / "b.nii", MASK)),
    "mask is damaged": lambda folder: damaged(volume(folder / "b.nii.gz", MASK)),
    "not found": lambda folder: folder / "absent.nii",
    "damaged": lambda folder: damaged(write_rtstruct(folder / "rs.dcm", {"GTV": CONTOURS})),
    "is damaged": lambda folder: damaged(volume(folder / "b.nrrd", MASK)),
    "several labels": lambda folder: write_rtstruct(folder / "rs.dcm", {"Quixby 1": CONTOURS, "Quixby 2": CONTOURS}),
    "other slices": lambda folder: write_rtstruct(folder / "rs.dcm", {"GTV": [square(4, 9, 4.9)]}),
    "wholly outside": lambda folder: write_rtstruct(folder / "rs.dcm", {"GTV": [square(4, 9, 400)]}),
    "neither an RTSTRUCT nor a SEG": lambda folder: min((folder / "ct").iterdir()),
}


@pytest.mark.parametrize("reason", BAD_MASKS)
def test_a_bad_mask_gives_its_reason_and_no_identifier(tmp_path, capfd, caplog, reason):
    folder = tmp_path / "Quixby_Zelda"
    series = write_series(folder / "ct", IMAGE)
    with pytest.raises(InputError, match=reason) as refusal:
        read_case(series, BAD_MASKS[reason](folder))
    said = str(refusal.value) + "".join(capfd.readouterr()) + caplog.text
    assert not any(secret in said for secret in SECRETS)


def test_an_irregular_series_is_refused(tmp_path):
    mask = volume(tmp_path / "b.nii", MASK)
    with pytest.raises(InputError, match="gantry tilt"):
        read_case(write_series(tmp_path / "tilted", IMAGE, tilt=0.4), mask)
    series = write_series(tmp_path / "ct", IMAGE)
    sorted(series.iterdir())[2].unlink()
    with pytest.raises(InputError, match="2 to 4 mm apart"):
        read_case(series, mask)
    with pytest.raises(InputError, match="2 DICOM series"):
        read_case(write_series(series, IMAGE), mask)


def test_an_oblique_compressed_series_meets_its_contours(tmp_path):
    turn = Rotation.from_euler("xz", [15, 20], degrees=True).as_matrix()
    series = write_series(tmp_path / "ct", IMAGE)
    for file in series.iterdir():
        plane = pydicom.dcmread(file)
        plane.ImagePositionPatient = (turn @ np.array(plane.ImagePositionPatient, float)).round(8).tolist()
        plane.ImageOrientationPatient = turn[:, :2].T.ravel().round(8).tolist()
        plane.compress(pydicom.uid.RLELossless)
        plane.save_as(file)
    contours = [(np.reshape(points, (-1, 3)) @ turn.T).ravel().round(8).tolist() for points in CONTOURS]
    assert_is_the_case(read_case(series, write_rtstruct(tmp_path / "rs.dcm", {"GTV": contours})))


@pytest.mark.parametrize(("kind", "inside", "outside"), [("FRACTIONAL", 200, 90), ("LABELMAP", 1, 0)])
def test_other_kinds_of_seg(real_data, tmp_path, kind, inside, outside):
    folder = real_data / "radiomics/dicom_seg_liver"
    segments = pydicom.dcmread(folder / "liver.dcm")
    pixels = np.where(segments.pixel_array, inside, outside).astype(np.uint8)
    segments.update({"SegmentationType": kind, "BitsAllocated": 8, "BitsStored": 8, "HighBit": 7})
    segments.update({"MaximumFractionalValue": 255, "PixelData": pixels.tobytes()})
    segments.save_as(tmp_path / "seg.dcm")
    assert read_case(folder / "ct", tmp_path / "seg.dcm").mask.sum() == 107_098
