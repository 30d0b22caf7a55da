"""What `add` tells the user about the cohort that it checked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from neuro_assets.ingest.adding.mapping import Proposal, columns_named, listed
from neuro_assets.ingest.clinical import SAMPLE_COLUMNS, Annotation
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.vocabulary import fold

_PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def describe(proposals: Sequence[Proposal], found: Annotation) -> Iterator[str]:
    """Lines of text: each table's mapping with the values that it gave, then what was left out."""
    for proposal in proposals:
        entry, table = proposal.entry, proposal.sheet.table
        yield ""
        yield table.name + (f", joined on {entry['id']!r}:" if "id" in entry else ":")
        rows = [
            (variable, some(columns_named({"columns": {variable: column}})), _values(found, variable))
            for variable, column in entry.get("columns", {}).items()
        ] + [
            (endpoint, _timing(outcome), _events(found, endpoint, outcome))
            for endpoint, outcome in entry.get("outcomes", {}).items()
        ]
        widths = [max((len(row[position]) for row in rows), default=0) for position in (0, 1)]
        yield from (
            f"  {ours:<{widths[0]}} <- {theirs:<{min(widths[1], 34)}}  {values}" for ours, theirs, values in rows
        )
        used = {fold(name) for name in (*columns_named(entry), entry.get("id", "sample"))}
        if unused := [name for name in table.cells.columns if fold(name) not in used]:
            yield f"  Not mapped, and so kept out of tables and reports: {some(unused, 8)}."
        if proposal.is_empty:
            yield "  Nothing in it is used. Map columns with --label COLUMN and --column VARIABLE=COLUMN."
        yield from (f"  {advice}" for advice in proposal.advice)
    yield ""
    yield from found.notes
    for reason, items in found.exclusions.groupby("reason")["item"]:
        yield f"{reason} ({len(items)}): {some(items)}."


def _values(found: Annotation, variable: str) -> str:
    clinical = found.clinical
    column = (
        found.samples[variable] if variable in SAMPLE_COLUMNS else clinical["value"][clinical["variable"] == variable]
    )
    values = column.dropna().tolist()
    if variable == "patient":
        return f"{len(set(values))} patients"
    if values and (variable == "age" or len(set(values)) > 5) and all(map(_PLAIN_NUMBER.fullmatch, values)):
        return f"{min(values, key=float)} to {max(values, key=float)}, known for {len(values)}"
    return _counts(values)


def _counts(values: Iterable[str]) -> str:
    counts = Counter(sorted(values))
    shown = ", ".join(
        f"{value if value.isprintable() else repr(value)} ({count})" for value, count in counts.most_common(5)
    )
    return shown + (f" and {len(counts) - 5} other values" if len(counts) > 5 else "")


def _timing(outcome: dict[str, Any]) -> str:
    if "time" in outcome:
        return f"{some(listed(outcome['time']))} in {outcome['unit']}"
    return f"{outcome['start']!r} to {some(listed(outcome['end']))}"


def _events(found: Annotation, endpoint: str, outcome: dict[str, Any]) -> str:
    rows = found.outcomes[found.outcomes["endpoint"] == endpoint]
    if rows.empty:
        return "no patient has both a time and a status"
    meaning = (
        f"{outcome['status']!r} is {some(listed(outcome['event']))}" if "status" in outcome else "the first is dated"
    )
    return (
        f"{len(rows)} patients, {rows['event'].sum()} events ({meaning}), median time {rows['days'].median():,.0f} days"
    )
