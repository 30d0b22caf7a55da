"""Sheets of images and tables of features, as people save them."""

from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.catalog.modalities.features import Features
from neuro_assets.catalog.modalities.images import Images
from neuro_assets.errors import InputError
from neuro_assets.ingest.feature_table import split_features
from neuro_assets.ingest.images.sheet import Case, cases_in, list_cases, read_sheet
from neuro_assets.ingest.text_table import read_table


def saved(folder, text):
    (folder / "table.csv").write_text(text)
    return folder / "table.csv"


def features(folder, text, **block):
    return split_features(read_table(saved(folder, text)), Features(file="table.csv", **block))


def test_a_sheet_in_a_labs_own_words(tmp_path):
    text = "Our cases\n\nPatient ID;Phase;Image;Segmentation;ROI;Grade\n"
    text += "007;Non-contrast;a\\ct;a\\m.nii;GTV;G1\n007;Portal venous phase;/v.nii;NA;;\n"
    listed = read_sheet(saved(tmp_path, text))
    assert listed.cases == [
        Case("007", "plain", tmp_path / "a/ct", tmp_path / "a/m.nii", "GTV"),
        Case("007", "venous", Path("/v.nii"), None),
    ]
    assert listed.own.to_dict("index") == {"007": {"Grade": "G1"}}


@given(st.permutations(range(6)))
def test_the_order_of_rows_does_not_matter(order):
    rows = pd.DataFrame({"id": list("aabbcc"), "phase": list("PAPAPA"), "image": list("uvwxyz"), "mask": "m"})
    assert cases_in(rows.iloc[list(order)], Path()).cases == cases_in(rows, Path()).cases


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("patient,image\na,b\n", "no `mask` column"),
        ("name,image,mask\na,b,c\n", "no `patient` column"),
        ("patient,phase,image,mask\na,plain,b,c\na,native,d,e\n", "two rows for the plain phase"),
        ("patient,phase,image,mask\na,plain,b,c\n,venous,d,e\n", "no patient"),
        ("patient,image,mask\n", "No case"),
        ("patient,image,mask\n" + "".join(f"p{n},i,m\n" for n in range(3001)), "limit is 3,000"),
    ],
    ids=range(6),
)
def test_a_faulty_sheet_names_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(saved(tmp_path, text))


def test_folders_are_paired_by_name(tmp_path):
    for name in ("i/a.nii.gz", "i/b.nii.gz", "i/notes.txt", "m/a.nrrd"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    cases = list_cases(Images(folders={"plain": {"images": tmp_path / "i", "masks": tmp_path / "m"}})).cases
    assert [(case.sample, case.mask) for case in cases] == [("a", tmp_path / "m/a.nrrd"), ("b", None)]


def test_outcomes_and_diagnostics_are_never_features(tmp_path):
    text = "ID;Ki67_IH_score;Target;diagnostics_Mask-original_Size;original_glcm_Contrast\nb;12;1;80;1,5\na;2;0;70;NA\n"
    table = features(tmp_path, text)
    assert table.phases["all"].fillna(-1).to_dict() == {"original_glcm_Contrast": {"a": -1, "b": 1.5}}
    assert list(table.own) == ["Ki67_IH_score", "Target"]
    assert list(features(tmp_path, text, columns="ki67 ih score").phases["all"]) == ["Ki67_IH_score"]


def test_phases_come_from_a_column_or_from_prefixes(tmp_path):
    long = features(tmp_path, "patient,phase,cm_contrast\na,plain,1\na,Arterial,2\n")
    wide = features(tmp_path, "patient,noncontrast_original_glcm_Id,arterial_wavelet-LH_glcm_Id\na,1,2\n")
    for table in (long, wide):
        assert {phase: values.iloc[0, 0] for phase, values in table.phases.items()} == {"plain": 1, "arterial": 2}


@pytest.mark.parametrize(
    ("text", "cause"), [("id,f1\na,1\n", "no radiomic features"), ("id,cm_energy\na,high\n", "'cm_energy' has 'high'")]
)
def test_a_faulty_feature_table_names_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        features(tmp_path, text)
