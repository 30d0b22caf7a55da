"""The model format: one JSON document, with a format version and a `kind` that names the module that can use it."""

import hashlib
import json
from pathlib import Path
from typing import Literal, Self

import pandas as pd
from pydantic import BaseModel, ConfigDict, ValidationError

from neuro_assets.errors import InputError

FORMAT = 1
SHIPPED_MODELS = Path(__file__).parents[1] / "shipped" / "models"


class Model(BaseModel):
    """What every model records. A subclass adds its coefficients, and never anything about a single sample."""

    model_config = ConfigDict(extra="forbid", frozen=True, ser_json_inf_nan="constants", defer_build=True)

    format: Literal[1] = 1
    kind: str
    name: str
    study: str
    modality: str
    trained_on: tuple[str, ...]
    simulated: bool = False

    def terms(self) -> pd.DataFrame:
        """The `term` and `weight` rows that the `model_terms` table shows."""
        raise NotImplementedError

    def to_json(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"

    @property
    def digest(self) -> str:
        """The first 12 digits of the SHA-256 of the model's file."""
        return hashlib.sha256(self.to_json()).hexdigest()[:12]

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a file that holds a model of this class."""
        try:
            return cls.model_validate(read_fields(path))
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"{path.name} is not a valid model: {fault['loc']}: {fault['msg']}.") from error


def read_fields(path: Path) -> dict[str, object]:
    """The fields of a model file whose format this release knows."""
    try:
        fields = json.loads(path.read_bytes())
        version = fields["format"]
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise InputError(f"{path.name} is not a neuro-assets model file.") from error
    if version != FORMAT:
        raise InputError(f"{path.name} has model format {version}; this release reads {FORMAT}. Upgrade neuro-assets.")
    return dict(fields)
