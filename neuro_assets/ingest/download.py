"""Making sure that a source's file is there, and keeping it current.

A download is checked, and unpacked, under a temporary name before it replaces anything. A record beside it gives its
address, date and SHA-256. A file that no record describes was placed by hand: it is used, and never replaced.
"""

import hashlib
import logging
import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock
from pydantic import BaseModel

from neuro_assets.catalog.hosts import mirrored
from neuro_assets.catalog.sources import Source
from neuro_assets.errors import InputError, MissingFile
from neuro_assets.ingest.archives import unpack, unwrap
from neuro_assets.ingest.download_checks import Refused, check_content
from neuro_assets.warehouse.hashing import file_digest

Progress = Callable[[str, int, int | None], None]
"""Called with the file's name, the bytes done, and the total if the server gave one."""

SILENCE_SECONDS = 60
"""How long a server that timed out is left alone, by every process of the workspace."""
SILENT_SERVERS = 3
"""When this many have timed out and none has answered, the network is taken to be down."""

log = logging.getLogger(__name__)


class Record(BaseModel):
    """What is known of a file in the downloads folder."""

    address: str
    date: str
    sha256: str
    size: int
    modified_ns: int
    by_hand: bool = False
    from_mirror: bool = False
    validators: dict[str, str] = {}


def fetch(source: Source, *, offline: bool, progress: Progress | None = None) -> None:
    """Make sure that `source.location` exists, or raise MissingFile saying which file to place where."""
    if source.address is None:
        return _require_local(source)
    if _is_ready(source):
        return
    with _lock(source):
        if _is_ready(source):
            return
        try:
            record = _adopt(source) if source.download.is_file() else None
        except Refused as reason:
            raise MissingFile(
                f"{source.download} cannot be used: {reason}. Delete it, or replace it with {source.address}."
            ) from reason
        if record is None or _is_superseded(source, record):
            try:
                if offline:
                    raise Refused("this run is offline")
                _download(source, None, progress)
            except Refused as reason:
                raise MissingFile(
                    f"{source.download.name} was not downloaded: {reason}. "
                    f"To place it by hand, save {source.address} as {source.download}"
                ) from reason
        _check_member(source, source.unpacked, InputError)


def revalidate(source: Source, progress: Progress | None = None) -> bool:
    """Ask whether a download has changed at its source, and replace it if so. Returns whether it was replaced.

    Local, hand-placed and pinned files are left alone, and so is one that is not there yet. A failure is logged, and
    keeps the last good copy.
    """
    if source.address is None or source.is_pinned or not source.download.is_file():
        return False
    with _lock(source):
        try:
            record = _adopt(source)
            return not record.by_hand and _download(source, record, progress)
        except Refused as reason:
            log.warning("Keeping the last copy of %s: %s.", source.download.name, reason)
            return False


def read_record(source: Source) -> Record | None:
    """The address, date and SHA-256 of a source's download, if it has been fetched."""
    try:
        return Record.model_validate_json(_beside(source, "record.json").read_bytes())
    except (OSError, ValueError):
        return None


def _require_local(source: Source) -> None:
    if source.location.exists():
        return
    if (variable := re.match(r"\$\{?(\w+)", source.path)) and variable[1] not in os.environ:
        raise MissingFile(f"{source.path} cannot be found. Set the environment variable {variable[1]}.")
    raise MissingFile(f"{source.location} does not exist. Place the file there, or correct the spec's path.")


def _beside(source: Source, suffix: str) -> Path:
    return source.download.with_name(f"{source.download.name}.{suffix}")


def _lock(source: Source) -> FileLock:
    source.download.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(_beside(source, "lock"))


def _is_ready(source: Source) -> bool:
    """Whether there is nothing to do. An archive may be deleted once it is unpacked."""
    if not source.location.exists():
        return False
    if not source.download.is_file():
        return True
    record = read_record(source)
    if record is None or not _is_untouched(source.download, record) or _is_superseded(source, record):
        return False
    return _is_unpacked(source, record)


def _is_untouched(file: Path, record: Record) -> bool:
    status = file.stat()
    return (status.st_size, status.st_mtime_ns) == (record.size, record.modified_ns)


def _is_superseded(source: Source, record: Record) -> bool:
    """Whether the spec now pins other bytes than those that were downloaded."""
    return not record.by_hand and source.sha256.lower() not in ("", record.sha256)


def _is_unpacked(source: Source, record: Record) -> bool:
    stamp = source.unpacked / "sha256"
    return source.location == source.download or (stamp.is_file() and stamp.read_text() == record.sha256)


def _describe(source: Source, file: Path) -> Record:
    digest = file_digest(file)
    status = file.stat()
    return Record(
        address=source.address or "",
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        sha256=digest,
        size=status.st_size,
        modified_ns=status.st_mtime_ns,
    )


def _write_record(source: Source, record: Record) -> None:
    draft = _beside(source, "record.draft")
    draft.write_text(record.model_dump_json(indent=2) + "\n")
    draft.replace(_beside(source, "record.json"))


def _adopt(source: Source) -> Record:
    """Check, record and unpack the file that is there. A copied workspace has new times but the same bytes."""
    record = read_record(source)
    if record is None or not _is_untouched(source.download, record):
        found = _describe(source, source.download)
        if record is not None and record.sha256 == found.sha256:
            record.modified_ns = found.modified_ns
        else:
            check_content(source.download, source)
            record, found.by_hand = found, True
            if source.sha256.lower() not in ("", found.sha256):
                log.warning("Using %s as placed, though its SHA-256 is not the spec's.", source.download.name)
        _write_record(source, record)
    if not _is_unpacked(source, record) or not source.location.exists():
        _swap_in(source, _stage(source, source.download, record))
    return record


def _download(source: Source, held: Record | None, progress: Progress | None) -> bool:
    """Download and check a source, and put it in place. Returns whether its bytes differ from those `held`."""
    part = _beside(source, "part")
    validators = _transfer(source, part, held, progress)
    if validators is None:
        return False
    try:
        check_content(part, source)
        record = _describe(source, part)
        record.validators, record.from_mirror = validators, mirrored(source.host, record.address) != record.address
        if _is_superseded(source, record):
            raise Refused(f"its SHA-256 is {record.sha256}, not the expected {source.sha256}")
        if held and held.sha256 == record.sha256:
            _write_record(source, held.model_copy(update={"validators": validators}))
            return False
        staged = _stage(source, part, record, replacing=held is not None)
        _write_record(source, record)
        part.replace(source.download)
        _swap_in(source, staged)
    finally:
        part.unlink(missing_ok=True)
    return True


def _transfer(source: Source, part: Path, held: Record | None, progress: Progress | None) -> dict[str, str] | None:
    """Run the transfer, unless the server or the whole network has just been found silent."""
    from neuro_assets.ingest.transfer import PASSING_STATUSES, Transfer, Unreachable

    url = mirrored(source.host, source.address or "")
    contacts = source.downloads / ".contacts"
    contacts.mkdir(exist_ok=True)
    silent = contacts / f"{hashlib.sha256(urlsplit(url).netloc.encode()).hexdigest()[:16]}.silent"
    recent = {mark for mark in contacts.iterdir() if abs(time.time() - mark.stat().st_mtime) < SILENCE_SECONDS}
    if silent in recent or (len(recent) >= SILENT_SERVERS and contacts / "answered" not in recent):
        raise Refused(f"the server cannot be reached (connections timed out in the last {SILENCE_SECONDS} seconds)")
    transfer = Transfer(
        url,
        part,
        report=lambda done, total: progress(source.download.name, done, total) if progress else None,
        known=held.validators if held else {},
        # GEO has spells of 403 and 404 on valid accessions.
        passing=PASSING_STATUSES | {403, 404} if source.host == "geo" else PASSING_STATUSES,
        gzipped=source.download.suffix in (".gz", ".tgz"),
    )
    try:
        validators = transfer.run()
    except Unreachable as error:
        if error.slow:
            silent.touch()
        raise
    except OSError as error:
        raise Refused(f"it could not be written ({error.strerror})") from error
    (contacts / "answered").touch()
    return validators


def _stage(source: Source, file: Path, record: Record, *, replacing: bool = False) -> Path | None:
    """Unpack or unwrap `file` under a temporary name, if the source needs that."""
    if source.location == source.download:
        return None
    staged = _beside(source, "unpacking")
    shutil.rmtree(staged, ignore_errors=True)
    try:
        (staged / "files").mkdir(parents=True)
        if source.unwrap:
            unwrap(file, staged / "files" / source.download.name)
        else:
            unpack(file, staged / "files")
        if replacing:
            _check_member(source, staged, Refused)
        (staged / "sha256").write_text(record.sha256)
    except OSError as error:
        raise Refused(f"it could not be unpacked ({error.strerror or error})") from error
    finally:
        if not (staged / "sha256").exists():
            shutil.rmtree(staged, ignore_errors=True)
    return staged


def _swap_in(source: Source, staged: Path | None) -> None:
    if staged is not None:
        old = _beside(source, "replaced")
        shutil.rmtree(old, ignore_errors=True)
        with suppress(FileNotFoundError):
            source.unpacked.rename(old)
        staged.rename(source.unpacked)
        shutil.rmtree(old, ignore_errors=True)


def _check_member(source: Source, unpacked: Path, error: type[Exception]) -> None:
    files = unpacked / "files"
    if source.member and not (files / source.member).exists():
        names = sorted(path.relative_to(files).as_posix() for path in files.rglob("*") if path.is_file())
        listed = ", ".join(names[:40]) + (f" and {len(names) - 40} more" if len(names) > 40 else "")
        raise error(f"{source.download.name} has no member {source.member!r}; it holds: {listed}")
