"""Published signatures that come as tables: gene weights, gene lists, pathways and the immunophenoscore's factors."""

from pathlib import Path

import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.cells import is_number
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.gene_sets import GeneSets
from neuro_assets.ingest.named_columns import read_columns
from neuro_assets.ingest.text_table import numbers, read_grid

_GENE = {"gene": ("gene", "GeneSymbol", "gene_name", "symbol")}


def current_symbols(genes: list[str], names: GeneNames) -> list[str]:
    """Each gene's approved symbol. An unknown name stays as it is, so that it still counts against coverage."""
    return [new or old for old, new in zip(genes, names.resolve(genes), strict=True)]


def current_sets(sets: GeneSets, names: GeneNames) -> GeneSets:
    spelled = list({gene for genes in sets.values() for gene in genes})
    current = dict(zip(spelled, current_symbols(spelled, names), strict=True))
    return {name: tuple(dict.fromkeys(map(current.__getitem__, genes))) for name, genes in sets.items()}


def read_gene_list(path: Path, names: GeneNames) -> tuple[str, ...]:
    """The genes of a table's gene column."""
    return tuple(dict.fromkeys(filter(None, _read(path, names)["gene"])))


def read_weights(path: Path, names: GeneNames) -> pd.Series:
    """A weight per gene. Names that are now one gene are averaged. The mRNAsi authors' file has no header."""
    grid = read_grid(path)
    if grid.shape[1] == 2 and is_number(grid.iloc[0, 1]):
        table = grid.set_axis(["gene", "weight"], axis="columns").assign(gene=current_symbols(list(grid[0]), names))
    else:
        table = _read(path, names, weight=("weight",))
    return _weights(table).groupby(table["gene"]).mean()


def read_pathways(path: Path, names: GeneNames) -> GeneSets:
    """From a table with a row per pathway and gene, as maftools ships."""
    by_pathway = _read(path, names, pathway=("Pathway",)).groupby("pathway")["gene"]
    return {str(pathway): tuple(genes.unique()) for pathway, genes in by_pathway}


def read_immune_factors(path: Path, names: GeneNames) -> pd.DataFrame:
    """`gene`, `factor`, `class` and `weight`, from the Immunophenogram's `IPS_genes.txt`."""
    table = _read(path, names, factor=("NAME",), weight=("WEIGHT",), **{"class": ("CLASS",)})
    return table.assign(weight=_weights(table))


def _read(path: Path, names: GeneNames, **columns: tuple[str, ...]) -> pd.DataFrame:
    table = read_columns(path, _GENE | columns)
    return table.assign(gene=current_symbols(table["gene"].tolist(), names))


def _weights(table: pd.DataFrame) -> pd.Series:
    weights = numbers(table["weight"])
    if weights.isna().any():
        raise InputError(f"{table.attrs['file']}: {table['gene'][weights.isna()].iloc[0]} has no weight. Give it one.")
    return weights
