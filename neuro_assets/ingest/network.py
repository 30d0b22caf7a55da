"""Protein networks: edge lists of gene names, and STRING's links with its table of protein names."""

import re
from pathlib import Path

import pandas as pd

from neuro_assets.catalog.cohort import ReferenceSpec
from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.text_table import find_column, name_key, numbers, read_grid
from neuro_assets.ingest.user_file import open_text

_END = re.compile(r"(gene|protein|node|symbol|officialsymbolinteractor|preferredname)[12ab]|source|target|from|to")


def read_network(
    path: Path, names: GeneNames, proteins: Path | None = None, min_score: float | None = None
) -> pd.DataFrame:
    """Edges as two columns of current symbols, in the file's order. A name that is not known stays as it is.

    The genes are in the columns named like `gene1` or `protein2`, or else in the first two. `min_score` applies to the
    column `combined_score` or `score`, or to the third of a file without a header.
    """
    grid = read_grid(path)
    if grid.shape[1] < 2:
        raise InputError(f"{path.name} is not an edge list: each line needs two gene names.")
    grid = grid[grid[1] != ""]
    header = [str(cell) for cell in grid.iloc[0]]
    ends, score = [0, 1], 2 if len(header) > 2 else None
    if len(named := [column for column, name in enumerate(header) if _END.fullmatch(name_key(name))]) >= 2:
        found = find_column(header, "combined_score", "score")
        ends, score, grid = named[:2], header.index(found) if found else None, grid[grid[0] != header[0]]
    if min_score is not None:
        if score is None:
            raise InputError(f"{path.name} has no column of scores, so min_score cannot apply. Remove that option.")
        grid = grid[numbers(grid[score].rename("score")) >= min_score]
    codes, ids = pd.factorize(grid[ends].to_numpy().ravel())
    given = pd.Series(ids, dtype=object)
    if proteins:
        given = given.map(_protein_names(proteins)).fillna(given)
    symbols = pd.Series(names.resolve(given), dtype=object)
    is_known = symbols.notna().to_numpy()[codes].reshape(-1, 2)
    if grid.empty or is_known.mean(axis=0).min() < 0.5:
        raise InputError(
            f"{path.name} has no edges between known genes"
            f"{f' with a score of at least {min_score:g}' if min_score else ''}. Put gene symbols in its first two "
            "columns or, for STRING's links, give its protein.info file as `proteins`."
        )
    edges = pd.DataFrame(symbols.fillna(given).to_numpy()[codes].reshape(-1, 2), columns=["gene1", "gene2"])
    is_edge = (given.ne("") & ~given.str.startswith("#")).to_numpy()[codes].reshape(-1, 2).all(axis=1)
    return edges[is_edge]


def read_network_reference(spec: ReferenceSpec, names: GeneNames) -> pd.DataFrame:
    """A reference with the edges as `file`, and optionally the file `proteins` and the option `min_score`."""
    if "file" not in spec.files or not re.fullmatch(r"(\d*\.?\d+)?", score := spec.options.get("min_score", "")):
        raise InputError(f"references/{spec.name}.yaml needs the edges as `file`, and any `min_score` as a number.")
    proteins = spec.files["proteins"].location if "proteins" in spec.files else None
    return read_network(spec.files["file"].location, names, proteins, float(score) if score else None)


def _protein_names(path: Path) -> dict[str, str]:
    """STRING's own file, whose header starts with `#` and whose annotations are unquoted prose."""
    with open_text(path) as stream:
        rows = [line.rstrip("\r\n").split("\t")[:2] for line in stream if "\t" in line]
    if not rows or rows[0][1] != "preferred_name":
        raise InputError(f"{path.name} is not STRING's protein.info file: its second column is not preferred_name.")
    return {row[0]: row[1] for row in rows[1:]}
