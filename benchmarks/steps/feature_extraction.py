"""First-order and texture features of 100 lung nodules, on the largest slice and the volume, at 32 grey levels."""

import logging
from collections.abc import Callable

import numpy as np

from benchmarks.contest import Contest, Timed, Unavailable, timed, within
from benchmarks.data import real_data
from neuro_assets.catalog.extraction import Extraction
from neuro_assets.errors import Unsuited
from neuro_assets.ingest.images.extra import require_imaging
from neuro_assets.methods.first_order import discretise
from neuro_assets.methods.resampling import bounding_box, resample

NODULES = 100
BINS = 32
Tumour = tuple[dict[str, np.ndarray], np.ndarray]
"""The filtered images and the mask. Every contestant gets the same ones, and answers with their GLCM contrasts."""


def tumours() -> list[Tumour]:
    from neuro_assets.ingest.images.case import read_case
    from neuro_assets.ingest.images.features import filtered_images

    folder, found = real_data() / "radiomics" / "lidc_nodules", []
    for path in sorted((folder / "image").iterdir())[:NODULES]:
        case = read_case(path, folder / "nodule_mask" / path.name)
        for region in (resample(case.largest_slice(), 0.75, 12), resample(case, 1, 12)):
            box = bounding_box(region.mask)
            images = {name: image[box] for name, image in filtered_images(region, Extraction()).items()}
            found.append((images, region.mask[box]))
    return found


def ours(images: dict[str, np.ndarray], mask: np.ndarray) -> list[float]:
    from neuro_assets.ingest.images.features import measure

    features = measure(images, mask, 1, BINS)
    return [features[f"{name}_cm_contrast"] for name in images]


def pyradiomics(images: dict[str, np.ndarray], mask: np.ndarray) -> list[float]:
    import SimpleITK as sitk

    try:
        from radiomics import firstorder, glcm, glrlm, glszm, ngtdm, setVerbosity
    except ImportError as error:
        raise Unavailable("PyRadiomics is not installed") from error
    setVerbosity(logging.ERROR)
    others = (firstorder.RadiomicsFirstOrder, glrlm.RadiomicsGLRLM, glszm.RadiomicsGLSZM, ngtdm.RadiomicsNGTDM)
    region, contrasts = sitk.GetImageFromArray(mask.astype(np.uint8)), []
    for values in images.values():
        image = sitk.GetImageFromArray(values)
        matrices = glcm.RadiomicsGLCM(image, region, binCount=BINS)
        for name, deprecated in matrices.featureNames.items():
            if not deprecated and name not in ("MCC", "Imc1", "Imc2"):  # which we do not offer
                matrices.enableFeatureByName(name)
        contrasts.append(float(matrices.execute()["Contrast"]))
        for family in others:
            family(image, region, binCount=BINS).execute()
    return contrasts


def nyxus_alone(images: dict[str, np.ndarray], mask: np.ndarray) -> list[float]:
    """Binning and the calls to Nyxus, without the first-order and shape features."""
    from neuro_assets.ingest.images.texture import texture

    levels = np.zeros((len(images), *mask.shape), np.uint16)
    levels[:, mask] = discretise(np.stack([image[mask] for image in images.values()]), BINS)
    return list(texture(levels, np.broadcast_to(mask, levels.shape))["cm_contrast"])


def contest() -> Contest:
    try:
        require_imaging()
    except Unsuited as error:
        raise Unavailable(str(error)) from error
    cases = tumours()

    def run(extractor: Callable[..., list[float]]) -> np.ndarray:
        return np.concatenate([extractor(*case) for case in cases])

    def peer(extractor: Callable[..., list[float]]) -> Callable[[], Timed]:
        return lambda: timed(lambda: run(extractor))

    return Contest(
        ours=lambda: run(ours),
        peers={"PyRadiomics": peer(pyradiomics), "Nyxus, texture only": peer(nyxus_alone)},
        agreement=within(1e-6),
        target=1,
    )
