from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
import pytest

from neuro_assets.catalog.modalities.expression import Cohort, Expression
from neuro_assets.catalog.spec import read_yaml, validate
from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.harmonize import harmonize, read_gene_map
from neuro_assets.ingest.scale import SCALES

GENES = ["TP53", "SYP", "CHGA", "ASCL1", "INSM1", "KRAS", "EGFR", "RB1", "MYC", "YAP1", "NCAM1", "ENO2"]
COHORTS = Path(__file__).parents[1] / "real_catalog" / "cohorts"


@pytest.fixture(scope="module")
def names():
    return GeneNames(shipped_table())


@pytest.fixture
def run(tmp_path, names):
    def harmonized(clinical=(), **expression):
        fields = {"name": "c", "expression": {"file": "x.tsv", "scale": "linear"} | expression, "clinical": clinical}
        return harmonize(validate(Cohort, fields, tmp_path / "c.yaml", tmp_path), names)

    return harmonized


def write(path, samples, genes=GENES, corner="gene"):
    values = np.random.default_rng(len(samples)).uniform(60, 900, (len(genes), len(samples))).round(2)
    frame = pd.DataFrame(values, pd.Index(genes, name=corner), samples)
    frame.to_csv(path, sep="\t")
    return frame


def test_a_spec_offers_every_scale():
    assert get_args(Expression.model_fields["scale"].annotation) == SCALES


def test_linear_rows_of_one_gene_are_summed_then_logged(tmp_path, run):
    raw = write(tmp_path / "x.tsv", ["b", "a"], [*GENES, "7157", "nonsense"])
    found = run()
    assert (list(found.expression.index), list(found.expression.columns)) == (sorted(GENES), ["b", "a"])
    np.testing.assert_allclose(found.expression.loc["TP53"], np.log2(raw.loc["TP53"] + raw.loc["7157"] + 1), rtol=1e-6)
    assert (found.scale, set(found.expression.dtypes)) == ("log2", {np.dtype("float32")})
    assert found.exclusions["item"].tolist() == ["nonsense"]
    assert any("1 genes had several rows, and take their sum" in note for note in found.notes)


def test_a_wrong_scale_is_refused(tmp_path, run):
    write(tmp_path / "x.tsv", ["a", "b"])
    with pytest.raises(InputError, match=r"x\.tsv: .*declared as `log2`"):
        run(scale="log2")


def test_a_batch_changes_no_earlier_value_and_its_absent_genes_are_missing(tmp_path, run):
    write(tmp_path / "x.tsv", ["a", "b"])
    write(tmp_path / "y.tsv", ["c"], GENES[1:])
    found = run(batches=[{"name": "later", "file": "y.tsv"}])
    pd.testing.assert_frame_equal(found.expression[["a", "b"]], run().expression)
    assert found.expression["c"].isna().loc[lambda missing: missing].index.tolist() == ["TP53"]
    assert found.clinical["value"].tolist() == ["initial", "initial", "later"]
    with pytest.raises(InputError, match="repeated sample ids: 'a', 'b'"):
        run(batches=[{"name": "again", "file": "x.tsv"}])


def test_samples_are_renamed_then_selected(tmp_path, run):
    raw = write(tmp_path / "x.tsv", ["T1", "T2", "T3", "N1", "odd"])
    (tmp_path / "list.txt").write_text("T1\nT2\nT4\nN1\n")
    found = run(rename={"odd": "T4"}, keep="^T", drop="T2", samples="list.txt")
    assert found.samples["sample"].tolist() == list(found.expression.columns) == ["T1", "T4"]
    np.testing.assert_allclose(found.expression.loc[GENES, "T4"], np.log2(raw["odd"] + 1), rtol=1e-6)
    assert sorted(found.exclusions["item"]) == ["N1", "T2", "T3"]


def test_probes_lead_through_a_platform_table_and_orthologues(tmp_path, run):
    write(tmp_path / "x.tsv", ["a", "b"], [f"{number}_AT" for number in range(12)], "probe")
    probes = "".join(f"{number}_at\tm{gene.title()}\n" for number, gene in enumerate(GENES))
    table = f"^PLATFORM = GPL1\n#ID = probe\n!platform_table_begin\nID\tGene Symbol\n{probes}!platform_table_end\n"
    (tmp_path / "GPL1.txt").write_text(table)
    (tmp_path / "pairs.csv").write_text("human,mouse\n" + "".join(f"{gene},m{gene.title()}\n" for gene in GENES))
    found = run(platform="GPL1.txt", orthologues={"file": "pairs.csv", "id": "mouse", "gene": "human"})
    assert list(found.expression.index) == sorted(GENES)


def test_a_supplement_is_joined_to_its_series_by_title(tmp_path, run):
    write(tmp_path / "x.tsv", ["Dis_02", "Dis_01"])
    (tmp_path / "series.txt").write_text(
        "!Sample_title\tRNA-seq_Dis_01\tRNA-seq_Dis_02\n!Sample_geo_accession\tGSM1\tGSM2\n"
        "!Sample_characteristics_ch1\tpatient response: responder\tpatient response: non-responder\n"
    )
    table = {"file": "series.txt", "format": "geo", "id": {"column": "title", "remove": "RNA-seq_"}}
    found = run([table | {"columns": {"response": "patient response"}}])
    assert found.clinical["value"].tolist() == ["non-responder", "responder"]


def test_a_cbioportal_matrix_headed_by_other_ids_gets_its_patients(tmp_path, run):
    write(tmp_path / "rna.txt", ["lab2", "lab1"], corner="Hugo_Symbol")
    (tmp_path / "meta_rna.txt").write_text("genetic_alteration_type: MRNA_EXPRESSION\ndata_filename: rna.txt\n")
    comments = "#a\tb\tc\n#a\tb\tc\n#STRING\tSTRING\tSTRING\n#1\t1\t1\n"
    samples = "PATIENT_ID\tSAMPLE_ID\tOTHER_SAMPLE_ID\np1\ts1\tlab1\np2\ts2\tlab2\n"
    patients = "PATIENT_ID\tOS_MONTHS\tOS_STATUS\np2\t12\t1:DECEASED\np1\t24\t0:LIVING\n"
    (tmp_path / "data_clinical_sample.txt").write_text(comments + samples)
    (tmp_path / "data_clinical_patient.txt").write_text(comments + patients)
    survival = {"time": "OS_MONTHS", "unit": "months", "status": "OS_STATUS", "event": "1", "censored": "0"}
    found = run([{"columns": {"patient": "PATIENT_ID"}, "outcomes": {"os": survival}}], file=".", format="cbioportal")
    assert found.samples["patient"].tolist() == ["p2", "p1"]
    assert found.outcomes.to_numpy().tolist() == [["p1", "os", 730.5, False], ["p2", "os", 365.25, True]]


def real(name, names):
    path = COHORTS / f"{name}.yaml"
    return harmonize(validate(Cohort, read_yaml(path) | {"name": name}, path, path.parent), names)


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("gdsc_cell_lines", {"SCLC": 61, "NSCLC": 105, "carcinoid": 4}),
        ("gse29016", {"LUAD": 16, "LCNEC": 4, "LUSC": 4, "SCLC": 1}),
        ("lung_histology_merged", {"SCLC": 13, "LUAD": 43, "LUSC": 12}),
        ("bhattacharjee2001", {"carcinoid": 20, "SCLC": 6, "normal": 17, "colon metastasis": 13}),
        ("gse50081", {"LUAD": 127}),
    ],
)
def test_real_cohorts_have_their_published_labels(real_data, names, name, labels):
    assert real(name, names).samples["label"].value_counts().to_dict() == labels


def test_tcga_luad_agrees_with_a_plain_reading_of_its_survival(real_data, names):
    found = real("tcga_luad", names)
    assert found.samples["kind"].value_counts().to_dict() == {"tumour": 515, "normal": 59, "recurrence": 2}
    plain = pd.read_csv(real_data / "lung" / "tcga_luad" / "survival_cdr.tsv", sep="\t").dropna(
        subset=["OS", "OS.time"]
    )
    plain = plain[plain["sample"].str.endswith("-01")]
    expected = set(zip(plain["sample"].str[:12], plain["OS.time"], plain["OS"] == 1, strict=True))
    ours = found.outcomes.query("endpoint == 'os'")
    assert set(zip(ours["patient"], ours["days"], ours["event"], strict=True)) == expected


def test_ncbi_platform_annotation(real_data):
    platform = {"file": real_data / "lung" / "format_examples" / "geo_soft" / "GPL97.annot.gz", "gene": "Gene ID"}
    probes = read_gene_map(Expression(file="x", scale="log2", platform=platform))
    assert (len(probes), probes["200000_s_at"]) == (22645, "10594")
