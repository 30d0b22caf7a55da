"""The results of Panarelli et al. 2019 (Endocrine-Related Cancer 26:47). Accuracies get a margin of 0.1."""

from functools import partial

from neuro_assets.evaluation.claims import Claim

claim = partial(Claim, "mirna")
RATIO = "mean log2 ratio to the next most abundant"
EITHER_WAY = "AUC in the observed direction"

MOST_ABUNDANT = claim("mir375_most_abundant", "Table 2", "miR-375 is the most abundant miRNA (16.6%)", RATIO, above=0)
MOST_ABUNDANT_CISTRON = claim(
    "mir375_most_abundant_cistron", "Table 2", "cluster-mir-375 is the most abundant cistron", RATIO, above=0
)
NEXT_ABUNDANT = claim(
    "next_most_abundant", "Table 2", "miR-143, miR-7 and miR-21 come next (3.3 to 5.3%)", RATIO, above=0
)
CONTENT = claim(
    "content_alike",
    "Results",
    "Total miRNA content does not differ between sites (P > 0.3)",
    "share of rank variance explained by site",
    below=0.15,
)

MIR615 = claim("mir615_midgut", "Fig. 2A", "miR-615 is higher in midgut tumours (P < 0.01)", "AUC", above=0.5)
MIR92B = claim("mir92b_midgut", "Fig. 2A", "miR-92b tells midgut from non-midgut (P < 0.01)", EITHER_WAY, above=0.5)
MIR125B = claim("mir125b_ileum", "Fig. 2C", "miR-125b is lower in ileum than appendix (P < 0.01)", "AUC", below=0.5)
MIR192 = claim("mir192_ileum", "Fig. 2C", "miR-192 tells ileum from appendix (P < 0.01)", EITHER_WAY, above=0.5)
MIR149 = claim("mir149_ileum", "Fig. 2C", "miR-149 tells ileum from appendix (P < 0.01)", EITHER_WAY, above=0.5)
MIR429 = claim("mir429_rectum", "Fig. 2E", "miR-429 is higher in rectum than pancreas (P < 0.01)", "AUC", above=0.5)
MIR487B = claim("mir487b_rectum", "Fig. 2E", "miR-487b tells rectum from pancreas (P < 0.01)", EITHER_WAY, above=0.5)
CLUSTER_196A = claim(
    "cluster196a_midgut", "Discussion", "cluster-mir-196a is higher in midgut tumours", "AUC", above=0.5
)
CLUSTER_134 = claim("cluster134_pancreas", "Discussion", "cluster-mir-134 is higher in the pancreas", "AUC", above=0.5)
MIR328 = claim("mir328_grade", "Fig. 3A", "miR-328 is lower in grade 2 pancreatic tumours (P < 0.01)", "AUC", below=0.5)
CLUSTER_328 = claim("cluster328_grade", "Fig. 3B", "So is its cistron, cluster-mir-328", "AUC", below=0.5)

QPCR_AGREES = claim(
    "qpcr_agrees", "Supplementary Fig. 2", "miR-615 by qPCR follows sequencing (rho 0.68)", "Spearman's rho", above=0
)
QPCR_MIDGUT = claim(
    "qpcr_midgut", "Supplementary Fig. 2", "miR-615 by qPCR is higher in midgut tumours (P < 0.001)", "AUC", above=0.5
)

LINEAR_BEST = claim(
    "linear_classifiers_best",
    "Results",
    "Linear classifiers are the most accurate",
    "accuracy of the linear SVM less that of the best non-linear family",
    above=-0.1,
)
DISCOVERY_ACCURACY = claim(
    "discovery_accuracy", "Table 3", "Seven miRNAs give 98.5% in the discovery set", "accuracy", above=0.885
)
VALIDATION_ACCURACY = claim(
    "validation_accuracy", "Table 3", "Seven miRNAs give 94.4% in the validation set", "accuracy", above=0.844
)
NODE_ACCURACY = {
    "A": claim("node_a_accuracy", "Fig. 2B", "Midgut against non-midgut: 94.1% in validation", "accuracy", above=0.841),
    "B": claim("node_b_accuracy", "Fig. 2D", "Ileum against appendix: 100% in validation", "accuracy", above=0.9),
    "C": claim("node_c_accuracy", "Fig. 2F", "Rectum against pancreas: 100% in validation", "accuracy", above=0.9),
}
SMALL_PANEL = claim(
    "small_panel_generalises",
    "Abstract",
    "A limited panel classifies new tumours reliably (94.4%)",
    "nested accuracy of a panel chosen in each fold",
    above=0.844,
)
