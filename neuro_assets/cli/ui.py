"""`neuro-assets ui`."""

from pathlib import Path

import click

from neuro_assets.cli.options import data_option, offline_option
from neuro_assets.warehouse.layout import Layout


@click.command("ui")
@data_option
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
@offline_option
def command(data: Path | None, port: int, offline: bool) -> None:
    """Start the Dagster web UI and daemon, on this machine's loopback address only."""
    from neuro_assets.orchestration.server import HOST, serve

    layout = Layout.at(data).create()
    click.echo(f"http://{HOST}:{port}")
    raise SystemExit(serve(layout, port, offline=offline))
