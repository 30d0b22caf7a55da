"""Rebuild the files that the package ships: `python -m neuro_assets.shipped.rebuild --help`."""

from pathlib import Path

import click

from neuro_assets.cli.options import data_option
from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import SHIPPED_TABLE, read_hgnc
from neuro_assets.models.loading import load_model
from neuro_assets.models.model import SHIPPED_MODELS, Model
from neuro_assets.studies.lung.nedi_profile import SHIPPED_LANDMARKS
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.views import connect

MEASURED = "## Measured"
"""A model card is prose down to this heading. What follows is written here, from the workspace's `metrics`."""


def ship_model(layout: Layout, name: str, folder: Path) -> Model:
    """Copy a workspace's model into `folder`, and bring its card up to date."""
    if not layout.model(name).is_file():
        raise InputError(f"{layout.root} has no model {name!r}. Train it with `neuro-assets run`.")
    model, card = load_model(layout.model(name)), folder / f"{name}.md"
    if model.simulated:
        raise InputError(f"{name} was trained on simulated data, and cannot be shipped.")
    if not card.is_file():
        raise InputError(f"Write {card} first: the model's training data, their terms and its limits.")
    prose = card.read_text("utf-8").partition(MEASURED)[0].rstrip()
    card.write_text(f"{prose}\n\n{MEASURED}\n\n{_measured(layout, model)}\n", "utf-8")
    (folder / f"{name}.json").write_bytes(model.to_json())
    return model


def _measured(layout: Layout, model: Model) -> str:
    query = """
        SELECT cohort, split, metric, variant, printf('%.3f', value),
            coalesce(printf('%.3f to %.3f', ci_low, ci_high), ''), n
        FROM metrics WHERE model = ? ORDER BY split, cohort, metric, variant <> 'default', variant, horizon_days
    """
    rows = connect(layout.root).execute(query, [model.name]).fetchall()
    header = ("Cohort", "Split", "Metric", "Variant", "Value", "95% interval", "n")
    table = [f"| {' | '.join(map(str, row))} |" for row in [header, ["---"] * len(header), *rows]]
    about = f"Model `{model.digest}`, trained on {', '.join(model.trained_on)}. The variant `default` is this model."
    return "\n".join([about, "", *table])


@click.group()
def main() -> None:
    """Rebuild the shipped files in place, in a checkout."""


@main.command()
@click.argument("hgnc", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def genes(hgnc: Path) -> None:
    """The gene-name table, from HGNC's complete set."""
    read_hgnc(hgnc).to_parquet(SHIPPED_TABLE, compression="zstd", index=False)


@main.command()
@click.argument("names", nargs=-1, required=True)
@data_option
def models(names: tuple[str, ...], data: Path | None) -> None:
    """The named models and their cards, from a workspace that `run` has just brought up to date."""
    try:
        layout = Layout.at(data).require()
        for name in names:
            click.echo(f"{name} {ship_model(layout, name, SHIPPED_MODELS).digest}")
    except InputError as error:
        raise click.ClickException(str(error)) from error
    if "nedi" in names:
        landmarks = connect(layout.root).sql("FROM nedi_landmarks").df()
        landmarks.to_csv(SHIPPED_LANDMARKS, index=False, float_format="%.4f", lineterminator="\n")


if __name__ == "__main__":
    main()
