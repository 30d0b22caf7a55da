"""Whether downloaded bytes are the file that was asked for. Status 200 proves nothing."""

import gzip
import re
import zipfile
import zlib
from pathlib import Path

from neuro_assets.catalog.sources import Source

HEAD_BYTES = 1 << 20
WEB_PAGE = re.compile(rb"\s*<(!doctype|!--|\?xml|html|head|body|script|meta|title|div|h1|p)\b", re.IGNORECASE)


class Refused(Exception):
    """Why a file could not be had, as the end of a sentence. The caller adds the file and the remedy."""


def check_content(path: Path, source: Source) -> None:
    """Refuse a web page, a Git LFS pointer, a damaged gzip or zip file, or one without the expected text."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
    if not head:
        raise Refused("it is empty")
    if head.startswith(b"version https://git-lfs"):
        raise Refused("it is a Git LFS pointer, not the data")
    if WEB_PAGE.match(head) and not (source.unwrap and source.expect.encode() in head):
        raise Refused("it is a web page, probably a check for human visitors, not the data")
    suffix = source.download.suffix.lower()
    if suffix in (".gz", ".tgz"):
        head = _gunzipped_head(path)
    elif suffix in (".zip", ".xlsx") and not zipfile.is_zipfile(path):
        raise Refused(f"it is not a whole {suffix[1:]} file")
    if source.expect.encode() not in head:
        start = head[:200].decode(errors="replace").partition("\n")[0]
        raise Refused(f"it does not hold the expected {source.expect!r}, and starts {start!r}")


def _gunzipped_head(path: Path) -> bytes:
    """The start of a gzip file, which is read to its end so that its own checksum is tested."""
    try:
        with gzip.open(path) as file:
            head = file.read(HEAD_BYTES)
            while file.read(HEAD_BYTES):
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Refused("it is not a whole gzip file") from error
    return head
