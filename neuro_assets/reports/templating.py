"""Filling the HTML templates. Every value is escaped unless a template says otherwise."""

from functools import cache
from pathlib import Path

import jinja2

from neuro_assets.reports.formatting import cell, heading


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": cell, "heading": heading}
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)
