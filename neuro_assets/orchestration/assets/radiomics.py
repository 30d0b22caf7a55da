"""The radiomics study: features from images or tables, then a model of grade for each cohort."""

from typing import TYPE_CHECKING

import dagster as dg

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.catalog.grading import GradedCohort
from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings.radiomics import Settings, SharedNames
from neuro_assets.errors import InputError
from neuro_assets.orchestration.declare import RAW, declare, optional
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables import radiomics as tables
from neuro_assets.warehouse.tables.core import (
    CLAIMS,
    COHORT_TABLES,
    COHORTS,
    EXCLUSIONS,
    METRICS,
    MODEL_TERMS,
    PREDICTIONS,
    SCORES,
)

if TYPE_CHECKING:
    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.result import Result

FEATURES = ("image_features", "table_features")


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    cohorts = catalog.select("radiomic_features", study="radiomics")
    settings = catalog.settings(Settings) or Settings()
    models = [spec.model_name for spec in catalog.cohorts.values() if isinstance(spec, GradedCohort)]
    shared = SharedNames(names=tuple(sorted({name for name in models if models.count(name) > 1})))

    @dg.asset(
        **declare(
            "image_features",
            "harmonized",
            cohorts=catalog.select("images"),
            deps=[RAW],
            tables=[tables.RADIOMIC_FEATURES, tables.FEATURE_STABILITY, *COHORT_TABLES],
            settings=[settings.extraction],
        )
    )
    def image_features(context: Context, workspace: Workspace) -> Events:
        """Radiomic features from images.

        IBSI features of each case's largest slice and whole volume, and their stability. Cases are cached by
        content, so only new and changed ones are extracted.
        """
        from neuro_assets.catalog.modalities.images import Cohort
        from neuro_assets.studies.radiomics.features import from_images

        def extract(get: "Inputs") -> "Result":
            cache, version = get.layout.cache / "cases" / get.name, get.graph.specs[get.node.asset].code_version
            return from_images(get.spec(Cohort), get.settings(Extraction), cache, str(version), get.survey.hashes.of)

        yield from workspace.build(context, extract)

    @dg.asset(
        **declare(
            "table_features",
            "harmonized",
            cohorts=catalog.select("features"),
            deps=[RAW],
            tables=[tables.RADIOMIC_FEATURES, *COHORT_TABLES],
        )
    )
    def table_features(context: Context, workspace: Workspace) -> Events:
        """Radiomic features from a table.

        Features that were extracted elsewhere, by phase, with the patients' clinical data.
        """
        from neuro_assets.catalog.modalities.features import Cohort
        from neuro_assets.studies.radiomics.features import from_table

        yield from workspace.build(context, lambda get: from_table(get.spec(Cohort)))

    @dg.asset(
        **declare(
            "grading_model",
            "radiomics",
            cohorts=cohorts,
            deps=[RAW, *FEATURES],
            tables=[
                *(METRICS, PREDICTIONS, MODEL_TERMS, SCORES, CLAIMS, EXCLUSIONS),
                *(tables.RADIOMIC_VARIANTS, tables.AUC_COMPARISONS, tables.CLASS_CHARACTERISTICS),
                *(tables.THRESHOLDS, tables.PROBABILITY_CALIBRATION),
            ],
            settings=[settings, shared],
        )
    )
    def grading_model(context: Context, workspace: Workspace) -> Events:
        """The grading model and its nomogram.

        Mann-Whitney preselection, the lasso and a calibrated linear SVM for each phase, with and without clinical
        variables, validated on a hold-out and by nested cross-validation beside tumour size.
        """
        from neuro_assets.studies.radiomics.analysis import analyse

        def fit(get: "Inputs") -> "Result":
            spec = get.spec(GradedCohort)
            if spec.model_name in get.settings(SharedNames).names:
                raise InputError(f"Another cohort also saves a model {spec.model_name}. Change `grading.model` in one.")
            features, stability = get.table(tables.RADIOMIC_FEATURES), get.table(tables.FEATURE_STABILITY)
            return analyse(spec, get.cohort(), features, stability, get.settings(Settings))

        yield from workspace.build(context, fit)

    @dg.asset(
        **declare(
            "grading_overview", "radiomics", deps=[*map(optional, (*FEATURES, "grading_model"))], settings=[settings]
        )
    )
    def grading_overview(context: Context, workspace: Workspace) -> Events:
        """Grading models across cohorts.

        Each cohort's model beside tumour size, in one table.
        """
        from neuro_assets.studies.radiomics.overview import overview

        yield from workspace.build(
            context, lambda get: overview(get.table(COHORTS), get.table(METRICS), get.settings(Settings).disease)
        )

    return [image_features, table_features, grading_model, *[grading_overview] * bool(cohorts.names)]
