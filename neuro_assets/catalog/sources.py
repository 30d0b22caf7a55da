"""Where a spec's files come from."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, PrivateAttr, ValidationInfo, model_validator

from neuro_assets.catalog.spec import Spec


class Source(Spec):
    """A file or folder. A bare string is a `path`: relative to the spec, or starting with `$VARIABLE` or `raw:`.

    `raw:` is the workspace's folder of raw files.
    """

    path: str
    _location: Path = PrivateAttr()

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"path": str(value)} if isinstance(value, str | Path) else value

    @model_validator(mode="after")
    def _locate(self, info: ValidationInfo) -> Self:
        roots = info.context or {"folder": Path(), "raw": Path()}
        if self.path.startswith("raw:"):
            self._location = roots["raw"] / self.path.removeprefix("raw:")
        else:
            self._location = roots["folder"] / Path(os.path.expandvars(self.path)).expanduser()
        return self

    @property
    def location(self) -> Path:
        """Where the file is, or will be, on this machine. It is never part of a fingerprint or an output."""
        return self._location


def sources_in(value: object) -> Iterator[Source]:
    """Every source that a spec names, at any depth, in the order of its fields."""
    if isinstance(value, Source):
        yield value
    elif isinstance(value, BaseModel | dict | list | tuple):
        for item in value if isinstance(value, list | tuple) else dict(value).values():
            yield from sources_in(item)
