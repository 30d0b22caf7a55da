"""How scores go with survival, in any study."""

from neuro_assets.warehouse.schema import COHORT, INTERVAL, P_VALUE, PATIENTS, Table, integer, number, text

EVENTS = integer("events", "Number of events.")
ENDPOINT = text("endpoint", "As in `outcomes`.", required=True)
SCORE = text("score", "The score's name, as in `scores`.", required=True)
SUBGROUP = text("subgroup", "`all`, or the subgroup of patients.", required=True)
HAZARD_RATIO = (number("hazard_ratio", "Above 1 means earlier events."), *INTERVAL, P_VALUE)
ANALYSIS = text(
    "analysis",
    "`continuous` (the headline) and `adjusted` are per standard deviation; the others are high against low.",
    required=True,
    values=("continuous", "adjusted", "median", "optimal_cut"),
)
KEY = ("cohort", "score", "endpoint", "subgroup", "analysis")

SURVIVAL_EFFECTS = Table(
    "survival_effects",
    "Each score's hazard ratios. The p-value is Wald's, the log-rank test's at the median, or corrected for a search.",
    KEY,
    (
        COHORT,
        SCORE,
        ENDPOINT,
        SUBGROUP,
        ANALYSIS,
        PATIENTS,
        EVENTS,
        *HAZARD_RATIO,
        number("log_hr", "The hazard ratio's natural logarithm."),
        number("se", "The standard error of `log_hr`."),
        number("detectable_hazard_ratio", "The smallest that these events show with 80% power, or its reciprocal."),
        number("proportional_hazards_p", "Small if the score's effect changes with time."),
        number("cut", "Scores above it are high."),
        number("naive_p_value", "The log-rank p-value at the optimal cut-point, ignoring the search."),
        text("note", "Strata and covariates, or why there is no estimate."),
    ),
)
SURVIVAL_CURVES = Table(
    "survival_curves",
    "Kaplan-Meier curves of the patients with a high and a low score.",
    (*KEY, "group", "days"),
    (
        COHORT,
        SCORE,
        ENDPOINT,
        SUBGROUP,
        ANALYSIS,
        text("group", "Above the cut or not.", required=True, values=("high", "low")),
        number("days", "Zero, or the time of an event or a censoring.", required=True),
        number("survival", "The share free of the event."),
        *INTERVAL,
        integer("at_risk", "Patients followed for at least this long."),
        EVENTS,
        integer("censored", "Patients last seen at this time."),
    ),
)
