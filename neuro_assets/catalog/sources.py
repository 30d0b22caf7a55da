"""Where a spec's files come from."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, Field, PrivateAttr, ValidationInfo, model_validator

from neuro_assets.catalog.hosts import HOSTS
from neuro_assets.catalog.spec import Spec


def stays_inside(name: str) -> bool:
    """Whether a relative name stays in its folder, on any system."""
    path = PureWindowsPath(name)
    return not path.anchor and ".." not in path.parts


class Source(Spec):
    """A file or folder, on this machine or to be downloaded. A bare string is a `path`.

    A local `path` is relative to the spec, or starts with `$VARIABLE` or `raw:`, the workspace's folder of raw files.
    A variable that holds a relative folder is read from the working directory, as a shell would read it.
    A download is a `path` below the base address of a named `host`, or a whole `https://` address.
    """

    path: str = Field(min_length=1)
    host: str = ""
    save_as: str = ""
    """The file's name, where the address does not end in it."""
    sha256: str = Field("", pattern=r"^([0-9a-fA-F]{64})?$")
    """Only for a file that its publisher never replaces."""
    expect: str = ""
    """Text that the start of the file must hold, after any gzip is undone."""
    member: str = ""
    """The file or folder to use from a tar or zip archive; `.` is all of it."""
    unwrap: bool = False
    """The text may arrive wrapped in HTML, as miRBase's does."""
    _location: Path = PrivateAttr()
    _download: Path = PrivateAttr()
    _downloads: Path = PrivateAttr()

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"path": str(value)} if isinstance(value, str | Path) else value

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.host and self.host not in HOSTS:
            raise ValueError(f"{self.host!r} is not a known host. The hosts are: {', '.join(HOSTS)}")
        if self.address is None and (self.save_as or self.sha256 or self.expect or self.member or self.unwrap):
            raise ValueError("save_as, sha256, expect, member and unwrap are for downloads: name a host")
        if "@" in urlsplit(self.address or "").netloc:
            raise ValueError("an address is shown in reports, so it must hold no login: download the file by hand")
        if not stays_inside(self.member) or not re.fullmatch(r"(\w[\w.+-]*)?", self.save_as):
            raise ValueError("member must be a name inside the archive, and save_as a plain file name")
        if self.unwrap and (self.member or not self.expect):
            raise ValueError("unwrap is for a text file, and needs `expect` to tell it from an error page")
        return self

    @model_validator(mode="after")
    def _locate(self, info: ValidationInfo) -> Self:
        if info.context is None and hasattr(self, "_location"):
            return self
        roots = info.context or {"folder": Path(), "raw": Path()}
        self._downloads = roots["raw"] / "downloads"
        if self.address:
            self._download = self._downloads / self._shelf(self.address)
        elif self.path.startswith("raw:"):
            self._download = roots["raw"] / self.path.removeprefix("raw:")
        else:
            folder = Path.cwd() if self.path.startswith("$") else roots["folder"]
            self._download = folder / Path(os.path.expandvars(self.path)).expanduser()
        inner = self._download.name if self.unwrap else self.member
        self._location = self.unpacked / "files" / inner if inner else self._download
        return self

    def _shelf(self, address: str) -> PurePosixPath:
        """The download's place among the others. It follows the address, so that specs which name one share it."""
        parts = urlsplit(address)
        steps = [unquote(step) for step in urlsplit(self.path).path.split("/") if step] or ["index"]
        name = self.save_as or steps[-1]
        if parts.query:
            steps[-1] += "-" + hashlib.sha256(parts.query.encode()).hexdigest()[:12]
        if name != steps[-1]:
            steps.append(name)
        server = self.host or parts.netloc
        return PurePosixPath(*(re.sub(r"^\.|[^\w.+-]", "_", step) for step in (server, *steps)))

    @property
    def address(self) -> str | None:
        """The publisher's address, never a mirror's. A local file has none."""
        if self.host:
            return f"{HOSTS[self.host]}/{self.path.lstrip('/')}"
        return self.path if self.path.startswith(("https://", "http://")) else None

    @property
    def is_pinned(self) -> bool:
        """Whether a checksum or a commit fixes the bytes, so that there is no need to ask for changes."""
        return bool(self.sha256 or (self.host == "github" and re.match(r"[^/]+/[^/]+/[0-9a-f]{10,40}/", self.path)))

    @property
    def location(self) -> Path:
        """Where the usable file or folder is, or will be. It is never part of a fingerprint or an output."""
        return self._location

    @property
    def download(self) -> Path:
        """Where the file is kept as it was published, and so where to place it by hand."""
        return self._download

    @property
    def downloads(self) -> Path:
        """The folder of all the workspace's downloads."""
        return self._downloads

    @property
    def unpacked(self) -> Path:
        """The folder for what is taken out of an archive, or out of its HTML wrapping."""
        return self._download.with_name(f"{self._download.name}.unpacked")


def sources_in(value: object) -> Iterator[Source]:
    """Every source that a spec names, at any depth, in the order of its fields."""
    if isinstance(value, Source):
        yield value
    elif isinstance(value, BaseModel | dict | list | tuple):
        for item in value if isinstance(value, list | tuple) else dict(value).values():
            yield from sources_in(item)
