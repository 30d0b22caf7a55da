"""Checking a sheet of images, or a table of radiomic features, before `add` writes its spec."""

from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from neuro_assets.catalog.grading import GradedCohort
from neuro_assets.catalog.load import load_catalog
from neuro_assets.catalog.modalities.features import Features
from neuro_assets.errors import InputError
from neuro_assets.ingest.adding.draft import DataOptions, Draft
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.feature_table import split_features
from neuro_assets.ingest.images.sheet import read_sheet
from neuro_assets.ingest.text_table import read_table

MODEL = "pnet_grade"
HEADINGS = {
    "label": r"(who|tumou?r|histologic(al)?|patho(logic(al)?)?)?grade|label|class|target",
    "grade": "",
    "size": r"(tumou?r|max(imum)?)?(size|diameter)(in)?(mm|cm)?",
    "margin": r"(tumou?r)?margin",
    "duct_dilatation": r"(duct|mpd|mpdbd)(al)?dilat(at)?ion|dilated(duct|mpd|mpdbd)",
}
"""The usual names of the columns that the paper's models need."""


def draft_images(path: Path, options: DataOptions) -> Draft:
    """The sheet and its images stay where they are: they are large, and DICOM files identify their patients."""
    listed = read_sheet(path, options.sheet)
    found = {case for case in listed.cases if case.image and case.mask and case.image.exists() and case.mask.exists()}
    if not found:
        raise InputError(f"No image and mask in {path.name} was found. Paths are absolute, or relative to its folder.")
    counts = ", ".join(f"{n} {phase}" for phase, n in Counter(case.phase for case in listed.cases).items())
    notes = [
        f"{path.name}: {len(listed.own)} patients; cases by phase: {counts}.",
        "The sheet and its images are not copied. To add a case, add its row to the sheet and run again.",
    ]
    if absent := [f"{case.sample} ({case.phase})" for case in listed.cases if case not in found]:
        notes.append(f"{len(absent)} cases lack their image or mask, and will be excluded: {some(absent)}.")
    images = {"sheet": str(path.resolve())} | ({"worksheet": options.sheet} if options.sheet else {})
    return _draft({"modality": "images", "images": images}, listed.own, notes, options)


def draft_features(path: Path, options: DataOptions) -> Draft:
    block = Features.model_validate({"file": path, "sheet": options.sheet})
    table = split_features(read_table(path, sheet=options.sheet), block)
    counts = ", ".join(f"{values.shape[1]:,} in {phase}" for phase, values in table.phases.items())
    notes = [f"{path.name}: {len(table.own)} patients; features by phase: {counts}."]
    if table.own.shape[1]:
        notes.append(f"Not radiomic features, going by their names: {some(table.own.columns)}.")
    features = {"file": path} | ({"sheet": options.sheet} if options.sheet else {})
    return _draft({"modality": "features", "features": features}, table.own, notes, options)


def _draft(fields: dict[str, Any], own: pd.DataFrame, notes: list[str], options: DataOptions) -> Draft:
    """The model takes the paper's name, unless another cohort has it."""
    others = [spec for name, spec in load_catalog(options.layout).cohorts.items() if name != options.name]
    taken = any(isinstance(spec, GradedCohort) and spec.model_name == MODEL for spec in others)
    model = f"{options.name}_grade" if taken else MODEL
    note = f"`run` will fit the model {model}, for G2/3 against G1. `grading` in the spec sets another outcome."
    return Draft(fields | {"grading": {"model": model}}, list(own.index), own, [*notes, note], headings=HEADINGS)
