"""The `neuro-assets` program. Each command is the `command` of the module with its name, imported when it is used."""

import atexit
import gc
import logging
import os

import click

from neuro_assets import cli
from neuro_assets.discovery import module_in, module_names
from neuro_assets.errors import InputError

COMMANDS = ("demo", "score", "add", "run", "status", "sql", "ui", "export")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in COMMANDS if name in module_names(cli)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return module_in(cli, cmd_name).command if cmd_name in self.list_commands(ctx) else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group("neuro-assets", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="neuro-assets")
def main() -> None:
    """Neuroendocrine tumour biomarkers, from raw cohorts to models, tables and reports. For research use only."""
    atexit.register(gc.freeze)  # spares a search for garbage at exit, which can take a fifth of a short command
    os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):  # work is spread over cohorts, not inside one
        os.environ.setdefault(variable, "1")
    logger = logging.getLogger("neuro_assets")
    logger.handlers = [logging.StreamHandler()]
