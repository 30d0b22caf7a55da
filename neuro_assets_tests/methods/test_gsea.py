import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from neuro_assets.errors import Unsuited
from neuro_assets.methods.connectivity import connectivity
from neuro_assets.methods.gsea import preranked_gsea
from neuro_assets.methods.signal_to_noise import signal_to_noise
from neuro_assets.methods.submap import submap


def ranking(rng, n):
    return pd.Series(np.sort(rng.normal(size=n))[::-1], index=[f"g{i}" for i in range(n)])


@given(st.integers(0, 1000))
def test_score_and_leading_edge_are_those_of_the_full_walk(seed):
    rng = np.random.default_rng(seed)
    statistic = ranking(rng, 100)
    hit = rng.permutation(100) < 20
    heights = np.where(hit, statistic.abs() / statistic[hit].abs().sum(), -1 / 80).cumsum()
    peak = np.abs(heights).argmax()
    edge = hit & (np.arange(100) <= peak if heights[peak] > 0 else np.arange(100) > peak)
    row = preranked_gsea(statistic.iloc[::-1], {"set": statistic.index[hit]}, permutations=10).iloc[0]
    assert row["es"] == pytest.approx(heights[peak])
    assert set(row["leading_edge"].split()) == set(statistic.index[edge])


def test_random_sets_have_uniform_p_values_and_a_planted_set_stands_out():
    rng = np.random.default_rng(0)
    statistic = ranking(rng, 1000)
    sets = {str(i): rng.choice(statistic.index, 20 + i % 3, replace=False) for i in range(600)}
    table = preranked_gsea(statistic, sets | {"low": statistic.index[-60::2], "small": ["g1"]}).set_index("gene_set")
    np.testing.assert_allclose(table["p_value"].quantile([0.05, 0.5, 0.9]), [0.05, 0.5, 0.9], atol=0.05)
    assert table["nes"].abs().mean() == pytest.approx(1, abs=0.05)
    assert table["nes"].idxmin() == "low"
    assert "small" not in table.index


def test_signal_to_noise_by_definition():
    values, label = np.random.default_rng(0).normal(size=(5, 9)), np.arange(9) < 4
    inside, outside = values[:, label], values[:, ~label]
    expected = (inside.mean(1) - outside.mean(1)) / (inside.std(1, ddof=1) + outside.std(1, ddof=1))
    np.testing.assert_allclose(signal_to_noise(values, label[None], ~label[None])[0], expected)


def test_submap_pairs_the_classes_that_share_a_programme():
    rng = np.random.default_rng(0)
    a_class, b_class, programme = np.arange(40) < 20, np.arange(30) < 10, rng.normal(size=(600, 1))
    a, b = rng.normal(size=(600, 40)) + programme * a_class, rng.normal(size=(600, 30)) + programme * ~b_class
    assert (submap(a, a_class, b, b_class).p_bonferroni < 0.05).tolist() == [[False, True], [True, False]]
    with pytest.raises(Unsuited, match="shared genes"):
        submap(a[:50], a_class, b[:50], b_class)


def test_submap_holds_its_level_on_unrelated_data():
    rng, label = np.random.default_rng(0), np.arange(16) < 8
    found = [submap(rng.normal(size=(80, 16)), label, rng.normal(size=(80, 16)), label, 15) for _ in range(60)]
    assert 0.4 < np.mean([one.p_value[0, 0] for one in found]) < 0.6


def test_connectivity_signs_and_null():
    rng = np.random.default_rng(0)
    statistic = np.arange(200.0)
    query = (statistic >= 190).astype(float) - (statistic < 10)
    signs = sparse.csr_array(np.array([query, -query, -query, *rng.choice([-1, 0, 0, 0, 1], (500, 200))]))
    table = connectivity(statistic, signs, np.array(["mimic", "reverser", "reverser", *range(500)]), top=10)
    table = table.set_index("compound")
    assert table.loc[["mimic", "reverser"], "score"].tolist() == pytest.approx([1, -1])
    assert table["z"].drop(["mimic", "reverser"]).std() == pytest.approx(1, abs=0.1)
