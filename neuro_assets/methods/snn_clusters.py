"""Louvain clusters on a shared-nearest-neighbour graph, as Seurat makes them."""

import networkx as nx
import numpy as np
from scipy import sparse
from sklearn.neighbors import kneighbors_graph


def snn_clusters(embedding: np.ndarray, neighbours: int = 20, resolution: float = 0.8, seed: int = 0) -> np.ndarray:
    """Each row's cluster, numbered from the largest.

    An edge joins a cell to each of its nearest neighbours, weighted by the Jaccard index of their neighbourhoods.
    Seurat also joins cells that only share neighbours, which makes the graph several times larger.
    """
    neighbours = min(neighbours, len(embedding))
    nearest = sparse.csr_array(kneighbors_graph(embedding, neighbours, include_self=True))
    edges = sparse.triu((nearest @ nearest.T) * ((nearest + nearest.T) > 0), k=1, format="coo")
    jaccard = edges.data / (2 * neighbours - edges.data)
    graph = nx.empty_graph(len(embedding))
    graph.add_weighted_edges_from(zip(*(part.tolist() for part in (edges.row, edges.col, jaccard)), strict=True))
    communities = nx.community.louvain_communities(graph, resolution=resolution, seed=seed)
    clusters = np.empty(len(embedding), dtype=int)
    for number, cells in enumerate(sorted(communities, key=lambda cells: (-len(cells), min(cells)))):
        clusters[list(cells)] = number
    return clusters
