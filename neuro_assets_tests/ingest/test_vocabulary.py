import pytest

from neuro_assets.ingest.vocabulary import VOCABULARIES

CASES = {
    "stage": {
        "Stage IIIA": "III",
        "1B": "I",
        "pIV": "IV",
        "\u2162b": "III",
        "IA2": "I",
        "2.0": "II",
        "Stage X": "",
        "IA-IIIA": None,
        "LS": None,
    },
    "t": {"pT2a": "T2", "3": "T3", "T1bN2M0": "T1", "TX": "", "Tis": None},
    "n": {"T1bN2M0": "N2", "pN0": "N0", "NX": ""},
    "m": {"T1bN2M1a": "M1", "MX": "", "cM0": "M0"},
    "age": {"68.15": "68.15", "61,5": "61.5", "6.15E+01": "61.5", "70 years": "70", "25752": None, "-3": None},
    "sex": {"F": "female", "MALE": "male", "1": None},
    "smoking": {
        "Ex-smoker": "former",
        "never_smoker": "never",
        "Lifelong Non-smoker": "never",
        "Current reformed smoker for > 15 years": "former",
        "Current smoker": "current",
        "smoker": "ever",
        "2": None,
    },
    "response": {"PRCR": "responder", "NR": "non-responder", "Stable Disease": "non-responder", "NE": "", "1": None},
    "kind": {"Solid Tissue Normal": "normal", "Primary Tumor": "tumour", "cell line": "cell_line", "lung": None},
}


@pytest.mark.parametrize("variable", CASES)
def test_usual_spellings(variable):
    assert {text: VOCABULARIES[variable].read(text) for text in CASES[variable]} == CASES[variable]
