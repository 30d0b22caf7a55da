"""Gene symbols that a spreadsheet turned into dates: SEPT2 into `2-Sep`, `Sep-02` or `2024-09-02`."""

import re

_PREFIXES = {
    2: ("FEB",),
    3: ("MARCH", "MARC"),
    4: ("APR",),
    9: ("SEPT",),
    10: ("OCT",),
    11: ("NOV",),
    12: ("DEC",),
}
_MONTHS = {
    "FEB": 2,
    "MAR": 3,
    "MRZ": 3,
    "MÄR": 3,
    "APR": 4,
    "SEP": 9,
    "OCT": 10,
    "OKT": 10,
    "NOV": 11,
    "DEC": 12,
    "DEZ": 12,
}
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_TIME = r"(?:[ T]00:00(?::00)?)?"
_NAMED = [
    re.compile(rf"X?(?P<day>\d\d?)[-. /]+{_MONTH}T?(?:[-. /]+\d{{2,4}})?"),
    re.compile(rf"{_MONTH}[- /](?P<day>\d\d?)"),
]
_ISO = re.compile(rf"\d{{4}}[-/](\d\d?)[-/](\d\d?){_TIME}")
_EITHER_ORDER = re.compile(rf"(\d\d?)[/.-](\d\d?)[/.-](?:\d\d){{1,2}}{_TIME}")


def symbols_behind_date(name: str) -> list[str]:
    """Every symbol that could have become this upper-case text. Empty if it is not such a date."""
    dates = [(_MONTHS[found["month"]], int(found["day"])) for form in _NAMED if (found := form.fullmatch(name))]
    if found := _ISO.fullmatch(name):
        dates = [(int(found[1]), int(found[2]))]
    elif found := _EITHER_ORDER.fullmatch(name):
        dates = [(int(found[1]), int(found[2])), (int(found[2]), int(found[1]))]
    return [
        "SEP15" if (month, day) == (9, 15) else f"{prefix}{day}"
        for month, day in dates
        for prefix in _PREFIXES.get(month, ())
    ]
