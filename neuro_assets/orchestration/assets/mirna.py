"""The miRNA study: counts and cistrons, quality, markers, and the models of site and type."""

from typing import TYPE_CHECKING

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.orchestration.declare import RAW, Need, declare, optional, reference, required
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables import mirna as tables
from neuro_assets.warehouse.tables.core import (
    CLAIMS,
    COHORT_TABLES,
    EXCLUSIONS,
    EXPRESSION,
    METRICS,
    MODEL_TERMS,
    PREDICTIONS,
)

if TYPE_CHECKING:
    import pandas as pd

    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.mirna.profiles import Profiles
    from neuro_assets.studies.result import Result
    from neuro_assets.warehouse.cohort import Cohort

HARMONIZED, QUALITY = "harmonized_mirna", "mirna_quality"
MODELS = ("gep_site", "nen_type")


def _own(get: "Inputs", table: Table, name: str | None = None) -> "pd.DataFrame":
    rows = get.table(table)
    return rows[rows["cohort"] == (name or get.name)].reset_index(drop=True)


def _profiles(get: "Inputs", name: str | None = None) -> tuple["Cohort", "Profiles"]:
    from neuro_assets.studies.mirna.profiles import mirna_profiles
    from neuro_assets.studies.overlap import with_found_overlaps

    cohort = with_found_overlaps(get.cohort(name), get.cohorts())
    parts = (_own(get, table, name) for table in (tables.MIRNA_NAMES, tables.MIRNA_LIBRARIES, tables.MIRNA_QUALITY))
    return cohort, mirna_profiles(cohort, *parts)


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    own = [tables.MIRNA_NAMES, tables.MIRNA_LIBRARIES, tables.MIRNA_CISTRONS, tables.MIRNA_QPCR]

    @dg.asset(
        **declare(
            HARMONIZED,
            "harmonized",
            cohorts=catalog.select("mirna"),
            deps=[RAW],
            tables=[*COHORT_TABLES, EXPRESSION, *own],
        )
    )
    def harmonized_mirna(context: Context, workspace: Workspace) -> Events:
        """Harmonized miRNA counts.

        Counts under miRBase 22 names, with calibrators, supplied cistrons and qPCR values in tables of their own.
        """
        from neuro_assets.catalog.modalities.mirna import Cohort
        from neuro_assets.studies.mirna.harmonized import mirna_result

        yield from workspace.build(context, lambda get: mirna_result(get.spec(Cohort)))

    settings = catalog.settings(Settings)
    if settings is None:
        return [harmonized_mirna] if catalog.select("mirna").names else []
    return [
        harmonized_mirna,
        *_preparation(catalog, settings),
        *_discovery(catalog, settings),
        *_models(catalog, settings),
    ]


def _preparation(catalog: Catalog, settings: Settings) -> list[dg.AssetsDefinition]:
    cohorts = catalog.select("mirna", study="mirna")

    @dg.asset(
        **declare(
            "mirna_cistrons",
            "mirna",
            cohorts=cohorts,
            deps=[HARMONIZED, optional(reference(settings.coordinates))],
            tables=[tables.MIRNA_CISTRONS],
            settings=[settings],
        )
    )
    def mirna_cistrons(context: Context, workspace: Workspace) -> Events:
        """Cistron totals from miRBase's coordinates.

        For cohorts that do not supply their own.
        """
        from neuro_assets.ingest.mirbase import read_loci
        from neuro_assets.studies.mirna.harmonized import cistron_result
        from neuro_assets.studies.result import Result

        def compute(get: "Inputs") -> Result:
            if len(get.table(tables.MIRNA_CISTRONS)):
                return Result()
            chosen = get.settings(Settings)
            loci = read_loci(get.path(chosen.coordinates))
            return cistron_result(get.cohort().expression, get.table(tables.MIRNA_NAMES), loci, chosen.cistron_gap)

        yield from workspace.build(context, compute)

    @dg.asset(
        **declare(
            QUALITY,
            "mirna",
            cohorts=cohorts,
            deps=[HARMONIZED],
            tables=[tables.MIRNA_QUALITY, tables.MIRNA_BALANCE, tables.MIRNA_LANE_EFFECTS, EXCLUSIONS],
            settings=[settings],
        )
    )
    def mirna_quality(context: Context, workspace: Workspace) -> Events:
        """Outliers, lane effects and the split.

        Samples that correlate poorly with the rest are kept out of learning. The sites' tumours are split 80 to 20.
        """
        from neuro_assets.studies.mirna.quality import quality_result

        yield from workspace.build(context, lambda get: quality_result(_profiles(get)[1], get.settings(Settings)))

    return [mirna_cistrons, mirna_quality]


def _discovery(catalog: Catalog, settings: Settings) -> list[dg.AssetsDefinition]:
    labelled = catalog.select("mirna", "label", study="mirna")
    inputs: list[str | Need] = [HARMONIZED, QUALITY]
    if settings.paper and settings.paper.cohorts:  # to tell a copy of the paper's samples from an independent test
        inputs.append(optional(HARMONIZED, settings.paper.cohorts))

    @dg.asset(
        **declare(
            "mirna_markers",
            "mirna",
            cohorts=labelled,
            deps=[*inputs, optional("mirna_cistrons")],
            tables=[tables.MIRNA_RANKINGS, tables.MIRNA_ABUNDANCE, tables.MIRNA_QPCR_AGREEMENT, CLAIMS],
            settings=[settings],
        )
    )
    def mirna_markers(context: Context, workspace: Workspace) -> Events:
        """miRNA markers of site and grade.

        The most abundant miRNAs and cistrons, the five-method ranking for each comparison, and agreement with qPCR.
        """
        from neuro_assets.studies.mirna.markers import markers_result

        yield from workspace.build(
            context,
            lambda get: markers_result(
                *_profiles(get), _own(get, tables.MIRNA_CISTRONS), _own(get, tables.MIRNA_QPCR), get.settings(Settings)
            ),
        )

    @dg.asset(
        **declare(
            "mirna_families",
            "mirna",
            cohorts=labelled,
            deps=inputs,
            tables=[tables.MIRNA_FAMILIES, CLAIMS],
            settings=[settings],
        )
    )
    def mirna_families(context: Context, workspace: Workspace) -> Events:
        """Classifier families.

        Linear and non-linear classifiers at each node, on the top-ranked miRNAs of each fold.
        """
        from neuro_assets.studies.mirna.families import families_result

        yield from workspace.build(context, lambda get: families_result(*_profiles(get), get.settings(Settings)))

    @dg.asset(
        **declare(
            "gep_site_paper",
            "mirna",
            cohorts=labelled,
            deps=inputs,
            tables=[METRICS, PREDICTIONS, MODEL_TERMS, CLAIMS],
            settings=[settings],
        )
    )
    def gep_site_paper(context: Context, workspace: Workspace) -> Events:
        """The paper's classifier.

        Its published miRNAs, fitted on the cohort's discovery set and tried on its validation set.
        """
        from neuro_assets.studies.mirna.published import paper_result

        yield from workspace.build(context, lambda get: paper_result(*_profiles(get), get.settings(Settings)))

    return [mirna_markers, mirna_families, gep_site_paper]


def _models(catalog: Catalog, settings: Settings) -> list[dg.AssetsDefinition]:
    training = [required(asset, [settings.training]) for asset in (HARMONIZED, QUALITY)]
    results = [METRICS, PREDICTIONS, MODEL_TERMS]
    site_tables = [*results, CLAIMS, tables.MIRNA_PANEL_SEARCH, tables.MIRNA_GATE, tables.MIRNA_GATE_RATES]

    @dg.asset(**declare("gep_site_model", "mirna", deps=training, tables=site_tables, settings=[settings]))
    def gep_site_model(context: Context, workspace: Workspace) -> Events:
        """The model of site of origin.

        A hierarchy of calibrated linear SVMs behind a gate, validated over folds, over lanes and on unseen types.
        """
        from neuro_assets.studies.mirna.site_model import site_result

        yield from workspace.build(
            context, lambda get: site_result(*_profiles(get, (chosen := get.settings(Settings)).training), chosen)
        )

    @dg.asset(**declare("nen_type_model", "mirna", deps=training, tables=results, settings=[settings]))
    def nen_type_model(context: Context, workspace: Workspace) -> Events:
        """The model of tumour type.

        A shrunken linear discriminant over every type in the training cohort, validated over folds and lanes.
        """
        from neuro_assets.studies.mirna.type_model import type_result

        yield from workspace.build(
            context, lambda get: type_result(*_profiles(get, (chosen := get.settings(Settings)).training), chosen)
        )

    models = [
        Need(f"{name}_model", kind="unless_waiting" if settings.shipped_while_waiting else "required")
        for name in MODELS
    ]

    @dg.asset(
        **declare(
            "mirna_calls",
            "mirna",
            cohorts=catalog.select("mirna", study="mirna"),
            deps=[HARMONIZED, optional(HARMONIZED, [settings.training]), *models],
            tables=[PREDICTIONS, METRICS],
        )
    )
    def mirna_calls(context: Context, workspace: Workspace) -> Events:
        """Site and type of each tumour.

        The saved models' calls, each of which depends on its own sample alone.
        """
        from contextlib import suppress

        from neuro_assets.errors import Unsuited
        from neuro_assets.models.mirna_classifier import MirnaClassifier
        from neuro_assets.studies.mirna.naming import naming_result

        def compute(get: "Inputs") -> "Result":
            found = []
            for name in MODELS:
                with suppress(Unsuited):
                    found.append(get.model_or_shipped(name, MirnaClassifier))
            return naming_result(get.cohort(), found, [other for other in get.cohorts() if other.name != get.name])

        yield from workspace.build(context, compute)

    return [gep_site_model, nen_type_model, mirna_calls]
