"""The marker sets that the model is compared with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from neuro_assets.catalog.settings.prostate import Comparison
from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.gene_sets import read_gene_sets
from neuro_assets.warehouse.cohort import Cohort

CANONICAL = "canonical"


@dataclass(frozen=True)
class MarkerSet:
    name: str
    genes: list[str]
    derived_from: tuple[str, ...] = ()

    @property
    def variant(self) -> str:
        """The prefix keeps a user's set called `default` from passing for the model."""
        return self.name if self.name == CANONICAL else f"set_{self.name}"

    def has_seen(self, cohorts: Iterable[Cohort]) -> bool:
        return any(name in self.derived_from for cohort in cohorts for name in (cohort.name, *cohort.overlaps))


def current_symbols(gene_sets: Mapping[str, Iterable[str]], names: GeneNames) -> dict[str, list[str]]:
    """Each set under the symbols that the cohorts use. A name that is not known stays, and so is never measured."""
    listed = list({gene for genes in gene_sets.values() for gene in genes})
    symbol = {gene: found or gene for gene, found in zip(listed, names.resolve(listed), strict=True)}
    return {name: list(dict.fromkeys(map(symbol.__getitem__, genes))) for name, genes in gene_sets.items()}


def marker_sets(paths: Iterable[Path], seeds: Sequence[str], settings: Comparison, names: GeneNames) -> list[MarkerSet]:
    """The seeds, then the settings' own sets and those of the GMT files. A copy of an earlier set is left out."""
    found: dict[str, MarkerSet] = {}
    listed: list[Mapping[str, Sequence[str]]] = [{CANONICAL: seeds}, settings.listed_sets]
    for gene_sets in [*listed, *map(read_gene_sets, paths)]:
        for name, genes in current_symbols(gene_sets, names).items():
            if any(set(genes) == set(earlier.genes) for earlier in found.values()):
                continue
            if name in found:
                raise InputError(f"Two different marker sets are called {name!r}. Rename one.")
            sources = (cohorts for start, cohorts in settings.derived_from.items() if name.startswith(start))
            found[name] = MarkerSet(name, genes, sum(sources, ()))
    return list(found.values())
