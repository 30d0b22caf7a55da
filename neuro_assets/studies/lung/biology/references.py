"""The reference files that these analyses read, with their genes under current symbols."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from neuro_assets.catalog.cohort import ReferenceSpec
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.gene_sets import GeneSets, read_gene_sets
from neuro_assets.ingest.signature_tables import current_sets


@dataclass(frozen=True)
class References:
    """Both lookups raise Unsuited for a reference that is absent, which skips only the part that needs it."""

    spec: Callable[[str], ReferenceSpec]
    path: Callable[[str, str], Path]
    names: GeneNames

    def gene_sets(self, name: str, role: str = "file") -> GeneSets:
        return current_sets(read_gene_sets(self.path(name, role)), self.names)


def plain_name(gene_set: str) -> str:
    """A set's name as part of a score's: `GOBP_CELL_CYCLE` and `cell cycle (GO:0007049)` are both `cell_cycle`."""
    bare = re.sub(r"^(hallmark|gobp|go)_|\(go:\d+\)$", "", gene_set.casefold())
    return re.sub(r"[\W_]+", "_", bare).strip("_")
