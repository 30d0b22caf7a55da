import json
from datetime import date, timedelta

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from neuro_assets.catalog.clinical import ClinicalTable
from neuro_assets.errors import InputError
from neuro_assets.ingest.clinical import annotate

OS = {"os": {"time": "t", "unit": "days", "status": "s", "event": "dead", "censored": "alive"}}


@pytest.fixture
def table(tmp_path):
    """A spec's table for a file of these lines."""

    def make(*lines, **fields):
        path = tmp_path / f"table{len(list(tmp_path.iterdir()))}.csv"
        path.write_text("\n".join(lines) + "\n")
        return ClinicalTable(file=path, **fields)

    return make


def rows(frame):
    return frame.to_numpy().tolist()


def test_only_mapped_columns_are_kept_in_one_vocabulary(table):
    spec = table(
        "id,name,Histo,Path. stage,gender",
        "NA,Ann Lee,ac,Stage IIIA,F",
        "001,Bob Ray,Normal,IB,MALE",
        "absent,Cy Fox,AC,IV,M",
        columns={"label": {"column": "histo", "recode": {"AC": "LUAD"}}, "stage": "path stage", "sex": "gender"},
    )
    found = annotate(["001", "NA", "x"], [spec])
    assert rows(found.samples) == [
        ["001", "001", "normal", None, "normal"],
        ["NA", "NA", "LUAD", "III", "tumour"],
        ["x", "x", None, None, "tumour"],
    ]
    assert rows(found.clinical) == [["001", "sex", "male"], ["NA", "sex", "female"]]


def test_a_table_of_patients_follows_the_one_that_names_them(table):
    samples = table("sample,patient", "a,p1", "b,p1", "c,p2", columns={"patient": "patient"})
    patients = table(
        "patient,t,s,age", "p1,10,dead,60", "p2,20,alive,70", by="patient", columns={"age": "age"}, outcomes=OS
    )
    found = annotate(["a", "b", "c"], [samples, patients])
    assert rows(found.outcomes) == [["p1", "os", 10, True], ["p2", "os", 20, False]]
    assert found.clinical["value"].tolist() == ["60", "60", "70"]


def test_barcodes_give_patient_and_kind(table):
    spec = table("id,stage", "TCGA.AA.0001,II", columns={"stage": "stage", "label": {"constant": "LUAD"}})
    found = annotate(["TCGA-AA-0001-01A", "TCGA-AA-0001-11A"], [spec])
    assert rows(found.samples.iloc[:, 1:]) == [
        ["TCGA-AA-0001", "LUAD", "II", "tumour"],
        ["TCGA-AA-0001", "normal", None, "normal"],
    ]


def test_the_earlier_table_wins_and_the_later_fills_gaps(table):
    first = table("id,age,t,s", "a,50,5,dead", "b,NA,,", columns={"age": "age"}, outcomes=OS)
    second = table("id,age,t,s", "a,51,9,alive", "b,61,7,alive", columns={"age": "age"}, outcomes=OS)
    found = annotate(["a", "b"], [first, second])
    assert found.clinical["value"].tolist() == ["50", "61"]
    assert rows(found.outcomes) == [["a", "os", 5, True], ["b", "os", 7, False]]


def test_repeated_patients_and_negative_times_are_settled_and_listed(table):
    lines = ["a,10,alive", "a,30,dead", "b,10,dead", "b,30,alive", "c,-4,alive", "d,0,alive", "e,5,"]
    found = annotate(list("abcdef"), [table("id,t,s", *lines, by="patient", outcomes=OS)])
    assert rows(found.outcomes) == [["a", "os", 30, True], ["d", "os", 0, False]]
    reasons = dict(rows(found.exclusions))
    for patient, words in {"a": "longest", "b": "contradict", "c": "negative", "e": "no status", "f": "not in"}.items():
        assert words in reasons.pop(patient)
    assert not reasons


@pytest.mark.parametrize(("unit", "days"), [("weeks", 17.5), ("months", 76.09375), ("years", 913.125)])
def test_units_decimal_commas_and_cbioportal_statuses(table, unit, days):
    outcome = {"time": ["death", "contact"], "unit": unit, "status": "s", "event": "1", "censored": "living"}
    spec = table(
        "id;death;contact;s", "a;2,5;1;1:DECEASED", "b;[Not Applicable];2,5;0:LIVING", outcomes={"os": outcome}
    )
    assert rows(annotate(["a", "b"], [spec]).outcomes) == [["a", "os", days, True], ["b", "os", days, False]]


@given(st.dates(date(1980, 1, 1), date(2030, 1, 1)), st.integers(0, 9000), st.booleans())
def test_dates_give_the_days_between_them(start, days, died):
    end = f"{start + timedelta(days):%m/%d/%Y}"
    own = pd.DataFrame(
        {"dx": f"{start:%d %b %Y}", "death": end if died else "", "seen": "" if died else end}, index=["a"]
    )
    spec = ClinicalTable(outcomes={"os": {"start": "dx", "end": ["death", "seen"], "dates": "month-first"}})
    assert rows(annotate(["a"], [spec], own).outcomes) == [["a", "os", days, died]]


def test_filters_drop_samples_and_unless_drops_only_the_outcome(table):
    lines = [
        "id,tissue,use,t,s",
        "a,tumor,yes,1,dead",
        "b,Tumor,no,2,dead",
        "c,xenograft,yes,oops,what",
        "d,tumor,bad,3,dead",
    ]
    outcomes = {"os": OS["os"] | {"unless": {"use": "no"}}}
    found = annotate(list("abcde"), [table(*lines, keep={"tissue": "tumor"}, drop={"use": "bad"}, outcomes=outcomes)])
    assert found.samples["sample"].tolist() == ["a", "b"]
    assert found.outcomes["patient"].tolist() == ["a"]
    assert sorted(found.exclusions["item"]) == ["b", "c", "d", "e"]


def test_two_tables_with_one_filter_each_judge_their_own_samples(table):
    tables = [table("id,x", *lines, keep={"x": "in"}) for lines in (["a,in", "b,out"], ["c,in"])]
    assert annotate(list("abc"), tables).samples["sample"].tolist() == ["a", "c"]


def test_response_from_an_endpoint_leaves_the_early_censored_unknown(table):
    columns = {"response": {"benefit": {"endpoint": "os", "days": 180}}}
    spec = table("id,t,s", "a,200,dead", "b,100,dead", "c,100,alive", columns=columns, outcomes=OS)
    assert rows(annotate(list("abc"), [spec]).clinical) == [
        ["a", "response", "responder"],
        ["b", "response", "non-responder"],
    ]


def test_transposed_tables_joined_ids_and_combined_rows(table):
    turned = table("Sample,a_1,b_1", "score,0.5,0.1", "Group,NEPC,CRPC", transposed=True, columns={"label": "Group"})
    drugs = table(
        *["case,n,drug", "a,1,y", "a,1,x", "b,1,x"],
        id={"column": ["case", "n"], "join": "_"},
        columns={"treatment": {"column": "drug", "combine": True}},
    )
    found = annotate(["a_1", "b_1"], [turned, drugs])
    assert found.samples["label"].tolist() == ["NEPC", "CRPC"]
    assert found.clinical["value"].tolist() == ["x + y", "x"]


def test_case_lists_and_json_records(table):
    listed = table(
        "stable_id: x", "case_list_ids: a\tz", format="case_list", columns={"library": {"constant": "polyA"}}
    )
    records = [{"id": "a", "tumour": {"size": 4}}, {"id": "b", "tumour": {"size": None}}]
    nested = table(json.dumps(records), format="json", columns={"size": "tumour.size"})
    assert rows(annotate(["a", "b"], [listed, nested]).clinical) == [["a", "library", "polyA"], ["a", "size", "4"]]


@pytest.mark.parametrize(
    ("lines", "fields", "words"),
    [
        (["id,x", "z,1"], {}, "No sample is shared"),
        (["id,x", "a,1"], {"columns": {"age": "years"}}, "no column 'years'. It has 'id', 'x'"),
        (["id,x", "a,50", "a,60"], {"columns": {"age": "x"}}, "repeats the sample id 'a'"),
        (["id,t,s", "a,1,dead", "a,2,dead"], {"outcomes": OS}, "repeats the sample id 'a'"),
        (["id,x", "a,1"], {"columns": {"sex": "x"}}, "female or male"),
        (["id,x", "a,2020-05-17"], {"columns": {"visit": "x"}}, "holds dates"),
        (["id,t,s", "a,2020-05-17,dead"], {"outcomes": OS}, "has a date"),
        (["id,t,s", "a,5,deceased"], {"outcomes": OS}, "'deceased', listed neither"),
        (["id,t,s", "a,>60,dead"], {"outcomes": OS}, "'>60', which is not a number"),
        (["id,t,s", "a,900,dead"], {"outcomes": {"os": OS["os"] | {"unit": "years"}}}, "unit really years"),
        (["id,x", "a,AC"], {"columns": {"label": {"column": "x", "extract": "adeno"}}}, "matches nothing.*'AC'"),
        (["id,x", "a,AC"], {"keep": {"x": "adeno"}}, "leaves no sample. It has 'AC'"),
    ],
)
def test_refusals_name_the_cause_but_no_date(table, lines, fields, words):
    with pytest.raises(InputError, match=words) as refusal:
        annotate(["a"], [table(*lines, **fields)])
    assert "2020" not in str(refusal.value)


@pytest.mark.parametrize(
    "change", [{"unit": None}, {"event": []}, {"censored": "Dead"}, {"start": "x"}, {"status": ""}]
)
def test_an_outcome_must_say_what_it_means(change):
    with pytest.raises(ValidationError):
        ClinicalTable(outcomes={"os": OS["os"] | change})
