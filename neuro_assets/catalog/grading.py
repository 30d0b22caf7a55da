"""What a radiomics cohort predicts, and from which clinical variables. The defaults are the paper's."""

from typing import Self

from pydantic import model_validator

from neuro_assets.catalog.clinical import Texts, Variable
from neuro_assets.catalog.cohort import CohortSpec, Name
from neuro_assets.catalog.extraction import Extent
from neuro_assets.catalog.spec import Spec

YES = ("yes", "y", "true", "1", "present")
NO = ("no", "n", "false", "0", "absent")


class Level(Spec):
    """One of two classes: its name in results, and the other ways in which a table may spell it."""

    name: str
    values: Texts = ()

    @property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(spelling, (self.name, *self.values)))


def spelling(value: str) -> str:
    """A value without case, spaces or separators, and without the `.0` that a spreadsheet adds to a code."""
    return value.casefold().strip().removesuffix(".0").translate(dict.fromkeys(map(ord, " _-")))


class Coding(Spec):
    """A variable as a number: 1 if `positive` and 0 if `negative`. With neither, it is a number already."""

    title: str
    positive: Level | None = None
    negative: Level | None = None

    @model_validator(mode="after")
    def _two_distinct_levels(self) -> Self:
        if (self.positive is None) != (self.negative is None):
            raise ValueError("give both `positive` and `negative`, or neither")
        if self.positive and self.negative and (both := self.positive.spellings & self.negative.spellings):
            raise ValueError(f"{min(both)!r} is listed under both `positive` and `negative`")
        return self


class Outcome(Coding):
    """The two classes of the cohort's `label`."""

    positive: Level
    negative: Level


def _grades(*grades: tuple[str, str]) -> tuple[str, ...]:
    return tuple(
        prefix + form for forms in grades for form in forms for prefix in ("", "G", "grade ", "NET G", "NEC G")
    )


GRADE = Outcome(
    title="Grade",
    positive=Level(name="G2/3", values=_grades(("2", "II"), ("3", "III"), ("2/3", "2-3"))),
    negative=Level(name="G1", values=_grades(("1", "I"))),
)
PAPER_VARIABLES = {
    "t": Coding(
        title="T stage",
        positive=Level(name="T3-T4", values=("T3", "T4")),
        negative=Level(name="T1-T2", values=("T1", "T2")),
    ),
    "duct_dilatation": Coding(
        title="Duct dilatation",
        positive=Level(name="dilated", values=YES),
        negative=Level(name="not dilated", values=NO),
    ),
    "size": Coding(title="Tumour size"),
    "margin": Coding(
        title="Tumour margin",
        positive=Level(name="poorly defined", values=("ill defined", "poor", "unclear", "indistinct")),
        negative=Level(name="well defined", values=("well", "clear", "distinct")),
    ),
}


class Grading(Spec):
    """The model to fit. Its phase and extent are set here, beforehand, and never picked by their results."""

    model: Name | None = None
    """The name under which it is saved; `<cohort>_grade` by default."""
    outcome: Outcome = GRADE
    phase: str | None = None
    """By default `plain` if there is such a phase, else the first in alphabetical order."""
    extent: Extent = "slice"
    variables: dict[Variable, Coding] = PAPER_VARIABLES
    """The clinical table's variables, and those of the `extended` model. `size` is also the baseline."""
    nomogram: tuple[Variable, ...] = ("t", "duct_dilatation")
    """The variables that join the signature in the saved model."""

    @model_validator(mode="after")
    def _nomogram_is_coded(self) -> Self:
        if unknown := [name for name in self.nomogram if name not in self.variables]:
            raise ValueError(f"`nomogram` lists {unknown[0]!r}, which is not among `variables`")
        return self


class GradedCohort(CohortSpec):
    """A cohort of the radiomics study, whether it has images or features that were already extracted."""

    studies: tuple[str, ...] = ("radiomics",)
    grading: Grading = Grading()

    @property
    def model_name(self) -> str:
        return self.grading.model or f"{self.name}_grade"

    @property
    def capabilities(self) -> frozenset[str]:
        """Also `radiomic_features`."""
        return super().capabilities | {"radiomic_features"}
