"""The lung study's clinical associations and prognostic models."""

from neuro_assets.warehouse.schema import COHORT, FDR, INTERVAL, P_VALUE, PATIENTS, Table, flag, integer, number, text
from neuro_assets.warehouse.tables.core import MODEL, SPLIT, VARIANT
from neuro_assets.warehouse.tables.survival import ENDPOINT, EVENTS, HAZARD_RATIO, SCORE, SUBGROUP

MODULE = integer("module", "The module's number, from 1 for the largest; 0 is no module.", required=True)

NEDI_ASSOCIATIONS = Table(
    "nedi_associations",
    "NEDI against histology, paired normals, markers and each clinical variable.",
    ("cohort", "variable", "contrast"),
    (
        COHORT,
        text("variable", "A clinical variable, a marker gene, `histology` or `paired_tissue`.", required=True),
        text("contrast", "The groups compared, `trend`, or `any difference`.", required=True),
        text(
            "measure",
            "What `estimate` is. Differences are in standard deviations of NEDI.",
            required=True,
            values=("difference", "correlation", "rank correlation", "variance explained"),
        ),
        number("estimate", "The effect."),
        *INTERVAL,
        P_VALUE,
        FDR,
        PATIENTS,
    ),
)
POOLED_SURVIVAL = Table(
    "pooled_survival",
    "Hazard ratios per standard deviation, pooled over independent cohorts with random effects.",
    ("score", "endpoint", "subgroup", "analysis"),
    (
        SCORE,
        ENDPOINT,
        SUBGROUP,
        text("analysis", "As in `survival_effects`.", required=True, values=("continuous", "adjusted")),
        text("cohorts", "The cohorts pooled, separated by commas.", required=True),
        PATIENTS,
        EVENTS,
        *HAZARD_RATIO,
        number("i_squared", "The share of the variation between cohorts that chance does not explain."),
    ),
)
MODULE_GENES = Table(
    "module_genes",
    "Each gene of the co-expression network, with the Cox screen (per log2 unit) of the module that follows NEDI.",
    ("cohort", "gene"),
    (
        COHORT,
        text("gene", "The approved symbol.", required=True),
        MODULE,
        *HAZARD_RATIO,
        FDR,
        flag("selected", "Whether the lasso kept it."),
    ),
)
MODULE_TRAITS = Table(
    "module_traits",
    "The correlation of each module's eigengene with NEDI and the clinical variables.",
    ("cohort", "module", "trait"),
    (
        COHORT,
        MODULE,
        text("trait", "The variable.", required=True),
        integer("genes", "The module's size."),
        number("correlation", "Pearson's."),
        *INTERVAL,
        P_VALUE,
        FDR,
        PATIENTS,
    ),
)
COX_TERMS = Table(
    "cox_terms",
    "Cox models of the clinical variables, NEDI and the out-of-fold risk score in the training cohort.",
    ("cohort", "analysis", "term"),
    (
        COHORT,
        text("analysis", "The variable alone, or with others.", required=True, values=("univariate", "multivariable")),
        text("term", "A number, or one level against another.", required=True),
        *HAZARD_RATIO,
        number("proportional_hazards_p", "Small if the term's effect changes with time."),
        PATIENTS,
        EVENTS,
    ),
)
SURVIVAL_CALIBRATION = Table(
    "survival_calibration",
    "Predicted against observed survival, in groups of patients with similar predictions.",
    ("model", "variant", "cohort", "split", "horizon_days", "group"),
    (
        MODEL,
        VARIANT,
        COHORT,
        SPLIT,
        number("horizon_days", "The time at which survival is predicted.", required=True),
        integer("group", "From 1 for the lowest predictions.", required=True),
        PATIENTS,
        number("predicted", "The group's mean prediction."),
        number("observed", "Its Kaplan-Meier estimate."),
        *INTERVAL,
    ),
)
