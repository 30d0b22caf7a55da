"""`neuro-assets demo`."""

import shlex
from pathlib import Path

import click

from neuro_assets.cli.options import data_option, study_option, workers_option
from neuro_assets.errors import InputError
from neuro_assets.warehouse.layout import Layout


@click.command("demo")
@data_option
@study_option
@workers_option
def command(data: Path | None, **options: object) -> None:
    """Build every study on simulated cohorts. Needs no network."""
    from neuro_assets.cli.progress import refresh_on_screen

    folder = data or Path("data/demo")
    layout = Layout.at(folder)
    if layout.exists() and layout.catalog() != "demo":
        raise InputError(f"{folder} is a workspace of another catalog. Give the demo its own folder with --data.")
    outcome = refresh_on_screen(layout, catalog="demo", offline=True, **options)
    if not outcome.complete():
        raise InputError("The demo could not be built in full; the causes are above.")
    where = f"--data {shlex.quote(str(folder))}"
    click.echo(layout.reports / "index.html")
    click.echo(
        "\nOpen that report in a browser; its data are simulated. Then try:\n"
        f"  neuro-assets ui {where}\n"
        f'  neuro-assets sql {where} "SELECT model, variant, split, metric, value FROM metrics"\n'
        "  neuro-assets score YOUR_EXPRESSION_FILE",
        err=True,
    )
