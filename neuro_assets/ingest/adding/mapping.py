"""The clinical part of a new spec, from the user's tables and options."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from neuro_assets.errors import InputError
from neuro_assets.ingest.adding.choices import Choices
from neuro_assets.ingest.adding.lung_labels import name_histologies
from neuro_assets.ingest.adding.sheets import Sheet
from neuro_assets.ingest.adding.survival import (
    Given,
    is_complete,
    main_endpoint,
    settle_outcome,
    survival_columns,
    unit_doubts,
)
from neuro_assets.ingest.adding.variables import propose_variables
from neuro_assets.ingest.columns import some

_TIMING = ("time", "start", "end", "status")


@dataclass
class Proposal:
    """How one sheet would be mapped."""

    sheet: Sheet
    entry: dict[str, Any]
    """Its entry under the spec's `clinical`."""
    advice: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.entry.keys() & {"columns", "outcomes"}


def propose(sheets: Sequence[Sheet], choices: Choices, earlier: Sequence[dict[str, Any]] = ()) -> list[Proposal]:
    """A mapping for each sheet. One that has the columns of an `earlier` entry of the spec is mapped as that was."""
    proposals = []
    fresh = []
    for sheet in sheets:
        same = next((entry for entry in earlier if "file" in entry and _has_columns(sheet, entry)), None)
        if same and sheet.fields and not (choices.columns or choices.recode or choices.survival or choices.no_survival):
            kept = {key: copy.deepcopy(same[key]) for key in ("columns", "outcomes", "keep", "drop") if key in same}
            proposals.append(Proposal(sheet, sheet.fields | kept, ["It is mapped as the cohort's earlier table is."]))
        else:
            columns, advice = propose_variables(sheet, choices)
            fresh.append(Proposal(sheet, sheet.fields | ({"columns": columns} if columns else {}), advice))
            proposals.append(fresh[-1])
    _check_choices_used(proposals, choices)
    if choices.lung:
        for proposal in proposals:
            proposal.advice += name_histologies(proposal.entry.get("columns", {}), proposal.sheet.table)
    if not choices.no_survival:
        _add_survival(fresh, choices)
    return proposals


def columns_named(entry: dict[str, Any]) -> list[str]:
    """The columns that an entry of a spec's `clinical` maps."""
    mapped = [
        value.get("column", []) if isinstance(value, dict) else value for value in entry.get("columns", {}).values()
    ]
    timing = [outcome.get(key, []) for outcome in entry.get("outcomes", {}).values() for key in _TIMING]
    return [name for names in (*mapped, *timing, list(entry.get("keep", ()))) for name in listed(names)]


def listed(value: Any) -> list[str]:
    """A spec's field that holds one value or a list."""
    return [str(item) for item in value] if isinstance(value, list) else [str(value)]


def _has_columns(sheet: Sheet, entry: dict[str, Any]) -> bool:
    names = columns_named(entry)
    return bool(names) and all(map(sheet.table.has, names))


def _check_choices_used(proposals: Sequence[Proposal], choices: Choices) -> None:
    if not proposals and (choices.columns or choices.recode or choices.survival):
        raise InputError("The clinical options need a table: give it with --clinical.")
    columns = [name for proposal in proposals for name in proposal.sheet.table.cells.columns]
    timing = [name for given in choices.survival.values() for key in _TIMING for name in given.get(key, ())]
    for name in filter(None, (*choices.columns.values(), *timing)):
        if not any(proposal.sheet.table.has(name) for proposal in proposals):
            raise InputError(f"No clinical table has a column {name!r}. The columns are {some(columns, 200)}.")
    for variable in choices.recode:
        if not any(variable in proposal.entry.get("columns", ()) for proposal in proposals):
            raise InputError(
                f"--recode names {variable!r}, which is not mapped. Translate all of its values, or name its column "
                f"with --column {variable}=COLUMN."
            )


def _add_survival(proposals: Sequence[Proposal], choices: Choices) -> None:
    """The main endpoint must be settled or turned down. Others are mapped where options name them."""
    found = [survival_columns(proposal.sheet.table) for proposal in proposals]
    everywhere = {endpoint: fields for tables in reversed(found) for endpoint, fields in tables.items()}
    unnamed = choices.survival.get("", {})
    main = main_endpoint(everywhere, unnamed)
    requests = {endpoint: given for endpoint, given in choices.survival.items() if endpoint}
    if unnamed or (not requests and any(is_complete(tables.get(main, {})) for tables in found)):
        requests[main] = unnamed | requests.get(main, {})
    for endpoint, given in requests.items():
        _add_endpoint(proposals, [tables.get(endpoint, {}) for tables in found], endpoint, given, endpoint == main)
    for proposal, tables in zip(proposals, found, strict=True):
        for endpoint, fields in tables.items():
            if endpoint not in requests and is_complete(fields):
                proposal.advice.append(
                    f"It seems to have {endpoint} too. To use it, add "
                    f"--time-unit {endpoint}=UNIT --event {endpoint}=VALUE."
                )
    if not requests and (files := [proposal for proposal in proposals if proposal.sheet.fields]):
        files[0].advice.append("No survival was found. If there is any, give --time (or --start, --end) and --status.")


def _add_endpoint(proposals: Sequence[Proposal], found: list[Given], endpoint: str, given: Given, main: bool) -> None:
    """Map the sheet that suits best, and any other with the same headings: the options describe no others."""
    named = [name for key in _TIMING for name in given.get(key, ())]

    def suitability(position: int) -> tuple[int, bool, int]:
        table = proposals[position].sheet.table
        return sum(map(table.has, named)), is_complete(found[position] | given), len(found[position])

    best = max(range(len(proposals)), key=suitability)
    prefix = "" if main else f"{endpoint}="
    first = settle_outcome(proposals[best].sheet.table, endpoint, found[best], given, prefix)
    columns = {key: listed(first[key]) for key in _TIMING if key in first}
    for proposal in proposals:
        table = proposal.sheet.table
        if all(table.has(name) for names in columns.values() for name in names):
            known = {"censored": first["censored"]} if first.get("censored") else {}
            outcome = settle_outcome(table, endpoint, {}, given | columns | known, prefix)
            proposal.entry.setdefault("outcomes", {})[endpoint] = outcome
            proposal.advice += unit_doubts(outcome)
