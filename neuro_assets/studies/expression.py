"""An expression cohort, from its spec to its core tables."""

from neuro_assets.catalog.modalities.expression import Cohort
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.harmonize import harmonize
from neuro_assets.studies.harmonized import cohort_result
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import EXPRESSION


def expression_result(spec: Cohort, genes: GeneNames) -> Result:
    data = harmonize(spec, genes)
    matrix = data.expression
    return cohort_result(
        spec, data, scale=data.scale, unit=spec.expression.unit, log_values=matrix, tables={EXPRESSION: matrix}
    )
