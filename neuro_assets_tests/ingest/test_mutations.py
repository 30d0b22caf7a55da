import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.errors import InputError
from neuro_assets.ingest.gene_names import GeneNames, shipped_table
from neuro_assets.ingest.mutations import PROTEIN_CHANGING, read_mutations
from neuro_assets.ingest.protein import find_protein, read_protein

NAMES = GeneNames(shipped_table())
MAF = """#version 2.4
#sequenced_samples: a b quiet
Hugo_Symbol Start_Position Variant_Classification Reference_Allele Tumor_Seq_Allele1 Tumor_Seq_Allele2 \
Tumor_Sample_Barcode Mutation_Status
TP53 10 Missense_Mutation G G T a Somatic
TP53 10 Missense_Mutation G G T a Somatic
MLL2 20 Frame_Shift_Del CA CA - a Somatic
RB1 30 Splice_Site A G A b
KRAS 40 Silent C C T b Somatic
EGFR 50 In_Frame_Ins - - GCA b Somatic
APC 60 Missense_Mutation T T A b GERMLINE
"""
XENA = """sample,gene,start,ref,alt,effect,dna_vaf
a,TP53,10,G,T,splice_region_variant;missense_variant,0.3
a,KMT2D,20,CA,-,frameshift_variant,0.3
b,RB1,30,A,G,splice_acceptor_variant&intron_variant,0.3
b,KRAS,40,C,T,synonymous_variant,0.3
b,EGFR,50,-,GCA,inframe_insertion,0.3
"""
EXPECTED = [
    ["a", "TP53", "missense", "SNP", "C>A"],
    ["a", "KMT2D", "frameshift", "DEL", ""],
    ["b", "RB1", "splice_site", "SNP", "T>C"],
    ["b", "KRAS", "silent", "SNP", "C>T"],
    ["b", "EGFR", "in_frame", "INS", ""],
]


def read(folder, text):
    lines = [line if line.startswith("#") else line.replace(" ", "\t") for line in text.splitlines()]
    (folder / "calls.txt").write_text("\n".join(lines))
    return read_mutations(folder / "calls.txt", NAMES)


def rows(calls):
    return (
        calls.variants[["sample", "gene", "variant_class", "variant_type", "substitution"]].fillna("").values.tolist()
    )


def test_a_maf_keeps_somatic_variants_once_and_lists_quiet_samples(tmp_path):
    calls = read(tmp_path, MAF)
    assert rows(calls) == EXPECTED
    assert calls.sequenced == ["a", "b", "quiet"]
    assert [item for item, _ in calls.dropped] == ["germline variants", "repeated variants"]


@given(order=st.permutations(range(7)), separator=st.sampled_from(",\t|"), title=st.sampled_from(["", "Calls\n\n"]))
def test_a_xena_table_in_any_layout_gives_the_same(tmp_path_factory, order, separator, title):
    lines = [separator.join(line.split(",")[column] for column in order) for line in XENA.upper().splitlines()]
    found = rows(read(tmp_path_factory.mktemp("xena"), title + "\n".join(lines)))
    assert found == [[sample.upper(), *rest] for sample, *rest in EXPECTED]


def test_positions_with_thousands_marks(tmp_path):
    rows = "".join(f"a|TP53|Silent|{start}\n" for start in ("7,577,120", "7.577.121", "7577122.0", "NA"))
    positions = read(tmp_path, "sample|gene|effect|start\n" + rows).variants["position"]
    assert positions.dropna().tolist() == [7577120, 7577121, 7577122]


def test_a_blank_effect_is_reported_and_still_shows_that_the_sample_was_sequenced(tmp_path):
    calls = read(tmp_path, XENA + "c,,,,,,")
    assert "c" in calls.sequenced
    assert "unknown" in calls.dropped[0][1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sample,gene,kind\na,TP53,x", "no column Variant_Classification"),
        ("sample,gene,effect\na,TP53,bad", "most effects are unknown"),
        ("sample,gene,effect\n,TP53,Silent", "no sample"),
        ("sample,gene,effect\n", "no rows"),
    ],
)
def test_faults_are_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "ids", [("peptide_target", "PDL1", "AKT"), ("Composite.Element.REF", "CD274|PD-L1", "AKT1|Akt")]
)
def test_pd_l1_is_found_in_xena_and_cbioportal_tables(tmp_path, ids):
    (tmp_path / "rppa.txt").write_text("{}\ts1\ts2\n{}\t0.5\tNA\n{}\t1\t2\n".format(*ids))
    protein = read_protein(tmp_path / "rppa.txt")
    assert protein.loc[find_protein(protein.index, ["PD-L1", "CD274"])].dropna().to_dict() == {"s1": 0.5}


def test_real_files(real_data):
    path = real_data / "lung/format_examples/cbioportal/lung_msk_2017/data_mutations_extended.txt"
    calls, plain = read_mutations(path, NAMES), pd.read_csv(path, sep="\t", skiprows=1)
    assert len(calls.sequenced) == 915
    changing = calls.variants[calls.variants["variant_class"].isin(PROTEIN_CHANGING)]
    assert set(changing.query("gene == 'KRAS'")["sample"]) == set(
        plain.query("Hugo_Symbol == 'KRAS'").Tumor_Sample_Barcode
    )
    protein = read_protein(real_data / "lung/tcga_luad/LUAD__protein_RPPA.txt.gz")
    assert protein.loc[find_protein(protein.index, ["PD-L1", "CD274"])].count() == 236


def test_rows_that_a_spreadsheet_added_are_not_variants(tmp_path):
    (tmp_path / "maf.csv").write_text("gene,chr,effect,sample\n,(number),,\nTP53,17.0,missense,s1\nTotal,17,,\n")
    variants = read_mutations(tmp_path / "maf.csv", NAMES).variants
    assert variants[["sample", "gene", "chromosome"]].to_numpy().tolist() == [["s1", "TP53", "17"]]
