"""What the lung paper reports of somatic mutations in adenocarcinoma."""

from functools import partial

from neuro_assets.evaluation.claims import Claim

_claim = partial(Claim, "lung")
_SHIFT = "mutant minus wild-type NEDI, in SD,"

BY_GENE = {
    "TP53": _claim("higher_with_tp53_mutation", "Fig. 2c", "NEDI is higher with a TP53 mutation.", _SHIFT, above=0),
    "RB1": _claim("higher_with_rb1_mutation", "Fig. 2c", "NEDI is higher with an RB1 mutation.", _SHIFT, above=0),
    "EGFR": _claim("unrelated_to_egfr", "Fig. S2", "NEDI is unrelated to EGFR mutation.", _SHIFT, -0.3, 0.3),
}
BURDEN = _claim("burden_rises", "Fig. 3a", "Mutation burden rises with NEDI.", "Pearson r", above=0)
MORE_VARIANTS = _claim(
    "more_variants", "Fig. 3b", "NEDI-high tumours have more variants.", "difference in log2(1 + variants)", above=0
)
MORE_SNVS = _claim(
    "more_snvs", "Fig. S3a, c", "NEDI-high tumours have more SNVs.", "difference in log2(1 + SNVs)", above=0
)
MOSTLY_MISSENSE = _claim(
    "mostly_missense", "Fig. 3b", "About 85% of variants are missense.", "share of protein-changing variants", 0.8, 0.9
)
SAME_COMPOSITION = _claim(
    "same_variant_mix",
    "Fig. S3d-g",
    "The mix of variant classes is almost the same in both halves.",
    "share of variants that would have to change class",
    below=0.05,
)
C_TO_A = _claim(
    "c_to_a_commonest", "Fig. S3a", "C>A is the commonest substitution.", "its share less the next one's", above=0
)
TRANSVERSIONS = _claim(
    "transversions_rise", "Fig. S3b", "Transversions rise with NEDI, and transitions fall.", "Spearman r", above=0
)
FREQUENT_GENES = _claim(
    "more_frequent_genes",
    "Fig. 3c",
    "25 genes are mutated in over 20% of NEDI-high tumours, against 10 in NEDI-low.",
    "difference in that number",
    above=0,
)
TOP_FOUR_GENES = ("TP53", "TTN", "CSMD3", "MUC16")
TOP_FOUR = _claim(
    "same_top_four_genes",
    "Fig. 3c",
    "TP53, TTN, CSMD3 and MUC16 are the most mutated genes in both halves.",
    "their smallest lead over any other gene",
    above=0,
)
DIFFERENTIAL_GENES = _claim(
    "differentially_mutated_genes",
    "Table S4",
    "578 genes are differentially mutated between the halves.",
    "genes with p < 0.05 beyond those of shuffled halves",
    above=0,
)
SEVEN_PATHWAYS = ("RTK-RAS", "NOTCH", "WNT", "Hippo", "PI3K", "Cell_Cycle", "TP53")
PATHWAYS_ENRICHED = _claim(
    "oncogenic_pathways_enriched",
    "Fig. 3d",
    "Seven oncogenic pathways are enriched among the differentially mutated genes.",
    "odds ratio of their genes being differential",
    above=1,
)
EXCLUSIVE_WITH_KRAS = {
    gene: _claim(
        f"kras_excludes_{gene.lower()}",
        "Fig. 3e",
        f"KRAS and {gene} mutations are exclusive in NEDI-high tumours.",
        "odds ratio",
        below=1,
    )
    for gene in ("TP53", "CSMD3", "TNR")
}
