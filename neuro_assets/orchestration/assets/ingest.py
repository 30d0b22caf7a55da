"""The raw and harmonized layers: files as their publishers give them, then the core tables."""

import dagster as dg

from neuro_assets.catalog.load import Catalog, Selection
from neuro_assets.orchestration.declare import RAW, Need, declare, reference
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.manifests import Node
from neuro_assets.warehouse.tables.core import COHORT_TABLES, EXPRESSION, GENE_NAMES, RAW_FILES


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    @dg.asset(**declare(RAW, "raw", cohorts=Selection(tuple(catalog.names("cohorts"))), tables=[RAW_FILES]))
    def raw(context: Context, workspace: Workspace) -> Events:
        """Raw files.

        Each cohort's files as published, downloaded if need be, and pinned by checksum together with its spec.
        """
        from neuro_assets.orchestration.pinning import pin

        yield from pin(context, workspace, Node(RAW, context.partition_key))

    def reference_files(name: str) -> dg.AssetsDefinition:
        spec = catalog.references.get(name)
        description = f"{spec.title if spec and spec.title else name}.\n\nA reference's files, pinned by checksum."

        @dg.asset(**declare(reference(name), "references", tables=[RAW_FILES]), description=description)
        def files(context: Context, workspace: Workspace) -> Events:
            from neuro_assets.orchestration.pinning import pin

            yield from pin(context, workspace, Node(context.asset_key.to_user_string()))

        return files

    @dg.asset(
        **declare(
            "gene_names", "harmonized", deps=[Need(reference("hgnc"), kind="unless_waiting")], tables=[GENE_NAMES]
        )
    )
    def gene_names(context: Context, workspace: Workspace) -> Events:
        """Gene names.

        Old symbols, aliases, Entrez and Ensembl ids, each with its approved symbol. They come from the catalog's HGNC
        file or, while there is none, from the copy in the package.
        """
        from neuro_assets.ingest.gene_names import read_hgnc, shipped_table
        from neuro_assets.studies.result import Result

        yield from workspace.build(
            context,
            lambda get: Result(
                {GENE_NAMES: read_hgnc(get.path("hgnc")) if get.has(reference("hgnc")) else shipped_table()}
            ),
        )

    @dg.asset(
        **declare(
            "harmonized_expression",
            "harmonized",
            cohorts=catalog.select("expression"),
            deps=[RAW, "gene_names"],
            tables=[*COHORT_TABLES, EXPRESSION],
        )
    )
    def harmonized_expression(context: Context, workspace: Workspace) -> Events:
        """Harmonized expression and clinical data.

        Approved gene symbols on a log scale, samples told apart from patients, survival in days, and one vocabulary
        for stage, sex and smoking. Whatever is dropped goes to `exclusions`.
        """
        from neuro_assets.catalog.modalities.expression import Cohort
        from neuro_assets.studies.expression import expression_result

        yield from workspace.build(context, lambda get: expression_result(get.spec(Cohort), get.gene_names()))

    return [raw, *map(reference_files, catalog.names("references")), gene_names, harmonized_expression]
