"""The prostate study on single cells and qPCR, and across tissues."""

from typing import TYPE_CHECKING

import dagster as dg

from neuro_assets.catalog.load import Catalog, Selection
from neuro_assets.catalog.settings.prostate import Clustering, Overlaps, Settings, Study, Tissues
from neuro_assets.orchestration.declare import RAW, declare, optional
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.core import CLAIMS, COHORT_TABLES, SCORES
from neuro_assets.warehouse.tables.prostate import CELL_CLUSTERS, CELL_SCORES, CROSS_TISSUE, NEPC_MARKERS, QPCR

if TYPE_CHECKING:
    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.result import Result


def _across_tissues(get: "Inputs") -> "Result":
    from neuro_assets.models.marker_logistic import MarkerLogistic
    from neuro_assets.models.rank_index import RankIndex
    from neuro_assets.studies.overlap import with_found_overlaps
    from neuro_assets.studies.prostate.cross_tissue import across_tissues

    models = get.model_or_shipped("nedi", RankIndex), get.model("nepc", MarkerLogistic)
    cohort = with_found_overlaps(get.cohort(), get.cohorts())
    return across_tissues(cohort, models, get.settings(Overlaps), get.settings(Tissues))


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    settings = catalog.settings(Settings)

    @dg.asset(
        **declare(
            "harmonized_cells",
            "harmonized",
            cohorts=catalog.select("single_cell"),
            deps=[RAW, "gene_names"],
            tables=COHORT_TABLES,
            settings=[settings.part(Clustering) if settings else Clustering()],
        )
    )
    def harmonized_cells(context: Context, workspace: Workspace) -> Events:
        """Clustered single cells.

        Quality control, normalisation, integration over donors, clusters and a map, kept as one sparse h5ad file.
        """
        from neuro_assets.catalog.modalities.single_cell import Cohort
        from neuro_assets.studies.prostate.cell_clustering import cluster_cells

        yield from workspace.build(
            context, lambda get: cluster_cells(get.spec(Cohort), get.gene_names(), get.settings(Clustering))
        )

    @dg.asset(
        **declare(
            "harmonized_qpcr",
            "harmonized",
            cohorts=catalog.select("qpcr"),
            deps=[RAW, "gene_names"],
            tables=[QPCR, *COHORT_TABLES],
        )
    )
    def harmonized_qpcr(context: Context, workspace: Workspace) -> Events:
        """Relative expression by qPCR.

        Delta-delta-Ct from a table of wells, with intervals over samples.
        """
        from neuro_assets.catalog.modalities.qpcr import Cohort
        from neuro_assets.studies.prostate.qpcr import relative_expression

        yield from workspace.build(context, lambda get: relative_expression(get.spec(Cohort), get.gene_names()))

    if settings is None:
        return [harmonized_cells, harmonized_qpcr]

    @dg.asset(
        **declare(
            "nepc_cells",
            "prostate",
            cohorts=catalog.select("single_cell", study="prostate"),
            deps=["harmonized_cells", "nepc_model", "nepc_markers"],
            tables=[CELL_SCORES, CELL_CLUSTERS, CLAIMS],
            settings=[settings.part(Study)],
        )
    )
    def nepc_cells(context: Context, workspace: Workspace) -> Events:
        """The NEPC score of each cell.

        Whether neuroendocrine cells and clusters score higher, with the donor as the unit.
        """
        from neuro_assets.models.marker_logistic import MarkerLogistic
        from neuro_assets.studies.prostate.cell_scoring import score_cells

        yield from workspace.build(
            context,
            lambda get: score_cells(
                get.cohort(),
                get.file("harmonized_cells", "cells.h5ad"),
                get.model("nepc", MarkerLogistic),
                get.table(NEPC_MARKERS),
                get.settings(Study),
            ),
        )

    @dg.asset(
        **declare(
            "nepc_qpcr",
            "prostate",
            cohorts=catalog.select("qpcr", study="prostate"),
            deps=["harmonized_qpcr", "nepc_markers"],
            tables=[CLAIMS],
            settings=[settings.part(Study)],
        )
    )
    def nepc_qpcr(context: Context, workspace: Workspace) -> Events:
        """The markers by qPCR.

        Whether they change in the direction that the training cohorts predict.
        """
        from neuro_assets.studies.prostate.qpcr import check_markers

        yield from workspace.build(
            context,
            lambda get: check_markers(get.cohort(), get.table(QPCR), get.table(NEPC_MARKERS), get.settings(Study)),
        )

    either = {
        name for study in ("lung", "prostate") for name in catalog.select("expression", "label", study=study).names
    }
    training = optional("harmonized_expression", [name for name in settings.training if name in either])
    overlaps = Overlaps(declared={name: spec.overlaps for name, spec in catalog.cohorts.items() if spec.overlaps})

    @dg.asset(
        **declare(
            "cross_tissue_scores",
            "prostate",
            cohorts=Selection(tuple(sorted(either)), ("expression", "label")),
            deps=["harmonized_expression", training, "nepc_model", optional("nedi_model")],
            tables=[CROSS_TISSUE, SCORES],
            settings=[settings.part(Tissues), overlaps],
        )
    )
    def cross_tissue_scores(context: Context, workspace: Workspace) -> Events:
        """Both tissues' models on one cohort.

        NEDI on a prostate cohort or the NEPC score on a lung cohort, and each model's AUC within it.
        """
        yield from workspace.build(context, _across_tissues)

    @dg.asset(**declare("cross_tissue", "prostate", deps=[optional("cross_tissue_scores")]))
    def cross_tissue(context: Context, workspace: Workspace) -> Events:
        """Across tissues.

        The lung and prostate models on the cohorts of both, in one table and figure.
        """
        from neuro_assets.studies.prostate.cross_tissue import overview

        yield from workspace.build(
            context, lambda get: overview(get.table(CROSS_TISSUE), get.left_out("cross_tissue_scores"))
        )

    return [harmonized_cells, harmonized_qpcr, nepc_cells, nepc_qpcr, cross_tissue_scores, cross_tissue]
