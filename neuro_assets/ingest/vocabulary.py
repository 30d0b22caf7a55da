"""One vocabulary for the clinical variables that analyses rely on."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from neuro_assets.ingest.cells import MISSING
from neuro_assets.ingest.text_table import name_key

# In a clinical table, "none" is an answer: no treatment, no metastasis.
_BLANKS = MISSING - {"none"} | {"nat", "nd", "unk", "'--", "not reported", "not evaluated", "not assessed", "not known"}
_STAGES = {"1": "I", "2": "II", "3": "III", "4": "IV"}


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """`text` as it is compared: without case, stray spaces or variant characters, and with `1.0` read as `1`."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", " ".join(unicodedata.normalize("NFKC", text).casefold().split()))


@lru_cache(maxsize=1 << 16)
def is_blank(text: str) -> bool:
    """Whether a cell is one of the usual spellings of a missing value, such as `NA` or `[Not Available]`."""
    return fold(text).replace("_", " ") in _BLANKS


@dataclass(frozen=True)
class Vocabulary:
    """The values that a variable may take. `read` gives one of them, "" for a stated unknown, or None if it cannot."""

    allowed: str
    read: Callable[[str], str | None]

    def covers(self, cells: Sequence[str]) -> bool:
        """Whether it reads at least three quarters of `cells`. The rest can then be taken for slips."""
        return 4 * sum(self.read(cell) is None for cell in cells) <= len(cells)


def _words(**patterns: str) -> Callable[[str], str | None]:
    """A reader that compares letters and digits alone. A name's `_` is a hyphen, and `unknown` is missing."""

    def read(text: str) -> str | None:
        name = next((name for name, pattern in patterns.items() if re.fullmatch(pattern, name_key(text))), None)
        return "" if name == "unknown" else name and name.replace("_", "-")

    return read


def _stage(text: str) -> str | None:
    found = re.fullmatch(r"(?:y?[pc])?(?:stage)?[ _.]*(?:(iv|i{1,3}|[1-4]) ?(?:[a-c][1-3]?)?(?:,? nos)?|x)", fold(text))
    return found and _STAGES.get(found[1], found[1] or "").upper()


def _tnm(letter: str, digits: str) -> Callable[[str], str | None]:
    """A reader of one category, given alone (`pT2a`, `2`) or within a whole classification (`T2aN0M0`)."""

    def read(text: str) -> str | None:
        text = fold(text)
        found = re.search(rf"{letter} ?([{digits}x])(?!\d)", text) or re.fullmatch(rf"([{digits}x])[a-d]?", text)
        return found and ("" if found[1] == "x" else letter.upper() + found[1])

    return read


def _age(text: str) -> str | None:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?(?:e\+?\d\d?)?) ?(?:y|yrs?|years?)?", fold(text))
    years = float(found[1].replace(",", ".")) if found else None
    return f"{years:g}" if years is not None and years <= 120 else None


_kind = _words(
    tumour=r"(primary)?(solid)?(tumou?r|cancer)(tissue)?|primary|t",
    recurrence=r"recurren(ce|t)(solid)?(tumou?r)?|relapse",
    metastasis=r"metasta(sis|tic)(tumou?r)?",
    normal=r"(adjacent|matched|solidtissue)?normal(tissue|lung|prostate|adjacent)*|nontumou?r|benign|n",
    cell_line=r"celllines?",
)

VOCABULARIES = {
    "stage": Vocabulary("I, II, III or IV", _stage),
    "t": Vocabulary("T0 to T4", _tnm("t", "01234")),
    "n": Vocabulary("N0 to N3", _tnm("n", "0123")),
    "m": Vocabulary("M0 or M1", _tnm("m", "01")),
    "age": Vocabulary("a number of years", _age),
    "sex": Vocabulary("female or male", _words(female="f|w|female|woman", male="m|male|man")),
    "smoking": Vocabulary(
        "never, former, current or ever",
        _words(
            never=r"(lifelong)?(never|non)(smok(er|ed|ing))?(lessthan100.*)?",
            former=r"(former|ex|past|previous|quit)(heavy|light)?(smoker)?|currentreformedsmoker.*",
            current=r"(current|active)(smoker)?(includes.*)?",
            ever=r"ever(smoker)?|smoker",
            unknown="unabletodetermine",
        ),
    ),
    "response": Vocabulary(
        "responder or non-responder",
        _words(
            responder=r"r|responder|dcb|cr|pr|prcr|crpr|(complete|partial)(remission)?response",
            non_responder=r"nr|non?responder|ndb|sd|pd|(stable|progressive)disease",
            unknown="ne|notevaluable",
        ),
    ),
    "kind": Vocabulary(
        "tumour, recurrence, metastasis, normal or cell_line",
        lambda text: (kind := _kind(text)) and kind.replace("-", "_"),
    ),
}
