import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.ingest.sample_ids import match_ids, parse_barcode

ALIQUOT = "TCGA-05-4244-01A-01R-1107-07"


@pytest.mark.parametrize(
    "offered",
    ["TCGA-05-4244", "TCGA.05.4244.01", "tcga_05_4244_01a", "TCGA-05-4244-01B", "TCGA-05-4244-01A-21-2190-20"],
)
def test_a_barcode_matches_at_any_length(offered):
    assert match_ids([ALIQUOT], ["TCGA-05-4249-01", offered]) == {ALIQUOT: offered}


def test_a_tumour_never_takes_the_row_of_its_normal():
    assert match_ids([ALIQUOT, "TCGA-05-4244"], ["TCGA-05-4244-11A"]) == {}


def test_the_closest_barcode_wins():
    offered = ["TCGA-05-4244", "TCGA-05-4244-01B", "TCGA-05-4244-01A", "TCGA-05-4244-02A"]
    assert match_ids([ALIQUOT], offered) == {ALIQUOT: "TCGA-05-4244-01A"}


def test_sample_type_codes():
    kinds = [parse_barcode(f"TCGA-05-4244{end}").kind for end in ("-01A", "-02", "-06A", "-11A", "")]
    assert kinds == ["tumour", "recurrence", "metastasis", "normal", None]


@pytest.mark.parametrize(
    ("ours", "theirs"), [("X12.a", "12-A"), ("001", "1"), ("Pt 7", "PT_7"), ("NCIH69", "NCI-H69"), ("NA", "NA")]
)
def test_spellings_of_one_id(ours, theirs):
    assert match_ids([ours], [theirs, "other"]) == {ours: theirs}


@pytest.mark.parametrize(
    ("wanted", "offered"), [(["P1_11"], ["P11_1"]), (["01", "001"], ["1"]), (["ab"], ["AB", "Ab"]), (["0"], [""])]
)
def test_doubtful_ids_stay_unmatched(wanted, offered):
    assert match_ids(wanted, offered) == {}


@given(*[st.lists(st.text("aA01X.-", min_size=1, max_size=3), unique=True)] * 2)
def test_no_row_goes_to_two_samples_and_exact_ids_always_match(wanted, offered):
    matches = match_ids(wanted, offered)
    assert len(set(matches.values())) == len(matches)
    assert all(matches[identifier] == identifier for identifier in set(wanted) & set(offered))
