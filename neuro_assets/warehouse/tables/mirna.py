"""The tables of the miRNA study. The counts themselves are in `expression`."""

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

GENE = text("gene", "The miRNA's name in miRBase 22, as in `expression`.", required=True)
LEVEL = text("level", "What was counted.", required=True, values=("mirna", "cistron"))
FEATURE = text("feature", "The miRNA or cistron.", required=True)
GROUP = text(
    "tumour_group", "Tumours of the hierarchy's sites, or the rest.", required=True, values=("sites", "others")
)
SAMPLE_SET = text("sample_set", "The side of the stratified split.", values=("discovery", "validation"))
NODE = text("node", "The node of the hierarchy.", required=True)
ACCURACY = number("accuracy", "The share of held-out samples that were called correctly.")

MIRNA_NAMES = Table(
    "mirna_names",
    "How each miRNA was written in a cohort's file.",
    ("cohort", "gene"),
    (
        COHORT,
        GENE,
        text("accession", "Its miRBase accession; null for a name that is unknown or could mean either arm."),
        text("names_in_file", "The rows that were counted for it.", required=True),
        flag("star", "Whether the file marks it as a passenger strand.", required=True),
    ),
)
MIRNA_LIBRARIES = Table(
    "mirna_libraries",
    "Each sample's sequencing depth and total miRNA content.",
    ("cohort", "sample"),
    (
        COHORT,
        SAMPLE,
        number("reads", "miRNA reads; null if the table was already normalised."),
        number("calibrator_reads", "Reads of the added calibrators."),
        number("content", "Femtomoles of miRNA in a microgram of total RNA."),
    ),
)
MIRNA_CISTRONS = Table(
    "mirna_cistrons",
    "Reads of each cistron: miRNAs that are transcribed together.",
    ("cohort", "cistron", "sample"),
    (
        COHORT,
        text("cistron", "Its name, with the number of its hairpins in brackets.", required=True),
        SAMPLE,
        number("value", "Its reads.", required=True),
        text("origin", "Where the totals come from.", required=True, values=("supplied", "coordinates")),
    ),
)
MIRNA_QPCR = Table(
    "mirna_qpcr",
    "qPCR measurements of sequenced samples.",
    ("cohort", "gene", "sample"),
    (COHORT, GENE, SAMPLE, number("minus_delta_ct", "The reference's mean Ct, less the miRNA's.", required=True)),
)
MIRNA_QPCR_AGREEMENT = Table(
    "mirna_qpcr_agreement",
    "How well qPCR agrees with sequencing.",
    ("cohort", "gene"),
    (COHORT, GENE, number("spearman", "The rank correlation."), *INTERVAL, P_VALUE, PATIENTS),
)
MIRNA_QUALITY = Table(
    "mirna_quality",
    "Each sample's agreement with the others, and its set.",
    ("cohort", "sample"),
    (
        COHORT,
        SAMPLE,
        GROUP,
        number("mean_correlation", "Mean Spearman correlation with the rest of its group."),
        number("fence", "The group's limit for that correlation."),
        flag("outlier", "Whether it lies below the fence, and so is not learned from.", required=True),
        SAMPLE_SET,
    ),
)
MIRNA_BALANCE = Table(
    "mirna_balance",
    "The make-up of the discovery and validation sets.",
    ("cohort", "variable", "level"),
    (
        COHORT,
        text("variable", "The label or a clinical variable.", required=True),
        text("level", "One of its values, or `median` for age.", required=True),
        number("discovery", "Patients, or their median age, in the discovery set."),
        number("validation", "The same in the validation set."),
        number("p_value", "Of the chi-square test over all levels, or of the rank-sum test for age."),
    ),
)
MIRNA_LANE_EFFECTS = Table(
    "mirna_lane_effects",
    "How far sequencing lanes go with tumour types, and with expression within a type.",
    ("cohort", "tumour_group"),
    (
        COHORT,
        GROUP,
        integer("lanes", "Number of lanes."),
        number("cramers_v", "Association of lane with type, from 0 to 1."),
        number("explained", "The mean share of a miRNA's variance within types that lanes explain."),
        number("by_chance", "The same with lanes permuted within types."),
        number("p_value", "The permutation p-value."),
        PATIENTS,
    ),
)
MIRNA_ABUNDANCE = Table(
    "mirna_abundance",
    "The most abundant miRNAs and cistrons in tumours of the hierarchy's sites.",
    ("cohort", "level", "sample_set", "feature"),
    (
        COHORT,
        LEVEL,
        SAMPLE_SET,
        FEATURE,
        integer("rank", "1 for the most abundant.", required=True),
        number("median_percent", "Its median share of a sample's reads, in percent."),
        number("lower_quartile", "The lower quartile of that share."),
        number("upper_quartile", "The upper quartile."),
    ),
)
MIRNA_RANKINGS = Table(
    "mirna_rankings",
    "Every expressed miRNA and cistron, ranked on the discovery set for each comparison.",
    ("cohort", "comparison", "level", "feature"),
    (
        COHORT,
        text("comparison", "Its name in the settings.", required=True),
        text("groups", "The first group against the second.", required=True),
        LEVEL,
        FEATURE,
        integer("rank", "1 for the best.", required=True),
        flag("top", "Whether it is in the top share that the settings give.", required=True),
        number("score", "The mean of the five methods' scores, each from 0 to 1."),
        number("mutual_information", "Score by mutual information."),
        number("roc", "Score by the area under the ROC curve."),
        number("wilcoxon", "Score by the Wilcoxon statistic."),
        number("relieff", "Score by ReliefF."),
        number("forest", "Score by random-forest importance."),
        number("median_first", "Median log2 share in the first group."),
        number("median_second", "Median log2 share in the second group."),
        flag("detectable", "Whether either median is above that of all expressed features."),
        number("p_value", "Kruskal-Wallis p-value in the discovery set."),
        FDR,
        number("validation_p_value", "Kruskal-Wallis p-value in the validation set."),
        PATIENTS,
    ),
)
MIRNA_FAMILIES = Table(
    "mirna_families",
    "Families of classifiers, cross-validated in the discovery set on each fold's top-ranked miRNAs.",
    ("cohort", "node", "family"),
    (
        COHORT,
        text("node", "A node of the hierarchy, or `all` for the whole of it.", required=True),
        text("family", "The classifier.", required=True),
        ACCURACY,
        *INTERVAL,
        PATIENTS,
    ),
)
MIRNA_PANEL_SEARCH = Table(
    "mirna_panel_search",
    "The search for the smallest panel. These figures chose the panel; its unbiased accuracy is in `metrics`.",
    ("cohort", "node", "size"),
    (
        COHORT,
        NODE,
        integer("size", "miRNAs at the node.", required=True),
        text("added", "The miRNA that this size adds.", required=True),
        ACCURACY,
        number("log_loss", "Mean held-out log loss."),
        flag("chosen", "Whether the panel has this size.", required=True),
    ),
)
MIRNA_GATE = Table(
    "mirna_gate",
    "What the site model's gate did with tumours that it was not trained on.",
    ("cohort", "sample", "repeat"),
    (
        COHORT,
        SAMPLE,
        integer("repeat", "The repeat of the cross-validation; 0 for foreign tumours.", required=True),
        text("label", "The true type.", required=True),
        flag("foreign_type", "Whether it is of no site of the model. Its whole type was then left out.", required=True),
        flag("shared_lane", "Whether its lane also held a tumour of one of the sites."),
        text("site", "The site that the hierarchy gives without the gate.", required=True),
        number("probability", "The probability of that site."),
        number("log_odds_margin", "The log odds of the sites against other types, less the limit. Below 0 fails."),
        number("relative_distance", "Distance to the nearest site, divided by the limit. Above 1 fails."),
        flag("turned_away", "Whether the call is `indeterminate`.", required=True),
    ),
)
MIRNA_GATE_RATES = Table(
    "mirna_gate_rates",
    "How often the gate turned tumours away, by type and by lane.",
    ("cohort", "grouping", "name"),
    (
        COHORT,
        text("grouping", "What `name` is.", required=True, values=("site", "foreign type", "foreign by lane")),
        text("name", "The type, or whether the lane was shared with a site's tumours.", required=True),
        number("turned_away", "The share called `indeterminate`."),
        *INTERVAL,
        PATIENTS,
    ),
)
