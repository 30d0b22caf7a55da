"""The lung study's drugs: compound connectivity, and measured and predicted response against the index."""

from typing import TYPE_CHECKING

import dagster as dg

from neuro_assets.catalog.load import Catalog
from neuro_assets.catalog.settings import lung
from neuro_assets.catalog.settings.lung_biology import (
    CompoundSettings,
    DrugSettings,
    Population,
    Settings,
)
from neuro_assets.orchestration.declare import declare, optional, reference
from neuro_assets.orchestration.lung_inputs import (
    HARMONIZED,
    MODEL,
    SCORED,
    halves,
    judge,
    reading,
    references,
    tumour_cohorts,
)
from neuro_assets.orchestration.workspace import Context, Events, Workspace
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.drugs import (
    COMPOUND_CONNECTIVITY,
    DRUG_ASSOCIATIONS,
    DRUG_PREDICTIONS,
    DRUG_RESPONSES,
    MECHANISM_CONNECTIVITY,
)

if TYPE_CHECKING:
    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.warehouse.cohort import Cohort


def assets(catalog: Catalog) -> list[dg.AssetsDefinition]:
    index, settings = catalog.settings(lung.Settings), catalog.settings(Settings)
    if index is None or settings is None:
        return []
    tumours, judging = tumour_cohorts(catalog, settings), [index.scope, index.validation, settings.population]

    @dg.asset(
        **declare(
            "nedi_compounds",
            "lung",
            cohorts=tumours,
            deps=[*SCORED, *reading("compound_signatures", "compound_mechanisms")],
            tables=[COMPOUND_CONNECTIVITY, MECHANISM_CONNECTIVITY, CLAIMS],
            settings=[*judging, settings.compounds],
        )
    )
    def nedi_compounds(context: Context, workspace: Workspace) -> Events:
        """Compounds that mimic or reverse a high NEDI.

        An approximation of connectivity from gene lists, grouped by mechanism of action.
        """
        from neuro_assets.studies.lung.biology.compounds import analyse

        yield from workspace.build(
            context, lambda get: analyse(halves(get), references(get), get.settings(CompoundSettings))
        )

    if settings.drugs.cell_lines is None:
        return [nedi_compounds]
    lines = [settings.drugs.cell_lines]

    @dg.asset(
        **declare(
            "drug_responses",
            "harmonized",
            deps=[optional(HARMONIZED, lines), optional(reference("drug_screens"))],
            tables=[DRUG_RESPONSES],
            settings=[settings.drugs],
        )
    )
    def drug_responses(context: Context, workspace: Workspace) -> Events:
        """Measured drug response.

        Each screen's log IC50 for the cell lines that have expression.
        """
        from neuro_assets.studies.lung.biology.drugs import screen_responses

        yield from workspace.build(context, lambda get: screen_responses(_lines(get), get.reference("drug_screens")))

    @dg.asset(
        **declare(
            "nedi_measured_drugs",
            "lung",
            deps=["drug_responses", optional(HARMONIZED, lines), optional("nedi_scores", lines), MODEL],
            tables=[DRUG_ASSOCIATIONS, CLAIMS],
            settings=[*judging, settings.drugs],
        )
    )
    def nedi_measured_drugs(context: Context, workspace: Workspace) -> Events:
        """NEDI against measured drug response.

        In non-small-cell lines. Unlike a predicted response, this does not come from the genes that make NEDI.
        """
        from neuro_assets.studies.lung.biology.drugs import measured

        yield from workspace.build(
            context,
            lambda get: measured(
                judge(get, get.settings(Population).paper_cohorts, name := get.settings(DrugSettings).cell_lines),
                get.score("nedi_in_cohort", name),
                get.table(DRUG_RESPONSES),
                get.settings(DrugSettings),
            ),
        )

    @dg.asset(
        **declare(
            "nedi_drugs",
            "lung",
            cohorts=tumours,
            deps=[*SCORED, optional(HARMONIZED, lines), "drug_responses", optional("nedi_measured_drugs")],
            tables=[DRUG_ASSOCIATIONS, DRUG_PREDICTIONS, CLAIMS],
            settings=[*judging, settings.drugs],
        )
    )
    def nedi_drugs(context: Context, workspace: Workspace) -> Events:
        """NEDI against predicted drug response.

        Ridge models of every screened drug, each with its cross-validated accuracy.
        """
        from neuro_assets.studies.lung.biology.drugs import predicted

        yield from workspace.build(
            context,
            lambda get: predicted(
                halves(get),
                _lines(get),
                get.table(DRUG_RESPONSES),
                get.table(DRUG_ASSOCIATIONS),
                get.settings(DrugSettings),
            ),
        )

    return [nedi_compounds, drug_responses, nedi_measured_drugs, nedi_drugs]


def _lines(get: "Inputs") -> "Cohort":
    return get.cohort(get.settings(DrugSettings).cell_lines)
