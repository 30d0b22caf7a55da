"""Settings of the miRNA study: its training cohort, hierarchy, comparisons and thresholds."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from neuro_assets.catalog.clinical import Texts
from neuro_assets.catalog.cohort import Name
from neuro_assets.catalog.spec import Spec

Share = Annotated[float, Field(gt=0, lt=1)]


class Comparison(Spec):
    """Two named groups of samples, each given by its values of `variable`."""

    groups: dict[str, Texts] = Field(min_length=2, max_length=2)
    variable: str = "label"
    within: Texts = ()
    """Compare only the samples with these labels."""

    @model_validator(mode="after")
    def _apart(self) -> Self:
        if not self.first or not self.second or len(set(self.first + self.second)) < len(self.first + self.second):
            raise ValueError("each group needs at least one value, and no value may be listed twice")
        return self

    @property
    def first(self) -> tuple[str, ...]:
        return next(iter(self.groups.values()))

    @property
    def second(self) -> tuple[str, ...]:
        return list(self.groups.values())[1]

    @property
    def title(self) -> str:
        return " against ".join(self.groups)


class Paper(Spec):
    """The published classifier. Without this block it is not fitted, and the paper's claims stay untested."""

    panels: dict[str, Texts]
    """The miRNAs of each node of the hierarchy."""
    cohorts: Texts = ()
    """Cohorts with the paper's own patients, on which its results are reproduced and not validated."""


class Settings(Spec):
    training: Name
    shipped_while_waiting: bool = False
    """Name tumours with the package's models for as long as the training cohort's files are missing."""
    hierarchy: dict[str, Comparison] = Field(min_length=1)
    """The site model's nodes, root first. Every group of several labels is divided by a later node."""
    comparisons: dict[str, Comparison] = {}
    """Further comparisons, which are ranked only."""
    paper: Paper | None = None
    descriptions: dict[str, str] = {}
    """What each label means."""
    coordinates: Name = "mirbase"
    """The reference with miRBase's GFF3 file, for cohorts that supply no cistron counts."""
    cistron_gap: int = Field(50_000, ge=0)

    outlier_factor: float = Field(2.2, gt=0)
    filter_quantile: Share = 0.9
    filter_prevalence: Share = 0.05
    floor: Share = 1e-5
    """Smaller shares count as this one, so that a miRNA with no reads in a shallow library is not an extreme value."""
    validation_share: Share = 0.2
    top_abundant: Share = 0.005
    top_ranked: Share = 0.03

    panel_candidates: int = Field(20, ge=1)
    max_panel: int = Field(10, ge=1)
    gate_keeps: Share = 0.97
    min_coverage: Share = 0.9
    min_reads: float = Field(10_000, ge=0)
    min_patients: int = Field(4, ge=4)
    """Tumour types with fewer patients are not learned."""

    folds: int = Field(10, ge=2)
    """Of the ranking, and of every choice made in training."""
    validation_folds: int = Field(10, ge=2)
    repeats: int = Field(3, ge=1)
    random_panels: int = Field(100, ge=20)
    seed: int = Field(0, ge=0)

    @property
    def sites(self) -> tuple[str, ...]:
        root = next(iter(self.hierarchy.values()))
        return root.first + root.second

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        undivided = [set(self.sites)]
        for name, node in self.hierarchy.items():
            if node.variable != "label" or node.within or set(node.first + node.second) not in undivided:
                raise ValueError(f"hierarchy: node {name} must divide the labels of one group of an earlier node")
            undivided.remove(set(node.first + node.second))
            undivided += [set(group) for group in node.groups.values() if len(group) > 1]
        if undivided:
            raise ValueError(f"hierarchy: add a node that divides {', '.join(sorted(undivided[0]))}")
        if self.max_panel < len(self.hierarchy):
            raise ValueError("max_panel must allow one miRNA for each node of the hierarchy")
        if self.paper and (set(self.paper.panels) != set(self.hierarchy) or not all(self.paper.panels.values())):
            raise ValueError("paper: panels must list miRNAs for exactly the nodes of the hierarchy")
        if shared := set(self.hierarchy) & set(self.comparisons):
            raise ValueError(f"comparisons: {min(shared)} is already the name of a node")
        return self
