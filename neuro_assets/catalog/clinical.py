"""How a clinical table maps onto our variables and endpoints."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec

TimeUnit = Literal["days", "weeks", "months", "years"]
DateOrder = Literal["day-first", "month-first"]


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression ({error})") from error
    return pattern


def _not_reserved(name: str) -> str:
    if name in ("cohort", "sample", "days", "event"):
        raise ValueError(f"{name!r} is a column of our own tables: choose another name")
    return name


Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
"""One value or a list of them."""
Pattern = Annotated[str, AfterValidator(_compiles)]
Variable = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$"), AfterValidator(_not_reserved)]


class Benefit(Spec):
    """Response defined by an endpoint: a responder is free of its event for `days`. Censored earlier is unknown."""

    endpoint: str
    days: float = Field(gt=0)


class Column(Spec):
    """Where a variable's values come from. A bare string is a `column`."""

    column: Texts = ()
    """With several, the first that has a value in the row."""
    join: str | None = None
    """Instead, all of the columns, with this text between them."""
    constant: str = ""
    """One value for every sample that the table describes."""
    benefit: Benefit | None = None
    extract: Pattern = ""
    """Keep only what this regular expression matches (its first group, if it has one)."""
    remove: Pattern = ""
    """Delete what this regular expression matches."""
    recode: dict[str, str] = {}
    """The file's value, in any letter case, then ours. An empty one means missing."""
    otherwise: str | None = None
    """For values that `recode` does not list. They are kept as they are unless this is set."""
    combine: bool = False
    """Join the distinct values of rows that share an id, as in a table of treatments."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"column": value} if isinstance(value, str | list | tuple) else value

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if sum(map(bool, (self.column, self.constant, self.benefit))) != 1:
            raise ValueError("give exactly one of `column`, `constant` and `benefit`")
        return self


class Outcome(Spec):
    """A time-to-event endpoint, as durations or as dates. Neither a unit nor the meaning of a status is guessed."""

    time: Texts = ()
    """The duration. With several columns, the first that has a value in the row."""
    unit: TimeUnit | None = None
    start: str = ""
    end: Texts = ()
    """With several columns, such as death and last contact, the first that has a value in the row."""
    dates: DateOrder | None = None
    """Needed only where the dates do not show it, as in 01/02/2024."""
    status: str = ""
    """It may be left out where `end` has several columns: a date in the first then means the event."""
    event: Texts = ()
    censored: Texts = ()
    """An empty string here makes an empty status count as censored."""
    unless: dict[str, Texts] = {}
    """A column, then the values that leave a row out of this endpoint alone."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if bool(self.time) == bool(self.start or self.end) or bool(self.start) != bool(self.end):
            raise ValueError("give either `time` and `unit`, or the date columns `start` and `end`")
        if self.time and not self.unit:
            raise ValueError("`time` needs a `unit`: days, weeks, months or years")
        if self.status and not self.event:
            raise ValueError("`status` needs the values that mean the `event`, and those that mean `censored`")
        if not self.status and (len(self.end) < 2 or self.event or self.censored):
            raise ValueError("give `status`, or an `end` that lists the event's date and then the last contact")
        if both := {value.casefold() for value in self.event} & {value.casefold() for value in self.censored}:
            raise ValueError(f"{min(both)!r} is listed under both `event` and `censored`")
        return self


class ClinicalTable(Spec):
    """One table of samples or patients. Only the columns that are mapped here are kept.

    Where tables disagree, the earlier one wins and later ones fill its gaps.
    """

    file: Source | None = None
    """Left out, the table is what the data file itself says: `sample`, and GEO or cBioPortal fields or header rows."""
    format: Literal["table", "geo", "cbioportal", "case_list", "json"] = "table"
    """`geo` is the sample fields of a series matrix, `cbioportal` a study folder's samples with their patients,
    `case_list` ids alone, and `json` a list of records whose nested fields are named with dots."""
    sheet: str | None = None
    header: Texts = ()
    """The columns' names, for a file whose own header is absent or cannot be told from a title."""
    transposed: bool = False
    """Samples are columns, and variables are rows."""
    id: Column | None = None
    """The column that holds the ids of the data file; the first by default. Of several, the one that matches most."""
    by: Literal["sample", "patient"] = "sample"
    """What `id` identifies. Patients come from a TCGA barcode or from `patient` in an earlier table."""
    columns: dict[Variable, Column] = {}
    """Our variable, then the file's column."""
    outcomes: dict[Variable, Outcome] = {}
    """By endpoint: `os`, `pfs`, `dfs`, `dss`."""
    keep: dict[str, Texts] = {}
    """A column, then the values that a sample must have to stay in the cohort."""
    drop: dict[str, Texts] = {}
    """A column, then the values that remove a sample from the cohort."""
