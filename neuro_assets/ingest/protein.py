"""Protein levels: RPPA as TCGA-Assembler, Xena and cBioPortal write it, or any table of proteins by samples."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from neuro_assets.ingest.matrix import read_matrix
from neuro_assets.ingest.text_table import name_key, unique_names

_ANTIBODY_STATUS = re.compile(r"-[RMG]-(?:[VCE]|NA|QC)$")


def read_protein(path: Path) -> pd.DataFrame:
    """Proteins by samples. A protein's name joins its id columns with `|`, as in `CD274|PD-L1-R-V`."""
    matrix = read_matrix(path)
    names = ["|".join(filter(None, cells)) for cells in matrix.features.itertuples(index=False)]
    return pd.DataFrame(matrix.values, index=unique_names(names), columns=matrix.samples)


def find_protein(proteins: Iterable[str], names: Sequence[str]) -> str | None:
    """The protein whose gene or antibody is the earliest of `names`, whatever its case and punctuation."""
    parts = {protein: {name_key(_ANTIBODY_STATUS.sub("", part)) for part in protein.split("|")} for protein in proteins}
    return next((protein for name in names for protein in parts if name_key(name) in parts[protein]), None)
