"""The core tables and quality section of a harmonized cohort, whatever its modality."""

from collections.abc import Sequence

import pandas as pd

from neuro_assets.catalog.cohort import CohortSpec
from neuro_assets.ingest.clinical import Annotation
from neuro_assets.reports.content import Section
from neuro_assets.reports.quality import quality_section
from neuro_assets.studies.result import Result, Rows
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import CLINICAL, COHORTS, EXCLUSIONS, OUTCOMES, SAMPLES


def cohort_facts(spec: CohortSpec, n_samples: int, scale: str = "", unit: str = "") -> dict[str, object]:
    """The cohort's row of `cohorts`."""
    facts = spec.model_dump(include={"modality", "simulated", "source", "licence", "title", "disease"})
    facts |= {"n_samples": n_samples, "scale": scale or None, "unit": unit or None}
    return facts | {"studies": ",".join(spec.studies), "overlaps": ",".join(spec.overlaps)}


def cohort_result(
    spec: CohortSpec,
    annotation: Annotation,
    *,
    scale: str = "",
    unit: str = "",
    log_values: pd.DataFrame | None = None,
    tables: dict[Table, Rows] | None = None,
    sections: Sequence[Section] = (),
) -> Result:
    """`log_values` (features x samples) serves the quality figure, and `tables` holds the modality's own."""
    quality = quality_section(
        annotation.samples, annotation.outcomes, annotation.exclusions, annotation.notes, log_values
    )
    core: dict[Table, Rows] = {
        COHORTS: [cohort_facts(spec, len(annotation.samples), scale, unit)],
        SAMPLES: annotation.samples,
        CLINICAL: annotation.clinical,
        OUTCOMES: annotation.outcomes,
        EXCLUSIONS: annotation.exclusions.drop_duplicates(),
    }
    return Result(core | (tables or {}), [quality, *sections])
