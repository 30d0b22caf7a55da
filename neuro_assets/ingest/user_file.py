"""Opening a user's file: what it is by its first bytes, whatever its name, and plain messages when it is damaged."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Literal, cast

from isal import igzip
from isal.igzip_lib import IsalError

from neuro_assets.errors import InputError, MissingFile

Kind = Literal["text", "workbook", "parquet", "hdf5"]

_SIGNATURES: dict[bytes, Kind] = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1": "parquet",
    b"\x89HDF": "hdf5",
}
_UNREAD = {
    (b"X\n\0\0", b"RDX2", b"RDX3"): "an R data file. In R, save the table with write.csv",
    (b"BZh9", b"\xfd7zX", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"): "packed with neither gzip nor zip. Unpack it",
    (b"ARROW1",): "a Feather file. Save it as Parquet or CSV",
}


def is_gzip(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(2) == b"\x1f\x8b"


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's content, out of its gzip or its one-file zip. Faults met while reading become an `InputError`."""
    if not path.exists():
        raise MissingFile(f"{path} does not exist. Check the path.")
    if not path.is_file():
        raise InputError(f"{path} is a {'folder' if path.is_dir() else 'pipe or device'}. Give the file itself.")
    try:
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive, archive.open(_only_member(archive, path)) as member:
                yield member
        else:
            with igzip.open(path) if is_gzip(path) else path.open("rb") as stream:
                yield cast(IO[bytes], stream)
    except (EOFError, zlib.error, IsalError, igzip.BadGzipFile, zipfile.BadZipFile) as error:  # type: ignore[misc]
        raise InputError(f"{path.name} is a truncated or damaged archive. Download or copy it again.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text. Save it again as 'CSV UTF-8' or as .xlsx.") from error
    except PermissionError as error:
        raise InputError(f"{path} cannot be read: permission denied.") from error


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    with open_bytes(path) as stream:
        yield io.TextIOWrapper(stream, encoding="utf-8-sig")


def file_kind(path: Path) -> Kind:
    with open_bytes(path) as stream:
        start = stream.read(263)
    if start[257:] in (b"ustar\0", b"ustar "):
        raise InputError(f"{path.name} is a tar archive. Unpack it, and give the file or folder to read.")
    for signatures, what in _UNREAD.items():
        if start.startswith(signatures):
            raise InputError(f"{path.name} is {what}.")
    return _SIGNATURES.get(start[:4], "text")


def _only_member(archive: zipfile.ZipFile, path: Path) -> str:
    members = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX")]
    if len(members) != 1:
        raise InputError(f"{path.name} holds {len(members)} files. Unpack it, and give the file or folder to read.")
    return members[0]
