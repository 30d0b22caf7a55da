"""The prostate study's tables, and those of the modalities that it brings."""

from neuro_assets.warehouse.schema import (
    COHORT,
    FDR,
    INTERVAL,
    P_VALUE,
    PATIENTS,
    SAMPLE,
    Table,
    flag,
    integer,
    number,
    text,
)
from neuro_assets.warehouse.tables.core import MODEL, SPLIT, VARIANT

_GENE = text("gene", "The gene's symbol.", required=True)
_CHANGE = number("log2_fold_change", "The positive class less the other samples.")
_CLUSTER = integer("cluster", "Numbered from the largest.", required=True)

SUMMARY_STATISTICS = Table(
    "summary_statistics",
    "Published differential expression, for cohorts that are known only by it.",
    ("cohort", "gene"),
    (COHORT, _GENE, _CHANGE, P_VALUE, FDR),
)
NEPC_FOLD_CHANGES = Table(
    "nepc_fold_changes",
    "Differential expression: every gene in the training cohorts, and the top markers in the others.",
    ("cohort", "contrast", "gene"),
    (
        COHORT,
        text("contrast", "The two groups.", required=True),
        _GENE,
        number("log2_fold_change", "The first group less the second."),
        P_VALUE,
        FDR,
    ),
)
NEPC_MARKERS = Table(
    "nepc_markers",
    "Every gene of the protein network, ranked by the guided walk.",
    ("gene",),
    (
        _GENE,
        integer("rank", "1 is the best.", required=True),
        number("score", "The share of the walk's time spent on the gene."),
        flag("seed", "Whether it guided the walk."),
        number("weight", "Its mean absolute log2 fold change if it passes the cut-offs, and otherwise 0."),
        number("log2_fold_change", "The mean over the training cohorts; null if none measured it."),
        integer("degree", "Its partners in the whole network."),
        integer("candidate_degree", "Its partners among the candidates; null if it is not one."),
        integer("component", "Its connected part of the candidates' network, numbered from the largest."),
        flag("in_training", "Whether every training sample has it, so that a model can use it."),
        number("stability", "The share of resamples in which it is among the top markers."),
        integer("rank_low", "The 2.5th percentile of its rank over resamples."),
        integer("rank_high", "The 97.5th percentile."),
        number("null_score", "Its mean score when seeds and weights are shuffled among genes of like degree."),
        number("null_p_value", "How often such a shuffle scores it as well. Not corrected for being ranked."),
    ),
)
NEPC_SET_SCORES = Table(
    "nepc_set_scores",
    "Each sample's score from `nepc` and from each marker set's model, as used for survival.",
    ("cohort", "variant", "sample"),
    (
        COHORT,
        VARIANT,
        SAMPLE,
        SPLIT,
        text("basis", "What the value is.", required=True, values=("log_odds", "rank", "in_cohort")),
        number("value", "In a training cohort, the mean out-of-fold log-odds.", required=True),
    ),
)
NEPC_SUBGROUPS = Table(
    "nepc_subgroups",
    "Nested performance by biopsy site, library type or another clinical variable.",
    ("variant", "variable", "subgroup", "metric"),
    (
        VARIANT,
        text("variable", "The clinical variable.", required=True),
        text("subgroup", "Its value.", required=True),
        integer("positives", "Samples of the positive class."),
        text("metric", "`auc`, `auprc` or `false_positive_rate`.", required=True),
        number("value", "The estimate."),
        *INTERVAL,
        PATIENTS,
    ),
)
NEPC_ENRICHMENT = Table(
    "nepc_enrichment",
    "Pathways and motifs among the up- and down-regulated candidates.",
    ("library", "direction", "gene_set"),
    (
        text("library", "The reference that holds the set.", required=True),
        text("direction", "The candidates tested.", required=True, values=("up", "down")),
        text("gene_set", "The pathway or motif.", required=True),
        integer("size", "Its genes in the background."),
        integer("overlap", "Its genes among the candidates."),
        number("expected", "The overlap by chance."),
        number("odds_ratio", "Above 1 is enriched."),
        *INTERVAL,
        number("p_value", "One-sided hypergeometric p-value."),
        FDR,
        text("genes", "The overlap, separated by spaces."),
    ),
)
CELL_SCORES = Table(
    "cell_scores",
    "A row per single cell that passed quality control.",
    ("cohort", "cell"),
    (
        COHORT,
        text("cell", "The barcode.", required=True),
        text("donor", "Whose cell it is.", required=True),
        _CLUSTER,
        text("cell_type", "The cohort's own annotation."),
        flag("neuroendocrine", "By that annotation or, without one, by its cluster's canonical markers."),
        number("x", "The first coordinate of the cells' map."),
        number("y", "The second."),
        number("nepc_rank", "The rank-based score."),
    ),
)
CELL_CLUSTERS = Table(
    "cell_clusters",
    "Whether high-scoring cells gather in each cluster, with the donor as the unit.",
    ("cohort", "cluster"),
    (
        COHORT,
        _CLUSTER,
        integer("cells", "Its size."),
        number("neuroendocrine", "The share of its cells that are neuroendocrine."),
        number("high_in_cohort", "The share of its cells that are in the cohort's top-scoring fifth."),
        number("excess", "That share less the same donor's outside the cluster, averaged over donors."),
        *INTERVAL,
        integer("n", "Donors with enough cells both inside and outside it."),
        P_VALUE,
        FDR,
    ),
)
QPCR = Table(
    "qpcr",
    "Relative expression by the delta-delta-Ct method.",
    ("cohort", "group", "gene"),
    (
        COHORT,
        text("group", "The cell line or condition.", required=True),
        _GENE,
        text("role", "What the spec says of the group.", values=("control", "positive")),
        integer("n_samples", "Samples in which the gene was detected."),
        integer("undetermined", "Wells without a Ct, which are left out."),
        number("delta_ct", "Its Ct less that of the reference genes."),
        number("fold_change", "Relative to the control group."),
        number("log2_fold_change", "Its logarithm, which the interval is for."),
        *INTERVAL,
        P_VALUE,
    ),
)
CROSS_TISSUE = Table(
    "cross_tissue",
    "How well the lung and prostate models find neuroendocrine cancers in each cohort of either tissue.",
    ("model", "cohort"),
    (
        MODEL,
        COHORT,
        text("tissue", "The cohort's study."),
        SPLIT,
        text("score", "The score that ordered the samples."),
        number("coverage", "The share of the model that the cohort measures."),
        flag("low_coverage", "Whether that is too little for a frozen score, so the AUC is within the cohort only."),
        integer("positives", "Neuroendocrine samples."),
        number("auc", "Against the cohort's other cancers."),
        *INTERVAL,
        PATIENTS,
        text("note", "Why there is no AUC."),
    ),
)
