"""A refresh as the terminal shows it: a live bar, a line for each finished run, then what went wrong."""

from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn

from neuro_assets.orchestration.planner import Batch
from neuro_assets.orchestration.refresh import Observer, Outcome, refresh
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.manifests import Node

LISTED_WAITING = 3


class Display(Observer):
    def __init__(self) -> None:
        console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        columns = (
            BarColumn(24),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
        )
        self.bars = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._tasks: dict[str, TaskID] = {}

    def _show(self, key: str, text: str, done: int, total: int | None) -> None:
        if key not in self._tasks:
            for task in self._tasks.values():
                self.bars.update(task, visible=False)
            self._tasks[key] = self.bars.add_task(text)
        self.bars.update(self._tasks[key], description=text, completed=done, total=total)

    def message(self, text: str) -> None:
        self.bars.console.print(text)

    def downloading(self, name: str, done: int, total: int | None) -> None:
        if name not in self._tasks:
            self.message(f"Downloading {name}.")
        self._show(name, f"{name}: {done / 1e6:.0f} MB", done, total)

    def running(self, batches: list[Batch], done: int, total: int) -> None:
        self._show("", ", ".join(batch.cohort or batch.assets[0] for batch in batches), done, total)

    def finished(self, batch: Batch, recomputed: list[Node]) -> None:
        names = [node.asset for node in recomputed]
        if names:
            listed = ", ".join(names) if len(names) <= 4 else f"{', '.join(names[:3])} and {len(names) - 3} more"
            self.message(f"Built {listed}{f' for {batch.cohort}' if batch.cohort else ''}.")


def refresh_on_screen(layout: Layout, **options: Any) -> Outcome:
    display = Display()
    with display.bars:
        outcome = refresh(layout, observer=display, **options)
    count = len(outcome.recomputed)
    click.echo(
        f"Recomputed {count} of {len(outcome.selected)} asset partitions." if count else "Nothing was recomputed.",
        err=True,
    )
    faults, asked = outcome.faults(), outcome.waiting(options.get("cohorts", ()))
    listed = [name for name in faults if name in asked][:LISTED_WAITING]
    unlisted = (faults.keys() & outcome.waiting()) - set(listed)
    for name in (name for name in faults if name not in unlisted):
        click.echo(f"{name}: {faults[name]}", err=True)
    if unlisted:
        click.echo(
            f"{len(unlisted)} other sources wait for a file; `neuro-assets status` says which, and where to place it.",
            err=True,
        )
    return outcome
