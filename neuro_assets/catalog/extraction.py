"""How features are extracted from an image. A model stores these settings, so new cases are measured alike."""

from typing import Literal

from pydantic import Field, PositiveFloat

from neuro_assets.catalog.spec import Spec

Extent = Literal["slice", "volume"]


class Extraction(Spec):
    """Resampling, binning and filters. Lengths are in millimetres."""

    extents: tuple[Extent, ...] = Field(default=("slice", "volume"), min_length=1)
    """`slice` is the axial slice with the largest tumour area; `volume` is the whole tumour."""
    slice_spacing: float = Field(default=0.75, ge=0.05)
    volume_spacing: float = Field(default=1.0, ge=0.05)
    bins: int = Field(default=32, ge=2, le=256)
    """The number of grey levels between the tumour's lowest and highest value, in each image."""
    wavelet: Literal["coif1", "haar", "db2", "db3", "sym4", "none"] = "coif1"
    log_sigmas: tuple[PositiveFloat, ...] = (1.5, 3.0)
    """The scales of the Laplacian of Gaussian."""
