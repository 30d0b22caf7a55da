"""Everything that is taken from one case: its features, a preview of its slice, and why any part is missing."""

import io
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.images.case import read_case
from neuro_assets.ingest.images.features import extract
from neuro_assets.ingest.images.sheet import Case
from neuro_assets.methods.resampling import Region, bounding_box, resample

PREVIEW_PIXELS = 64


@dataclass(frozen=True)
class Measurement:
    features: dict[str, pd.DataFrame] = field(default_factory=dict)
    """By extent, as `extract` gives them."""
    faults: dict[str, str] = field(default_factory=dict)
    """By extent, for those without features."""
    preview: np.ndarray = field(default_factory=lambda: np.zeros((2, 0, 0), np.float32))
    """The largest slice around the tumour, then its mask."""

    def to_bytes(self) -> bytes:
        arrays = {"preview": self.preview, "faults": np.array(list(self.faults.items()), dtype=str)}
        for extent, features in self.features.items():
            arrays |= {extent: features.to_numpy(), f"{extent}_names": features.index.to_numpy(str)}
        np.savez_compressed(buffer := io.BytesIO(), allow_pickle=False, **arrays)
        return buffer.getvalue()

    @classmethod
    def read(cls, path: Path) -> "Measurement | None":
        """None if the file is absent or damaged."""
        try:
            with np.load(io.BytesIO(path.read_bytes())) as file:
                arrays = dict(file)
        except (OSError, ValueError, EOFError, BadZipFile, zlib.error):
            return None
        features = {
            extent: pd.DataFrame(arrays[extent], arrays[f"{extent}_names"], ["value", "grown"])
            for extent in arrays
            if f"{extent}_names" in arrays
        }
        return cls(features, dict(arrays["faults"].tolist()), arrays["preview"])


def measure_case(case: Case, settings: Extraction, *, stability: bool = True) -> Measurement:
    """A case that cannot be used gives its reason, and never an error."""
    try:
        if case.image is None or case.mask is None:
            raise InputError(f"No {'mask' if case.image else 'image'} is listed.")
        region = read_case(case.image, case.mask, case.roi)
    except InputError as error:
        return Measurement(faults=dict.fromkeys(settings.extents, str(error)))
    features: dict[str, pd.DataFrame] = {}
    faults: dict[str, str] = {}
    for extent in settings.extents:
        try:
            features[extent] = extract(region, extent, settings, stability=stability)
        except Unsuited as error:
            faults[extent] = str(error)
    return Measurement(features, faults, _preview(region.largest_slice()))


def _preview(plane: Region) -> np.ndarray:
    """A square of 1.6 times the tumour's width. Beyond the image's edge it is NaN."""
    width = 1.6 * max(
        (side.stop - side.start) * size for side, size in zip(bounding_box(plane.mask), plane.spacing, strict=True)
    )
    near = resample(plane, width / PREVIEW_PIXELS, margin=width / 2)
    padded = np.pad([near.image, near.mask], [(0, 0), *[(PREVIEW_PIXELS // 2,) * 2] * 2], constant_values=np.nan)
    row, column = ((side.start + side.stop) // 2 for side in bounding_box(near.mask))
    return padded[:, row : row + PREVIEW_PIXELS, column : column + PREVIEW_PIXELS].astype(np.float32)
