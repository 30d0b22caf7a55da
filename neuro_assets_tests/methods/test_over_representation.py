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
