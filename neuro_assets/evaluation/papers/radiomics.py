"""The results of Wang, Qiu et al. 2022 (doi:10.3389/fonc.2022.843376)."""

from neuro_assets.evaluation.claims import Claim

AUC_MARGIN = 0.05
"""How far below its published value an AUC may be, and how far apart two AUCs may be and still count as equal."""


def _auc(name: str, published: float, interval: str, split: str) -> Claim:
    model, _, patients = name.split("_")
    text = f"The {model} has a {patients} AUC of {published} (95% CI {interval})"
    return Claim("radiomics", name, "Table 3", text, f"{split} AUC", above=round(published - AUC_MARGIN, 3))


def _gain(name: str, figure: str, published: str) -> Claim:
    return Claim("radiomics", name, figure, published, "difference in nested AUC", above=0)


def _association(name: str, published: str) -> Claim:
    return Claim("radiomics", name, "Table 1", published, "the variable's AUC", above=0.5)


SIGNATURE_TRAINING = _auc("signature_auc_training", 0.911, "0.908-0.914", "apparent")
SIGNATURE_VALIDATION = _auc("signature_auc_validation", 0.837, "0.827-0.847", "nested")
NOMOGRAM_TRAINING = _auc("nomogram_auc_training", 0.919, "0.916-0.922", "apparent")
NOMOGRAM_VALIDATION = _auc("nomogram_auc_validation", 0.875, "0.867-0.883", "nested")
CLINICAL_GAIN = _gain("clinical_variables_add_to_signature", "Figure 2", "Clinical variables improve on the signature")
PLAIN_OVER_ARTERIAL = _gain("plain_beats_arterial", "Table 3", "Plain CT predicts better than the arterial phase")
PLAIN_OVER_VENOUS = _gain("plain_beats_venous", "Table 3", "Plain CT predicts better than the venous phase")
FOUR_EQUAL_TWO = Claim(
    "radiomics",
    "four_variables_no_better_than_two",
    "Figure 2",
    "Four clinical variables are no better than two (p = 0.629)",
    "difference in nested AUC",
    below=AUC_MARGIN,
)
CALIBRATED = Claim(
    "radiomics",
    "nomogram_is_calibrated",
    "Figure 3",
    "Goodness of fit to the ideal model 0.868",
    "nested calibration slope of the softmax",
    above=0.7,
    below=1.4,
)
SIZE = _association("higher_grade_is_larger", "Grade 2/3 tumours are larger (p = 0.028)")
T_STAGE = _association("higher_grade_has_higher_t_stage", "T3-T4 is more frequent in grade 2/3 (p = 0.004)")
TNM_STAGE = _association(
    "higher_grade_has_higher_stage", "Stage IIB or above is more frequent in grade 2/3 (p = 0.001)"
)
DUCT = _association("higher_grade_dilates_ducts", "A dilated duct is more frequent in grade 2/3 (p = 0.02)")
MARGIN = _association(
    "higher_grade_has_poor_margin", "A poorly defined margin is more frequent in grade 2/3 (p = 0.013)"
)
