"""A cohort with gene expression, and optionally mutations and protein."""

from typing import Any, Literal

from pydantic import PositiveFloat, model_validator

from neuro_assets.catalog.clinical import Pattern, Texts
from neuro_assets.catalog.cohort import CohortSpec
from neuro_assets.catalog.sources import Source
from neuro_assets.catalog.spec import Spec


class FileBlock(Spec):
    """A block that is mostly its file. A bare string is the `file`."""

    file: Source

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"file": value} if isinstance(value, str) else value


class IdMap(FileBlock):
    """A table from the matrix's row ids to human genes: a GEO platform, a chip file or a list of orthologues."""

    id: str | None = None
    """The column of row ids; the first by default."""
    gene: str | None = None
    """The column of symbols, Entrez ids or Ensembl ids. By default, one with a usual name such as `Gene Symbol`."""


class Batch(Spec):
    """Samples added to a cohort later, in the same format, scale and unit."""

    name: str
    file: Source
    sheet: str | None = None


class Expression(Spec):
    """The matrix of genes and samples."""

    file: Source
    format: Literal["table", "geo", "cbioportal"] = "table"
    """`table` is any matrix file or folder of counts; `geo` a series matrix; `cbioportal` a study folder."""
    profile: str | None = None
    """In a cBioPortal study with several expression files, the `stable_id` or `data_filename` of the one to read."""
    sheet: str | None = None
    scale: Literal["counts", "linear", "log2", "zscore", "centred", "ratio"]
    """What the numbers are. It is checked against them."""
    unit: str = ""
    """Free text, such as tpm, fpkm, rsem or array. A model that depends on the unit compares it with its own."""
    platform: IdMap | None = None
    orthologues: IdMap | None = None
    samples: Source | None = None
    """Keep only the samples listed in this file: one id a line, or a cBioPortal case list."""
    keep: Pattern = ""
    """Keep only the samples whose id matches this regular expression."""
    drop: Texts = ()
    """Ids of samples to leave out."""
    rename: dict[str, str] = {}
    """The file's sample id, then ours."""
    batches: tuple[Batch, ...] = ()


class Mutations(FileBlock):
    """Somatic mutations, as a MAF or a Xena table."""

    megabases: PositiveFloat = 38
    """How much of the genome was sequenced, for the mutation burden. The default is an exome."""
    sequenced: Source | None = None
    """The samples that were sequenced, one a line or as a cBioPortal case list. By default, those with a mutation."""


class Cohort(CohortSpec):
    """A cohort whose samples have bulk gene expression."""

    modality: Literal["expression"] = "expression"
    expression: Expression
    mutations: Mutations | None = None
    protein: FileBlock | None = None

    @property
    def capabilities(self) -> frozenset[str]:
        """Also `mutations`, `protein` and `batch`, where the spec has them."""
        blocks = {"mutations": self.mutations, "protein": self.protein, "batch": self.expression.batches}
        return super().capabilities | {name for name, block in blocks.items() if block}
