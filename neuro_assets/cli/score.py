"""`neuro-assets score`."""

import gc
import logging
import sys
from pathlib import Path

import click

from neuro_assets.cli.options import data_option
from neuro_assets.spreadsheet import as_text


@click.command("score")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--model", default="nedi", show_default=True, metavar="MODEL", help="A model's name, or its .json file.")
@click.option(
    "--scale",
    type=click.Choice(["counts", "linear", "log2", "zscore", "centred", "ratio"], case_sensitive=False),
    help="What the numbers are: TPM and FPKM are linear. Asked for only where it matters and cannot be inferred.",
)
@click.option("--unit", metavar="UNIT", help="Such as fpkm or tpm, for a model that depends on the unit.")
@click.option("--sheet", metavar="NAME", help="The worksheet to read. By default the first that holds a table.")
@click.option(
    "--id-map",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A table from the rows' probes, transcripts or orthologues to human genes.",
)
@click.option("--profile", help="Which expression file of a cBioPortal study to read.")
@data_option
@click.option("--quiet", "-q", is_flag=True, help="Print warnings, but not what was read and left out.")
def command(
    file: Path,
    model: str,
    scale: str | None,
    unit: str | None,
    sheet: str | None,
    id_map: Path | None,
    profile: str | None,
    data: Path | None,
    quiet: bool,
) -> None:
    """Score the samples in FILE, and write a TSV with a row for each. No workspace is needed.

    FILE is a CSV, TSV, xlsx, Parquet, GCT or h5ad matrix, gzipped or not, or a folder of salmon, kallisto, RSEM, STAR,
    HTSeq or featureCounts output, or a cBioPortal study.
    """
    from neuro_assets.scoring.score import score

    gc.freeze()  # spares the collector from walking the imported modules, now and at exit
    logging.getLogger("neuro_assets.scoring").setLevel(logging.WARNING if quiet else logging.INFO)
    scores = score(file, model, scale=scale, unit=unit, sheet=sheet, id_map=id_map, profile=profile, data=data)
    text = scores.map(as_text).to_csv(sep="\t", index=False, na_rep="NA", float_format="%.6g", lineterminator="\n")
    sys.stdout.buffer.write(text.encode())
