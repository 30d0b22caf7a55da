"""What "CDHu40: a novel marker gene set of neuroendocrine prostate cancer" reports."""

from functools import partial

from neuro_assets.evaluation.claims import Claim

_claim = partial(Claim, "prostate")
_DIFFERENCE = "difference in nested AUPRC"
_AGREEMENT = "share of the top markers that change as predicted"
_ODDS = "odds ratio against the measured background"

SETS_DIFFER = _claim(
    "Published marker sets share few genes", "Fig. 1", "most genes in one set only", "share in one set only", above=0.5
)
BEATS_CANONICAL = _claim("The score beats the canonical markers", "Fig. 3B", "higher AUPRC", _DIFFERENCE, above=0)
BEATS_PUBLISHED = _claim(
    "The score beats the typical published set", "Fig. 3B", "higher AUPRC than most", _DIFFERENCE, above=0
)
BEATS_FOREST = _claim("The elastic net beats a random forest", "Results", "forests did worse", _DIFFERENCE, above=0)
TRANSFERS = _claim("The score finds NEPC in other cohorts", "Fig. 3B", "three GEO series", "AUC", above=0.5)
FEW_FALSE_POSITIVES = _claim(
    "Primary tumours are rarely called NEPC", "Fig. 3C", "low scores in TCGA", "false-positive rate", below=0.05
)
QPCR_AGREES = _claim("Markers change as predicted by qPCR", "Fig. 4B", "most of 17 genes", _AGREEMENT, above=0.5)
CHANGES_AGREE = _claim("Markers change as predicted in other tumours", "Fig. 4C", "most genes", _AGREEMENT, above=0.5)
CLUSTERS_ENRICHED = _claim(
    "High-scoring cells gather in NE clusters", "Fig. 5A", "P < 0.05", "excess share of high cells by donor", above=0
)
NE_CELLS_HIGHER = _claim(
    "NE cells score higher than other cells", "Fig. 5B", "significantly higher", "difference by donor, in SD", above=0
)
NE_SAMPLES_HIGHER = _claim("NEPC samples score higher", "Fig. 6A", "significantly higher", "nested AUC", above=0.5)
SHORTER_SURVIVAL = _claim(
    "A high score means shorter overall survival", "Fig. 6D", "HR 3.04, P = 0.016", "hazard ratio per SD", above=1
)
CANONICAL_NOT_PROGNOSTIC = _claim(
    "The canonical markers' score is unrelated to overall survival",
    "Fig. S3",
    "no notable difference",
    "hazard ratio per SD",
    above=0.8,
    below=1.25,
)
EARLIER_RECURRENCE = _claim(
    "A high score means shorter disease-free survival", "Fig. S4A", "P = 0.0003", "hazard ratio per SD", above=1
)
NETWORK_MATTERS = _claim(
    "The walk's ranks differ from the expression ranks", "Fig. 7A", "not strong", "Spearman correlation", below=0.5
)
UP_NEURONAL = _claim("Up-regulated candidates are rich in neuronal genes", "Fig. 7B", "enriched", _ODDS, above=1)
UP_CELL_CYCLE = _claim("Up-regulated candidates are rich in cell-cycle genes", "Fig. 7B", "enriched", _ODDS, above=1)
DOWN_ANDROGEN = _claim("Down-regulated candidates are rich in androgen genes", "Fig. 7C", "enriched", _ODDS, above=1)
DOWN_APOPTOSIS = _claim("Down-regulated candidates are rich in apoptosis genes", "Fig. 7C", "enriched", _ODDS, above=1)
DOWN_MIGRATION = _claim("Down-regulated candidates are rich in migration genes", "Fig. 7C", "enriched", _ODDS, above=1)
MARKERS_ARE_HUBS = _claim(
    "Many top markers are hubs among the candidates", "Fig. 7D", "11 of 40", "share with five partners", above=0.15
)
REST_MOTIF = _claim("Up-regulated candidates carry the REST motif", "Fig. 7E", "enriched", _ODDS, above=1)
E2F6_MOTIF = _claim("Up-regulated candidates carry the E2F6 motif", "Fig. 7E", "enriched", _ODDS, above=1)
NO_MOTIF_DOWN = _claim(
    "No motif is enriched in down-regulated candidates", "Results", "none", "motifs at FDR below 0.05", below=1
)
