"""Current HGNC symbols for the names that files use.

The package ships a table made from the HGNC complete set of October 2024 (CC0). To rebuild it:

    python -m neuro_assets.shipped.rebuild genes hgnc_complete_set.txt
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
import pyarrow.parquet

from neuro_assets.errors import InputError
from neuro_assets.ingest.date_names import symbols_behind_date
from neuro_assets.ingest.text_table import read_table

SHIPPED_TABLE = Path(__file__).parents[1] / "shipped" / "gene_names.parquet"

_COLUMN_OF_KIND = {
    "symbol": "symbol",
    "entrez": "entrez_id",
    "ensembl": "ensembl_gene_id",
    "previous": "prev_symbol",
    "alias": "alias_symbol",
}
"""In order of precedence."""

_ENSEMBL_GENE = re.compile(r"(?<![A-Z0-9])ENSG\d{11}(?!\d)")
_WITH_ENTREZ = re.compile(r"(.*?)\s*(?:\((\d+)\)|\|(\d+)|\.\.(\d+)\.)")
_SEVERAL = re.compile(r"\s*(?:///|___|[;,|])\s*")

Match = tuple[str, str]
"""A symbol and the kind of name that led to it, or "" and the reason that there is none."""

_UNKNOWN: Match = ("", "not a known gene")


def read_hgnc(path: Path) -> pd.DataFrame:
    """`name` (in upper case), `kind` and `symbol`, from HGNC's complete set.

    Each name has one row, of its best kind. Where that leaves several genes, the kind is `ambiguous` and the symbol "".
    """
    hgnc = read_table(path)
    if absent := [column for column in _COLUMN_OF_KIND.values() if column not in hgnc]:
        raise InputError(f"{path.name} is not HGNC's complete set: it has no column {', '.join(absent)}.")
    rows: dict[str, tuple[str, str]] = {}
    for kind, column in _COLUMN_OF_KIND.items():
        owners: dict[str, set[str]] = {}
        for symbol, cell in zip(hgnc["symbol"], hgnc[column], strict=True):
            for name in filter(None, map(str.strip, cell.upper().split("|"))):
                if name not in rows and (kind == "entrez" or not name.isdigit()):
                    owners.setdefault(name, set()).add(symbol)
        rows |= {name: (kind, *genes) if len(genes) == 1 else ("ambiguous", "") for name, genes in owners.items()}  # type: ignore[misc]
    return pd.DataFrame([(name, *rows[name]) for name in sorted(rows)], columns=["name", "kind", "symbol"])


def shipped_table() -> pd.DataFrame:
    """The package's copy of what `read_hgnc` gives."""
    return pyarrow.parquet.ParquetFile(SHIPPED_TABLE).read(use_threads=False).to_pandas(deduplicate_objects=False)


class GeneNames:
    """Looks up symbols in any case, previous symbols, aliases, Entrez and Ensembl ids, and their usual compounds."""

    def __init__(self, table: pd.DataFrame) -> None:
        self._rows = dict(zip(table["name"].tolist(), range(len(table)), strict=True))
        self._kinds: list[str] = table["kind"].tolist()
        self._symbols: list[str] = table["symbol"].tolist()

    def resolve(self, ids: Iterable[str]) -> list[str | None]:
        """The current symbol of each id, or None."""
        return [self.match(id_)[0] or None for id_ in ids]

    def count_known(self, ids: Sequence[str]) -> float:
        """About how many ids name genes. Bare numbers count for little: samples and rows are numbered too."""
        step = 1 + len(ids) // 500
        return step * sum(0.02 if id_.isdigit() else 1 for id_ in ids[::step] if self.match(id_)[0])

    def match(self, id_: str) -> Match:
        name = id_.strip().upper()
        if name in self._rows:
            return self._exact(name)
        if not name:
            return "", "no gene name"
        if ensembl := _ENSEMBL_GENE.search(name):
            return self._ensembl(name, ensembl[0])
        if compound := _WITH_ENTREZ.fullmatch(name):
            return self._first(compound[2] or compound[3] or compound[4], compound[1])
        if candidates := symbols_behind_date(name):
            genes = {self._exact(candidate)[0] for candidate in candidates} - {""}
            if len(genes) == 1:
                return genes.pop(), "date"
            return "", f"a spreadsheet made a date of {' or '.join(sorted(genes)) or 'an unknown name'}"
        if len(parts := _SEVERAL.split(name)) > 1:
            found = dict(match for match in map(self.match, parts) if match[0])
            return ("", "names several genes") if len(found) > 1 else next(iter(found.items()), _UNKNOWN)
        # A number stored as a float, NCBI's placeholder for an Entrez id, and R's dots for hyphens.
        return self._first(name.removesuffix(".0"), name.removeprefix("LOC"), name.replace(".", "-"))

    def _ensembl(self, name: str, gene_id: str) -> Match:
        if "_PAR_Y" in name:
            return "", "copy on chromosome Y of a gene that is counted on X"
        fields = name.split("|")
        symbol = fields[5] if len(fields) > 5 else ""  # GENCODE's transcript names
        return self._first(gene_id, symbol)

    def _first(self, *names: str) -> Match:
        return next((match for match in map(self._exact, names) if match[0]), _UNKNOWN)

    def _exact(self, name: str) -> Match:
        row = self._rows.get(name)
        if row is None:
            return _UNKNOWN
        return (self._symbols[row], self._kinds[row]) if self._symbols[row] else ("", "old name of several genes")
