"""A miRNA cohort, from its spec to its tables, and its cistrons where it supplies none."""

import re

import pandas as pd

from neuro_assets.catalog.modalities.mirna import Cohort as CohortSpec
from neuro_assets.ingest.mirna_cohort import harmonize_mirna
from neuro_assets.ingest.mirna_names import name_key
from neuro_assets.ingest.scale import to_log2
from neuro_assets.methods.cistrons import cistrons
from neuro_assets.studies.harmonized import cohort_result
from neuro_assets.studies.result import Result, Rows
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import EXPRESSION
from neuro_assets.warehouse.tables.mirna import MIRNA_CISTRONS, MIRNA_LIBRARIES, MIRNA_NAMES, MIRNA_QPCR


def mirna_result(spec: CohortSpec) -> Result:
    data = harmonize_mirna(spec)
    tables: dict[Table, Rows] = {
        EXPRESSION: data.counts,
        MIRNA_NAMES: data.features.replace({"accession": {"": None}}),
        MIRNA_LIBRARIES: data.libraries,
        MIRNA_CISTRONS: _long(data.cistrons, "supplied"),
        MIRNA_QPCR: data.qpcr,
    }
    return cohort_result(spec, data, scale=data.scale, log_values=to_log2(data.counts, "counts"), tables=tables)


def cistron_result(counts: pd.DataFrame, names: pd.DataFrame, loci: pd.DataFrame, max_gap: int) -> Result:
    """Sum each cistron's miRNAs, STAR strands included. A name without a certain arm still has a certain hairpin."""
    by_accession = cistrons(loci, max_gap)
    by_hairpin = dict(zip(loci["hairpin"].map(name_key), loci["mature"].map(by_accession), strict=True))
    names = names.set_index("gene").loc[counts.index]
    hairpins = counts.index.to_series().map(lambda name: re.sub(r"(-[35]p|\*)$", "", name_key(name)))
    membership = names["accession"].map(by_accession).combine_first(hairpins.map(by_hairpin))
    return Result({MIRNA_CISTRONS: _long(counts.astype(float).groupby(membership).sum(), "coordinates")})


def _long(totals: pd.DataFrame, origin: str) -> pd.DataFrame:
    return totals.melt(var_name="sample", ignore_index=False).reset_index(names="cistron").assign(origin=origin)
