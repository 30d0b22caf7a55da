"""Survival columns brought to days and events, one row a patient."""

import re
from collections.abc import Collection

import pandas as pd

from neuro_assets.catalog.clinical import Outcome
from neuro_assets.errors import InputError
from neuro_assets.ingest.columns import Columns, some
from neuro_assets.ingest.dates import date_order, holds_date, read_date, read_serial
from neuro_assets.ingest.text_table import numbers
from neuro_assets.ingest.vocabulary import is_blank

DAYS = {"days": 1.0, "weeks": 7.0, "months": 365.25 / 12, "years": 365.25}
LONGEST_YEARS = 100

FollowUp = tuple[float, bool]
"""Days, and whether they ended in the event."""


def read_follow_up(table: Columns, outcome: Outcome, ids: pd.Series) -> dict[int, FollowUp | str]:
    """For each row, its follow-up or the reason why it has none. `ids` names the rows in messages."""
    left_out = pd.Series(False, index=table.cells.index)
    for column, values in outcome.unless.items():
        left_out |= table.among(column, values)
    table = Columns(table.name, table.cells[~left_out])
    events = _events(table, outcome)
    days = _durations(table, outcome, ids) if outcome.time else _days_between(table, outcome, ids)
    if (too_long := days[days > LONGEST_YEARS * DAYS["years"]]).size:
        remedy = f"Is the unit really {outcome.unit}?" if outcome.time else "Check its dates."
        raise InputError(
            f"{table.name}: follow-up of {ids[too_long.index[0]]!r} exceeds {LONGEST_YEARS} years. {remedy}"
        )

    found: dict[int, FollowUp | str] = dict.fromkeys(left_out.index[left_out], "the spec's `unless` leaves it out")
    for row, time, event in zip(days.index, days, events, strict=True):
        if pd.isna(time) or event is None:
            found[row] = "no time" if pd.isna(time) else "no status"
        else:
            found[row] = "negative time" if time < 0 else (time, event)
    return found


def settle(records: Collection[FollowUp | str]) -> tuple[FollowUp | None, str]:
    """One patient's outcome from all their rows, and a remark if anything was dropped.

    The longest follow-up is kept. If it is censored although another row has the event, the patient gets none.
    """
    usable = {record for record in records if not isinstance(record, str)}
    reasons = sorted(record for record in records if isinstance(record, str))
    if not usable:
        return None, reasons[0]
    longest = max(usable)
    if not longest[1] and any(event for _, event in usable):
        return None, "repeated patient whose rows contradict each other"
    if len(usable) > 1 or "negative time" in reasons:
        return longest, "repeated patient, of whose rows only the longest follow-up is kept"
    return longest, ""


def _events(table: Columns, outcome: Outcome) -> list[bool | None]:
    if not outcome.status:
        return [bool(cell) for cell in table.first(outcome.end[:1])]
    status = table.text(outcome.status)
    event, censored = table.among(outcome.status, outcome.event), table.among(outcome.status, outcome.censored)
    if unlisted := sorted({cell for cell in status[~event & ~censored] if not is_blank(cell)}):
        shown = "dates" if any(map(holds_date, unlisted)) else some(unlisted, 10)
        raise InputError(
            f"{table.name}: {outcome.status!r} holds {shown}, listed neither as the event ({some(outcome.event)}) "
            f"nor as censored ({some(outcome.censored)}). Add each value to one of them, or empty its cells."
        )
    return [True if died else False if lived else None for died, lived in zip(event, censored, strict=True)]


def _durations(table: Columns, outcome: Outcome, ids: pd.Series) -> pd.Series:
    unit = str(outcome.unit)
    text = table.first(outcome.time)
    if (dated := text[text.map(holds_date).astype(bool)]).size:
        raise InputError(
            f"{table.name}: {some(outcome.time)} must hold {unit}, but {ids[dated.index[0]]!r} has a date. "
            "Give dates as a start and an end."
        )
    text = text.map(lambda cell: re.sub(rf"(?<=\d) ?({unit}?|{unit[:2]}s?|{unit[0]})$", "", cell, flags=re.IGNORECASE))
    text.attrs = table.cells.attrs
    return numbers(text.rename(outcome.time[0])) * DAYS[unit]


def _days_between(table: Columns, outcome: Outcome, ids: pd.Series) -> pd.Series:
    start, end = table.first([outcome.start]), table.first(outcome.end)
    order = outcome.dates or date_order([*start, *end], table.name)
    days = []
    for columns, text in (([outcome.start], start), (outcome.end, end)):
        dates = text.map(lambda cell: read_date(cell, order) or read_serial(cell))
        if (unread := text[dates.isna() & (text != "")]).size:
            raise InputError(
                f"{table.name}: {some(columns)} of {some(ids[unread.index])} is not a whole {order} date. "
                "Write it as YYYY-MM-DD, or empty the cell."
            )
        days.append(dates.map(lambda day: day.toordinal(), na_action="ignore").astype(float))
    return days[1] - days[0]
