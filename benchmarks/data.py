"""The benchmarks' input: real cohorts, from the folder that `NEURO_ASSETS_REAL_DATA` names."""

import os
from functools import cache
from pathlib import Path

import pandas as pd

from benchmarks.contest import Unavailable
from neuro_assets.catalog.load import read_cohort
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.harmonize import harmonize
from neuro_assets.warehouse.cohort import Cohort

REAL_CATALOG = Path(__file__).parents[1] / "neuro_assets_tests" / "real_catalog"


def real_data() -> Path:
    folder = Path(os.environ.get("NEURO_ASSETS_REAL_DATA", "unset"))
    if not folder.is_dir():
        raise Unavailable("NEURO_ASSETS_REAL_DATA does not name a folder")
    return folder


@cache
def cohort(name: str = "tcga_luad") -> Cohort:
    """An expression cohort of the real catalog, harmonized."""
    data = harmonize(read_cohort(REAL_CATALOG / "cohorts" / f"{name}.yaml", real_data()), GeneNames(shipped_table()))
    return Cohort(name, data.samples.set_index("sample"), data.outcomes, lambda: data.expression, scale=data.scale)


def tumours() -> pd.DataFrame:
    """TCGA-LUAD's tumours, genes x patients, log2."""
    return cohort().expression[cohort().tumours.index]
