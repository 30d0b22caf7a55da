"""Gene sets in GMT files, as MSigDB, Enrichr and spreadsheets write them."""

import re
from pathlib import Path

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import shipped_table
from neuro_assets.ingest.user_file import open_text

GeneSets = dict[str, tuple[str, ...]]

_WEIGHT = re.compile(r",\s*[-+]?[\d.]+(?:[eE][-+]?\d+)?(?=[\t\r]|$)")


def _lacks_descriptions(rows: list[list[str]]) -> bool:
    """Whether every set has a current gene symbol, other than its own name, where its description should be."""
    sets = [row for row in rows if any(row[1:])]
    if not all(re.fullmatch(r"[A-Z][\w-]+", second) and second != name for name, second, *_ in sets):
        return False
    return {row[1] for row in sets} <= set(shipped_table()["symbol"])


def read_gene_sets(path: Path) -> GeneSets:
    """The sets of a GMT file, plain or gzipped, in file order: one a line, as name, description, genes.

    The description may be empty or left out. Enrichr's `SYMBOL,weight` loses its weight. Empty cells, repeated genes
    and sets without genes are dropped. Symbols keep their spelling.
    """
    with open_text(path) as stream:
        rows = [[cell.strip() for cell in _WEIGHT.sub("", line.replace('"', "")).split("\t")] for line in stream]
    first_gene = 0 if _lacks_descriptions(rows) else 1
    sets: GeneSets = {}
    for number, (name, *cells) in enumerate(rows, start=1):
        genes = tuple(dict.fromkeys(filter(None, cells[first_gene:])))
        if not genes:
            continue
        if not name:
            raise InputError(f"{path.name}, line {number}: the gene set has no name. Put one in the first column.")
        if sets.setdefault(name, genes) != genes:
            raise InputError(f"{path.name}, line {number}: two different sets are named {name!r}. Rename one.")
    if not sets:
        raise InputError(
            f"{path.name} holds no gene sets. A GMT line is a name, a description and the genes, separated by tabs."
        )
    return sets
