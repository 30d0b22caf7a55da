"""Taking the files out of a downloaded archive, or the text out of its HTML wrapping."""

import html
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from neuro_assets.catalog.sources import stays_inside
from neuro_assets.ingest.download_checks import WEB_PAGE, Refused

MAX_UNPACKED_BYTES = 50 * 10**9
MAX_MEMBERS = 100_000


def unpack(archive: Path, folder: Path) -> None:
    """Write the plain files of a tar or zip archive into `folder`. macOS's `._` companions are left out."""
    total = 0
    try:
        members = _tar_members(archive) if tarfile.is_tarfile(archive) else _zip_members(archive)
        for count, (name, size, content) in enumerate(members, start=1):
            total += size
            if total > MAX_UNPACKED_BYTES or count > MAX_MEMBERS:
                raise Refused(f"it unpacks to over {MAX_UNPACKED_BYTES / 1e9:g} GB or {MAX_MEMBERS:,} files")
            if not PurePosixPath(name).name.startswith("._"):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("wb") as file:
                    shutil.copyfileobj(content, file)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error) as error:
        raise Refused("it is not a whole tar or zip archive") from error


def _check_member(name: str, *, plain: bool) -> None:
    if not stays_inside(name):
        raise Refused(f"its member {name!r} would leave the archive's folder")
    if not plain:
        raise Refused(f"its member {name!r} is a link or a device, not a file")


def _tar_members(archive: Path) -> Iterator[tuple[str, int, IO[bytes]]]:
    with tarfile.open(archive) as tar:
        for member in tar:
            _check_member(member.name, plain=member.isfile() or member.isdir())
            if content := tar.extractfile(member):
                yield member.name, member.size, content


def _zip_members(archive: Path) -> Iterator[tuple[str, int, IO[bytes]]]:
    with zipfile.ZipFile(archive) as zipped:
        for member in zipped.infolist():
            _check_member(member.filename, plain=not stat.S_ISLNK(member.external_attr >> 16))
            if not member.is_dir():
                with zipped.open(member) as content:
                    yield member.filename, member.file_size, content


def unwrap(page: Path, target: Path) -> None:
    """Write the text of a file that may have come as `<p>line<br>line</p>`, with its characters escaped."""
    content = page.read_bytes()
    if WEB_PAGE.match(content):
        text = re.sub(r"(?i)<br\s*/?>\n?", "\n", content.decode(errors="replace"))
        content = html.unescape(re.sub(r"<[^<>]*>", "", text)).strip().encode() + b"\n"
    target.write_bytes(content)
