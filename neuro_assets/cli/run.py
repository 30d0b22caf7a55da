"""`neuro-assets run`."""

from pathlib import Path

import click

from neuro_assets.cli.options import data_option, offline_option, study_option, workers_option
from neuro_assets.errors import InputError
from neuro_assets.warehouse.layout import Layout


@click.command("run")
@data_option
@click.option("--catalog", metavar="NAME_OR_PATH", help="`public`, `demo` or a folder of specs. It is remembered.")
@study_option
@click.option("--cohort", "cohorts", multiple=True, metavar="C", help="Only this cohort. Can be repeated.")
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Send the runs to this Dask scheduler.")
@offline_option
def command(data: Path | None, catalog: str | None, cohorts: tuple[str, ...], **options: object) -> None:
    """Bring whatever is stale up to date, and print the report's path."""
    from neuro_assets.catalog.load import catalog_name
    from neuro_assets.cli.progress import refresh_on_screen

    layout = Layout.at(data)
    outcome = refresh_on_screen(layout, catalog=catalog and catalog_name(layout, catalog), cohorts=cohorts, **options)
    for page in [layout.cohort_page(cohort) for cohort in cohorts] or [layout.reports / "index.html"]:
        if page.exists():
            click.echo(page)
    if not outcome.complete(cohorts):
        raise InputError(
            "Not everything could be built; the causes are above. `neuro-assets status` lists what waits on them."
        )
