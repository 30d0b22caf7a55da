"""The list of a cohort's cases. A case is one patient's image and mask in one phase."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from neuro_assets.catalog.modalities.images import Images
from neuro_assets.errors import InputError
from neuro_assets.ingest.phases import ONLY_PHASE, by_patient, patients_and_phases, phase_name
from neuro_assets.ingest.text_table import find_column, is_missing, read_table

MAX_CASES = 3000
COLUMNS = {
    "image": ("image", "image_path", "image_file", "ct", "scan"),
    "mask": ("mask", "mask_path", "mask_file", "segmentation", "seg", "rtstruct"),
    "roi": ("roi", "roi_name", "mask_label", "segment"),
}
ENDING = re.compile(r"\.(nii|nii\.gz|nrrd|nhdr|dcm)$", re.IGNORECASE)


@dataclass(frozen=True)
class Case:
    """A path is None where its cell is empty."""

    sample: str
    phase: str
    image: Path | None
    mask: Path | None
    roi: str = ""


@dataclass(frozen=True)
class CaseList:
    cases: list[Case]
    own: pd.DataFrame
    """The sheet's other columns, indexed by sample, in sorted order."""


def list_cases(images: Images) -> CaseList:
    if images.sheet:
        return read_sheet(images.sheet.location, images.worksheet)
    cases = []
    for phase, folders in images.folders.items():
        found, masks = _by_sample(folders.images.location), _by_sample(folders.masks.location)
        cases += [Case(sample, phase_name(phase), found.get(sample), masks.get(sample)) for sample in found | masks]
    return _checked(cases, pd.DataFrame(index=sorted({case.sample for case in cases})))


def read_sheet(path: Path, worksheet: str | None = None) -> CaseList:
    """Paths in the sheet are absolute, or relative to its folder."""
    return cases_in(read_table(path, sheet=worksheet), path.parent)


def cases_in(table: pd.DataFrame, folder: Path) -> CaseList:
    found = {role: find_column(table, *names) for role, names in COLUMNS.items()}
    if absent := [role for role in ("image", "mask") if not found[role]]:
        raise InputError(f"The sheet has no `{absent[0]}` column. It needs `patient`, `phase`, `image` and `mask`.")
    table = patients_and_phases(table, unnamed=ONLY_PHASE)
    cells = pd.DataFrame({role: table[name] if name else "" for role, name in found.items()})
    cells = cells.mask(cells.apply(is_missing), "")
    cases = [
        Case(sample, phase, _located(image, folder), _located(mask, folder), roi)
        for (sample, phase), image, mask, roi in cells.itertuples()
    ]
    return _checked(cases, by_patient(table.drop(columns=[name for name in found.values() if name])))


def _located(cell: str, folder: Path) -> Path | None:
    return folder / Path(cell.replace("\\", "/")).expanduser() if cell else None


def _by_sample(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise InputError(f"{folder.name} is not a folder. Name a folder of images or masks, or give a `sheet`.")
    paths = [path for path in sorted(folder.glob("[!.]*")) if path.is_dir() or ENDING.search(path.name)]
    found = {ENDING.sub("", path.name): path for path in paths}
    if len(found) < len(paths):
        raise InputError(f"{folder.name} holds one name in two formats. Keep one file for each case.")
    return found


def _checked(cases: list[Case], own: pd.DataFrame) -> CaseList:
    if not cases:
        raise InputError("No case is listed: each needs a patient, an image and a mask.")
    if len(cases) > MAX_CASES:
        raise InputError(f"{len(cases):,} cases are listed, and the limit is {MAX_CASES:,}. Leave out a phase.")
    return CaseList(sorted(cases, key=lambda case: (case.sample, case.phase)), own)
