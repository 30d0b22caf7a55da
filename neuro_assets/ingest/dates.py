"""Dates as people type them. A message never quotes one, since dates can identify patients."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from neuro_assets.catalog.clinical import DateOrder
from neuro_assets.errors import InputError

_CLOCK = re.compile(r"[ T]\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([AP]M|Z|UTC|[+-]\d\d:?\d\d)?$", re.IGNORECASE)
_YEAR, _MONTH = r"(19|20)\d\d", r"(0?[1-9]|1[0-2])"
_WITHIN_TEXT = re.compile(
    rf"(?<![\w.-])({_YEAR}[-/]{_MONTH}|{_YEAR}\.{_MONTH}\.\d\d?|{_MONTH}/{_YEAR}"
    rf"|\d\d?[-/.]\d\d?[-/.]{_YEAR}|\d\d?/\d\d?/\d\d"
    rf"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]+(\d\d?,? )?{_YEAR})\b",
    re.IGNORECASE,
)
_PLAIN = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y")
_ORDERED: dict[DateOrder, tuple[str, ...]] = {
    "day-first": ("%d %m %Y", "%d %m %y"),
    "month-first": ("%m %d %Y", "%m %d %y"),
}


def read_date(text: str, order: DateOrder) -> date | None:
    """The day that `text` names, if it names one. `order` matters only to forms such as 01/02/2024."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", _CLOCK.sub("", text.strip()))
    text = re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1 \2 \3", text)
    parts = re.findall(r"\d+|[^\d\s,./-]+", text)
    if len(parts) != 3 or sum(part.isdecimal() and len(part) in (1, 2, 4) for part in parts) < 2:
        return None
    for form in (*_PLAIN, *_ORDERED[order]):
        try:
            return datetime.strptime(" ".join(parts), form).date()
        except ValueError:
            continue
    return None


def read_serial(text: str) -> date | None:
    """The day behind a spreadsheet's serial number, from 1954 to 2064. Only a column known to hold dates has them."""
    found = re.fullmatch(r"([2-5]\d{4})([.,]\d+)?", text)
    return found and date(1899, 12, 30) + timedelta(int(found[1]))


def is_date(text: str) -> bool:
    """Whether `text` is a date in either order."""
    return any(read_date(text, order) for order in _ORDERED)


def holds_date(text: str) -> bool:
    """Whether `text` is a date, or has a date or a month of a year somewhere in it."""
    return is_date(text) or _WITHIN_TEXT.search(text) is not None


def date_order(texts: Iterable[str], where: str) -> DateOrder:
    """The order of day and month that `texts` prove. It is refused if they leave it open or use both."""
    readings = [(read_date(text, "day-first"), read_date(text, "month-first")) for text in set(texts)]
    day_first = any(first and not second for first, second in readings)
    month_first = any(second and not first for first, second in readings)
    if day_first and month_first:
        raise InputError(f"{where} mixes day-first and month-first dates. Write them all one way, best as YYYY-MM-DD.")
    if not day_first and not month_first and any(first != second for first, second in readings):
        raise InputError(
            f"The dates in {where} could be day-first or month-first. "
            "Say which with `--dates` when adding the cohort, or with `dates` in its spec."
        )
    return "month-first" if month_first else "day-first"
