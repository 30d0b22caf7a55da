"""Features against the reference values of IBSI and PyRadiomics."""

import numpy as np
import pandas as pd
import pytest

pytest.importorskip("nyxus")

import pywt

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.errors import Unsuited
from neuro_assets.ingest.images.case import read_case
from neuro_assets.ingest.images.features import extract, filtered_images, grow, measure
from neuro_assets.ingest.images.texture import texture
from neuro_assets.methods.first_order import discretise, first_order
from neuro_assets.methods.image_filters import laplacian_of_gaussian
from neuro_assets.methods.resampling import Region, resample

UNFILTERED = Extraction(wavelet="none", log_sigmas=())


@pytest.fixture(scope="module")
def data(real_data):
    return real_data / "radiomics"


@pytest.fixture(scope="module")
def digital(data):
    return read_case(data / "ibsi1_digital_phantom/phantom.nii.gz", data / "ibsi1_digital_phantom/mask.nii.gz")


@pytest.fixture(scope="module")
def ct(data):
    return read_case(data / "ibsi1_ct_phantom/phantom.nii.gz", data / "ibsi1_ct_phantom/mask.nii.gz")


def out_of_tolerance(data, table, dimensions, features):
    """IBSI's values are rounded to three digits, and its 2D values are means over the slices."""
    reference = pd.read_csv(data / f"ibsi_reference_values/ibsi_1_reference_values_{table}.csv", index_col="tag")
    suffixes = {
        "cm": f"_{dimensions}_avg",
        "rlm": f"_{dimensions}_avg",
        "szm": f"_{dimensions}",
        "ngt": f"_{dimensions}",
    }
    faults = set()
    for name, values in features.items():
        tag = name.removeprefix("original_")
        expected = reference.loc[tag + suffixes.get(tag.split("_")[0], "")]
        if not abs(float(f"{np.mean(values):.3g}") - expected["reference value"]) <= expected["tolerance"] + 1e-12:
            faults.add(tag)
    return faults


def ball(radius=6, size=31, seed=0):
    distance = np.linalg.norm(np.indices((size,) * 3) - size // 2, axis=0)
    return Region(np.random.default_rng(seed).normal(40, 15, distance.shape), distance <= radius, (1.0, 1.0, 1.0))


def test_every_volume_feature_matches_the_digital_phantom(data, digital):
    # The phantom's values run from 1 to 6 inside the mask, so six bins leave them as they are.
    features = extract(digital, "volume", UNFILTERED.model_copy(update={"volume_spacing": 2.0, "bins": 6})).value
    assert len(features) == 84
    assert out_of_tolerance(data, "digital_phantom", "3D", features) == set()


def test_every_slice_texture_matches_the_digital_phantom(data, digital):
    features = texture(digital.image.astype(np.uint16), digital.mask)
    assert len(features) == 56
    assert out_of_tolerance(data, "digital_phantom", "2D", features) == set()


def test_slice_textures_match_the_ct_phantom_in_configuration_b(data, ct):
    slices = [resample(Region(ct.image[z], ct.mask[z], ct.spacing[1:]), 2, 500) for z in range(60) if ct.mask[z].any()]
    image = np.stack([region.image for region in slices]).round()
    mask = np.stack([region.mask for region in slices]) & (image >= -500) & (image <= 400)
    levels = np.zeros(mask.shape, np.uint16)
    levels[mask] = discretise(image[mask][None], 32)[0]
    # These two divide by the number of levels, which IBSI counts over all slices, where we have one slice.
    assert out_of_tolerance(data, "config_B", "2D", texture(levels, mask)) <= {
        "cm_inv_diff_norm",
        "cm_inv_diff_mom_norm",
    }


def test_resampled_volume_matches_the_ct_phantom_in_configuration_d(data, ct):
    region = resample(ct, 2, 0)
    image = region.image.round()
    usual = region.mask & (np.abs(image - image[region.mask].mean()) <= 3 * image[region.mask].std())
    shape = {name: value for name, value in measure({"original": image}, region.mask, 2, 32).items() if "morph" in name}
    assert out_of_tolerance(data, "config_D", "3D", measure({"original": image}, usual, 2, 32) | shape) == set()


def test_laplacian_of_gaussian_matches_the_second_standard(data, ct):
    reference = pd.read_csv(data / "ibsi_reference_values/ibsi_2_reference_values.csv", sep=";")
    reference = reference[reference.filter_id == "3.A"].set_index("feature_tag")
    filtered = np.stack([laplacian_of_gaussian(plane.astype(float), 1.5 / ct.spacing[1]) for plane in ct.image])
    values = filtered[ct.mask & (ct.image >= -1000) & (ct.image <= 400)][None]
    for tag, value in first_order(values, discretise(values, 32)).items():
        if tag.startswith("stat"):
            assert value[0] == pytest.approx(reference.consensus_value[tag], abs=reference.tolerance[tag]), tag


def test_slice_shape_matches_pyradiomics(data):
    folder = data / "pyradiomics_baseline"
    case = read_case(folder / "breast1_image.nrrd", folder / "breast1_label.nrrd").largest_slice()
    expected = pd.read_csv(folder / "baseline_shape2D.csv", index_col=0).breast1_shape2D
    ours = measure({"original": case.image.astype(float)}, case.mask, case.spacing[0], 32)
    names = {"slice_area": "MeshSurface", "slice_perimeter": "Perimeter", "slice_circularity": "Sphericity"}
    for tag, name in (names | {"diam": "MaximumDiameter", "pca_elongation": "Elongation"}).items():
        assert ours[f"original_morph_{tag}"] == pytest.approx(float(expected[f"original_shape2D_{name}"]), rel=1e-5)


def test_nifti_and_dicom_with_rtstruct_give_the_same_features(data, ct):
    folder = data / "ibsi1_ct_phantom/dicom"
    dicom = read_case(folder / "image", folder / "mask/DCM_RS_00060.dcm")
    for extent in ("slice", "volume"):
        first, second = (extract(case, extent, Extraction(volume_spacing=3), stability=False) for case in (ct, dicom))
        assert first.notna().all(axis=None)
        pd.testing.assert_frame_equal(first, second, check_exact=True)


def test_wavelet_bands_match_pywavelets_away_from_the_edge():
    region = ball(size=32).largest_slice()
    ours = filtered_images(region, Extraction())
    for key, band in pywt.swtn(region.image, "coif1", 1)[0].items():
        name = key[::-1].replace("a", "L").replace("d", "H")
        np.testing.assert_allclose(ours[f"wavelet_{name}"][4:-4, 4:-4], band[4:-4, 4:-4], atol=1e-9)


def test_cropping_the_work_to_the_tumour_changes_nothing():
    case, settings = ball(radius=4, size=45), Extraction()
    whole = measure(filtered_images(case, settings), case.mask, 1, 32)
    assert extract(case, "volume", settings).value.to_dict() == pytest.approx(whole)


def test_the_grown_column_is_the_features_of_a_mask_one_pixel_wider():
    case = ball()
    wider = Region(case.image, grow(case.mask), case.spacing)
    assert wider.mask[15, 15].sum() == case.mask[15, 15].sum() + 2
    assert wider.mask[:, 15, 15].sum() == case.mask[:, 15, 15].sum()
    np.testing.assert_allclose(extract(case, "volume", UNFILTERED).grown, extract(wider, "volume", UNFILTERED).value)


def test_a_uniform_tumour_has_no_spread():
    case = ball()
    features = extract(Region(np.full_like(case.image, 30), case.mask, case.spacing), "slice", UNFILTERED).value
    assert features[["original_stat_var", "original_ih_entropy", "original_cm_contrast"]].tolist() == [0, 0, 0]


def test_unusable_masks_are_refused_with_the_reason():
    case = ball()
    with pytest.raises(Unsuited, match="too few for texture"):
        extract(ball(radius=0), "slice", UNFILTERED)
    with pytest.raises(Unsuited, match="one slice"):
        extract(Region(case.image[15:16], case.mask[15:16], case.spacing), "volume", UNFILTERED)
    with pytest.raises(Unsuited, match="raise `volume_spacing`"):
        extract(Region(case.image, case.mask, (20.0, 20.0, 20.0)), "volume", UNFILTERED)
