"""A cohort of CT images with tumour masks."""

import os
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from neuro_assets.catalog.grading import GradedCohort
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec


class Folders(Spec):
    """A folder of images and a folder of masks with the same file names. A name without its ending is the sample."""

    images: Source
    masks: Source


class Images(Spec):
    """Where the cases are listed: in a sheet, or as a pair of folders for each phase."""

    sheet: Source | None = None
    """Columns `patient`, `phase`, `image`, `mask` and, for masks with several labels, `roi`."""
    worksheet: str | None = None
    folders: dict[str, Folders] = {}

    @model_validator(mode="after")
    def _listed_once(self) -> Self:
        if bool(self.sheet) == bool(self.folders):
            raise ValueError("give either `sheet` or `folders`")
        return self


class Cohort(GradedCohort):
    modality: Literal["images"] = "images"
    images: Images

    def listed_files(self) -> list[Path]:
        """The sheet's images and masks that can be read. One that cannot excludes only its own case."""
        if not self.images.sheet:
            return []
        from neuro_assets.ingest.images.sheet import list_cases

        cases = list_cases(self.images).cases
        return [path for case in cases for path in (case.image, case.mask) if path and os.access(path, os.R_OK)]
