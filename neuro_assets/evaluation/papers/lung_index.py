"""What the lung paper reports of the index itself."""

from neuro_assets.evaluation.claims import Claim

LINES_SEPARATE = Claim(
    "lung",
    "sclc_lines_score_higher",
    "Fig. 1b",
    "SCLC cell lines have a higher NEDI than NSCLC lines.",
    "AUC",
    above=0.5,
)
TUMOURS_SEPARATE = Claim(
    "lung",
    "neuroendocrine_tumours_score_higher",
    "Fig. 1c, d",
    "Neuroendocrine lung tumours have a higher NEDI than adenocarcinomas and squamous carcinomas.",
    "AUC",
    above=0.5,
)
