from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import fisher_exact

from neuro_assets.methods.over_representation import over_representation

GENES = st.sets(st.sampled_from([f"G{number}" for number in range(30)]), min_size=5)


@given(GENES, GENES, GENES)
def test_is_fishers_test_within_the_background(genes, background, members):
    row = over_representation(genes, background, {"set": members}, min_size=0).iloc[0]
    genes, rest = genes & background, background - genes
    table = [[len(genes & members), len(genes - members)], [len(rest & members), len(rest - members)]]
    assert row["p_value"] == approx(fisher_exact(table, alternative="greater").pvalue)
    assert row["genes"].split() == sorted(genes & members)


def test_sets_too_small_in_the_background_are_not_tested():
    assert over_representation("AB", "ABCDEFG", {"set": "ABXYZW"}).empty


def test_the_odds_ratio_is_woolfs():
    row = over_representation("ABCD", "ABCDEFGHIJKL", {"set": "ABCEF"}).iloc[0]
    # statsmodels: Table2x2([[3.5, 1.5], [2.5, 6.5]]), oddsratio and oddsratio_confint()
    assert list(row[["odds_ratio", "ci_low", "ci_high"]]) == approx([6.0667, 0.54737, 67.238], rel=1e-4)
