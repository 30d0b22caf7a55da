"""Genes, pathways, proteins and immune features against an index."""

from neuro_assets.warehouse.schema import COHORT, FDR, INTERVAL, P_VALUE, PATIENTS, SAMPLE, Table, integer, number, text

CORRELATION = (
    PATIENTS,
    number("correlation", "With the continuous index."),
    *INTERVAL,
    P_VALUE,
    FDR,
    number("mean_low", "Mean in the half with a low index."),
    number("mean_high", "Mean in the half with a high index."),
    number("p_low_high", "Between the halves: Welch's test beside Pearson's r, Mann-Whitney's beside Spearman's."),
)

INDEX_CORRELATES = Table(
    "index_correlates",
    "How mutation counts, pathway scores and immune features go with NEDI. The FDR is within a family.",
    ("cohort", "family", "feature"),
    (
        COHORT,
        text("family", "Such as `hallmark`, `immune_set`, `effector_gene` or `variant_class`.", required=True),
        text("feature", "The score, gene or count.", required=True),
        text("method", "The kind of correlation.", required=True, values=("pearson", "spearman")),
        *CORRELATION,
    ),
)
INDEX_GENES = Table(
    "index_genes",
    "Each gene's moderated t-test between tumours with a high and a low NEDI.",
    ("cohort", "gene"),
    (
        COHORT,
        text("gene", "The approved symbol.", required=True),
        number("log_fold_change", "High minus low, on the cohort's log scale."),
        number("mean", "Mean expression."),
        number("t", "The moderated t."),
        P_VALUE,
        FDR,
    ),
)
INDEX_ENRICHMENT = Table(
    "index_enrichment",
    "Preranked GSEA of the hallmarks on the t of `index_genes`.",
    ("cohort", "gene_set"),
    (
        COHORT,
        text("gene_set", "The set's name.", required=True),
        integer("n_genes", "Its genes that were measured."),
        number("es", "The enrichment score; positive is higher with a high NEDI."),
        number("nes", "The score over the mean of random sets' scores of that sign."),
        number("p_value", "Its rank among those. Random sets ignore the correlation between genes."),
        FDR,
        text("leading_edge", "The genes up to the peak, separated by spaces."),
    ),
)
SUBCLASS_MAPS = Table(
    "subclass_maps",
    "SubMap: whether tumours with a low or high NEDI resemble a reference cohort's responders.",
    ("cohort", "reference", "subgroup", "response"),
    (
        COHORT,
        text("reference", "The cohort with known responses.", required=True),
        text("subgroup", "The tumours, by their index.", required=True, values=("low", "high")),
        text("response", "The reference's class.", required=True, values=("responder", "non-responder")),
        number("statistic", "Fisher's combination of the two directions' enrichment."),
        number("p_value", "One-sided, by permutation."),
        number("p_bonferroni", "Corrected for the four pairs."),
    ),
)
PROTEIN = Table(
    "protein",
    "Protein levels of the samples that have expression.",
    ("cohort", "protein", "sample"),
    (
        COHORT,
        text("protein", "The file's id columns, joined with `|`.", required=True),
        SAMPLE,
        number("value", "On the file's scale.", required=True),
    ),
)
