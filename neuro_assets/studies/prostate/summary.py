"""A summary table, from its spec to its rows in the warehouse."""

from neuro_assets.catalog.modalities.summary import Cohort
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.summary_table import read_summary
from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.harmonized import cohort_facts
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import COHORTS, EXCLUSIONS
from neuro_assets.warehouse.tables.prostate import SUMMARY_STATISTICS


def summary_result(spec: Cohort, names: GeneNames) -> Result:
    table, dropped = read_summary(spec.summary, names)
    section = Section(
        "Published differential expression",
        f"This cohort of {spec.n_samples:,} samples is known only by a table of {len(table):,} genes, so it helps to "
        f"rank markers and has no scores. {len(dropped):,} other rows are in the table of exclusions.",
        [Listing("summary_top", "The 100 most significant genes.", table.nsmallest(100, "fdr"))],
        order=1,
    )
    return Result(
        {COHORTS: [cohort_facts(spec, spec.n_samples)], SUMMARY_STATISTICS: table, EXCLUSIONS: dropped}, [section]
    )
