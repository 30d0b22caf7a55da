"""The lung study's clinical side: what NEDI goes with, and survival."""

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings import lung
from neuro_assets.catalog.settings.lung_prognosis import (
    AssociationSettings,
    OtherPositives,
    Settings,
    SurvivalSettings,
)
from neuro_assets.orchestration.declare import declare, optional
from neuro_assets.orchestration.lung_inputs import HARMONIZED, SCORED, judge
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS
from neuro_assets.warehouse.tables.lung_prognosis import NEDI_ASSOCIATIONS, POOLED_SURVIVAL
from neuro_assets.warehouse.tables.survival import SURVIVAL_CURVES, SURVIVAL_EFFECTS


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    if (index := catalog.settings(lung.Settings)) is None:
        return []
    settings = catalog.settings(Settings) or Settings()
    return [*_associations(catalog, settings, index), *_survival(catalog, settings, index)]


def _associations(catalog: Catalog, settings: Settings, index: lung.Settings) -> list[dg.AssetsDefinition]:
    @dg.asset(
        **declare(
            "nedi_associations",
            "lung",
            cohorts=catalog.select("expression", study="lung"),
            deps=SCORED,
            tables=[NEDI_ASSOCIATIONS, CLAIMS],
            settings=[index.scope, index.validation, settings.associations],
        )
    )
    def nedi_associations(context: Context, workspace: Workspace) -> Events:
        """NEDI against the clinical variables.

        Also against histology, paired normal tissue and the neuroendocrine markers.
        """
        from neuro_assets.studies.lung.associations import nedi_associations

        yield from workspace.build(
            context,
            lambda get: nedi_associations(
                judge(get, get.settings(AssociationSettings).paper_cohorts),
                get.score("nedi_in_cohort"),
                get.settings(lung.Validation).markers,
                get.settings(AssociationSettings).top_subtype,
            ),
        )

    @dg.asset(
        **declare(
            "nedi_other_positives",
            "lung",
            deps=[optional(HARMONIZED, catalog.select("expression", "label", study="lung").names)],
            tables=[METRICS, CLAIMS],
            settings=[settings.other_positives, index.validation],
        )
    )
    def nedi_other_positives(context: Context, workspace: Workspace) -> Events:
        """The index trained on other neuroendocrine cancers.

        Each variant is tested on the cohorts that share no patient with its training samples.
        """
        from neuro_assets.studies.lung.other_positives import other_positives

        yield from workspace.build(
            context,
            lambda get: other_positives(get.cohorts(), get.settings(OtherPositives), get.settings(lung.Validation)),
        )

    return [nedi_associations, nedi_other_positives] if settings.other_positives.variants else [nedi_associations]


def _survival(catalog: Catalog, settings: Settings, index: lung.Settings) -> list[dg.AssetsDefinition]:
    followed = catalog.select("expression", "survival", study="lung")

    @dg.asset(
        **declare(
            "nedi_survival",
            "lung",
            cohorts=followed,
            deps=SCORED,
            tables=[SURVIVAL_EFFECTS, SURVIVAL_CURVES, CLAIMS],
            settings=[index.scope, index.validation, settings.survival],
        )
    )
    def nedi_survival(context: Context, workspace: Workspace) -> Events:
        """NEDI against survival.

        The hazard ratio per standard deviation, plain and adjusted, with Kaplan-Meier curves at the median and at the
        optimal cut-point, in all patients and in treated subgroups.
        """
        from neuro_assets.studies.lung.survival import survival

        yield from workspace.build(
            context,
            lambda get: survival(
                judge(get, get.settings(SurvivalSettings).paper_cohorts),
                get.score("nedi_in_cohort"),
                get.settings(SurvivalSettings),
            ),
        )

    @dg.asset(
        **declare(
            "nedi_pooled_survival",
            "lung",
            deps=[optional(HARMONIZED, followed.names), optional("nedi_survival")],
            tables=[POOLED_SURVIVAL],
            settings=[index.scope, settings.survival],
        )
    )
    def nedi_pooled_survival(context: Context, workspace: Workspace) -> Events:
        """NEDI against survival, over all cohorts.

        A forest plot with random-effects pooling. Cohorts that share patients count once.
        """
        from neuro_assets.studies.lung.pooled_survival import pooled_survival

        yield from workspace.build(
            context,
            lambda get: pooled_survival(
                get.table(SURVIVAL_EFFECTS),
                get.cohorts(),
                get.left_out("nedi_survival"),
                get.settings(lung.Scope),
                get.settings(SurvivalSettings),
            ),
        )

    return [nedi_survival, nedi_pooled_survival]
