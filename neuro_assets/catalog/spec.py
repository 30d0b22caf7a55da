"""The base of every spec, and reading one from YAML with errors that name the file and the field."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from neuro_assets.errors import InputError


class Spec(BaseModel):
    """An immutable block of settings that refuses unknown fields."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


SpecT = TypeVar("SpecT", bound=Spec)


def read_yaml(path: Path) -> dict[str, Any]:
    """The fields of a YAML file. Every scalar is read as text, so `No`, `001` and `1.10` stay as they were typed."""
    try:
        fields = yaml.load(path.read_bytes(), Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path.name} is not readable YAML: {' '.join(str(error).split())}") from error
    if not isinstance(fields, dict | None):
        raise InputError(f"{path.name} must hold `field: value` lines.")
    return fields or {}


def validate(kind: type[SpecT], fields: dict[str, Any], path: Path, raw: Path) -> SpecT:
    """Check `fields`, read from `path`. Local files are found beside `path`, and downloads under `raw`."""
    try:
        return kind.model_validate(fields, context={"folder": path.parent, "raw": raw})
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, fault['loc'])) or 'spec'}: {fault['msg']}" for fault in error.errors()]
        raise InputError(f"{path.name}: {'; '.join(faults)}".replace("Value error, ", "")) from error
