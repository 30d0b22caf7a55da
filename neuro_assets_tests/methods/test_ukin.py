import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.errors import InputError
from neuro_assets.methods.ukin import Network, best_first, degree_bins, degree_matched_null, diffuse, guided_walk


def gene_weights(path, missing):
    table = pd.read_csv(path, sep=r"\s+", names=["gene", "weight"]).drop_duplicates("gene", keep="last")
    return pd.to_numeric(table.set_index("gene")["weight"], errors="coerce").fillna(missing)


@pytest.mark.parametrize(("case", "alpha", "gamma"), [("toy", 0.5, 1), ("toy", 0.3, 0.8), ("nepc", 0.5, 1)])
def test_matches_the_original_program(real_data, case, alpha, gamma):
    folder = real_data / "reference" / "ukin_reference" / case
    network = Network.from_edges(pd.read_csv(folder / "network.txt", sep=r"\s+", header=None, usecols=[0, 1]))
    fluid = diffuse(network, network.align(gene_weights(folder / "prior.txt", 1)), gamma)
    scores = guided_walk(network, fluid, network.align(gene_weights(folder / "new.txt", 0)), alpha)
    expected = pd.read_table(folder / f"unrounded_alpha{alpha}_gamma{gamma}.tsv", index_col=0).loc[network.genes]
    np.testing.assert_allclose(fluid, expected["diffusion"], rtol=0, atol=1e-8)
    np.testing.assert_allclose(scores, expected["score"], rtol=0, atol=1e-8)
    order = pd.read_csv(folder / f"results_alpha{alpha}_gamma{gamma}.txt", sep=r"\s+", header=None)[0]
    assert list(network.genes[best_first(scores)][:100]) == list(order[:100])


@given(st.integers(0, 10**6), st.floats(0.05, 1), st.floats(0.1, 5))
def test_matches_the_dense_definition_for_several_walks_at_once(seed, alpha, gamma):
    rng = np.random.default_rng(seed)
    edges = pd.DataFrame(rng.integers(15, size=(25, 2)))
    network = Network.from_edges(edges)
    a = np.zeros((len(network.genes),) * 2)
    a[network.genes.get_indexer(edges[0]), network.genes.get_indexer(edges[1])] = 1
    a = np.maximum(a, a.T)
    seeds, weights = rng.poisson(0.3, (2, len(a), 3)).astype(float)
    scores = guided_walk(network, diffuse(network, seeds, gamma), weights, alpha)
    for column in range(3):
        steps = a * (np.linalg.solve(np.diag(a.sum(axis=1) + gamma) - a, seeds[:, column]) + 1e-5)
        restart = (weights[:, column] + 1e-5) / (weights[:, column] + 1e-5).sum()
        moves = (1 - alpha) * steps / steps.sum(axis=1, keepdims=True) + alpha * restart
        np.testing.assert_allclose(scores[:, column], np.linalg.matrix_power(moves, 2048)[0], atol=1e-7)


def test_the_null_tells_a_planted_module_from_a_hub():
    rng = np.random.default_rng(0)
    edges = [*rng.integers(600, size=(1500, 2)), *[(i, (i + 1) % 10) for i in range(10)]]
    network = Network.from_edges(pd.DataFrame([*edges, *[(999, gene) for gene in range(10, 600, 2)]]))
    seeds = network.align(pd.Series(1.0, [0, 1]))
    weights = network.align(pd.Series([3.0] * 10 + [1.0] * 60, [*range(10), *range(100, 160)]))
    scores = guided_walk(network, diffuse(network, seeds), weights)
    p_value = pd.Series(degree_matched_null(network, seeds, weights, scores, 100).p_value, network.genes)
    assert 999 in network.genes[best_first(scores)][:12]
    assert p_value[999] > 0.1 and p_value[range(10)].median() < 0.03


def test_degree_bins_keep_ties_together():
    assert list(degree_bins(np.array([1, 1, 1, 2, 3, 9, 4, 50]), size=2)) == [0, 0, 0, 1, 1, 2, 2, 2]


@pytest.mark.parametrize(("weight", "alpha", "gamma"), [(-1, 0.5, 1), (1, 0, 1), (1, 1.5, 1), (1, 0.5, 0)])
def test_settings_without_a_meaning_are_refused(weight, alpha, gamma):
    network = Network.from_edges(pd.DataFrame([("A", "B")]))
    with pytest.raises(InputError, match="uKIN needs"):
        guided_walk(network, diffuse(network, np.ones(2), gamma), np.full(2, weight), alpha)
