"""Resolve human miRNA names, of any miRBase release from 6 to 22 and in any usual spelling, to those of release 22.

`mirna_names.tsv.gz` is derived from miRBase, which is in the public domain. `mirna_name_table` rebuilds it.
"""

import csv
import gzip
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("mirna_names.tsv.gz")


@dataclass(frozen=True)
class Mirna:
    name: str
    accession: str = ""
    """Empty for a name that miRBase does not know, or that could mean either arm of its hairpin."""


def name_key(name: str) -> str:
    """One spelling for `hsa-miR-21STAR(1)`, `miR-21*`, `MIR21star` and R's `hsa.miR.21.star`."""
    key = re.sub(r"\(\d+\)$", "", name.strip().lower())
    key = re.sub(r"[\s._\u2010-\u2015]+", "-", key).strip("-").removeprefix("hsa-")
    key = re.sub(r"^(?:mir)?let-?(?=\d)", "let-", re.sub(r"^(?:mir|mirna|microrna)-?(?=\d)", "mir-", key))
    return re.sub(r"-?(star|\*)$", "*", key)


@cache
def _known() -> dict[str, Mirna]:
    with gzip.open(TABLE, "rt", encoding="utf-8") as lines:
        rows = list(csv.reader(lines, delimiter="\t"))[1:]
    return {key: Mirna(name, accession) for accession, name, keys in rows for key in [accession.lower(), *keys.split()]}


def resolve(name: str) -> Mirna:
    """An accession written beside the name decides. An unknown name is kept, in a tidy spelling if it is a miRNA's."""
    accession = re.search(r"mimat\d{7}", name.lower())
    key = accession[0] if accession else name_key(name)
    if key in _known():
        return _known()[key]
    return Mirna(f"hsa-{key.replace('mir-', 'miR-', 1)}" if key.startswith(("mir-", "let-")) else name.strip())


def is_star(name: str) -> bool:
    """Whether the name is written as that of a passenger strand."""
    return name_key(name).endswith("*")
