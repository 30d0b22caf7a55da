import gzip
import shlex
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from neuro_assets.catalog.load import read_cohort
from neuro_assets.cli.main import main
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.harmonize import harmonize

GENES = ["TP53", "SYP", "CHGA", "ASCL1", "INSM1", "KRAS", "EGFR", "RB1", "MYC", "YAP1", "NCAM1", "ENO2"]
SAMPLES = ["001", "NA", "s3", "s4"]
CLINICAL = """Name,Sample ID,Histology,Stage,Sex,OS_MONTHS,Vital status,Born
Ann Lee,001,LUAD,IA,F,12,Dead,1950-03-04
Bob Ray,NA,LUAD,IIB,M,24,Alive,1951-03-04
Cy Fox,s3,SCLC,IV,M,-1,Alive,1952-03-04
Di Orr,s4,SCLC,IIIA,F,6,Dead,1953-03-04
"""
ADD = "add lab --expression x.csv --clinical c.csv"
SURVIVAL = " --time-unit months --event dead"


class User:
    """Someone with `x.csv` and `c.csv` in their folder, and no workspace yet."""

    def __init__(self, folder, names):
        self.folder, self.names = folder, names
        self.matrix("x.csv", SAMPLES)
        self.write("c.csv", CLINICAL)

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def matrix(self, name, samples, genes=GENES, digits=2):
        values = np.random.default_rng(0).uniform(60, 900, (len(genes), len(samples))).round(digits)
        pd.DataFrame(values, pd.Index(genes, name="gene"), samples).to_csv(self.folder / name)

    def run(self, line):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def refused(self, line):
        before = self.files()
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert (result.exit_code != 0, result.stdout, self.files()) == (True, "", before)
        return result.stderr

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def cohort(self, workspace="data"):
        root = self.folder / workspace
        return harmonize(read_cohort(root / "cohorts" / "lab.yaml", root / "raw"), self.names)

    def outcomes(self):
        return {(row.patient, row.endpoint): (row.days, row.event) for row in self.cohort().outcomes.itertuples()}


@pytest.fixture(scope="module")
def names():
    return GeneNames(shipped_table())


@pytest.fixture
def user(tmp_path, monkeypatch, names):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NEURO_ASSETS_DATA", raising=False)
    return User(tmp_path, names)


def test_the_workspace_stands_alone_and_holds_only_mapped_columns(user):
    report = user.run(ADD + SURVIVAL)
    for name in ("x.csv", "c.csv"):
        (user.folder / name).unlink()
    (user.folder / "data").rename(user.folder / "moved")
    found = user.cohort("moved")
    assert found.samples[["sample", "label", "stage"]].to_numpy().tolist() == [
        ["001", "LUAD", "I"],
        ["NA", "LUAD", "II"],
        ["s3", "SCLC", "IV"],
        ["s4", "SCLC", "III"],
    ]
    assert found.outcomes["days"].tolist() == [365.25, 730.5, 182.625]
    assert found.outcomes["event"].tolist() == [True, False, True]
    assert "negative time (1): 's3'" in report
    everything = report + repr(found) + (user.folder / "moved" / "cohorts" / "lab.yaml").read_text()
    assert "Ann" not in everything and "1950" not in everything


def test_unit_and_event_are_asked_for_even_where_the_headings_suggest_them(user):
    message = user.refused(ADD)
    assert "--time-unit" in message and "--event" in message and "Alive (2), Dead (2)" in message
    assert "--time-unit" in user.refused(ADD + " --event Dead")
    assert "--event" in user.refused(ADD + " --time-unit months")
    user.run(ADD + " --no-survival")
    assert user.outcomes() == {}


def test_a_third_status_is_not_taken_for_censored(user):
    user.write("c.csv", CLINICAL.replace("6,Dead", "6,DOD"))
    assert "'Alive', 'DOD'" in user.refused(ADD + SURVIVAL)
    user.run(ADD + SURVIVAL + " --event DOD")
    assert user.outcomes()["s4", "os"][1]


def test_dates_on_a_later_worksheet_of_patients(user):
    visits = {
        "Patient": ["p1", "p2", "p3"],
        "Date of diagnosis": [datetime(2020, 1, 1)] * 3,
        "Date of death": [datetime(2020, 3, 1), None, None],
        "Last follow-up": [datetime(2020, 2, 1), datetime(2021, 1, 1), datetime(2020, 1, 11)],
    }
    with pd.ExcelWriter(user.folder / "c.xlsx") as book:
        pd.DataFrame({"Read me": ["Our cohort"]}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame(visits).to_excel(book, sheet_name="Follow-up", index=False, startrow=2)
        samples = pd.DataFrame({"Patient": ["p1", "p1", "p2", "p3"], "RNA": SAMPLES})
        samples.to_excel(book, sheet_name="Samples", index=False)
    report = user.run("add lab --expression x.csv --clinical c.xlsx")
    assert user.outcomes() == {("p1", "os"): (60, True), ("p2", "os"): (366, False), ("p3", "os"): (10, False)}
    assert "2020" not in report.split("Wrote")[0] + repr(user.cohort())


def test_ambiguous_dates_need_their_order(user):
    user.write("c.csv", "id,surgery date,last seen,status\n001,01/02/2020,01/03/2020,dead\n")
    assert "--dates" in user.refused(ADD + " --event dead --censored alive")
    user.run(ADD + " --event dead --censored alive --dates day-first")
    assert user.outcomes() == {("001", "os"): (29, True)}


def test_options_name_columns_codes_and_further_endpoints(user):
    user.write("c.csv", "n,code,gender,t1,d1,PFS time,PFS event,ki67\n1,s3,1,2,x,10,1,20\n2,s4,2,3,y,20,0,5\n")
    assert "--recode sex:" in user.run(ADD + " --no-survival --dry-run")
    assert not (user.folder / "data").exists()
    user.run(
        ADD + " --time t1 --time-unit weeks --status d1 --event x --time-unit pfs=days --event pfs=1"
        " --recode sex:1=male --recode sex:2=female --column ki67=KI67"
    )
    expected = {
        ("s3", "os"): (14, True),
        ("s4", "os"): (21, False),
        ("s3", "pfs"): (10, True),
        ("s4", "pfs"): (20, False),
    }
    assert user.outcomes() == expected
    assert user.cohort().clinical["value"].tolist() == ["20", "male", "5", "female"]


def test_row_numbers_and_ages_are_not_taken_for_numbered_samples(user):
    user.matrix("x.csv", ["1", "2", "3"])
    user.write("c.csv", "row,sample,sex\n1,3,F\n2,1,M\n3,9,M\n")
    user.run(ADD)
    assert user.cohort().clinical[["sample", "value"]].to_numpy().tolist() == [["1", "male"], ["3", "female"]]


def test_append_records_batches_reuses_the_mapping_and_keeps_comments(user):
    user.run(ADD + SURVIVAL)
    spec = user.folder / "data" / "cohorts" / "lab.yaml"
    spec.write_text(spec.read_text().replace("unit: months", "unit: months  # checked with the clinic"))
    user.matrix("x.csv", ["s5"])
    header = CLINICAL.splitlines()[0]
    user.write("c.csv", f"{header}\nEd,s5,LCNEC,IB,M,12,Alive,\nBob Ray,NA,LUAD,IIB,M,36,Dead,\n")
    user.run(ADD + " --append --batch spring")
    found = user.cohort()
    assert found.clinical.query("variable == 'batch'")["value"].tolist() == ["initial"] * 4 + ["spring"]
    assert found.samples["label"].tolist() == ["LUAD", "LUAD", "SCLC", "SCLC", "LCNEC"]
    assert (user.outcomes()["NA", "os"], user.outcomes()["001", "os"]) == ((1095.75, True), (365.25, True))
    assert "# checked with the clinic" in spec.read_text()
    assert "repeated sample ids" in user.refused(ADD + " --append")
    user.matrix("counts.csv", ["s6"], digits=0)
    assert "counts, but the cohort's is linear" in user.refused("add lab --append --expression counts.csv")


def test_clinical_data_can_come_later(user):
    user.run("add lab --expression x.csv")
    user.run("add lab --append --clinical c.csv" + SURVIVAL)
    assert len(user.outcomes()) == 3


def test_certain_lung_histologies_get_the_studys_names(user):
    user.write("c.csv", "id,histology\n001,Adenocarcinoma\nNA,SCC\ns3,small cell\ns4,Non-small cell lung cancer\n")
    assert "--recode label:SCC=LUSC" in user.run(ADD)
    assert user.cohort().samples["label"].tolist() == ["LUAD", "SCC", "SCLC", "NSCLC"]
    user.matrix("y.csv", ["s5", "s6"])
    user.write("d.csv", 'id,histology\ns5,"Squamous cell carcinoma, NOS"\ns6,adenocarcinoma\n')
    user.run("add lab --append --expression y.csv --clinical d.csv")
    assert user.cohort().samples["label"].tolist()[4:] == ["LUSC", "LUAD"]


@pytest.mark.parametrize(
    "option", ["--disease 'colon cancer'", "--study prostate", "--recode label:Adenocarcinoma=Adenocarcinoma"]
)
def test_other_adenocarcinomas_keep_their_label(user, option):
    user.write("c.csv", "id,histology\n001,Adenocarcinoma\n")
    user.run(f"{ADD} {option}")
    assert user.cohort().samples["label"][0] == "Adenocarcinoma"


def test_a_label_that_says_normal_tissue_is_no_tumour(user):
    user.matrix("x.csv", ["001", "002", "003"])
    user.write("c.csv", "id,diagnosis,OS,status\n1.0,Normal lung,9,Dead\n2.0,benign,4,Dead\n3.0,LUAD,5,Alive\n")
    user.run(ADD + SURVIVAL)
    assert user.cohort().samples["kind"].tolist() == ["normal", "tumour", "tumour"]
    assert list(user.outcomes()) == [("002", "os"), ("003", "os")]


def test_a_unit_that_the_heading_contradicts_is_pointed_out(user):
    assert "the heading says months" in user.run(ADD + " --time-unit days --event dead --dry-run")
    assert "the heading says" not in user.run(ADD + SURVIVAL)


def test_names_and_dated_notes_under_usual_headings_are_not_mapped(user):
    user.write("c.csv", "sample,Patient,Treatment,sex\ns3,Ann Lee,cisplatin from 2020-03-04,F\ns4,B. Ray,none,M\n")
    report = user.run(ADD)
    assert "may hold people's names" in report and "'Treatment' holds dates" in report
    assert "Ann" not in repr(user.cohort()) and "cisplatin" not in repr(user.cohort())


def test_a_name_in_use_needs_replace(user):
    user.run("add lab --expression x.csv")
    assert "--replace" in user.refused(ADD + SURVIVAL)
    user.run(ADD + SURVIVAL + " --replace")
    assert len(user.outcomes()) == 3


def test_text_that_looks_like_yaml_or_a_variable_stays_text(user):
    user.write("$HOME: #1.csv", "id,x: [y] #z\n001,No\ns3,*yes\n")
    user.run("add lab --expression x.csv --clinical '$HOME: #1.csv' --label 'x: [y] #z' --recode label:No=null")
    assert user.cohort().samples["label"].tolist() == ["null", None, "*yes", None]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add ../lab --expression x.csv", "not a valid name"),
        ("add lab --expression twice.csv", "repeated sample ids"),
        ("add lab --expression x.csv --clinical others.csv", "No sample is shared"),
        ("add lab --expression x.csv --clinical repeats.csv", "repeats the sample id 's3'"),
        ("add lab --expression probes.csv", "Too few known genes"),
        ("add lab --expression cut.csv.gz", "truncated"),
        ("add lab --expression x.csv --scale log2", "declared as `log2`"),
        ("add lab --expression x.csv --study liver", "must be one of"),
        ("add lab --expression x.csv --append", "no cohort lab"),
        ("add lab --expression x.csv --event Dead", "--clinical"),
        (ADD + " --no-survival --column born=Born", "holds dates"),
        (ADD + " --no-survival --label type", "No clinical table has a column 'type'"),
        (ADD + " --time-unit months --event 1", "no sample has '1'"),
    ],
)
def test_refusals_write_nothing(user, line, words):
    user.matrix("twice.csv", ["a", "b", "a"])
    user.matrix("probes.csv", SAMPLES, [f"{number}_at" for number in range(12)])
    user.write("others.csv", "id,age\nq1,1\nq2,60\n")
    user.write("repeats.csv", "sample,sex\ns3,F\ns3,M\n")
    (user.folder / "cut.csv.gz").write_bytes(gzip.compress((user.folder / "x.csv").read_bytes())[:-30])
    assert words in user.refused(line)


def test_a_series_matrix_brings_its_own_clinical_data(user, real_data):
    series = real_data / "lung" / "gse29016" / "GSE29016_series_matrix.txt.gz"
    probes = real_data / "reference" / "probe_maps" / "illumina_ht12_probe_symbol.tsv.gz"
    user.run(f"add lab --expression {series} --id-map {probes} --time-unit years --event 1")
    found = user.cohort()
    assert found.samples["label"].value_counts().to_dict() == {"AC": 16, "LCNEC": 4, "LUSC": 4, "SCLC": 1}
    assert len(found.outcomes) == 25
