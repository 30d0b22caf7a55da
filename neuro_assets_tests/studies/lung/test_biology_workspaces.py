"""The planted truth in the demo's tables, and published or independently computed values in the real ones."""

import pandas as pd
import pytest

from neuro_assets.evaluation.claims import Claim
from neuro_assets.evaluation.papers import lung_biology, lung_mutations
from neuro_assets.simulate.lung_assays import QUIET, UNSEQUENCED
from neuro_assets_tests.support import query


def declared_claims():
    values = [value for module in (lung_biology, lung_mutations) for value in vars(module).values()]
    claims = [claim for value in values for claim in (value.values() if isinstance(value, dict) else [value])]
    return {claim.name: claim for claim in claims if isinstance(claim, Claim)}


def estimates(workspace, *cohorts):
    rows = query(workspace, "from claims where study = 'lung' and estimate is not null")
    return rows[rows["cohort"].isin(cohorts)].set_index("claim")


def test_every_claim_is_estimated_and_the_planted_ones_hold(demo):
    rows, claims = estimates(demo, "sim_luad", "sim_immunotherapy"), declared_claims()
    assert set(claims) <= set(rows.index)
    unplanted = {"transversions_rise", "same_top_four_genes", "kras_excludes_csmd3", "kras_excludes_tnr"}
    for name in sorted(set(claims) - unplanted):
        assert claims[name].above < rows.at[name, "estimate"] < claims[name].below, name
    assert set(rows["verdict"]) == {"untested"}


def test_the_denominator_is_the_sequenced_tumours(demo):
    burden = query(demo, "select value from scores where score = 'tmb' and cohort = 'sim_luad'")["value"]
    assert (len(burden), (burden == 0).sum()) == (300 - UNSEQUENCED, QUIET)
    assert set(query(demo, "select n_low + n_high as n from mutation_tests")["n"]) == {300 - UNSEQUENCED}


def test_allowing_for_burden_keeps_the_driver_and_drops_the_passengers(demo):
    genes = query(demo, "from mutation_tests where level = 'gene'").set_index("name")
    assert genes.at["TP53", "p_given_tmb"] < 0.001
    assert genes.loc[["TTN", "CSMD3", "MUC16"], "p_given_tmb"].min() > 0.01
    assert (genes["p_given_tmb"] < 0.05).mean() < 0.07 < (genes["p_value"] < 0.05).mean()


def test_an_inert_drug_correlates_by_circularity_alone_and_gets_no_verdict(demo):
    rows = query(demo, "from drug_associations where cohort in ('sim_luad', 'sim_cell_lines')")
    rows = rows.set_index(["drug", "basis"])
    assert rows.loc["Etoposide", "high_index_is"].tolist() == ["more sensitive"] * 2
    assert rows.at[("SIM-inert-1", "measured"), "high_index_is"] == "not clearly different"
    assert rows.at[("SIM-inert-1", "predicted"), "p_value"] < 0.05
    assert pd.isna(rows.at[("SIM-inert-1", "predicted"), "high_index_is"])


def test_planted_mechanisms_mimic_and_reverse(demo):
    rows = query(demo, "from mechanism_connectivity where cohort = 'sim_luad' and effect != 'neither'")
    effects = rows.set_index("mechanism")["effect"].to_dict()
    assert effects == {"tubulin polymerization inhibitor": "reverses", "HDAC inhibitor": "mimics"}


@pytest.mark.slow
def test_stemness_reproduces_the_published_scores(real, real_data):
    published = pd.read_csv(real_data / "lung/tcga_luad/stemness_published.tsv", sep="\t", index_col=0)["RNAss"]
    ours = query(
        real, "select sample[:15] as sample, value from scores where cohort = 'tcga_luad' and score = 'stemness'"
    )
    both = ours.join(published, on="sample").dropna()
    assert len(both) > 500
    assert both["value"].corr(both["RNAss"]) >= 0.999


@pytest.mark.slow
def test_real_mutations_match_a_plain_count(real, real_data):
    maf = pd.read_csv(real_data / "lung/tcga_luad/LUAD_firehose.maf.gz", sep="\t", dtype=str)
    changing = maf[maf["Variant_Classification"].str.contains("Mutation|Frame_|Splice_Site|Translation_Start")]
    ours = query(real, "select sample[:12] as patient, value * 38 as n from scores where score = 'tmb'")
    assert len(ours) == 478
    plain = changing["Tumor_Sample_Barcode"].value_counts()[ours["patient"]].to_numpy()
    assert ours["n"].to_numpy() == pytest.approx(plain, rel=0.02, abs=1)


@pytest.mark.slow
def test_real_claims_are_all_estimated_and_melanoma_gets_no_verdict(real):
    rows = estimates(real, "tcga_luad", "gse135222")
    assert set(declared_claims()) <= set(rows.index)
    assert rows.at["burden_rises", "estimate"] == pytest.approx(0.16, abs=0.02)
    assert rows.at["higher_with_rb1_mutation", "verdict"] == "supported"
    assert estimates(real, "gse91061").at["low_responds_to_immunotherapy", "verdict"] == "untested"
