"""What a cell's text means: missing, a number, or neither."""

import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing", "unknown", "not available", "not applicable"}
    | {"-", "--", "\u2013", "\u2014", ".", "?", "#n/a", "#value!", "#div/0!", "#num!", "#ref!", "#null!"}
    | {"[not available]", "[not applicable]", "[not evaluated]", "[unknown]", "[discrepancy]", "[pending]"}
)
"""In lower case."""

UNSURE = "?"
"""In place of a decimal mark, for a file with semicolons that shows none: there `1.234` may be a thousand."""

_INVISIBLE = {0xA0: " ", 0x200B: None, 0xFEFF: None}
_GAPS = "[ '\u00a0\u2009\u202f\u2019]"
_NUMBER = re.compile(rf"[-+\u2212]?(?:(?:\d+(?:(?:[.,]|{_GAPS})\d{{3}})*(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?|inf)", re.I)
_GROUPED = r"[-+\u2212]?[1-9]\d{0,2}"
_EITHER_MARK = re.compile(rf"{_GROUPED}[.,]\d{{3}}")


class NotANumber(ValueError):
    """The cell at `position` could not be read. The message continues a sentence that names the cell."""

    def __init__(self, position: int, problem: str) -> None:
        super().__init__(problem)
        self.position = position


def clean(cell: str) -> str:
    """Without surrounding spaces, or the invisible characters that come with pasted text."""
    return (cell if cell.isascii() else cell.translate(_INVISIBLE)).strip()


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    """Neither a number nor missing."""
    return cell.lower() not in MISSING and not is_number(cell)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark shown by the first cell that settles it. `1,234` and `1.234` do not; `0,234` and `1,5` do."""
    for cell in cells:
        if ("," in cell or "." in cell) and is_number(cell) and not _EITHER_MARK.fullmatch(cell):
            last = max(".,", key=cell.rfind)
            return last if cell.count(last) == 1 else ".,".replace(last, "")
    return None


def parse_numbers(cells: list[str], decimal: str | None) -> np.ndarray:
    """Stripped cells as float64, with NaN where missing. Without a known `decimal` mark, a comma is refused."""
    text = pc.utf8_lower(pa.array(cells, pa.string()))
    text = pc.if_else(pc.is_in(text, pa.array(sorted(MISSING))), "nan", text)
    text = pc.replace_substring(text, "\u2212", "-")
    mark, group = (",", r"\.") if decimal == "," else (r"\.", "," if decimal == "." else " ")
    group = f"(?:{group}|{_GAPS})"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)"
    valid = pc.match_substring_regex(text, rf"^[-+]?(?:nan|inf|(?:{whole}(?:{mark}\d*)?|{mark}\d+)(?:e[-+]?\d+)?)$")
    if decimal == UNSURE:
        valid = pc.and_not(valid, pc.match_substring(text, "."))
    if (position := pc.index(valid, False).as_py()) >= 0:
        raise NotANumber(position, _problem(cells[position], decimal))
    plain = pc.replace_substring(pc.replace_substring_regex(text, group, ""), ",", ".")
    return np.array(pc.cast(plain, pa.float64()))


def _problem(cell: str, decimal: str | None) -> str:
    if not is_number(cell):
        return "which is not a number. Correct it, or leave it empty if it is missing."
    if decimal in (None, UNSURE):
        return "which could have decimals or thousands. Save it as xlsx, or with tabs, decimal points and no commas."
    return f"but other cells use {decimal!r} as the decimal mark. Write all numbers in the same way."
