"""Writing a cohort's spec, with copies of its files, into a workspace."""

import io
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from neuro_assets.errors import InputError
from neuro_assets.warehouse.layout import Layout, write_atomically

HEADING = "# Edit this freely: `neuro-assets run` picks up changes. `raw:` is the workspace's folder of raw files.\n"


def _yaml() -> YAML:
    yaml = YAML(pure=True)
    yaml.preserve_quotes = True
    yaml.width = 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def load_for_editing(text: bytes) -> Any:
    """A spec's fields, in a form that keeps its comments and layout."""
    return _yaml().load(text)


def spec_text(fields: Any, place: Callable[[Path], str]) -> bytes:
    """The spec as YAML, with each `Path` in it replaced by `place(path)`."""
    stream = io.BytesIO()
    _yaml().dump(_placed(fields, place), stream)
    return stream.getvalue() if isinstance(fields, CommentedMap) else HEADING.encode() + stream.getvalue()


def _placed(value: Any, place: Callable[[Path], str]) -> Any:
    if isinstance(value, Path):
        return place(value)
    if not isinstance(value, dict | list):
        return value
    copied = value.copy()
    if isinstance(value, CommentedSeq) or (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        copied = CommentedSeq(value)
        value.copy_attributes(copied) if isinstance(value, CommentedSeq) else copied.fa.set_flow_style()
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, Path | dict | list):
            copied[key] = _placed(item, place)
    return copied


def save(layout: Layout, spec: Path, fields: Any, before: bytes | None) -> None:
    """Copy the files to a new folder of `raw/`, then write the spec, if it still is as it was `before`.

    Copies are never overwritten, and a failure leaves none behind.
    """
    folders = (layout.raw / "cohorts" / spec.stem / str(number) for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    copies: dict[Path, Path] = {}

    def place(path: Path) -> str:
        if path not in copies:
            taken = path.name.casefold() in {copy.name.casefold() for copy in copies.values()}
            copies[path] = folder / str(len(copies)) / path.name if taken else folder / path.name
        return f"raw:{copies[path].relative_to(layout.raw).as_posix()}"

    text = spec_text(fields, place)
    if inside := [path for path in copies if layout.root.is_relative_to(path.resolve())]:
        raise InputError(
            f"The workspace is inside {inside[0]}, which is to be copied into it. Choose another with --data."
        )
    folder.mkdir(parents=True)
    try:
        for path, copy in copies.items():
            _copy(path, copy)
        if (spec.read_bytes() if spec.exists() else None) != before:
            raise InputError(f"{spec.name} changed while this command ran. Run it again.")
        layout.create()
        write_atomically(spec, text)
    except BaseException:
        shutil.rmtree(folder)
        raise


def _copy(path: Path, copy: Path) -> None:
    """Reads and alignments that lie beside count files are left where they are."""
    files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
    for file in files:
        if file == path or not {".bam", ".bai", ".sam", ".cram", ".fastq", ".fq"} & set(file.suffixes):
            target = copy / file.relative_to(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
