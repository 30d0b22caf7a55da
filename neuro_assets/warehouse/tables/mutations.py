"""Somatic mutations, and how they differ between tumours with a low and a high index."""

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

GENE = text("gene", "The gene's symbol.", required=True)

MUTATIONS = Table(
    "mutations",
    "Each somatic variant of each sample. Only a sample with a `tmb` score was sequenced.",
    ("cohort", "sample", "variant"),
    (
        COHORT,
        SAMPLE,
        integer("variant", "Its number within the sample.", required=True),
        text("gene", "The approved symbol, or the file's if that is not known."),
        text("chromosome", "As in the file."),
        integer("position", "Its start, in the file's genome build."),
        text("variant_class", "Its effect, such as `missense`, `frameshift` or `silent`.", required=True),
        flag("protein_changing", "Whether it counts in the burden and makes its gene mutated.", required=True),
        text("variant_type", "From the alleles.", values=("SNP", "MNP", "INS", "DEL")),
        text("substitution", "A single base change, read from the pyrimidine, such as `C>A`."),
        text("protein_change", "As in the file."),
    ),
)
MUTATION_TESTS = Table(
    "mutation_tests",
    "How often each gene and oncogenic pathway is mutated in sequenced tumours with a low and a high index.",
    ("cohort", "level", "name"),
    (
        COHORT,
        text("level", "What is tested.", required=True, values=("gene", "pathway")),
        text("name", "The gene or pathway.", required=True),
        integer("mutated_low", "Mutated tumours with a low index."),
        integer("n_low", "Sequenced tumours with a low index."),
        integer("mutated_high", "Mutated tumours with a high index."),
        integer("n_high", "Sequenced tumours with a high index."),
        number("odds_ratio", "High against low, with half a count added to each cell."),
        *INTERVAL,
        number("p_value", "Fisher's two-sided p-value."),
        FDR,
        number("odds_ratio_given_tmb", "Mantel-Haenszel odds ratio within strata of mutation burden."),
        number("p_given_tmb", "Its p-value."),
        number("fdr_given_tmb", "Its false discovery rate."),
        integer("n_genes", "A pathway's genes that were tested."),
        integer("n_differential", "Those with a p-value below 0.05."),
        number("enrichment_fdr", "False discovery rate for that being more than among all tested genes."),
    ),
)
MUTATION_PAIRS = Table(
    "mutation_pairs",
    "Exclusivity and co-occurrence among the most often mutated genes.",
    ("cohort", "subgroup", "gene", "other_gene"),
    (
        COHORT,
        text("subgroup", "The tumours, by their index.", required=True, values=("all", "low", "high")),
        GENE,
        text("other_gene", "The less often mutated of the two.", required=True),
        integer("n_both", "Tumours mutated in both."),
        PATIENTS,
        number("odds_ratio", "Below 1 is exclusive. Half a count is added to each cell."),
        *INTERVAL,
        number("p_exclusive", "CoMEt's one-sided mid-p."),
        number("p_co_occurring", "The other tail's."),
        P_VALUE,
        FDR,
    ),
)
