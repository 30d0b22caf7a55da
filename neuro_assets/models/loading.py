"""Reading a model file of any kind."""

from pathlib import Path

from neuro_assets import models
from neuro_assets.discovery import module_in, module_names
from neuro_assets.errors import InputError
from neuro_assets.models.model import Model, read_fields


def load_model(path: Path) -> Model:
    """Only the module that the file's `kind` names is imported, and only from this package."""
    kind = read_fields(path).get("kind")
    if kind in module_names(models):
        for value in vars(module_in(models, str(kind))).values():
            if isinstance(value, type) and issubclass(value, Model) and value.model_fields["kind"].default == kind:
                return value.read(path)
    raise InputError(f"{path.name} holds a model of unknown kind {kind!r}. Upgrade neuro-assets.")
