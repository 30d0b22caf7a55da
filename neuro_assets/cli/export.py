"""`neuro-assets export`."""

from pathlib import Path

import click

from neuro_assets.cli.options import data_option
from neuro_assets.warehouse.layout import Layout


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@data_option
@click.option("--cohort", "cohorts", multiple=True, metavar="C", help="Only this cohort. Can be repeated.")
def command(folder: Path, data: Path | None, cohorts: tuple[str, ...]) -> None:
    """Freeze figures, tables, models, report and Methods for a manuscript.

    DIR must be new or empty. Later runs never change it.
    """
    layout = Layout.at(data).require()

    from neuro_assets.cli.progress import Display
    from neuro_assets.orchestration.exporting import export

    display = Display()
    with display.bars:
        task = display.bars.add_task("Drawing PDFs", total=None)
        contents = export(
            layout, folder, cohorts, display, lambda done, total: display.bars.update(task, completed=done, total=total)
        )
    if unbuilt := sum(not step.fresh for step in contents.steps):
        click.echo(
            f"Not built, and so not exported: {unbuilt} of {len(contents.steps)} steps. See left_out.csv.", err=True
        )
    if any(step.simulated for step in contents.background):
        click.echo("These results rest on simulated data.", err=True)
    click.echo(folder)
