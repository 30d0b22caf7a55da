"""Compounds' up and down gene lists (Connectivity Map, LINCS through Enrichr), and their mechanisms of action."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_sets import GeneSets, read_gene_sets
from neuro_assets.ingest.named_columns import read_columns

_DIRECTION = re.compile(r"(.+)[ _-](up|down|dn)", re.IGNORECASE)
_LINCS_TERM = re.compile(r"\w+ \w+ \d+H-(.+)-[\d.]+", re.IGNORECASE)


@dataclass(frozen=True)
class CompoundSignatures:
    """The same signatures in the same order. One half of a signature may be empty."""

    up: GeneSets
    down: GeneSets

    @property
    def compounds(self) -> np.ndarray:
        """Each signature's compound in lower case, from `drug`, `drug@cell#dose` or `CPC001 HA1E 24H-drug-10.0`."""
        names = (found[1] if (found := _LINCS_TERM.fullmatch(term)) else term.partition("@")[0] for term in self.up)
        return np.array([name.strip().casefold() for name in names])


def read_signature_pair(up: Path, down: Path) -> CompoundSignatures:
    """Two GMT files whose terms are the same."""
    return _paired(read_gene_sets(up), read_gene_sets(down))


def read_signature_library(path: Path) -> CompoundSignatures:
    """One GMT file with terms such as `Fluorouracil Up` and `Fluorouracil Down`."""
    up: GeneSets = {}
    down: GeneSets = {}
    for term, genes in read_gene_sets(path).items():
        if not (found := _DIRECTION.fullmatch(term)):
            raise InputError(f"{path.name}: the term {term!r} must end in Up or Down, or give files `up` and `down`.")
        (up if found[2].casefold() == "up" else down)[found[1].casefold()] = genes
    return _paired(up, down)


def read_mechanisms(path: Path) -> pd.DataFrame:
    """`compound`, in lower case, and `mechanism`, one row per pair, from the Drug Repurposing Hub's table."""
    table = read_columns(path, {"compound": ("pert_iname", "compound", "name"), "mechanism": ("moa", "mechanism")})
    table = table.assign(compound=table["compound"].str.casefold(), mechanism=table["mechanism"].str.split("|"))
    table = table.explode("mechanism").assign(mechanism=lambda rows: rows["mechanism"].str.strip())
    return table[table["mechanism"] != ""].drop_duplicates(ignore_index=True)


def _paired(up: GeneSets, down: GeneSets) -> CompoundSignatures:
    terms = up | down
    return CompoundSignatures({term: up.get(term, ()) for term in terms}, {term: down.get(term, ()) for term in terms})
