"""Settings of the prostate study. They are one flat list; each asset takes only the parts that it uses."""

from pydantic import Field, PositiveFloat, PositiveInt

from neuro_assets.catalog.clinical import Texts
from neuro_assets.catalog.cohort import Name
from neuro_assets.catalog.spec import Spec, SpecT


class Study(Spec):
    """What is being told apart, and what a test on a cohort counts as."""

    positive: str = "NEPC"
    """The label to find. Cancers with any other label are the negatives."""
    disease: str = "prostate"
    """A cohort whose `disease` lacks this word is a stand-in, and tests no claim."""
    seeds: Texts = Field(("AR", "KLK3", "CHGA", "SYP", "NCAM1", "ENO2"), min_length=2)
    signature_size: int = Field(40, ge=2)
    candidates: int = Field(500, ge=10, le=2000)
    paper_cohorts: tuple[Name, ...] = ()
    """Cohorts that the paper used, on which a test is a reproduction."""


class Method(Study):
    """Discovery and fitting."""

    training: tuple[Name, ...] = Field(min_length=1)
    """Expression cohorts in one unit, and summary tables. Of two that overlap, only one is used."""
    network: Name = "protein_network"
    max_fdr: float = Field(0.05, gt=0, le=1)
    min_log2_fold_change: float = Field(1.0, ge=0)
    alpha: float = Field(0.5, ge=0.01, le=1)
    gamma: PositiveFloat = 1.0
    resamples: int = Field(100, ge=10)
    null_draws: int = Field(199, ge=19)
    sizes: tuple[PositiveInt, ...] = Field(tuple(range(10, 101, 10)), min_length=1)
    mixing: float = Field(0.5, ge=0, le=1)
    folds: int = Field(10, ge=3)
    repeats: PositiveInt = 10
    trees: PositiveInt = 200
    site_genes: Texts = ("ALB", "FGB", "FGG")
    """Genes that betray the biopsy site. The variant `without_liver` leaves them out."""
    subgroups: Texts = ("site", "library")
    """Clinical variables to report performance by."""


class Comparison(Spec):
    """The marker sets that the model is compared with."""

    marker_sets: tuple[Name, ...] = ()
    """References whose files are GMT."""
    listed_sets: dict[str, Texts] = {}
    derived_from: dict[str, tuple[Name, ...]] = {}
    """The start of a set's name, then the cohorts that its genes were chosen on. It is only `apparent` on those."""
    random_sets: int = Field(100, ge=2)


class Validation(Spec):
    primary_cohorts: tuple[Name, ...] = ()
    """Cohorts whose samples of kind `tumour` are untreated primaries, on which every call is a false positive."""
    subtype: str = "subtype"
    reference_subtype: str = "AR+NE-"
    positive_subtype: str = "AR-NE+"
    """Where a cohort has these values of the variable `subtype`, fold changes are by subtype instead of by label."""


class Function(Spec):
    """References for the candidates' function. Promoters and JASPAR come before the library of motif targets."""

    pathways: tuple[Name, ...] = ("go_processes", "kegg_pathways", "reactome_pathways")
    promoters: Name = "promoters"
    motifs: Name = "jaspar"
    motif_targets: Name = "motif_targets"


class Clustering(Spec):
    """Single cells."""

    min_genes: PositiveInt = 200
    max_genes: PositiveInt = 8000
    max_mitochondrial: float = Field(0.1, ge=0, le=1)
    variable_genes: int = Field(2000, ge=50, le=5000)
    components: int = Field(30, ge=2)
    resolution: PositiveFloat = 0.8
    umap: bool = True
    """Without it, cells are drawn on their first two components, which spares UMAP's compilation."""


class Tissues(Spec):
    """The labels, of any tissue, that the comparison across tissues tells apart."""

    neuroendocrine: Texts = ("NEPC", "SCLC", "LCNEC", "carcinoid")
    other: Texts = ("adenocarcinoma", "LUAD", "LUSC", "NSCLC")


class Overlaps(Spec):
    """Not a setting: the overlaps that the cohorts' specs declare, for an asset that reads one cohort at a time."""

    declared: dict[Name, tuple[Name, ...]]


class Settings(Method, Comparison, Validation, Function, Clustering, Tissues):
    def part(self, kind: type[SpecT]) -> SpecT:
        return kind(**{name: getattr(self, name) for name in kind.model_fields})
