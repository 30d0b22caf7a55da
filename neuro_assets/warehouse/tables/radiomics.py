"""The tables of the radiomics study."""

from neuro_assets.warehouse.schema import COHORT, FDR, INTERVAL, P_VALUE, PATIENTS, SAMPLE, Table, integer, number, text
from neuro_assets.warehouse.tables.core import MODEL, SPLIT, VARIANT

PHASE = text("phase", "The contrast phase, such as `plain`, `arterial` or `venous`.", required=True)
EXTENT = text(
    "extent",
    "The largest slice, the whole volume, or `table` for features that were extracted elsewhere.",
    required=True,
    values=("slice", "volume", "table"),
)
FEATURE = text("feature", "The filtered image and the IBSI tag, such as `wavelet_LH_cm_contrast`.", required=True)

RADIOMIC_FEATURES = Table(
    "radiomic_features",
    "Every radiomic feature of every case.",
    ("cohort", "phase", "extent", "feature", "sample"),
    (COHORT, PHASE, EXTENT, FEATURE, SAMPLE, number("value", "Its value; lengths are in millimetres.")),
)
FEATURE_STABILITY = Table(
    "feature_stability",
    "How well each feature holds when every mask is grown by one pixel.",
    ("cohort", "phase", "extent", "feature"),
    (
        COHORT,
        PHASE,
        EXTENT,
        FEATURE,
        number("concordance", "Lin's concordance correlation between the two masks; 1 is no change."),
        PATIENTS,
    ),
)
RADIOMIC_VARIANTS = Table(
    "radiomic_variants",
    "What each variant of a radiomics model is made of.",
    ("cohort", "variant"),
    (
        COHORT,
        MODEL,
        VARIANT,
        text("phase", "The phase of its features."),
        text("extent", "The extent of its features."),
        text("inputs", "`signature`, `nomogram` or `extended`; for a baseline, `size` or `clinical`.", required=True),
        text("variables", "Its clinical variables, separated by commas."),
        integer("n_features", "The features in its signature, when fitted to all patients."),
    ),
)
CLASS_CHARACTERISTICS = Table(
    "class_characteristics",
    "Each clinical variable in the two classes, with a Mann-Whitney test for numbers and Fisher's for levels.",
    ("cohort", "patients", "variable"),
    (
        COHORT,
        text("patients", "All, or one side of the hold-out.", required=True, values=("all", "training", "holdout")),
        text("variable", "The variable, with its level if it has any.", required=True),
        text("negative", "In the negative class: the median and quartiles, or the count and share."),
        text("positive", "The same in the positive class."),
        number("auc", "The variable's own AUC for the positive class."),
        *INTERVAL,
        P_VALUE,
        FDR,
        PATIENTS,
    ),
)
AUC_COMPARISONS = Table(
    "auc_comparisons",
    "DeLong's test between two variants, on the patients that both predicted.",
    ("cohort", "split", "variant", "other"),
    (
        COHORT,
        MODEL,
        SPLIT,
        VARIANT,
        text("other", "The variant that it is compared with.", required=True),
        number("difference", "Its AUC less the other's."),
        *INTERVAL,
        P_VALUE,
        FDR,
        PATIENTS,
    ),
)
THRESHOLDS = Table(
    "thresholds",
    "What follows from calling a case positive at each probability, averaged over the repeats.",
    ("cohort", "variant", "split", "threshold"),
    (
        COHORT,
        MODEL,
        VARIANT,
        SPLIT,
        number("threshold", "The lowest probability that is called positive.", required=True),
        *(
            number(f"{rate}{suffix}", description)
            for rate in ("accuracy", "sensitivity", "specificity")
            for suffix, description in (
                ("", f"The {rate}."),
                ("_low", "Lower 95% limit."),
                ("_high", "Upper 95% limit."),
            )
        ),
        number("net_benefit", "True positives less false positives times the threshold's odds, per patient."),
        number("net_benefit_all", "The same if every case is called positive."),
        PATIENTS,
    ),
)
PROBABILITY_CALIBRATION = Table(
    "probability_calibration",
    "Predicted against observed shares of the positive class, in groups of similar prediction.",
    ("cohort", "variant", "split", "group"),
    (
        COHORT,
        MODEL,
        VARIANT,
        SPLIT,
        integer("group", "From the lowest predictions to the highest.", required=True),
        number("predicted", "The mean predicted probability."),
        number("observed", "The share that is positive."),
        *INTERVAL,
        PATIENTS,
    ),
)
