"""A contact sheet of tumour slices with their outlines, to check the masks by eye."""

import io

import numpy as np
from PIL import Image
from scipy import ndimage

from neuro_assets.reports.content import Widget
from neuro_assets.reports.formatting import data_address
from neuro_assets.reports.templating import render

GREYS = 24
"""Few enough to keep a page of thousands of cases small."""
OUTLINE = (255, 150, 0)
SHOWN = 16


def outlined(preview: np.ndarray) -> str:
    """A slice and its mask as a PNG address. The grey window is its own; the outline lies just outside the mask."""
    image, mask = preview[0], preview[1] > 0.5
    known = image[np.isfinite(image)]
    low, high = np.percentile(known, [1, 99]) if known.size else (0, 1)
    pixels = np.rint(np.clip(np.nan_to_num((image - low) / (high - low or 1)), 0, 1) * (GREYS - 1)).astype(np.uint8)
    pixels[ndimage.binary_dilation(mask) & ~mask] = GREYS
    picture = Image.fromarray(pixels)
    picture.putpalette([*np.linspace(0, 255, GREYS, dtype=int).repeat(3).tolist(), *OUTLINE])
    picture.save(png := io.BytesIO(), format="png")
    return data_address("image/png", png.getvalue())


def contact_sheet(phases: dict[str, dict[str, str]]) -> Widget:
    """`phases` gives each sample's `outlined` image."""
    listed = {phase: list(images.items()) for phase, images in sorted(phases.items())}
    return Widget(render("outlines.html", phases=listed, shown=SHOWN // min(len(phases), 2)))
