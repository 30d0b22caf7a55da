"""Settings of the lung study's mutation, pathway, immune and drug analyses."""

from pydantic import Field

from neuro_assets.catalog.clinical import Pattern, Texts
from neuro_assets.catalog.cohort import Name
from neuro_assets.catalog.spec import Spec


class Population(Spec):
    """Whose tumours are split at the median index."""

    min_patients: int = Field(20, ge=10)
    """With this many of the study's histology, a cohort is analysed on them alone and tests the claims."""
    paper_cohorts: tuple[Name, ...] = ()
    """Cohorts that the paper used, on which a test is a reproduction."""


class Signatures(Spec):
    """The per-sample scores."""

    programmes: dict[Name, str] = {
        "cell_cycle": "mitotic cell cycle",
        "angiogenesis": "sprouting angiogenesis",
        "emt": "epithelial to mesenchymal transition",
    }
    """A score's name, and its set in the reference `go_processes`."""
    t_cell_inflamed: Texts = (
        *("CCL5", "CD27", "CD274", "CD276", "CD8A", "CMKLR1", "CXCL9", "CXCR6", "HLA-DQA1", "HLA-DRB1", "HLA-E"),
        *("IDO1", "LAG3", "NKG7", "PDCD1LG2", "PSMB10", "STAT1", "TIGIT"),
    )
    """The 18 genes of Ayers (2017)."""
    min_coverage: float = Field(0.75, gt=0, le=1)
    min_coverage_in_cohort: float = Field(0.15, gt=0, le=1)
    low_purity: float = Field(0.5, gt=0, lt=1)
    """A tumour whose ESTIMATE purity is below this is flagged."""


class MutationSettings(Spec):
    genes: Texts = ("TP53", "RB1", "EGFR")
    """The index is compared between tumours with and without a mutation in each."""
    min_mutated: int = Field(5, ge=1)
    """A gene mutated in fewer tumours is not tested."""
    top_genes: int = Field(25, ge=2, le=45)


class ImmunitySettings(Spec):
    effector_genes: Texts = ("CD8A", "CXCL9", "CXCL10", "GZMA", "GZMB", "IFNG", "PRF1", "TBX21", "TNF")
    pd_l1_names: Texts = ("PD-L1", "CD274")
    """What the protein table may call PD-L1, best first."""
    submap_reference: Name | None = None
    """A cohort with `response` that the low and high halves are mapped to."""


class ImmunotherapySettings(Spec):
    labels: Texts = ("NSCLC", "LUAD", "LUSC")
    """Patients get a verdict if they have one of these labels, or the study's histology."""
    treatment: Pattern = r"(?i)pd.?l?.?1|ctla|immunother|checkpoint|^io\b|(nivol|pembroliz|atezoliz|durval|ipilim)umab"
    """What `treatment` matches for a checkpoint inhibitor."""


class DrugSettings(Spec):
    cell_lines: Name | None = None
    """The cohort with the screened lines' expression."""
    measured_in: Texts = ("NSCLC", "LUAD", "LUSC")
    """Labels of the lines whose measured response is set beside the predictions."""
    shown: Texts = ("etoposide", "paclitaxel")
    min_accuracy: float = Field(0.2, ge=0, lt=1)
    """A drug gets no verdict unless the lower limit of its cross-validated correlation is above this."""
    folds: int = Field(5, ge=3, le=20)


class CompoundSettings(Spec):
    query_genes: int = Field(150, ge=10)
    """How many of the most raised genes, and of the most lowered, make the query."""


class Settings(Spec):
    population: Population = Population()
    signatures: Signatures = Signatures()
    mutations: MutationSettings = MutationSettings()
    immunity: ImmunitySettings = ImmunitySettings()
    immunotherapy: ImmunotherapySettings = ImmunotherapySettings()
    drugs: DrugSettings = DrugSettings()
    compounds: CompoundSettings = CompoundSettings()
