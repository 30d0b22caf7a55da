"""What the lung paper reports of NEDI's clinical associations, and of its prognostic models."""

from neuro_assets.evaluation.claims import Claim

SMALL_DIFFERENCE, SMALL_CORRELATION = 0.3, 0.15
"""Effects below these count as no association. A difference of 0.3 SD between halves is a correlation of 0.15."""
ACCURACY_MARGIN = 0.05
DIFFERENCE = "difference in SD"


def _unrelated(name: str, figure: str, published: str, measure: str) -> Claim:
    margin = SMALL_DIFFERENCE if measure == DIFFERENCE else SMALL_CORRELATION
    return Claim("lung", name, figure, published, measure, -margin, margin)


NORMALS_SIMILAR = _unrelated(
    "tumours_match_paired_normals",
    "Fig. S1b",
    "Adenocarcinomas and their paired normals have a similar NEDI.",
    DIFFERENCE,
)
MARKERS_RISE = {
    gene: Claim("lung", f"nedi_rises_with_{gene.lower()}", "Fig. S1f-m", f"NEDI rises with {gene}.", "correlation", 0)
    for gene in ("CHGA", "SYP", "NCAM1", "ENO2")
}
UNRELATED = {
    variable: _unrelated(f"nedi_unrelated_to_{variable}", "Fig. 2a", f"NEDI is not associated with {words}.", measure)
    for variable, words, measure in (
        ("age", "age", "correlation"),
        ("sex", "sex", DIFFERENCE),
        ("t", "the T category", "rank correlation"),
        ("n", "the N category", "rank correlation"),
        ("m", "the M category", DIFFERENCE),
        ("stage", "stage", "rank correlation"),
    )
}
SUBTYPE_HIGHEST = Claim(
    "lung", "nedi_highest_in_subtype", "Fig. 2b", "NEDI is highest in subtype LUAD.2.", "lead over the next, in SD", 0
)
SMOKERS_HIGHER = Claim(
    "lung", "current_smokers_score_higher", "Fig. 2d", "Current smokers have a higher NEDI than others.", DIFFERENCE, 0
)
RESISTANT_HIGHER = Claim(
    "lung", "tki_resistant_score_higher", "Fig. 1e, S1e", "TKI-resistant samples have a higher NEDI.", DIFFERENCE, 0
)
OTHER_POSITIVES_FAIL = {
    name: Claim(
        "lung",
        f"{name}_index_separates_poorly",
        figure,
        f"An index trained on {words} does not exactly separate neuroendocrine from other cancers.",
        "AUC",
        below=1 - ACCURACY_MARGIN,
    )
    for name, figure, words in (("lcnec", "Fig. S1c", "large-cell carcinomas"), ("carcinoid", "Fig. S1d", "carcinoids"))
}

PER_SD = "hazard ratio per SD"
HIGH_NEDI_LIVES_LONGER = Claim(
    "lung",
    "high_nedi_survives_longer",
    "Fig. 2e-h",
    "A higher NEDI goes with longer overall survival.",
    PER_SD,
    below=1,
)
WORSE_AFTER_CHEMOTHERAPY = Claim(
    "lung",
    "high_nedi_worse_after_chemotherapy",
    "Fig. S6",
    "After adjuvant chemotherapy, mainly taxanes, a higher NEDI goes with shorter survival.",
    PER_SD,
    above=1,
)

MODULE_FOLLOWS_NEDI = Claim(
    "lung",
    "module_follows_nedi",
    "Fig. 7a",
    "A co-expression module correlates with NEDI.",
    "size of the correlation",
    SMALL_CORRELATION,
)
RISK_PREDICTS = Claim(
    "lung",
    "risk_score_predicts_survival",
    "Fig. 7b, S7d-f",
    "A higher risk score goes with shorter survival.",
    "C-index",
    0.5,
)
NINE_GENES_PREDICT = Claim(
    "lung", "nine_genes_predict_survival", "Fig. S7d-f", "Nine genes predict survival in other cohorts.", "C-index", 0.5
)
STAGE_PREDICTS = Claim("lung", "stage_predicts_survival", "Fig. S7g", "Stage is prognostic.", "C-index", above=0.5)
NOMOGRAM_ACCURATE = Claim(
    "lung",
    "nomogram_c_index",
    "Fig. 7d",
    "The nomogram has a C-index of 0.712 on its training cohort.",
    "cross-validated C-index",
    above=0.712 - ACCURACY_MARGIN,
)
NOMOGRAM_TRANSFERS = Claim(
    "lung",
    "nomogram_external_c_index",
    "Fig. 7e-g",
    "The nomogram has a C-index of 0.659 to 0.71 in other cohorts.",
    "C-index",
    above=0.659 - ACCURACY_MARGIN,
)
NOMOGRAM_CALIBRATED = Claim(
    "lung", "nomogram_calibrated", "Fig. 7d-g", "The nomogram is close to ideally calibrated.", "slope", 0.7, 1.3
)
NOMOGRAM_AUC = Claim(
    "lung",
    "nomogram_mean_auc",
    "Fig. 7h",
    "The nomogram's AUC averages above 0.75 over four years.",
    "cross-validated mean AUC",
    above=0.75 - ACCURACY_MARGIN,
)
NOMOGRAM_BEATS_STAGE = Claim(
    "lung", "nomogram_beats_stage", "Fig. 7h", "The nomogram predicts better than stage alone.", "gain in C-index", 0
)
