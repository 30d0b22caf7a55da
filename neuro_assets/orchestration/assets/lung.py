"""The lung study's index: training it, scoring every cohort, and validating it."""

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings.lung import Landmarks, Scope, Settings, Training, Validation
from neuro_assets.orchestration.declare import Need, declare, optional, required
from neuro_assets.orchestration.lung_inputs import HARMONIZED
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, MODEL_TERMS, SAMPLES, SCORES
from neuro_assets.warehouse.tables.lung_index import NEDI_LANDMARKS


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    settings = catalog.settings(Settings)
    if settings is None:
        return []
    cohorts = catalog.select("expression", study="lung")
    model = Need("nedi_model", kind="unless_waiting" if settings.shipped_while_waiting else "required")
    landmark_cohorts = [tissue.cohort for tissue in settings.landmarks.tissues]

    @dg.asset(
        **declare(
            "nedi_model",
            "lung",
            deps=[required(HARMONIZED, [settings.training.cohort, *settings.training.shared_with])],
            tables=[MODEL_TERMS, METRICS, CLAIMS],
            settings=[settings.training, settings.validation],
        )
    )
    def nedi_model(context: Context, workspace: Workspace) -> Events:
        """The neuroendocrine differentiation index (NEDI).

        One-class logistic regression on the small-cell lines, validated by leaving each line out.
        """
        from neuro_assets.studies.lung.nedi_training import train

        yield from workspace.build(
            context,
            lambda get: train(
                get.cohort((training := get.settings(Training)).cohort),
                [get.cohort(name) for name in training.shared_with],
                training,
                get.settings(Validation),
            ),
        )

    @dg.asset(**declare("nedi_scores", "lung", cohorts=cohorts, deps=[HARMONIZED, model], tables=[SCORES]))
    def nedi_scores(context: Context, workspace: Workspace) -> Events:
        """NEDI of each sample.

        `nedi` is frozen at training, so it does not depend on the other samples. `nedi_in_cohort` is the paper's
        min-max within the cohort.
        """
        from neuro_assets.models.rank_index import RankIndex
        from neuro_assets.studies.lung.nedi_scoring import score

        yield from workspace.build(context, lambda get: score(get.cohort(), get.model_or_shipped("nedi", RankIndex)))

    @dg.asset(
        **declare(
            "nedi_validation",
            "lung",
            cohorts=catalog.select("expression", "label", study="lung"),
            deps=[HARMONIZED, optional(HARMONIZED, [settings.training.cohort]), model, "nedi_scores"],
            tables=[METRICS, CLAIMS],
            settings=[settings.validation],
        )
    )
    def nedi_validation(context: Context, workspace: Workspace) -> Events:
        """NEDI against histology.

        The AUC for neuroendocrine against other cancers, beside the canonical markers and shuffled weights.
        """
        from neuro_assets.models.rank_index import RankIndex
        from neuro_assets.studies.lung.nedi_validation import validate

        yield from workspace.build(
            context,
            lambda get: validate(
                get.cohort(),
                get.score("nedi_in_cohort"),
                get.model_or_shipped("nedi", RankIndex),
                [other for other in get.cohorts() if other.name != get.name],
                get.settings(Validation),
            ),
        )

    @dg.asset(
        **declare(
            "nedi_landmarks",
            "lung",
            deps=[optional(HARMONIZED, landmark_cohorts), optional("nedi_scores", landmark_cohorts)],
            tables=[NEDI_LANDMARKS],
            settings=[settings.landmarks],
        )
    )
    def nedi_landmarks(context: Context, workspace: Workspace) -> Events:
        """NEDI in known tissues.

        Percentiles for normal lung, adenocarcinoma and small-cell cancer, to read other scores against.
        """
        from neuro_assets.studies.lung.nedi_profile import landmarks

        yield from workspace.build(
            context, lambda get: landmarks(get.table(SAMPLES), get.table(SCORES), get.settings(Landmarks))
        )

    @dg.asset(
        **declare(
            "nedi_profile_report",
            "lung",
            cohorts=cohorts,
            deps=[HARMONIZED, "nedi_scores", optional("nedi_landmarks")],
            settings=[settings.validation, settings.scope],
        )
    )
    def nedi_profile_report(context: Context, workspace: Workspace) -> Events:
        """NEDI against known tissues and beside the markers.

        The first section of a cohort's page.
        """
        from neuro_assets.studies.lung.nedi_profile import profile

        yield from workspace.build(
            context,
            lambda get: profile(
                get.cohort(),
                get.table(SCORES),
                get.table(NEDI_LANDMARKS),
                get.settings(Validation).markers,
                get.settings(Scope),
                get.left_out("nedi_scores").get(get.name, ""),
            ),
        )

    @dg.asset(
        **declare(
            "nedi_overview",
            "lung",
            deps=[optional(HARMONIZED, cohorts.names), optional("nedi_scores"), optional("nedi_validation")],
        )
    )
    def nedi_overview(context: Context, workspace: Workspace) -> Events:
        """NEDI across cohorts.

        Scores by histology in every cohort, and the external validation in one table.
        """
        from neuro_assets.studies.lung.nedi_validation import overview

        yield from workspace.build(
            context,
            lambda get: overview(
                get.table(SAMPLES), get.table(SCORES), get.table(METRICS), get.left_out("nedi_scores")
            ),
        )

    return [nedi_model, nedi_scores, nedi_validation, nedi_landmarks, nedi_profile_report, nedi_overview]
