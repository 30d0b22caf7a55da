"""Writing a frozen copy of some results into a new folder. No file that was there is ever touched."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from neuro_assets.discovery import module_in
from neuro_assets.errors import InputError
from neuro_assets.reports import plots
from neuro_assets.reports.drawing import draw
from neuro_assets.reports.formatting import spreadsheet_csv
from neuro_assets.reports.manuscript import count_samples, methods_text
from neuro_assets.reports.pages import Step
from neuro_assets.reports.store import StoredDownload, StoredFigure, StoredWidget, read_content, read_data
from neuro_assets.warehouse.hashing import file_digest, files_in

CHECKSUMS = "SHA256SUMS"

Task = Callable[[], None]


@dataclass(frozen=True)
class Contents:
    """What goes into an export."""

    steps: Sequence[Step]
    """Those whose figures and tables are wanted. Any that is not fresh, or is empty, is only listed."""
    background: Sequence[Step]
    """The steps, and all that they were made from, for the Methods."""
    tables: Mapping[str, pd.DataFrame]
    cohorts: pd.DataFrame
    samples: pd.DataFrame
    exclusions: pd.DataFrame
    inputs: pd.DataFrame
    files: Mapping[str, bytes | Path]
    """Models, pages and settings, by their place in the export."""
    versions: Mapping[str, str]
    shipped_models: Sequence[str]


def require_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder, and an export overwrites nothing. Name a new folder.")


def write_export(folder: Path, contents: Contents, run_all: Callable[[Sequence[Task]], None]) -> None:
    """`run_all` is given the drawing of the PDFs, which takes most of the time, as tasks that can be pickled."""
    with _appearing(folder) as draft:
        counts = count_samples(contents.samples, contents.exclusions)
        methods = methods_text(
            contents.background, contents.cohorts, counts, contents.inputs, contents.versions, contents.shipped_models
        )
        left_out = [
            (step.cohort, step.title, "empty" if step.fresh else step.state, step.reason)
            for step in contents.steps
            if step.reason or not step.fresh
        ]
        frames = {
            "samples": counts,
            "inputs": contents.inputs,
            "left_out": pd.DataFrame(left_out, columns=["cohort", "analysis", "state", "reason"]),
            **{f"tables/{name}": frame for name, frame in contents.tables.items()},
        }
        for name, frame in frames.items():
            _put(draft / f"{name}.csv", spreadsheet_csv(frame))
        for name, content in {"methods.txt": methods.encode(), **contents.files}.items():
            _put(draft / name, content)
        run_all(_write_items(draft, [step for step in contents.steps if step.fresh]))
        sums = "".join(f"{file_digest(path)}  {path.relative_to(draft).as_posix()}\n" for path in files_in(draft))
        _put(draft / CHECKSUMS, sums.encode())


@contextmanager
def _appearing(folder: Path) -> Iterator[Path]:
    """A hidden folder to write in. Once all is written, its content moves into `folder`, the checksums last."""
    require_unused(folder)
    is_new = not folder.exists()
    draft = folder / ".unfinished-export"
    draft.mkdir(parents=True)
    try:
        yield draft
        if list(folder.iterdir()) != [draft]:
            raise InputError(f"Files appeared in {folder} during the export. Name a new folder.")
        for path in sorted(draft.iterdir(), key=lambda path: path.name == CHECKSUMS):
            path.rename(folder / path.name)
    finally:
        shutil.rmtree(draft)
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _put(path: Path, content: bytes | Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        shutil.copyfile(content, path)
    else:
        path.write_bytes(content)


def _place_of(step: Step) -> str:
    """The folder of a step's figures and tables: its cohort's, or else its study's."""
    return f"cohorts/{step.cohort}" if step.cohort else f"studies/{step.group}"


def _write_items(draft: Path, steps: Sequence[Step]) -> list[Task]:
    """Write each figure's SVG and each item's table, and a folder's legends. Returns the PDFs still to be drawn."""
    found = [(section, step) for step in steps for section in read_content(step.folder)]
    legends: dict[str, list[str]] = {}
    figures: list[Task] = []
    for section, step in sorted(found, key=lambda pair: pair[0].order):
        folder, lines = draft / _place_of(step), legends.setdefault(_place_of(step), [])
        lines += [section.title.upper(), *section.text]
        for item in section.items:
            if isinstance(item, StoredWidget):
                continue
            if isinstance(item, StoredDownload):
                _put(folder / item.name, step.folder / item.name)
                lines.append(f"File {item.name}. {item.caption}")
                continue
            name = f"{step.asset}.{item.name}" if (folder / f"{item.name}.csv").exists() else item.name
            _put(folder / f"{name}.csv", spreadsheet_csv(read_data(step.folder, item.name)))
            if isinstance(item, StoredFigure):
                _put(folder / f"{name}.svg", step.folder / f"{item.name}.svg")
                figures.append(partial(_draw_pdf, step.folder, item, folder / f"{name}.pdf"))
            kind = "Figure" if isinstance(item, StoredFigure) else "Table"
            lines.append(f"{kind} {name}. {item.caption}{' Simulated data.' * step.simulated}")
    for place, lines in legends.items():
        _put(draft / place / "legends.txt", ("\n\n".join(lines) + "\n").encode())
    return figures


def _draw_pdf(results: Path, figure: StoredFigure, path: Path) -> None:
    module, _, function = figure.plot.partition(".")
    plot = getattr(module_in(plots, module), function)
    draw(path, plot, read_data(results, figure.name), figure.options, simulated=figure.simulated)
