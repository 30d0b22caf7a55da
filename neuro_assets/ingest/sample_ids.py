"""Recognising one sample under the spellings that different files give it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

_BARCODE = re.compile(r"(TCGA-[A-Z0-9]{2}-[A-Z0-9]{4})(?:-(\d\d)[A-Z]?(?:-.*)?)?")
_SPECIAL_KINDS = {2: "recurrence", 4: "recurrence", 40: "recurrence", 6: "metastasis", 7: "metastasis", 50: "cell_line"}


@dataclass(frozen=True)
class Barcode:
    """A TCGA barcode of any length, in upper case with dashes."""

    text: str
    patient: str
    sample_type: int | None

    @property
    def kind(self) -> str | None:
        """What the sample type code says: 01 to 09 are tumours, 10 to 19 normal tissue."""
        if self.sample_type is None:
            return None
        return _SPECIAL_KINDS.get(self.sample_type, "normal" if 10 <= self.sample_type <= 19 else "tumour")


@lru_cache(maxsize=1 << 16)
def parse_barcode(identifier: str) -> Barcode | None:
    """The TCGA barcode that `identifier` spells, with dashes, dots or underscores, if it is one."""
    found = _BARCODE.fullmatch(re.sub(r"[._]", "-", identifier.strip().upper()))
    return Barcode(found[0], found[1], int(found[2]) if found[2] else None) if found else None


def match_ids(wanted: Iterable[str], offered: Iterable[str]) -> dict[str, str]:
    """For each wanted id that has one, the offered id of the same sample.

    An exact match comes first. A TCGA barcode then takes the closest one of the same patient and sample type, or the
    patient's own. Other ids may differ in letter case, in punctuation (though not in where it parts two numbers), by
    the X that R puts before a digit, or by a number's leading zeros or `.0`, if only one id on each side fits.
    """
    wanted, offered = list(dict.fromkeys(wanted)), list(dict.fromkeys(offered))
    exact = set(wanted) & set(offered)
    barcodes = defaultdict(list)
    for identifier in sorted(offered):
        if barcode := parse_barcode(identifier):
            barcodes[barcode.patient].append((identifier, barcode))
    alike_wanted, alike_offered = _by_spelling(wanted), _by_spelling(offered)

    matches = {}
    for identifier in wanted:
        if identifier in exact:
            matches[identifier] = identifier
        elif barcode := parse_barcode(identifier):
            if closest := _closest_barcode(barcode, barcodes[barcode.patient]):
                matches[identifier] = closest
        elif (key := _spelling(identifier)) and len(alike_wanted[key]) == len(alike_offered[key]) == 1:
            matches[identifier] = alike_offered[key][0]
    return matches


def _closest_barcode(barcode: Barcode, candidates: list[tuple[str, Barcode]]) -> str | None:
    """A bare patient barcode in a data file stands for the primary tumour."""
    types = (None, barcode.sample_type or 1)
    fitting = [(identifier, other) for identifier, other in candidates if other.sample_type in types]
    closest = max(fitting, key=lambda pair: _common_start(barcode.text, pair[1].text), default=None)
    return closest[0] if closest else None


def _common_start(first: str, second: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, first, second))))


@lru_cache(maxsize=1 << 16)
def _spelling(identifier: str) -> str:
    text = re.sub(r"^X(?=\d)", "", identifier.strip()).casefold()
    if (number := text.removesuffix(".0")).isdecimal():
        return number.lstrip("0") or "0"
    return re.sub(r"(?<!\d)-|-(?!\d)", "", re.sub(r"[\s._-]+", "-", text))


def _by_spelling(identifiers: list[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for identifier in identifiers:
        groups[_spelling(identifier)].append(identifier)
    return groups
