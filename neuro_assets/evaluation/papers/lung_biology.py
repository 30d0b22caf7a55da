"""What the lung paper reports of pathways, immunity and drugs. A dictionary's keys are the features measured."""

from functools import partial

from neuro_assets.evaluation.claims import Claim

_claim = partial(Claim, "lung")


def _trend(name: str, figure: str, subject: str, *, rises: bool, measure: str = "Pearson r") -> Claim:
    if rises:
        return _claim(f"{name}_rises", figure, f"{subject} rises with NEDI.", measure, above=0)
    return _claim(f"{name}_falls", figure, f"{subject} falls as NEDI rises.", measure, below=0)


HALLMARKS = {
    name: _trend(name, "Fig. 4a", f"The hallmark {name.upper()}", rises=rises, measure="GSEA enrichment score")
    for name, rises in {
        "e2f_targets": True,
        "g2m_checkpoint": True,
        "mitotic_spindle": True,
        "il6_jak_stat3_signaling": False,
        "interferon_alpha_response": False,
        "inflammatory_response": False,
    }.items()
}
PROGRAMMES = {
    "cell_cycle": _trend("cell_cycle", "Fig. 4d", "Cell-cycle activity", rises=True),
    "angiogenesis": _trend("angiogenesis", "Fig. 4e", "Angiogenesis", rises=False),
    "emt": _claim("unrelated_to_emt", "Fig. 4f", "NEDI is unrelated to EMT.", "Pearson r", -0.2, 0.2),
    "stemness": _trend("stemness", "Fig. 4g", "Stemness (mRNAsi)", rises=True),
}
IMMUNE_SCORES = {
    "all_immune_sets": _trend("immune_infiltration", "Fig. 5a", "Infiltration, over 29 immune sets,", rises=False),
    "all_effector_genes": _trend("effector_expression", "Fig. 5a", "Effector gene expression", rises=False),
    "estimate_stromal": _trend("stromal_score", "Fig. 5b", "The stromal score", rises=False),
    "estimate_immune": _trend("immune_score", "Fig. 5b", "The immune score", rises=False),
    "estimate_total": _trend("estimate_score", "Fig. 5b", "The ESTIMATE score", rises=False),
    "t_cell_inflamed": _trend("t_cell_inflamed", "Fig. 5e", "The T-cell-inflamed profile", rises=False),
    "ipres": _trend("ipres", "Fig. 5e", "The IPRES signature", rises=False),
    "immunophenoscore": _trend("immunophenoscore", "Fig. S5e", "The immunophenoscore", rises=False),
}
PD_L1 = _trend("pd_l1_protein", "Fig. 5c", "PD-L1 protein", rises=False, measure="Spearman r")
SUBMAP = _claim(
    "low_resembles_responders",
    "Fig. 5d",
    "NEDI-low tumours resemble melanomas that respond to anti-PD-1.",
    "SubMap statistic beyond that of shuffled classes",
    above=0,
)
RESPONSE = _claim(
    "low_responds_to_immunotherapy",
    "Fig. 5f-h",
    "NSCLC with a low NEDI responds more often to anti-PD-1/L1.",
    "AUC of a low NEDI for response",
    above=0.5,
)
PROGRESSION = _claim(
    "low_progresses_later",
    "Fig. 5i",
    "On anti-PD-1/L1, NSCLC with a low NEDI has longer progression-free survival.",
    "hazard ratio per SD",
    above=1,
)
_IC50 = "Spearman r with log IC50"
DRUGS = {
    "etoposide": _claim(
        "sensitive_to_etoposide", "Fig. 6a", "A high NEDI is more sensitive to etoposide.", _IC50, below=0
    ),
    "paclitaxel": _claim(
        "resists_paclitaxel", "Fig. 6b", "A high NEDI is less sensitive to paclitaxel.", _IC50, above=0
    ),
}
TUBULIN = _claim(
    "tubulin_inhibitors_reverse",
    "Fig. 4b, c",
    "Tubulin inhibitors target the NEDI-high signature.",
    "their mean connectivity, negative if they reverse it,",
    below=0,
)
