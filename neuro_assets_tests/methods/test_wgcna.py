import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

from neuro_assets.errors import InputError, Unsuited
from neuro_assets.methods.dynamic_tree_cut import dynamic_tree_cut
from neuro_assets.methods.wgcna import MAX_GENES, wgcna

R = json.loads((Path(__file__).parents[1] / "r_reference" / "wgcna.json").read_text())
X = np.array(R["x"], dtype=float)


@pytest.fixture(scope="module")
def network():
    return wgcna(X, power=5, min_module_size=10)


def test_scale_free_fits_and_tree_agree_with_wgcna_to_single_precision(network):
    assert_allclose(network.scale_free["r_squared"].abs(), R["r_squared"], atol=1e-4)
    assert_allclose(network.scale_free["slope"], R["slope"], atol=1e-4)
    assert_allclose(network.scale_free["mean_connectivity"], R["mean_connectivity"], rtol=1e-4)
    assert_allclose(network.tree[:, 2], R["heights"], atol=1e-6)


def test_merged_modules_and_eigengenes_agree_with_wgcna(network):
    assert max(R["cuts"][2]) > network.modules.max()
    assert adjusted_rand_score(network.modules, R["merged"]) == 1
    for label, expected in zip(sorted(set(R["merged"]) - {0}), R["eigengenes"], strict=True):
        assert_allclose(network.eigengenes[:, network.modules[R["merged"].index(label)] - 1], expected, atol=1e-6)


@pytest.mark.parametrize("depth", range(5))
def test_tree_cut_agrees_with_cutree_dynamic(depth):
    adjacency = abs(np.corrcoef(X.T)) ** 5 - np.eye(X.shape[1])
    k = adjacency.sum(axis=0)
    distances = 1 - (adjacency @ adjacency + adjacency) / (np.minimum.outer(k, k) + 1 - adjacency)
    np.fill_diagonal(distances, 0)
    labels = dynamic_tree_cut(linkage(squareform(distances, checks=False), "average"), distances, 10, depth)
    assert adjusted_rand_score(labels, R["cuts"][depth]) == 1


def test_a_tree_without_a_distinct_branch_has_no_modules():
    network = wgcna(np.random.default_rng(0).normal(size=(200, 30)))
    assert not network.modules.any()
    assert network.eigengenes.shape == (200, 0)


def test_too_many_or_too_few_genes_are_refused():
    with pytest.raises(InputError, match="up to 10,000 genes"):
        wgcna(np.zeros((3, MAX_GENES + 1)))
    with pytest.raises(Unsuited, match="at least 30 genes"):
        wgcna(X[:, :5])
