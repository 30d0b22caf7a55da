"""`neuro-assets add`: check a user's files and write the cohort's spec."""

import re
import shlex
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from neuro_assets.cli.options import data_option
from neuro_assets.errors import InputError
from neuro_assets.ingest.adding.choices import Choices
from neuro_assets.warehouse.layout import Layout

_DRAFTERS = {
    "expression": ("expression", "draft_expression"),
    "mirna": ("mirna", "draft_mirna"),
    "images": ("ct", "draft_images"),
    "features": ("ct", "draft_features"),
}
"""For each option that gives data, the module under `ingest.adding` and its function that checks the file."""
_SURVIVAL = ("time", "unit", "start", "end", "dates", "status", "event", "censored")
_ALLOWED = {"unit": ("days", "weeks", "months", "years"), "dates": ("day-first", "month-first")}
_FILE = click.Path(exists=True, path_type=Path)


@click.command("add")
@click.argument("name")
@click.option("--expression", type=_FILE, help="A gene expression matrix, a folder of counts, or a cBioPortal study.")
@click.option("--mirna", type=_FILE, help="Instead, a table of miRNA counts.")
@click.option("--images", type=_FILE, help="Instead, a sheet of CT images and masks.")
@click.option("--features", type=_FILE, help="Instead, a table of CT features.")
@click.option("--scale", help="counts, linear, log2, zscore, centred or ratio. Needed where the numbers leave doubt.")
@click.option("--unit", "value_unit", help="What was measured, such as tpm, fpkm or array.")
@click.option("--id-map", type=_FILE, help="A table from probes, transcripts or orthologues to genes.")
@click.option("--data-sheet", metavar="SHEET", help="The worksheet of the data, if it is not the first.")
@click.option("--profile", help="Which expression file of a cBioPortal study to read.")
@click.option("--mutations", type=_FILE, help="Somatic mutations, as a MAF.")
@click.option("--clinical", type=_FILE, multiple=True, help="A table of samples or patients. May be repeated.")
@click.option("--sheet", multiple=True, help="A worksheet of it. By default, every one that describes the samples.")
@click.option("--id", metavar="COLUMN", help="Its column of ids. By default, the one that matches.")
@click.option("--by", type=click.Choice(["sample", "patient"]), help="What those ids identify.")
@click.option("--label", metavar="COLUMN", help="The histology or class.")
@click.option("--column", multiple=True, metavar="VARIABLE=COLUMN", help="Map a column; `VARIABLE=` maps none.")
@click.option("--recode", multiple=True, metavar="VARIABLE:VALUE=OURS", help="Translate a value, as in sex:1=male.")
@click.option("--time", multiple=True, metavar="COLUMN", help="The survival time.")
@click.option("--time-unit", "unit", multiple=True, metavar="UNIT", help="days, weeks, months or years.")
@click.option("--start", multiple=True, metavar="COLUMN", help="Instead of a time, the date on which follow-up starts.")
@click.option(
    "--end", multiple=True, metavar="COLUMN", help="The date on which it ends; or twice: death, last contact."
)
@click.option("--dates", multiple=True, metavar="ORDER", help="day-first or month-first, if the dates do not show it.")
@click.option("--status", multiple=True, metavar="COLUMN", help="Whether the event was seen.")
@click.option("--event", multiple=True, metavar="VALUE", help="A status that means death, or the event.")
@click.option("--censored", multiple=True, metavar="VALUE", help="A status that does not, if there are several.")
@click.option("--no-survival", is_flag=True, help="Leave the survival columns out.")
@click.option("--study", multiple=True, help="A study that is to analyse the cohort. For expression, lung by default.")
@click.option("--title", help="The cohort's name in reports.")
@click.option("--disease", help="Such as 'lung adenocarcinoma'.")
@click.option("--append", is_flag=True, help="Add these samples, or these clinical tables, to the cohort NAME.")
@click.option("--batch", help="The name that --append records for the new samples.")
@click.option("--replace", is_flag=True, help="Write the spec anew although there is a cohort NAME.")
@click.option("--dry-run", is_flag=True, help="Check and report, but write nothing.")
@data_option
def command(name: str, data: Path | None, append: bool, replace: bool, dry_run: bool, **options: Any) -> None:
    """Check your files, copy them into the workspace and write the spec of the cohort NAME.

    Clinical columns with usual headings are mapped for you. The unit of a survival time, and the status that means
    death, are never guessed. Survival options take an endpoint in front, as in `--event pfs=1`.

    \b
      neuro-assets add my_lab --expression tpm.csv --clinical patients.xlsx \\
          --time-unit months --event Dead
    """
    from neuro_assets.ingest.adding import cohort
    from neuro_assets.ingest.adding.draft import DataOptions

    layout = Layout.at(data)
    path = cohort.spec_path(layout, name, replacing=append or replace)
    inputs = {kind: _whole(options[kind]) for kind in _DRAFTERS if options[kind]}
    about = {key: options[key] for key in ("title", "disease") if options[key]}
    about |= {"studies": list(options["study"])} if options["study"] else {}
    about |= {"mutations": options["mutations"].absolute()} if options["mutations"] else {}
    choices = _choices(options)
    _check_combination(inputs, append, replace, about, options)

    with TemporaryDirectory() as scratch:
        reading = DataOptions(
            layout,
            name,
            Path(scratch),
            scale=options["scale"],
            unit=options["value_unit"] and options["value_unit"].lower(),
            sheet=options["data_sheet"],
            id_map=options["id_map"] and options["id_map"].absolute(),
            profile=options["profile"],
        )
        if append:
            addition = cohort.appended(
                layout, path, inputs.get("expression"), options["batch"], reading, about, choices
            )
        else:
            [(kind, file)] = inputs.items()
            module, function = _DRAFTERS[kind]
            draft = getattr(import_module(f"neuro_assets.ingest.adding.{module}"), function)(file, reading)
            addition = cohort.new_cohort(layout, path, draft, about, choices, reading.scratch)
        if not dry_run:
            addition.write()
    click.echo("\n".join(addition.summary).strip())
    if dry_run:
        click.echo("\nNothing was written.")
    else:
        where = f" --data {shlex.quote(str(data))}" if data else ""
        click.echo(f"\nWrote {path}\nNext: neuro-assets run --cohort {name}{where}")


def _whole(path: Path) -> Path:
    """A linked file keeps its own name, and a folder such as `..` gets one."""
    return path.resolve() if path.is_dir() else path.absolute()


def _check_combination(
    inputs: dict[str, Path], append: bool, replace: bool, about: dict[str, Any], options: dict[str, Any]
) -> None:
    if len(inputs) > 1 or not (inputs or append):
        raise click.UsageError("Give one of --expression, --mirna, --images and --features.")
    if append and (replace or inputs.keys() - {"expression"} or not (inputs or about or options["clinical"])):
        raise click.UsageError("--append takes --expression, --clinical or --mutations, and not --replace.")
    if options["batch"] and not (append and inputs):
        raise click.UsageError("--batch names the samples that --append and --expression add.")


def _choices(options: dict[str, Any]) -> Choices:
    columns = {"label": options["label"]} if options["label"] is not None else {}
    for text in options["column"]:
        variable, column = _parts(text, r"([^=]+)=(.*)", "--column VARIABLE=COLUMN")
        columns[variable.lower()] = column
    recode: dict[str, dict[str, str]] = defaultdict(dict)
    for text in options["recode"]:
        variable, theirs, ours = _parts(text, r"([^:]+):(.*)=([^=]*)", "--recode VARIABLE:VALUE=OURS")
        recode[variable.lower()][theirs] = ours
    survival: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for field in _SURVIVAL:
        for text in options[field]:
            endpoint, value = _parts(text, r"(?i)(?:([a-z]{2,8})=)?(.*)", "a single line")
            if field in _ALLOWED:
                value = _allowed(value, _ALLOWED[field])
            survival[endpoint.lower()].setdefault(field, []).append(value)
    if survival and options["no_survival"]:
        raise click.UsageError("--no-survival does not go with the survival options.")
    files = tuple(dict.fromkeys(_whole(file) for file in options["clinical"]))
    return Choices(
        files,
        options["sheet"],
        options["id"],
        options["by"],
        columns,
        dict(recode),
        dict(survival),
        options["no_survival"],
    )


def _parts(text: str, pattern: str, form: str) -> list[str]:
    if not (found := re.fullmatch(pattern, text)):
        raise InputError(f"{text!r} is not of the form {form}.")
    return [part.strip() for part in found.groups("")]


def _allowed(value: str, allowed: tuple[str, ...]) -> str:
    if not (word := next((word for word in allowed if value.lower() in (word, word.removesuffix("s"))), None)):
        raise InputError(f"{value!r} must be one of: {', '.join(allowed)}.")
    return word
