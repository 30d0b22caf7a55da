"""Proposing a table's survival columns. Their unit and the meaning of a status come from the user alone."""

import re
import shlex
from collections import Counter
from typing import Any

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import is_number
from neuro_assets.ingest.columns import Columns, some
from neuro_assets.ingest.dates import is_date, read_serial
from neuro_assets.ingest.text_table import find_column, name_key
from neuro_assets.ingest.vocabulary import fold, is_blank

Given = dict[str, list[str]]
"""The values that the user gave for the fields of one `Outcome`."""

_ENDPOINTS = {
    "os": r"os|overallsurvival",
    "pfs": r"pfs|pfi|progressionfree(survival)?",
    "dfs": r"dfs|dfi|rfs|(disease|relapse|recurrence)free(survival)?",
    "dss": r"dss|(disease|cancer)specific(survival)?",
}
_UNIT = r"(in)?(days?|weeks?|months?|years?|yrs?|mos?|[dmy])?"
_STATUS = r"(status|event|ind|indicator|bin|flag|censor(ed|ing)?)"
_UNNAMED_TIME = rf"((survival|surv|followup|fu)(time|duration)?|time){_UNIT}|futime|timetoevent|{_UNIT}(of)?followup"
_UNNAMED_STATUS = rf"(vital|survival|surv|patient|death|fu)?{_STATUS}(atlastfollowup)?|death|dead|died|deceased|fustat"
_DEATH, _CONTACT = r".*(death|died).*|dod", r".*(last|followup|censor).*"
_START = r".*(diagnos|dx|surgery|operation|resection|start|enrol|randomi|entry|baseline).*"


def survival_columns(table: Columns) -> dict[str, Given]:
    """For each endpoint, the columns whose headings and values suggest it. A field may have several candidates."""
    cells = {name: [cell for cell in table.cells[name] if not is_blank(cell)] for name in table.cells.columns}
    dates = [name for name, values in cells.items() if _holds_dates(name, values[:20])]
    few = [name for name, values in cells.items() if 0 < len(set(map(fold, values))) <= 6 and name not in dates]
    numeric = [
        name
        for name, values in cells.items()
        if 2 * sum(is_number(value.split()[0]) for value in values[:200]) > len(values[:200])
        and not set(map(fold, values)) <= {"0", "1"}
        and name not in dates
    ]
    found: dict[str, Given] = {}
    for endpoint, word in _ENDPOINTS.items():
        time = _headed(numeric, rf"(survival)?(time)?({word})(time)?{_UNIT}|{_UNIT}({word})")
        status = _headed(
            [name for name in few if name not in time], rf"({word}){_STATUS}?|{_STATUS}(occurred)?({word})"
        )
        fields = {"time": time}
        if endpoint == "os":
            status = status or _headed(few, _UNNAMED_STATUS)
            fields = {"time": time or _headed(numeric, _UNNAMED_TIME)}
            fields = fields if fields["time"] else _two_endings(numeric, dates)
        if fields.get("time") or fields.get("end"):
            found[endpoint] = fields | {"status": [name for name in status if name not in fields.get("time", ())]}
        elif status:
            found[endpoint] = {"status": status}
    return found


def _holds_dates(name: str, cells: list[str]) -> bool:
    serials = "date" in name_key(name) or re.fullmatch(_CONTACT, name_key(name))
    return 2 * sum(bool(is_date(cell) or (serials and read_serial(cell))) for cell in cells) > len(cells)


def _headed(names: list[str], pattern: str) -> list[str]:
    """A legend such as `(1 = dead)` is no part of a heading."""
    keys = {name: name_key(re.sub(r"[(\[][^)\]]*[=/].*", "", name)) for name in names}
    return [name for name, key in keys.items() if key and re.fullmatch(pattern, key)]


def _two_endings(numeric: list[str], dates: list[str]) -> Given:
    """Follow-up that ends at death or else at the last contact, as two durations or as dates."""
    durations = _headed(numeric, r".*(days|months|years|time)to.*")
    if (death := _headed(durations, _DEATH)) and (contact := _headed(durations, _CONTACT)):
        return {"time": [death[0], contact[0]], "either": []}
    death = _headed(dates, _DEATH)
    ends = [*death[:1], *[name for name in _headed(dates, _CONTACT) if name not in death][:1]]
    return {"start": [name for name in _headed(dates, _START) if name not in ends], "end": ends}


def main_endpoint(found: dict[str, Given], given: Given) -> str:
    """The endpoint meant by options that name none: that of the time column, else the first there is, else `os`."""
    timed = {endpoint: fields for endpoint, fields in found.items() if "time" in fields or "end" in fields}
    if "time" in given:
        return next((name for name in timed if find_column(timed[name].get("time", ()), given["time"][0])), "os")
    return "os" if "start" in given or "end" in given else next(iter(timed), "os")


def is_complete(fields: Given) -> bool:
    """Whether these columns are enough for an outcome."""
    dated = bool(fields.get("start") and fields.get("end"))
    return bool(fields.get("status") and (fields.get("time") or dated)) or (dated and len(fields["end"]) > 1)


def settle_outcome(table: Columns, endpoint: str, found: Given, given: Given, prefix: str) -> dict[str, Any]:
    """One entry of a spec's `outcomes`, or a request for every option that it still needs."""
    asked: list[str] = []
    outcome: dict[str, Any] = {}
    dated = "start" in given or "end" in given or ("time" not in given and "end" in found)
    if dated and "time" in given:
        raise InputError("Give survival either with --time, or with --start and --end.")
    for field in ("start", "end", "status") if dated else ("time", "status"):
        names = [str(table.text(name).name) for name in given.get(field, found.get(field, []))]
        several = field == "end" or (field == "time" and ("time" in given or "either" in found))
        if len(names) == 1 or (names and several):
            outcome[field] = names if len(names) > 1 else names[0]
        elif names or field != "status" or not isinstance(outcome.get("end"), list) or "event" in given:
            asked.append(f"--{field} {prefix}COLUMN, one of {some(names or table.cells.columns, 40)}")
    if "dates" in given:
        outcome["dates"] = given["dates"][-1]
    if not dated and "unit" in given:
        outcome = {"time": outcome.get("time"), "unit": given["unit"][-1]} | outcome
    elif not dated:
        of = f", the unit of {outcome['time']!r}" if "time" in outcome else ""
        asked.append(f"--time-unit {prefix}days, weeks, months or years{of}")
    if "status" in outcome:
        outcome |= _meanings(table, outcome["status"], endpoint, given, prefix, asked)
    elif "event" not in given and any(request.startswith("--status") for request in asked):
        asked.append(f"--event {prefix}VALUE, the status that means {_event_name(endpoint)}")
    if asked:
        requests = "".join(f"\n  {request}" for request in asked)
        raise InputError(
            f"{table.name} has survival ({endpoint}), whose meaning is never guessed. Run this again with:{requests}\n"
            "or with --no-survival to leave it out."
        )
    return outcome


def unit_doubts(outcome: dict[str, Any]) -> list[str]:
    """A warning if the time's heading names another unit than the one given. The heading may be what is wrong."""
    named = set(re.findall("day|week|month|year", str(outcome.get("time", "")).lower()))
    if not named or outcome["unit"].removesuffix("s") in named:
        return []
    return [f"Check --time-unit: it says {outcome['unit']}, but the heading says {min(named)}s."]


def _event_name(endpoint: str) -> str:
    return "death" if endpoint == "os" else "the event"


def _meanings(table: Columns, status: str, endpoint: str, given: Given, prefix: str, asked: list[str]) -> Given:
    """`event` and `censored`. Once the event is named, a single other value is the censored one."""
    cells = table.text(status)
    if any(map(is_date, set(cells))):
        raise InputError(f"{table.name}: {status!r} holds dates. Give it with --end, followed by the last contact.")
    counts = Counter(cell for cell in sorted(cells) if not is_blank(cell))
    held = ", ".join(f"{shlex.quote(value)} ({count})" for value, count in counts.most_common(12))
    event, censored = given.get("event", []), given.get("censored", [])
    if not event:
        asked.append(
            f"--event {prefix}VALUE, the value of {status!r} that means {_event_name(endpoint)}: it has {held}"
        )
        return {}
    listed = table.among(status, event)
    if not listed.any() and not censored:
        raise InputError(
            f"{table.name}: no sample has {some(event)} in {status!r}. It has {held}. "
            "Correct --event or, if there has been no event yet, add --censored."
        )
    rest = {fold(cell): cell for cell in sorted(cells[~listed & ~table.among(status, censored)]) if not is_blank(cell)}
    if len(rest) > (0 if censored else 1):
        asked.append(
            f"--censored {prefix}VALUE or --event {prefix}VALUE for each of {some(rest.values(), 12)} in {status!r}"
        )
    if not (censored or rest) and any(map(is_blank, cells)):
        asked.append(f"--censored {prefix}'' if an empty {status!r} means censored, or else the value that would")
    return {"event": event, "censored": censored or list(rest.values())}
