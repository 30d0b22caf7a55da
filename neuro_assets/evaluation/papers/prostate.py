"""What "CDHu40: a novel marker gene set of neuroendocrine prostate cancer" reports."""

from functools import partial

from neuro_assets.evaluation.claims import Claim

_claim = partial(Claim, "prostate")
_beats = partial(_claim, measure="difference in nested AUPRC", above=0)
_agrees = partial(_claim, measure="share of the markers that change as predicted", above=0.5)
_enriched = partial(_claim, measure="odds ratio against the measured background", above=1)
_hazard = partial(_claim, measure="hazard ratio per SD")

SETS_DIFFER = _claim(
    "sets_differ", "Fig. 1", "Most published markers are in one set only", "share in one set only", above=0.5
)
BEATS_CANONICAL = _beats("beats_canonical", "Fig. 3B", "The score has a higher AUPRC than the canonical markers")
BEATS_PUBLISHED = _beats("beats_published", "Fig. 3B", "The score has a higher AUPRC than most published sets")
BEATS_FOREST = _beats("beats_forest", "Results", "The elastic net does better than a random forest")
TRANSFERS = _claim("transfers", "Fig. 3B", "The score finds NEPC in independent cohorts", "AUC", above=0.5)
FEW_FALSE_POSITIVES = _claim(
    "few_false_positives", "Fig. 3C", "Primary tumours rarely score as NEPC", "false-positive rate", below=0.05
)
QPCR_AGREES = _agrees("qpcr_agrees", "Fig. 4B", "By qPCR, most markers change as predicted in NEPC cell lines")
CHANGES_AGREE = _agrees("changes_agree", "Fig. 4C", "Most markers change as predicted in other AR-NE+ tumours")
CLUSTERS_ENRICHED = _claim(
    "clusters_enriched", "Fig. 5A", "High-scoring cells gather in NE clusters", "excess share within donors", above=0
)
NE_CELLS_HIGHER = _claim(
    "ne_cells_higher", "Fig. 5B", "NE cells score higher than other cells", "difference in SD within donors", above=0
)
NE_SAMPLES_HIGHER = _claim("ne_samples_higher", "Fig. 6A", "NEPC samples score higher", "nested AUC", above=0.5)
SHORTER_SURVIVAL = _hazard(
    "shorter_survival", "Fig. 6D", "A high score means shorter overall survival (HR 3.04, P = 0.016)", above=1
)
CANONICAL_NOT_PROGNOSTIC = _hazard(
    "canonical_not_prognostic", "Fig. S3", "Scores from other markers do not predict survival", above=0.8, below=1.25
)
EARLIER_RECURRENCE = _hazard(
    "earlier_recurrence", "Fig. S4A", "A high score means shorter disease-free survival (P = 0.0003)", above=1
)
NETWORK_MATTERS = _claim(
    "network_matters", "Fig. 7A", "The walk's scores follow expression only weakly", "Spearman correlation", below=0.5
)
UP_NEURONAL = _enriched("up_neuronal", "Fig. 7B", "Up-regulated candidates are rich in neuronal genes")
UP_CELL_CYCLE = _enriched("up_cell_cycle", "Fig. 7B", "Up-regulated candidates are rich in cell-cycle genes")
DOWN_ANDROGEN = _enriched("down_androgen", "Fig. 7C", "Down-regulated candidates are rich in androgen signalling")
DOWN_APOPTOSIS = _enriched("down_apoptosis", "Fig. 7C", "Down-regulated candidates are rich in apoptosis genes")
DOWN_MIGRATION = _enriched("down_migration", "Fig. 7C", "Down-regulated candidates are rich in migration genes")
MARKERS_ARE_HUBS = _claim(
    "markers_are_hubs", "Fig. 7D", "11 of the 40 markers are hubs", "share with five or more partners", above=0.15
)
REST_MOTIF = _enriched("rest_motif", "Fig. 7E", "Up-regulated candidates carry the REST motif")
E2F6_MOTIF = _enriched("e2f6_motif", "Fig. 7E", "Up-regulated candidates carry the E2F6 motif")
NO_MOTIF_DOWN = _claim(
    "no_motif_down", "Results", "No motif is enriched in down-regulated candidates", "motifs at FDR 0.05", below=1
)
