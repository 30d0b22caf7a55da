"""Options that several commands share."""

from pathlib import Path

import click

from neuro_assets.warehouse.layout import DATA_VARIABLE

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar=DATA_VARIABLE,
    metavar="DIR",
    help=f"The workspace. By default ${DATA_VARIABLE}, or else `data` (`data/demo` for the demo).",
)
workers_option = click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Runs at once. By default one for each core, up to 4."
)
study_option = click.option("--study", "studies", multiple=True, metavar="S", help="Only this study. Can be repeated.")
offline_option = click.option("--offline", is_flag=True, help="Download nothing, and build what the files here allow.")
