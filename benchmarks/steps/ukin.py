"""Ranking all of BioGRID from its edges. The original program is cubic in the genes, so networkx is the peer."""

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import cg

from benchmarks.contest import Contest, timed, within
from benchmarks.data import real_data
from neuro_assets.catalog.settings.prostate import Study
from neuro_assets.methods.ukin import FLOOR, Network, diffuse, guided_walk


def contest() -> Contest:
    edges = pd.read_table(real_data() / "reference/ppi/biogrid_pathfindR_2019.tsv.gz")
    genes = Network.from_edges(edges).genes
    seeds = genes.isin(Study().seeds).astype(float)
    weights = np.random.default_rng(0).exponential(size=len(genes)) * (np.arange(len(genes)) % 14 == 0)

    def ours() -> np.ndarray:
        network = Network.from_edges(edges)
        return guided_walk(network, diffuse(network, seeds), weights)

    def with_networkx() -> list[float]:
        graph = nx.Graph(edges.itertuples(index=False))
        laplacian = nx.laplacian_matrix(graph, list(genes)) + sparse.eye_array(len(genes))
        fluid = cg(laplacian, seeds, rtol=1e-12, M=sparse.diags_array(1 / laplacian.diagonal()))[0]
        pull, steps = dict(zip(genes, fluid + FLOOR, strict=True)), nx.DiGraph()
        steps.add_weighted_edges_from((gene, other, pull[other]) for gene in graph for other in graph[gene])
        scores = nx.pagerank(steps, 0.5, dict(zip(genes, weights + FLOOR, strict=True)), tol=1e-12 / len(genes))
        return [scores[gene] for gene in genes]

    return Contest(ours, {"networkx": lambda: timed(with_networkx)}, within(1e-8), target=2)
