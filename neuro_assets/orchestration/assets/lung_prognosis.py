"""The lung study's prognostic models: gene modules, the risk score and nomogram, and their validation."""

from typing import TYPE_CHECKING

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings import lung
from neuro_assets.catalog.settings.lung_prognosis import PrognosisSettings, Settings
from neuro_assets.orchestration.declare import declare, optional, required
from neuro_assets.orchestration.lung_inputs import HARMONIZED, MODEL, judge
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.core import CLAIMS, METRICS, MODEL_TERMS, SCORES
from neuro_assets.warehouse.tables.lung_prognosis import COX_TERMS, MODULE_GENES, MODULE_TRAITS, SURVIVAL_CALIBRATION
from neuro_assets.warehouse.tables.survival import SURVIVAL_CURVES, SURVIVAL_EFFECTS

if TYPE_CHECKING:
    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.lung.risk_training import Training
    from neuro_assets.studies.result import Result


def _training(get: "Inputs") -> "Training":
    from neuro_assets.studies.lung.risk_training import training_set

    settings = get.settings(PrognosisSettings)
    nedi = get.score("nedi_in_cohort", settings.cohort)
    return training_set(judge(get, settings.paper_cohorts, settings.cohort), nedi, settings)


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    index, settings = catalog.settings(lung.Settings), catalog.settings(Settings)
    if index is None or settings is None or settings.prognosis is None:
        return []
    blocks = [index.scope, index.validation, settings.prognosis]
    trains = [*(required(asset, [settings.prognosis.cohort]) for asset in (HARMONIZED, "nedi_scores")), MODEL]
    evaluation = [METRICS, SURVIVAL_CALIBRATION, SURVIVAL_EFFECTS, SURVIVAL_CURVES, CLAIMS]

    @dg.asset(
        **declare("nedi_modules", "lung", deps=trains, tables=[MODULE_GENES, MODULE_TRAITS, CLAIMS], settings=blocks)
    )
    def nedi_modules(context: Context, workspace: Workspace) -> Events:
        """Co-expression modules.

        The network of the training cohort, the module that follows NEDI, its Cox screen and the lasso.
        """
        from neuro_assets.studies.lung.modules import modules

        yield from workspace.build(context, lambda get: modules(_training(get)))

    @dg.asset(
        **declare(
            "nedi_risk_models", "lung", deps=trains, tables=[MODEL_TERMS, COX_TERMS, *evaluation], settings=blocks
        )
    )
    def nedi_risk_models(context: Context, workspace: Workspace) -> Events:
        """The risk score and the nomogram.

        The models `nedi_risk` and `nedi_nomogram`, in nested cross-validation beside the paper's recipe and stage.
        """
        from neuro_assets.studies.lung.prognosis import train

        yield from workspace.build(context, lambda get: train(_training(get)))

    @dg.asset(
        **declare(
            "nedi_risk_scores",
            "lung",
            cohorts=catalog.select("expression", study="lung"),
            deps=[HARMONIZED, "nedi_scores", *trains, "nedi_risk_models"],
            tables=[SCORES, *evaluation],
            settings=blocks,
        )
    )
    def nedi_risk_scores(context: Context, workspace: Workspace) -> Events:
        """The risk score of each tumour.

        With follow-up, also external validation, after a refit on the shared genes if the cohort has too few.
        """
        from neuro_assets.studies.lung.risk_external import apply_models
        from neuro_assets.studies.lung.risk_models import VARIANTS_FILE, RiskModels

        def apply(get: "Inputs") -> "Result":
            models = RiskModels.model_validate_json(get.file("nedi_risk_models", VARIANTS_FILE).read_bytes())
            prognosis = get.settings(PrognosisSettings)
            tested = judge(get, prognosis.paper_cohorts)
            return apply_models(lambda: get.score("nedi_in_cohort"), models, tested, prognosis, lambda: _training(get))

        yield from workspace.build(context, apply)

    @dg.asset(**declare("nedi_risk_overview", "lung", deps=[optional("nedi_risk_scores")]))
    def nedi_risk_overview(context: Context, workspace: Workspace) -> Events:
        """External validation of the risk score and the nomogram.

        The C-index in every cohort that had no part in training.
        """
        from neuro_assets.studies.lung.risk_external import overview

        yield from workspace.build(context, lambda get: overview(get.table(METRICS), get.left_out("nedi_risk_scores")))

    return [nedi_modules, nedi_risk_models, nedi_risk_scores, nedi_risk_overview]
