"""`neuro-assets status`."""

from collections import Counter
from pathlib import Path

import click

from neuro_assets.cli.options import data_option
from neuro_assets.warehouse.layout import Layout


@click.command("status")
@data_option
@click.option("--all", "everything", is_flag=True, help="List every asset partition, as tab-separated lines.")
def command(data: Path | None, everything: bool) -> None:
    """Show what is fresh, stale, failed or waiting for a file, and why."""
    from neuro_assets.orchestration.project import load_project
    from neuro_assets.orchestration.survey import Survey

    survey = Survey(load_project(Layout.at(data).require()).graph)
    states = {node: survey[node] for node in survey.graph.inputs}
    for fault in survey.graph.catalog.unplaced_faults().values():
        click.echo(f"{'failed':8} {fault}")
    if everything:
        for node, status in states.items():
            click.echo(f"{status.state}\t{node.asset}\t{node.cohort or ''}\t{' '.join(status.reason.split())}")
        return
    for state in ("failed", "waiting", "stale"):
        for node, status in states.items():
            if status.state == state and status.buildable:
                click.echo(f"{state:8} {node}: {status.reason}")
    counts = Counter(status.state for status in states.values())
    held = sum(status.fingerprint is None for status in states.values())
    summary = ", ".join(f"{count} {state}" for state, count in counts.most_common())
    click.echo(
        f"{summary}." + (f" {held} of these only follow from the lines above; --all lists them." if held else "")
    )
