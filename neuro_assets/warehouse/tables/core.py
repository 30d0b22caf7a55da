"""The tables that every study shares."""

from neuro_assets.warehouse.schema import (
    COHORT,
    INTERVAL,
    P_VALUE,
    PATIENTS,
    SAMPLE,
    Column,
    Table,
    flag,
    integer,
    number,
    text,
)

STUDY = text("study", "The study.", required=True)
MODEL = text("model", "The model's name.", required=True)
VARIANT = text("variant", "`default` for the model that users get; else a recipe's or baseline's name.", required=True)
SPLIT = text(
    "split",
    "`apparent` is training data, and `cv` is nested cross-validation.",
    required=True,
    values=("apparent", "cv", "holdout", "external"),
)
PATIENT = text("patient", "The patient's id.", required=True)

RAW_FILES = Table(
    "raw_files",
    "Every input file, and the spec that names it.",
    ("kind", "name", "file"),
    (
        text("kind", "What the file belongs to.", required=True, values=("cohort", "reference")),
        text("name", "The cohort's or reference's name.", required=True),
        text("file", "The file's or folder's name.", required=True),
        integer("bytes", "Its size."),
        text("sha256", "Its checksum. A folder's covers every file in it.", required=True),
        text("address", "Where it was downloaded from."),
        text("source", "Who published the data."),
        text("licence", "The data's terms."),
    ),
)
GENE_NAMES = Table(
    "gene_names",
    "Each name and id that resolves to an approved HGNC symbol.",
    ("name", "kind"),
    (
        text("name", "The name or id.", required=True),
        text("kind", "What kind of name it is.", required=True),
        text("symbol", "The approved symbol."),
    ),
)
COHORTS = Table(
    "cohorts",
    "A row per cohort.",
    ("cohort",),
    (
        COHORT,
        text("modality", "The kind of data.", required=True),
        integer("n_samples", "Samples kept.", required=True),
        text("scale", "The scale of its values in `expression`."),
        flag("simulated", "Whether the data are simulated.", required=True),
        text("source", "Who published the data."),
        text("licence", "The data's terms."),
        text("title", "Its name in reports."),
        text("disease", "The disease studied."),
        text("unit", "What was measured, such as `tpm` or `array`."),
        text("studies", "The studies that analyse it, separated by commas."),
        text("overlaps", "Cohorts declared to share patients with it, separated by commas."),
    ),
)
SAMPLES = Table(
    "samples",
    "A row per sample that was kept.",
    ("cohort", "sample"),
    (
        COHORT,
        SAMPLE,
        PATIENT,
        text("label", "Histology or class."),
        text("stage", "Clinical or pathological stage.", values=("I", "II", "III", "IV")),
        text(
            "kind",
            "The tissue; `tumour` is a primary tumour, or one not known to be anything else.",
            required=True,
            values=("tumour", "recurrence", "metastasis", "normal", "cell_line"),
        ),
    ),
)
CLINICAL = Table(
    "clinical",
    "The other clinical columns that a spec maps.",
    ("cohort", "sample", "variable"),
    (COHORT, SAMPLE, text("variable", "Our name for the column.", required=True), text("value", "Its value.")),
)
OUTCOMES = Table(
    "outcomes",
    "Time-to-event endpoints, by patient.",
    ("cohort", "patient", "endpoint"),
    (
        COHORT,
        PATIENT,
        text("endpoint", "`os`, `pfs`, `dfs` or another that the spec names.", required=True),
        number("days", "Days to the event or to the last follow-up.", required=True),
        integer("event", "1 if the event was seen, 0 if censored.", required=True),
    ),
)
EXPRESSION = Table(
    "expression",
    "Every gene in every sample, sorted by gene.",
    ("cohort", "gene", "sample"),
    (
        COHORT,
        text("gene", "The approved gene symbol, or the miRNA's name.", required=True),
        SAMPLE,
        Column("value", "FLOAT", "The value, on the scale that `cohorts` gives."),
    ),
)
EXCLUSIONS = Table(
    "exclusions",
    "Every sample, gene or value that was dropped.",
    ("cohort", "item", "reason"),
    (COHORT, text("item", "What was dropped.", required=True), text("reason", "Why.", required=True)),
)
SCORES = Table(
    "scores",
    "A number per sample. Only a score named `*_in_cohort` depends on the other samples.",
    ("cohort", "sample", "score"),
    (
        COHORT,
        SAMPLE,
        text("score", "Its name, such as `nedi` or `stemness`.", required=True),
        number("value", "Its value.", required=True),
        number("coverage", "The share of the score's genes that the sample has."),
        text("model_hash", "The hash of the model that gave it."),
    ),
)
PREDICTIONS = Table(
    "predictions",
    "Each classifier's calls.",
    ("model", "variant", "cohort", "sample", "split", "repeat", "fold"),
    (
        MODEL,
        VARIANT,
        COHORT,
        SAMPLE,
        SPLIT,
        integer("repeat", "The repeat of the cross-validation."),
        integer("fold", "The fold that held the sample out."),
        text("predicted", "The class called."),
        number("probability", "Of the positive class if there are two, else of the predicted one."),
    ),
)
MODEL_TERMS = Table(
    "model_terms",
    "Each model's coefficients.",
    ("model", "variant", "term"),
    (MODEL, VARIANT, text("term", "A gene, feature or variable.", required=True), number("weight", "Its weight.")),
)
METRICS = Table(
    "metrics",
    "How well each model and baseline does. For random signatures the interval is their central 95%.",
    ("study", "model", "variant", "cohort", "split", "metric", "horizon_days"),
    (
        STUDY,
        MODEL,
        VARIANT,
        COHORT,
        SPLIT,
        text("metric", "Such as `auc`, `auprc`, `c_index` or `accuracy`.", required=True),
        number("horizon_days", "The time at which a survival metric is taken."),
        number("value", "The estimate."),
        *INTERVAL,
        PATIENTS,
    ),
)
CLAIMS = Table(
    "claims",
    "Each result that a paper reports, on each cohort that can test it.",
    ("study", "claim", "cohort"),
    (
        STUDY,
        text("claim", "The claim's name.", required=True),
        text("cohort", "The cohort that tested it; null if none could."),
        text("published", "What the paper reports.", required=True),
        number("estimate", "Our estimate of the measure in `criterion`."),
        *INTERVAL,
        P_VALUE,
        text(
            "verdict",
            "`supported` if the whole interval meets the criterion, `contradicted` if none of it does.",
            required=True,
            values=("supported", "contradicted", "inconclusive", "untested"),
        ),
        text("reason", "Reproduction or independent test, any substitution, or why it is untested.", required=True),
        text("figure", "Where the paper reports it."),
        text("criterion", "The measure and its limits, set beforehand."),
        PATIENTS,
    ),
)

COHORT_TABLES = (SAMPLES, COHORTS, CLINICAL, OUTCOMES, EXCLUSIONS)
"""What the harmonizing asset of every modality writes."""
