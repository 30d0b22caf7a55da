"""The lung study's tables about the index itself."""

from neuro_assets.warehouse.schema import COHORT, Table, integer, number, text

NEDI_LANDMARKS = Table(
    "nedi_landmarks",
    "The range of `nedi` in known tissues, against which a cohort's page shows its samples.",
    ("tissue",),
    (
        text("tissue", "The tissue.", required=True),
        COHORT,
        integer("n", "Number of samples."),
        *(number(f"q{level:02}", f"The {level}th percentile.") for level in (5, 25, 50, 75, 95)),
        text("model_hash", "The hash of the model that gave the scores."),
    ),
)
