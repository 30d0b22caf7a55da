"""The dependencies and inputs that the lung study's assets have in common."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from neuro_assets.catalog.load import Catalog, Selection
from neuro_assets.catalog.settings.lung import Scope, Validation
from neuro_assets.catalog.settings.lung_biology import Population, Settings
from neuro_assets.orchestration.declare import Need, optional, reference

if TYPE_CHECKING:
    import pandas as pd

    from neuro_assets.orchestration.inputs import Inputs
    from neuro_assets.studies.lung.biology.halves import Halves
    from neuro_assets.studies.lung.biology.references import References
    from neuro_assets.studies.lung.claim_scope import Judge

HARMONIZED = "harmonized_expression"
MODEL = optional("nedi_model")
SCORED: tuple[str | Need, ...] = (HARMONIZED, "nedi_scores", MODEL)


def tumour_cohorts(catalog: Catalog, settings: Settings) -> Selection:
    """The study's cohorts, less the screened cell lines."""
    lung = catalog.select("expression", study="lung")
    return replace(lung, names=tuple(name for name in lung.names if name != settings.drugs.cell_lines))


def reading(*names: str) -> list[str | Need]:
    return ["gene_names", *(optional(reference(name)) for name in names)]


def references(get: "Inputs") -> "References":
    from neuro_assets.studies.lung.biology.references import References

    return References(get.reference, get.path, get.gene_names())


def judge(get: "Inputs", paper_cohorts: Sequence[str], cohort: str | None = None) -> "Judge":
    """The asset must declare `MODEL`, and the index's `scope` and `validation`."""
    from neuro_assets.models.rank_index import RankIndex
    from neuro_assets.studies.lung.claim_scope import Judge, training_note

    note = training_note(get.model_or_shipped("nedi", RankIndex).trained_on, get.settings(Validation).paper_cohorts)
    return Judge(get.cohort(cohort), get.settings(Scope), paper_cohorts, note)


def halves(get: "Inputs", among: "pd.Index | None" = None) -> "Halves":
    from neuro_assets.studies.lung.biology.halves import split

    population = get.settings(Population)
    return split(judge(get, population.paper_cohorts), get.score("nedi_in_cohort"), population.min_patients, among)
