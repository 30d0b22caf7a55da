"""Checksums of values and files. A file is read again only when the file system says that it has been touched."""

import contextlib
import hashlib
import json
import time
from pathlib import Path

from neuro_assets.warehouse.layout import write_atomically

SETTLED_NS = 2_000_000_000
"""A file changed more recently than this could change again within the same tick of a coarse file-system clock."""


def digest(value: object) -> str:
    """The SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_in(path: Path) -> list[Path]:
    """The file itself, or every file under a folder but the hidden ones."""
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("[!.]*") if file.is_file())


class FileHashes:
    """File checksums, remembered in `store` by path, size and times of change."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self._changed = False
        self._known: dict[str, list[str]] = {}
        with contextlib.suppress(OSError, ValueError):
            self._known = json.loads(store.read_bytes())

    def of(self, path: Path) -> str:
        """The checksum of a file, or of a folder's names and contents."""
        if path.is_dir():
            return digest({file.relative_to(path).as_posix(): self.of(file) for file in files_in(path)})
        status = path.stat()
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        key = hashlib.sha256(bytes(path)).hexdigest()[:32]  # an image's path can hold a patient's name
        known_stamp, checksum = self._known.get(key, ("", ""))
        if known_stamp != stamp:
            checksum = file_digest(path)
            if time.time_ns() - status.st_ctime_ns > SETTLED_NS:
                self._known[key], self._changed = [stamp, checksum], True
        return checksum

    def save(self) -> None:
        if self._changed:
            write_atomically(self._store, json.dumps(self._known).encode())
            self._changed = False
