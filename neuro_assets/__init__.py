"""Neuroendocrine tumour biomarkers on Dagster: `connect` queries a workspace, and `score` scores a file or frame."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neuro_assets.errors import InputError
    from neuro_assets.scoring.score import score
    from neuro_assets.warehouse.views import connect

__all__ = ["InputError", "connect", "score"]
_HOMES = {"InputError": "errors", "connect": "warehouse.views", "score": "scoring.score"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that each command pays only for what it needs."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
