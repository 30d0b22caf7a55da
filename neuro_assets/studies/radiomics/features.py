"""A radiomics cohort's features and core tables, from its images or from a table."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.catalog.modalities import features, images
from neuro_assets.errors import InputError
from neuro_assets.ingest.clinical import Annotation, annotate, exclusion_frame
from neuro_assets.ingest.feature_table import split_features
from neuro_assets.ingest.images.extra import require_imaging
from neuro_assets.ingest.images.sheet import list_cases
from neuro_assets.ingest.text_table import read_table
from neuro_assets.reports.content import Section
from neuro_assets.reports.outlines import contact_sheet, outlined
from neuro_assets.studies.harmonized import cohort_result
from neuro_assets.studies.radiomics.patients import FeatureSet
from neuro_assets.studies.radiomics.stability import stability, stability_section
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.radiomics import FEATURE_STABILITY, RADIOMIC_FEATURES


def from_table(spec: features.Cohort) -> Result:
    block = spec.features
    table = split_features(read_table(block.file.location, sheet=block.sheet), block)
    found = annotate(list(table.own.index), spec.clinical, table.own)
    kept = found.samples["sample"]
    sets = {FeatureSet(phase, "table"): values[values.index.isin(kept)] for phase, values in table.phases.items()}
    return cohort_result(spec, found, tables={RADIOMIC_FEATURES: to_rows(sets)})


def from_images(
    spec: images.Cohort, settings: Extraction, cache: Path, version: str, checksum: Callable[[Path], str]
) -> Result:
    """A case that cannot be measured is excluded with its reason, and the rest go on."""
    require_imaging()
    from neuro_assets.ingest.images.cache import measure_cases

    listed = list_cases(spec.images)
    found = annotate(list(listed.own.index), spec.clinical, listed.own)
    kept = set(found.samples["sample"])
    measured: dict[FeatureSet, dict[str, np.ndarray]] = defaultdict(dict)
    names, faults = {}, []
    previews: dict[str, dict[str, str]] = defaultdict(dict)
    cases = [case for case in listed.cases if case.sample in kept]
    for case, measurement in measure_cases(cases, settings, cache, version, checksum):
        faults += [(case.sample, f"{case.phase} phase: {reason}") for reason in measurement.faults.values()]
        for extent, table in measurement.features.items():
            measured[FeatureSet(case.phase, extent)][case.sample], names[extent] = table.to_numpy(), table.index
        if measurement.preview.size:
            previews[case.phase][case.sample] = outlined(measurement.preview)
    if not measured:
        raise InputError(f"No case could be measured. {faults[0][0]}, {faults[0][1]}")

    values, grown = (
        {
            name: pd.DataFrame(np.array([both[:, column] for both in rows.values()]), list(rows), names[name.extent])
            for name, rows in sorted(measured.items())
        }
        for column in (0, 1)
    )
    usable = {sample for rows in measured.values() for sample in rows}
    faults += [(sample, "sample dropped: no phase could be measured") for sample in sorted(kept - usable)]
    exclusions = exclusion_frame([*found.exclusions.itertuples(index=False, name=None), *faults])
    found = replace(_only(found, usable), exclusions=exclusions)
    stable = stability(values, grown)
    text = "Each case's largest slice, in its own grey window, with the outline of its mask."
    outlines = Section("Outlines", text, [contact_sheet(previews)], order=85)
    tables = {RADIOMIC_FEATURES: to_rows(values), FEATURE_STABILITY: stable}
    return cohort_result(spec, found, tables=tables, sections=[stability_section(stable, settings), outlines])


def _only(found: Annotation, samples: set[str]) -> Annotation:
    kept, clinical = (rows[rows["sample"].isin(samples)] for rows in (found.samples, found.clinical))
    outcomes = found.outcomes[found.outcomes["patient"].isin(kept["patient"])]
    return replace(found, samples=kept, clinical=clinical, outcomes=outcomes)


def to_rows(sets: dict[FeatureSet, pd.DataFrame]) -> pd.DataFrame:
    """Frames of samples by features as rows of `radiomic_features`."""
    stacked = pd.concat({tuple(name): table.T.stack(future_stack=True) for name, table in sets.items()})
    return stacked.rename_axis(["phase", "extent", "feature", "sample"]).reset_index(name="value")


def from_rows(rows: pd.DataFrame) -> dict[FeatureSet, pd.DataFrame]:
    """The reverse, with samples and features sorted, so that a model does not depend on a file's order."""
    return {
        FeatureSet(*name): part.pivot(index="sample", columns="feature", values="value")
        for name, part in rows.groupby(["phase", "extent"])
    }
