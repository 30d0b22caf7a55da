"""Measured and predicted drug response, and compounds whose expression signature connects to an index."""

from neuro_assets.warehouse.schema import COHORT, FDR, P_VALUE, SAMPLE, Table, integer, number, text
from neuro_assets.warehouse.tables.biology import CORRELATION

SCREEN = text("screen", "The drug screen, such as `GDSC2`. Screens are never pooled.", required=True)
DRUG = text("drug", "The drug's name in the screen.", required=True)
EFFECT = text("effect", "On the high-NEDI signature, at an FDR of 5%.", values=("mimics", "reverses", "neither"))

DRUG_RESPONSES = Table(
    "drug_responses",
    "Measured response of the cell lines that have expression.",
    ("cohort", "screen", "drug", "sample"),
    (
        COHORT,
        SCREEN,
        DRUG,
        SAMPLE,
        number("log_ic50", "Natural logarithm of the IC50 in micromolar; lower is more sensitive.", required=True),
        text("target", "The drug's putative target."),
    ),
)
DRUG_PREDICTIONS = Table(
    "drug_predictions",
    "Each tumour's predicted response. See `drug_associations` for whether a drug's model can be trusted.",
    ("cohort", "screen", "drug", "sample"),
    (COHORT, SCREEN, DRUG, SAMPLE, number("log_ic50_in_cohort", "Depends on the other tumours.", required=True)),
)
DRUG_ASSOCIATIONS = Table(
    "drug_associations",
    "Spearman correlation of NEDI with each drug's log IC50: predicted in tumours, or measured in cell lines.",
    ("cohort", "basis", "screen", "drug"),
    (
        COHORT,
        text("basis", "`predicted` uses the genes that NEDI uses.", required=True, values=("predicted", "measured")),
        SCREEN,
        DRUG,
        *CORRELATION,
        text(
            "high_index_is",
            "At an FDR of 5%. Null for a drug whose model is not accurate enough.",
            values=("more sensitive", "less sensitive", "not clearly different"),
        ),
        integer("n_lines", "Cell lines that the model was trained on."),
        number("accuracy", "Pearson correlation of cross-validated with measured log IC50 in those lines."),
        number("accuracy_ci_low", "Its lower 95% limit."),
        number("accuracy_ci_high", "Its upper 95% limit."),
    ),
)
COMPOUND_CONNECTIVITY = Table(
    "compound_connectivity",
    "Each compound's gene lists against the genes most changed with a high NEDI. An approximation, not CMap's tau.",
    ("cohort", "compound"),
    (
        COHORT,
        text("compound", "Its name in lower case.", required=True),
        integer("n_signatures", "Its experiments."),
        number("score", "Mean cosine with the query, from -1 (reverses) to 1 (mimics)."),
        number("z", "The score in standard deviations of random queries' scores."),
        P_VALUE,
        FDR,
        EFFECT,
        text("mechanisms", "Its mechanisms of action, separated by `|`."),
    ),
)
MECHANISM_CONNECTIVITY = Table(
    "mechanism_connectivity",
    "Connectivity by mechanism of action. The compound, not the patient, is the unit.",
    ("cohort", "mechanism"),
    (
        COHORT,
        text("mechanism", "The mechanism of action.", required=True),
        integer("n_compounds", "Its compounds."),
        integer("n_mimic", "Those that mimic."),
        integer("n_reverse", "Those that reverse."),
        number("score", "Their mean score."),
        number("ci_low", "Lower 95% limit, from three compounds."),
        number("ci_high", "Upper 95% limit."),
        P_VALUE,
        FDR,
        EFFECT,
    ),
)
