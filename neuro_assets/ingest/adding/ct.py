"""Checking a sheet of images, or a table of radiomic features, before `add` writes its spec."""

from collections import Counter
from pathlib import Path

from neuro_assets.catalog.modalities.features import Features
from neuro_assets.errors import InputError
from neuro_assets.ingest.adding.draft import DataOptions, Draft
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.feature_table import split_features
from neuro_assets.ingest.images.sheet import read_sheet
from neuro_assets.ingest.text_table import read_table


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
    return Draft({"modality": "images", "images": images}, list(listed.own.index), listed.own, notes)


def draft_features(path: Path, options: DataOptions) -> Draft:
    block = Features.model_validate({"file": path, "sheet": options.sheet})
    table = split_features(read_table(path, sheet=options.sheet), block)
    counts = ", ".join(f"{values.shape[1]:,} in {phase}" for phase, values in table.phases.items())
    notes = [f"{path.name}: {len(table.own)} patients; features by phase: {counts}."]
    if table.own.shape[1]:
        notes.append(f"Not radiomic features, going by their names: {some(table.own.columns)}.")
    features = {"file": path} | ({"sheet": options.sheet} if options.sheet else {})
    return Draft({"modality": "features", "features": features}, list(table.own.index), table.own, notes)
