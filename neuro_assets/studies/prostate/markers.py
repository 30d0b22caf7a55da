"""The ranked markers, their network, and how far the walk departs from expression alone."""

import networkx as nx
import numpy as np
import pandas as pd

from neuro_assets.evaluation.intervals import Estimate, correlation, proportion
from neuro_assets.evaluation.papers.prostate import MARKERS_ARE_HUBS, NETWORK_MATTERS
from neuro_assets.methods.ukin import Network
from neuro_assets.reports.content import Download, Listing, Section, figure
from neuro_assets.reports.plots.basic import scatter
from neuro_assets.reports.plots.network import network_map
from neuro_assets.studies.prostate.discovery import Differential, Discovery
from neuro_assets.studies.prostate.judging import judge
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.prostate import NEPC_FOLD_CHANGES, NEPC_MARKERS

HUB_PARTNERS = 5
GRAPHML = "nepc_candidates.graphml"
_SHOWN = ["rank", "gene", "log2_fold_change", "degree", "stability", "rank_low", "rank_high", "null_p_value"]


def discover(discovery: Discovery, network_title: str) -> Result:
    training, settings = discovery.training, discovery.settings
    tables = discovery.differential(training.rows)
    markers = discovery.markers(tables)
    graph = candidate_graph(discovery.network, markers.head(settings.candidates))
    parts = sorted(nx.connected_components(graph), key=lambda genes: (-len(genes), min(genes)))
    markers["component"] = markers["gene"].map({gene: n for n, genes in enumerate(parts, 1) for gene in genes})
    markers["candidate_degree"] = markers["gene"].map(dict(graph.degree))
    top, candidates = markers.head(settings.signature_size), markers.head(settings.candidates)

    note = f"The network is {network_title}."
    hubs = proportion((top["candidate_degree"] >= HUB_PARTNERS).mean(), len(top))
    claims = [judge(MARKERS_ARE_HUBS, training.cohorts, hubs, settings, f"{note} The interval is over genes.")]
    points, agreement = _against_expression(candidates, tables)
    for cohort in training.cohorts:
        if cohort.name in agreement:
            claims.append(judge(NETWORK_MATTERS, [cohort], agreement[cohort.name][0], settings, note))

    counts = ", ".join(
        f"{_passing(table, discovery):,} of {len(table):,} genes in {name}" for name, table in tables.items()
    )
    absent = [seed for seed in settings.seeds if seed not in discovery.network.genes]
    ranking = Section(
        "Markers",
        [
            f"Of the top {len(top)} markers, {(top['stability'] >= 0.8).sum()} stay there in at least 80% of "
            f"resamples. {(top['null_p_value'] <= 0.05).sum()} score higher than genes with as many partners do by "
            f"chance (p at most 0.05), and {(top['weight'] == 0).sum()} rank for their place in the network alone.",
            f"Differentially expressed in {settings.positive}: {counts}. The walk runs on "
            f"{network_title} ({len(markers):,} genes).",
            *([f"The network lacks the seeds {', '.join(absent)}."] if absent else []),
            *training.notes,
            *(
                f"In {name}, {shared:.0%} of the candidates that it measures would also be chosen by FDR alone; the "
                f"two orders correlate {estimate.value:.2f} (Spearman)."
                for name, (estimate, shared) in agreement.items()
            ),
        ],
        [
            Listing(
                "nepc_markers",
                "The candidates. Stability and the range of ranks are over resamples. A large null p-value means that "
                "the gene's number of partners explains its score.",
                candidates[_SHOWN],
                20,
            ),
            figure(
                "nepc_walk_against_expression",
                "Each candidate's score from the walk, against its evidence from expression alone.",
                scatter,
                points,
                x="significance",
                y="log_score",
                x_label="-log10 FDR",
                y_label="log10 score",
                panel="cohort",
            ),
        ],
        methods=(
            f"Genes with a moderated-t FDR below {settings.max_fdr:g} and an absolute log2 fold change above "
            f"{settings.min_log2_fold_change:g} in any training cohort weighted a uKIN walk (alpha {settings.alpha:g}, "
            f"gamma {settings.gamma:g}) on {network_title}, seeded with {', '.join(settings.seeds)}."
        ),
        departures=["Each marker has a stability under resampling and a p-value against a degree-matched null."],
        order=10,
    )
    network = Section(
        "The candidates' network",
        f"{len(parts[0])} of the {len(graph)} candidates form one connected part, and {nx.number_of_isolates(graph)} "
        f"have no partner among the others. {round(hubs.value * hubs.n)} of the top {len(top)} are hubs, with at least "
        f"{HUB_PARTNERS} partners.",
        [
            figure(
                "nepc_network",
                "The largest connected part. The top markers are named, and size follows the number of partners.",
                network_map,
                _drawing(graph, parts[0], set(top["gene"])),
            ),
            Download(GRAPHML, "The candidates' network, for Cytoscape or Gephi."),
            Listing(
                "nepc_hubs",
                "The candidates with most partners among the others.",
                candidates.nlargest(30, "candidate_degree")[
                    ["gene", "rank", "candidate_degree", "degree", "log2_fold_change", "null_p_value"]
                ],
                8,
            ),
        ],
        order=12,
    )
    changes = pd.concat(tables, names=["cohort", "gene"]).reset_index().assign(contrast=f"{settings.positive} vs other")
    files = {GRAPHML: "\n".join(nx.generate_graphml(graph)).encode()}
    return Result({NEPC_MARKERS: markers, NEPC_FOLD_CHANGES: changes, CLAIMS: claims}, [ranking, network], files=files)


def candidate_graph(network: Network, candidates: pd.DataFrame) -> nx.Graph:
    """The edges among the candidates, without self-loops, and each gene's evidence as its attributes."""
    genes = candidates["gene"].to_numpy()
    positions = network.genes.get_indexer(genes)
    edges = network.adjacency[positions][:, positions].tocoo()
    graph = nx.Graph()
    for row in candidates[["gene", "rank", "score", "seed", "log2_fold_change", "stability"]].to_dict("records"):
        graph.add_node(row.pop("gene"), **{key: value for key, value in row.items() if pd.notna(value)})
    graph.add_edges_from(sorted((genes[a], genes[b]) for a, b in zip(edges.row, edges.col, strict=True) if a < b))
    return graph


def _passing(table: pd.DataFrame, discovery: Discovery) -> int:
    large = table["log2_fold_change"].abs() > discovery.settings.min_log2_fold_change
    return int((large & (table["fdr"] < discovery.settings.max_fdr)).sum())


def _against_expression(
    candidates: pd.DataFrame, tables: Differential
) -> tuple[pd.DataFrame, dict[str, tuple[Estimate, float]]]:
    """By cohort: the correlation of score with significance, and the share that as many genes by FDR would include."""
    points, agreement = [], {}
    for name, table in tables.items():
        rows = candidates[["gene", "score"]].join(table["fdr"], on="gene", how="inner")
        rows = rows.assign(significance=-np.log10(rows["fdr"].clip(1e-300)), log_score=np.log10(rows["score"]))
        points.append(rows[["gene", "significance", "log_score"]].assign(cohort=name))
        if rows["fdr"].nunique() >= 4:
            shared = rows["gene"].isin(table.nsmallest(len(rows), "fdr").index).mean()
            agreement[name] = correlation(rows["score"], rows["significance"], ranks=True), float(shared)
    return pd.concat(points), agreement


def _drawing(graph: nx.Graph, genes: set[str], named: set[str]) -> pd.DataFrame:
    """The table that `network_map` takes: a row per gene, then a row per edge."""
    part = graph.copy()
    part.remove_nodes_from(set(graph) - genes)
    place = nx.spring_layout(part, k=2 / len(part) ** 0.5, seed=0, method="force")
    nodes = [
        {
            "gene": gene,
            "x": place[gene][0],
            "y": place[gene][1],
            "change": attributes.get("log2_fold_change", np.nan),
            "named": gene in named,
        }
        for gene, attributes in part.nodes(data=True)
    ]
    edges = pd.DataFrame(list(part.edges), columns=["gene", "partner"]).assign(named=False)
    return pd.concat([pd.DataFrame(nodes).round(3), edges])
