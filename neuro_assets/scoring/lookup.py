"""Which model a name stands for: the workspace's own, unless it is simulated, and else the package's."""

import logging
from pathlib import Path

from neuro_assets.errors import InputError
from neuro_assets.models.loading import load_model
from neuro_assets.models.model import SHIPPED_MODELS, Model
from neuro_assets.warehouse.layout import Layout

log = logging.getLogger(__name__)


def find_model(name: str | Path, workspace: Layout) -> Model:
    """`name` is a model's name, or the path of a `.json` model file. The workspace need not exist."""
    if isinstance(name, Path) or name.endswith(".json"):
        if not Path(name).is_file():
            raise InputError(f"The model file {name} does not exist. Check the path.")
        return _announced(load_model(Path(name)), f"from {name}")
    own, shipped = _model_files(workspace.model("any").parent), _model_files(SHIPPED_MODELS)
    name = name.lower()
    if name in own:
        model = load_model(own[name])
        if not model.simulated or name not in shipped:
            return _announced(model, f"of the workspace {workspace.root}")
        log.info("The workspace's %s was trained on simulated data, so it is passed over.", name)
    if name not in shipped:
        raise InputError(
            f"There is no model {name!r} in the package or in the workspace {workspace.root}. "
            f"Choose from {', '.join(sorted(own | shipped))}, or train it with `neuro-assets run`."
        )
    model = _announced(load_model(shipped[name]), "shipped with the package")
    log.info("Its validation and limits: %s", shipped[name].with_suffix(".md"))
    return model


def _model_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.json"))}


def _announced(model: Model, origin: str) -> Model:
    log.info("Model %s %s, %s, trained on %s.", model.name, model.digest, origin, ", ".join(model.trained_on))
    if model.simulated:
        log.warning("%s was trained on simulated data. Its scores say nothing about real samples.", model.name)
    return model
