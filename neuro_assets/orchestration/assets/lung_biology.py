"""The lung study's biology: signature scores, mutations, pathways and immunity against the index."""

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings import lung
from neuro_assets.catalog.settings.lung_biology import (
    ImmunitySettings,
    ImmunotherapySettings,
    MutationSettings,
    Population,
    Settings,
    Signatures,
)
from neuro_assets.orchestration.declare import declare, optional
from neuro_assets.orchestration.lung_inputs import (
    HARMONIZED,
    SCORED,
    halves,
    judge,
    reading,
    references,
    tumour_cohorts,
)
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.biology import (
    INDEX_CORRELATES,
    INDEX_ENRICHMENT,
    INDEX_GENES,
    PROTEIN,
    SUBCLASS_MAPS,
)
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, SCORES
from neuro_assets.warehouse.tables.mutations import MUTATION_PAIRS, MUTATION_TESTS, MUTATIONS

SIGNATURES = ("hallmarks", "go_processes", "stemness_weights", "immune_sets", "estimate", "immunophenoscore", "ipres")
TOPICS = ("pathways", "immunity", "immunotherapy", "measured_drugs", "drugs", "compounds")


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    index, settings = catalog.settings(lung.Settings), catalog.settings(Settings)
    if index is None or settings is None:
        return []
    tumours, judging = tumour_cohorts(catalog, settings), [index.scope, index.validation, settings.population]

    @dg.asset(
        **declare(
            "signature_scores",
            "lung",
            cohorts=tumours,
            deps=[HARMONIZED, *reading(*SIGNATURES)],
            tables=[SCORES],
            settings=[settings.signatures],
        )
    )
    def signature_scores(context: Context, workspace: Workspace) -> Events:
        """Pathway, stemness and immune scores.

        ssGSEA, mRNAsi, ESTIMATE with a flag for low tumour content, and the immunophenoscore. A score whose reference
        is absent is left out.
        """
        from neuro_assets.studies.lung.biology.signature_scores import score_signatures

        yield from workspace.build(
            context, lambda get: score_signatures(get.cohort(), references(get), get.settings(Signatures))
        )

    @dg.asset(
        **declare(
            "nedi_mutations",
            "lung",
            cohorts=catalog.select("expression", "mutations", study="lung"),
            deps=[*SCORED, "mutation_calls", *reading("oncogenic_pathways")],
            tables=[MUTATION_TESTS, MUTATION_PAIRS, INDEX_CORRELATES, CLAIMS],
            settings=[*judging, settings.mutations],
        )
    )
    def nedi_mutations(context: Context, workspace: Workspace) -> Events:
        """NEDI against mutations.

        Burden, spectrum, differential genes and pathways (also given the burden), and exclusivity.
        """
        from neuro_assets.studies.lung.biology.mutations import analyse

        yield from workspace.build(
            context,
            lambda get: analyse(
                halves(get, (tmb := get.score("tmb")).index),
                get.table(MUTATIONS),
                tmb,
                references(get),
                get.settings(MutationSettings),
            ),
        )

    @dg.asset(
        **declare(
            "nedi_pathways",
            "lung",
            cohorts=tumours,
            deps=[*SCORED, "signature_scores", *reading("hallmarks")],
            tables=[INDEX_GENES, INDEX_ENRICHMENT, INDEX_CORRELATES, CLAIMS],
            settings=[*judging, settings.signatures],
        )
    )
    def nedi_pathways(context: Context, workspace: Workspace) -> Events:
        """NEDI against pathways.

        Differential expression, GSEA on the hallmarks, and cell cycle, angiogenesis, EMT and stemness.
        """
        from neuro_assets.studies.lung.biology.pathways import analyse

        yield from workspace.build(
            context, lambda get: analyse(halves(get), get.table(SCORES), references(get), get.settings(Signatures))
        )

    @dg.asset(
        **declare(
            "nedi_immunity",
            "lung",
            cohorts=tumours,
            deps=[
                *SCORED,
                "signature_scores",
                optional("protein_levels"),
                optional(HARMONIZED, filter(None, [settings.immunity.submap_reference])),
            ],
            tables=[INDEX_CORRELATES, SUBCLASS_MAPS, CLAIMS],
            settings=[*judging, settings.immunity],
        )
    )
    def nedi_immunity(context: Context, workspace: Workspace) -> Events:
        """NEDI against the immune microenvironment.

        Immune sets and scores, effector genes, PD-L1 protein, and SubMap against a cohort with known responses.
        """
        from neuro_assets.studies.lung.biology.immunity import analyse

        yield from workspace.build(
            context,
            lambda get: analyse(
                halves(get), get.table(SCORES), get.table(PROTEIN), get.cohorts(), get.settings(ImmunitySettings)
            ),
        )

    @dg.asset(
        **declare(
            "nedi_immunotherapy",
            "lung",
            cohorts=catalog.select("expression", "response", study="lung"),
            deps=[*SCORED, "signature_scores"],
            tables=[METRICS, CLAIMS],
            settings=[*judging, settings.immunotherapy],
        )
    )
    def nedi_immunotherapy(context: Context, workspace: Workspace) -> Events:
        """NEDI against response to immunotherapy.

        The AUC for response beside its baselines, and progression-free survival. Another cancer gets no verdict.
        """
        from neuro_assets.models.rank_index import RankIndex
        from neuro_assets.studies.lung.biology.immunotherapy import analyse

        yield from workspace.build(
            context,
            lambda get: analyse(
                judge(get, get.settings(Population).paper_cohorts),
                get.score("nedi_in_cohort"),
                get.table(SCORES),
                get.model_or_shipped("nedi", RankIndex),
                get.settings(ImmunotherapySettings),
            ),
        )

    @dg.asset(
        **declare(
            "nedi_biology_overview",
            "lung",
            deps=[optional(HARMONIZED, tumours.names), *(optional(f"nedi_{topic}") for topic in TOPICS)],
        )
    )
    def nedi_biology_overview(context: Context, workspace: Workspace) -> Events:
        """Pathways, immunity and drugs across cohorts."""
        from neuro_assets.studies.lung.biology.overview import overview

        yield from workspace.build(context, lambda get: overview(get.table))

    return [signature_scores, nedi_mutations, nedi_pathways, nedi_immunity, nedi_immunotherapy, nedi_biology_overview]
