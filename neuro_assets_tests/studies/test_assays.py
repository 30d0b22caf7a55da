import pandas as pd
import pytest

from neuro_assets.catalog.modalities.expression import Cohort as ExpressionSpec
from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.studies.assays import join_mutations
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import EXCLUSIONS, SCORES

NAMES = GeneNames(shipped_table())
TCGA = {
    "TCGA-05-0001-01A-11R": ("TCGA-05-0001", "tumour"),
    "TCGA-05-0001-02A-11R": ("TCGA-05-0001", "recurrence"),
    "TCGA-05-0001-11A-11R": ("TCGA-05-0001", "normal"),
    "TCGA-05-0002-01A-11R": ("TCGA-05-0002", "tumour"),
}
LAB = {"a-T": ("a", "tumour"), "a-N": ("a", "normal"), "b-T": ("b", "tumour"), "c-T": ("c", "tumour")}


def joined(folder, samples, called, sequenced=()):
    rows = "".join(f"{sample},TP53,{effect}\n" for sample in called for effect in ("Missense_Mutation", "Silent"))
    (folder / "calls.csv").write_text("sample,gene,effect\n" + rows)
    (folder / "sequenced.txt").write_text("\n".join(sequenced))
    mutations = {"file": folder / "calls.csv", "megabases": 2, "sequenced": folder / "sequenced.txt"}
    spec = ExpressionSpec(name="c", expression={"file": "unused", "scale": "log2"}, mutations=mutations)
    frame = pd.DataFrame(samples.values(), pd.Index(samples, name="sample"), ["patient", "kind"])
    return join_mutations(Cohort("c", frame, pd.DataFrame(), pd.DataFrame), spec, NAMES).tables


@pytest.mark.parametrize(
    ("samples", "called", "expected"),
    [
        (TCGA, ["TCGA-05-0001"], ["TCGA-05-0001-01A-11R"]),
        (TCGA, ["TCGA-05-0001-01A-21D-1234-08"], ["TCGA-05-0001-01A-11R"]),
        (TCGA, ["TCGA.05.0001.02"], ["TCGA-05-0001-02A-11R"]),
        (LAB, ["a", "b"], ["a-T", "b-T"]),
        (LAB, ["A.T"], ["a-T"]),
    ],
    ids=["patient barcode", "aliquot", "recurrence", "patient ids", "another spelling"],
)
def test_calls_reach_only_the_sample_that_was_sequenced(tmp_path, samples, called, expected):
    burden = joined(tmp_path, samples, called)[SCORES]
    assert burden.set_index("sample")["value"].to_dict() == dict.fromkeys(expected, 0.5)


def test_a_listed_sample_without_calls_is_zero_and_an_unlisted_one_is_absent(tmp_path):
    tables = joined(tmp_path, LAB, ["a-T", "stranger"], sequenced=["a-T", "b-T"])
    assert tables[SCORES].set_index("sample")["value"].to_dict() == {"a-T": 0.5, "b-T": 0}
    assert [row["item"] for row in tables[EXCLUSIONS]] == ["stranger"]


def test_no_shared_sample_is_refused_with_an_id_from_each_side(tmp_path):
    with pytest.raises(InputError, match=r"'x1'.*'a-T'"):
        joined(tmp_path, LAB, ["x1"])
