"""The optional libraries that reading and measuring images need."""

from importlib.util import find_spec

from neuro_assets.errors import Unsuited


def require_imaging() -> None:
    if not all(map(find_spec, ("nyxus", "pydicom", "pywt", "SimpleITK"))):
        raise Unsuited("Images need the imaging extra: pip install 'neuro-assets[imaging]'.")
