import pytest

from neuro_assets.errors import InputError
from neuro_assets.ingest.cbioportal import expression_file, read_case_list, read_study_samples


def add_profile(study, name, datatype="CONTINUOUS", file=None):
    meta = f"stable_id: {name}\ngenetic_alteration_type: MRNA_EXPRESSION\ndatatype: {datatype}\n"
    (study / f"meta_{name}.txt").write_text(meta + f"data_filename: {file or f'renamed_{name}.txt'}\n")
    (study / f"renamed_{name}.txt").touch()


def test_the_meta_files_name_the_matrix_and_z_scores_are_passed_over(tmp_path):
    add_profile(tmp_path, "a_scaled", "Z-SCORE")
    add_profile(tmp_path, "polya")
    assert expression_file(tmp_path).name == "renamed_polya.txt"
    add_profile(tmp_path, "capture")
    with pytest.raises(InputError, match=r"renamed_capture\.txt"):
        expression_file(tmp_path)
    assert expression_file(tmp_path, "capture").name == "renamed_capture.txt"


def test_a_meta_file_cannot_lead_out_of_the_study(tmp_path):
    add_profile(tmp_path, "rna", file="../other.txt")
    with pytest.raises(InputError, match="outside the study"):
        expression_file(tmp_path)


def test_real_study_matches_its_published_counts(real_data):
    study = real_data / "prostate" / "prad_su2c_2019"
    samples = read_study_samples(study).set_index("SAMPLE_ID")
    assert (len(samples), samples["PATIENT_ID"].nunique()) == (444, 429)
    assert samples.drop_duplicates("PATIENT_ID")["OS_STATUS"].eq("1:DECEASED").sum() == 76
    polya = samples.loc[read_case_list(study / "case_lists" / "cases_fpkm_polya.txt"), "NEUROENDOCRINE_FEATURES"]
    assert (polya.eq("Yes").sum(), polya.eq("No").sum()) == (22, 210)
    older = read_study_samples(real_data / "lung" / "format_examples" / "cbioportal" / "lung_msk_2017")
    assert (len(older), older["PATIENT_ID"].nunique()) == (915, 860)
