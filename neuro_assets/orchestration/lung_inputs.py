"""The dependencies and inputs that the lung study's biology and drug assets have in common."""

from dataclasses import replace
from typing import TYPE_CHECKING

from neuro_assets.catalog.load import Catalog, Selection
from neuro_assets.catalog.settings.lung_biology import (
    Population,
    Settings,
)
from neuro_assets.orchestration.declare import Need, optional, reference

if TYPE_CHECKING:
    import pandas as pd

    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.lung.biology.halves import Halves
    from neuro_assets.studies.lung.biology.references import References

HARMONIZED = "harmonized_expression"
SCORED = (HARMONIZED, "nedi_scores")


def tumour_cohorts(catalog: Catalog, settings: Settings) -> Selection:
    """The study's cohorts, less the screened cell lines."""
    lung = catalog.select("expression", study="lung")
    return replace(lung, names=tuple(name for name in lung.names if name != settings.drugs.cell_lines))


def reading(*names: str) -> list[str | Need]:
    return ["gene_names", *(optional(reference(name)) for name in names)]


def references(get: "Inputs") -> "References":
    from neuro_assets.studies.lung.biology.references import References

    return References(get.reference, get.path, get.gene_names())


def halves(get: "Inputs", among: "pd.Index | None" = None) -> "Halves":
    from neuro_assets.studies.lung.biology.halves import split

    return split(get.cohort(), get.score("nedi_in_cohort"), get.settings(Population), among)
