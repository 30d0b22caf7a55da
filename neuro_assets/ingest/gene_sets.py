"""Gene sets in GMT files, as MSigDB, Enrichr and spreadsheets write them."""

import re
from pathlib import Path

from neuro_assets.errors import InputError
from neuro_assets.ingest.user_file import open_text

GeneSets = dict[str, tuple[str, ...]]

_WEIGHT = re.compile(r",\s*[-+]?[\d.]+(?:[eE][-+]?\d+)?(?=[\t\r]|$)")


def read_gene_sets(path: Path) -> GeneSets:
    """The sets of a GMT file, plain or gzipped, in file order: one a line, as name, description, genes.

    The description may be empty. Enrichr's `SYMBOL,weight` loses its weight. Empty cells, repeated genes and sets
    without genes are dropped. Symbols keep their spelling.
    """
    with open_text(path) as stream:
        lines = stream.readlines()
    sets: GeneSets = {}
    for number, line in enumerate(lines, start=1):
        name, *cells = map(str.strip, _WEIGHT.sub("", line.replace('"', "")).split("\t"))
        genes = tuple(dict.fromkeys(filter(None, cells[1:])))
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
