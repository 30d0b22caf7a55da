"""The prostate study on bulk samples: markers, the model, its rivals, survival and function."""

from typing import TYPE_CHECKING

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings.prostate import Comparison, Function, Method, Settings, Study, Validation
from neuro_assets.orchestration.declare import RAW, Need, declare, optional, reference, required
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.core import CLAIMS, COHORT_TABLES, METRICS, MODEL_TERMS, PREDICTIONS, SCORES
from neuro_assets.warehouse.tables.prostate import (
    NEPC_ENRICHMENT,
    NEPC_FOLD_CHANGES,
    NEPC_MARKERS,
    NEPC_SET_SCORES,
    NEPC_SUBGROUPS,
    SUMMARY_STATISTICS,
)
from neuro_assets.warehouse.tables.survival import SURVIVAL_CURVES, SURVIVAL_EFFECTS

if TYPE_CHECKING:
    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.prostate.discovery import Discovery
    from neuro_assets.studies.prostate.marker_sets import MarkerSet
    from neuro_assets.studies.prostate.recipe import Recipe
    from neuro_assets.studies.result import Result

HARMONIZED = "harmonized_expression"


def _recipe(get: "Inputs") -> "Recipe":
    from neuro_assets.studies.prostate.recipe import Recipe
    from neuro_assets.studies.prostate.training import assemble

    method = get.settings(Method)
    return Recipe(assemble([get.cohort(name) for name in method.training], method.positive), method)


def _discovery(get: "Inputs") -> "Discovery":
    from neuro_assets.ingest.network import read_network_reference
    from neuro_assets.methods.ukin import Network
    from neuro_assets.studies.prostate.discovery import Discovery

    recipe = _recipe(get)
    edges = read_network_reference(get.reference(recipe.settings.network), get.gene_names())
    return Discovery(recipe.training, get.table(SUMMARY_STATISTICS), Network.from_edges(edges), recipe.settings)


def _marker_sets(get: "Inputs") -> list["MarkerSet"]:
    from neuro_assets.studies.prostate.marker_sets import marker_sets

    settings = get.settings(Comparison)
    references = [get.reference(name) for name in settings.marker_sets if get.has(reference(name))]
    paths = [file.location for spec in references for file in spec.files.values()]
    return marker_sets(paths, get.settings(Method).seeds, settings, get.gene_names())


def _characterise(get: "Inputs") -> "Result":
    from neuro_assets.ingest.gene_sets import read_gene_sets
    from neuro_assets.ingest.motifs import read_jaspar, read_promoters
    from neuro_assets.studies.prostate.function import Motifs, characterise
    from neuro_assets.studies.prostate.marker_sets import current_symbols

    settings, names, motifs = get.settings(Function), get.gene_names(), None
    present = [name for name in settings.pathways if get.has(reference(name))]
    pathways = {name: current_symbols(read_gene_sets(get.path(name)), names) for name in present}
    if get.has(reference(settings.promoters)) and get.has(reference(settings.motifs)):
        table = get.reference(settings.promoters).files.get("transcripts")
        promoters = read_promoters(get.path(settings.promoters), names, table.location if table else None)
        motifs = Motifs(settings.motifs, matrices=read_jaspar(get.path(settings.motifs)), promoters=promoters)
    elif get.has(reference(settings.motif_targets)):
        motifs = Motifs(
            settings.motif_targets, current_symbols(read_gene_sets(get.path(settings.motif_targets)), names)
        )
    return characterise(get.table(NEPC_MARKERS), pathways, motifs, get.cohorts(), get.settings(Study))


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    summaries = catalog.select("summary")

    @dg.asset(
        **declare(
            "harmonized_summary",
            "harmonized",
            cohorts=summaries,
            deps=[RAW, "gene_names"],
            tables=[SUMMARY_STATISTICS, *COHORT_TABLES],
        )
    )
    def harmonized_summary(context: Context, workspace: Workspace) -> Events:
        """Published differential expression.

        A paper's table of fold changes, under approved gene symbols. It can stand in for its cohort in discovery.
        """
        from neuro_assets.catalog.modalities.summary import Cohort
        from neuro_assets.studies.prostate.summary import summary_result

        yield from workspace.build(context, lambda get: summary_result(get.spec(Cohort), get.gene_names()))

    settings = catalog.settings(Settings)
    if settings is None:
        return [harmonized_summary]
    study, method, comparison = settings.part(Study), settings.part(Method), settings.part(Comparison)
    training: list[str | Need] = [
        required(HARMONIZED, [name for name in settings.training if name not in summaries.names]),
        required("harmonized_summary", [name for name in settings.training if name in summaries.names]),
        "gene_names",
    ]
    marker_sets = [optional(reference(name)) for name in settings.marker_sets]

    @dg.asset(
        **declare(
            "nepc_markers",
            "prostate",
            deps=[*training, reference(settings.network)],
            tables=[NEPC_MARKERS, NEPC_FOLD_CHANGES, CLAIMS],
            settings=[method],
        )
    )
    def nepc_markers(context: Context, workspace: Workspace) -> Events:
        """Network-guided markers of NEPC.

        Differential expression weights a walk on the protein network from the canonical seeds. Each gene gets a rank,
        a stability under resampling and a p-value against genes of like degree.
        """
        from neuro_assets.studies.prostate.markers import discover

        yield from workspace.build(
            context,
            lambda get: discover(_discovery(get), get.reference(get.settings(Method).network).title or "the network"),
        )

    @dg.asset(
        **declare(
            "nepc_model",
            "prostate",
            deps=[*training, reference(settings.network)],
            tables=[MODEL_TERMS, METRICS, PREDICTIONS, CLAIMS, NEPC_SUBGROUPS, NEPC_SET_SCORES],
            settings=[method],
        )
    )
    def nepc_model(context: Context, workspace: Workspace) -> Events:
        """The NEPC score.

        Elastic-net logistic regression on the top markers, validated with the whole discovery repeated in each fold.
        """
        from neuro_assets.studies.prostate.nested_validation import train

        yield from workspace.build(context, lambda get: train(_discovery(get)))

    @dg.asset(
        **declare(
            "nepc_comparison",
            "prostate",
            deps=[*training, *marker_sets, "nepc_markers", "nepc_model"],
            tables=[METRICS, CLAIMS, NEPC_SET_SCORES],
            settings=[method, comparison],
        )
    )
    def nepc_comparison(context: Context, workspace: Workspace) -> Events:
        """The NEPC score against other marker sets.

        Published sets, the canonical markers and random sets, through the same folds.
        """
        from neuro_assets.studies.prostate.comparison import compare

        yield from workspace.build(
            context,
            lambda get: compare(
                _recipe(get),
                _marker_sets(get),
                get.table(NEPC_MARKERS),
                get.table(PREDICTIONS),
                get.settings(Comparison),
            ),
        )

    @dg.asset(
        **declare(
            "nepc_validation",
            "prostate",
            cohorts=catalog.select("expression", study="prostate"),
            deps=[HARMONIZED, *training, *marker_sets, "nepc_markers", "nepc_model"],
            tables=[SCORES, METRICS, PREDICTIONS, MODEL_TERMS, CLAIMS, NEPC_SET_SCORES, NEPC_FOLD_CHANGES],
            settings=[method, comparison, settings.part(Validation)],
        )
    )
    def nepc_validation(context: Context, workspace: Workspace) -> Events:
        """The NEPC score of each sample.

        With the cohort's labels: accuracy beside each marker set's, false positives, and the markers' fold changes.
        """
        from neuro_assets.models.marker_logistic import MarkerLogistic
        from neuro_assets.studies.prostate.validation import validate

        yield from workspace.build(
            context,
            lambda get: validate(
                get.cohort(),
                get.model("nepc", MarkerLogistic),
                _recipe(get),
                get.table(NEPC_MARKERS),
                _marker_sets(get),
                get.settings(Validation),
            ),
        )

    @dg.asset(
        **declare(
            "nepc_survival",
            "prostate",
            cohorts=catalog.select("expression", "survival", study="prostate"),
            deps=[HARMONIZED, "nepc_model", "nepc_validation", optional("nepc_comparison")],
            tables=[SURVIVAL_EFFECTS, SURVIVAL_CURVES, METRICS, CLAIMS],
            settings=[study],
        )
    )
    def nepc_survival(context: Context, workspace: Workspace) -> Events:
        """The NEPC score and survival.

        Kaplan-Meier curves and Cox models stratified by Gleason group, for the model and for each marker set.
        """
        from neuro_assets.studies.prostate.survival import survival

        yield from workspace.build(
            context, lambda get: survival(get.cohort(), get.table(NEPC_SET_SCORES), get.settings(Study))
        )

    libraries = [*settings.pathways, settings.promoters, settings.motifs, settings.motif_targets]

    @dg.asset(
        **declare(
            "nepc_function",
            "prostate",
            deps=[*training, "nepc_markers", *(optional(reference(name)) for name in libraries)],
            tables=[NEPC_ENRICHMENT, CLAIMS],
            settings=[study, settings.part(Function)],
        )
    )
    def nepc_function(context: Context, workspace: Workspace) -> Events:
        """The candidates' pathways and motifs.

        Over-representation among the up- and down-regulated candidates, against the measured genes.
        """
        yield from workspace.build(context, _characterise)

    @dg.asset(**declare("nepc_overview", "prostate", deps=[optional("nepc_validation"), optional("nepc_survival")]))
    def nepc_overview(context: Context, workspace: Workspace) -> Events:
        """The NEPC score across cohorts.

        Accuracy, false positives and survival in every cohort, in one place.
        """
        from neuro_assets.studies.prostate.overview import overview

        yield from workspace.build(
            context,
            lambda get: overview(get.table(METRICS), get.table(SURVIVAL_EFFECTS), get.left_out("nepc_validation")),
        )

    return [
        harmonized_summary,
        nepc_markers,
        nepc_model,
        nepc_comparison,
        nepc_validation,
        nepc_survival,
        nepc_function,
        nepc_overview,
    ]
