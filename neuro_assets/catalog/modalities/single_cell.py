"""Single-cell counts from one or more donors."""

from typing import Literal

from pydantic import Field

from neuro_assets.catalog.clinical import Texts
from neuro_assets.catalog.cohort import CohortSpec
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec


class CellFile(Spec):
    """A 10x folder, matrix.mtx or .h5 file, an h5ad file, or a dense table of counts."""

    file: Source
    donor: str = ""
    """Whose cells these are. Left out, the cells' own annotation says."""


class Cells(Spec):
    """The counts, and the columns of the cells' annotation: an h5ad's own, or the table `annotation`."""

    files: tuple[CellFile, ...] = Field(min_length=1)
    annotation: Source | None = None
    """A table whose first column holds the barcodes."""
    donor: str = "donor"
    cell_type: str = ""
    positive: Texts = ()
    """The cell types that are neuroendocrine. Left out, clusters are called by their canonical markers."""


class Cohort(CohortSpec):
    modality: Literal["single_cell"] = "single_cell"
    cells: Cells
