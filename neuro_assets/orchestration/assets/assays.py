"""Mutations and protein, for any expression cohort whose spec names them."""

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.modalities.expression import Cohort as ExpressionSpec
from neuro_assets.orchestration.declare import RAW, declare
from neuro_assets.orchestration.lung_inputs import HARMONIZED
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.biology import (
    PROTEIN,
)
from neuro_assets.warehouse.tables.core import EXCLUSIONS, SCORES
from neuro_assets.warehouse.tables.mutations import MUTATIONS


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    @dg.asset(
        **declare(
            "mutation_calls",
            "harmonized",
            cohorts=catalog.select("expression", "mutations"),
            deps=[RAW, HARMONIZED, "gene_names"],
            tables=[MUTATIONS, SCORES, EXCLUSIONS],
        )
    )
    def mutation_calls(context: Context, workspace: Workspace) -> Events:
        """Somatic variants and mutation burden.

        A MAF or Xena table joined to the cohort's samples. Only a sequenced sample gets a `tmb` score.
        """
        from neuro_assets.studies.assays import join_mutations

        yield from workspace.build(
            context, lambda get: join_mutations(get.cohort(), get.spec(ExpressionSpec), get.gene_names())
        )

    @dg.asset(
        **declare(
            "protein_levels",
            "harmonized",
            cohorts=catalog.select("expression", "protein"),
            deps=[RAW, HARMONIZED],
            tables=[PROTEIN, EXCLUSIONS],
        )
    )
    def protein_levels(context: Context, workspace: Workspace) -> Events:
        """Protein levels.

        An RPPA or other protein table joined to the cohort's samples.
        """
        from neuro_assets.studies.assays import join_protein

        yield from workspace.build(context, lambda get: join_protein(get.cohort(), get.spec(ExpressionSpec)))

    return [mutation_calls, protein_levels]
