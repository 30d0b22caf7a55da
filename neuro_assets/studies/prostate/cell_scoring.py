"""The NEPC score of single cells, and where the high scores gather. Every test counts donors, not cells."""

from contextlib import suppress
from math import nan
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from neuro_assets.catalog.settings.prostate import Study
from neuro_assets.errors import Unsuited
from neuro_assets.evaluation.intervals import Estimate, mean_difference
from neuro_assets.evaluation.papers.prostate import CLUSTERS_ENRICHED, NE_CELLS_HIGHER
from neuro_assets.ingest.cell_counts import require_extra
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.models.marker_logistic import MarkerLogistic
from neuro_assets.reports.content import Listing, Section, figure
from neuro_assets.reports.plots.cells import cell_maps
from neuro_assets.studies.prostate.judging import judge
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.prostate import CELL_CLUSTERS, CELL_SCORES

HIGH_QUANTILE = 0.8
MIN_CELLS_PER_SIDE = 5
MIN_DONORS = 3
MAX_CELLS_DRAWN = 6000
NE_CLUSTER_Z = 0.5
"""A cluster is neuroendocrine if its cells' canonical markers are, on average, this many SD in that direction."""


def score_cells(cohort: Cohort, path: Path, model: MarkerLogistic, markers: pd.DataFrame, study: Study) -> Result:
    require_extra()
    from anndata import read_h5ad

    data = read_h5ad(path)
    matrix, cells = sparse.csr_array(data.X), data.obs.astype({"donor": str}).drop(columns="genes")
    scores = model.score_cells(matrix, data.var_names)
    cells["nepc_rank"] = scores[model.by_rank].to_numpy()
    cells[["x", "y"]] = data.obsm.get("X_umap", data.obsm["X_harmony"])[:, :2]
    note = "Cell types are the cohort's own."
    if "neuroendocrine" not in cells:
        cells["neuroendocrine"] = _by_markers(matrix, data.var_names, cells["cluster"], markers)
        note = "NE cells are the clusters high in canonical markers, some of which the score also uses."
    scored = cells.dropna(subset="nepc_rank")
    high = scored["nepc_rank"] > scored["nepc_rank"].quantile(HIGH_QUANTILE)
    in_ne_cluster = scored.groupby("cluster")["neuroendocrine"].transform("mean") > 0.5
    higher = by_donor(scored["nepc_rank"] / scored["nepc_rank"].std(), scored["neuroendocrine"], scored["donor"])
    gathered = by_donor(high, in_ne_cluster, scored["donor"])
    barred = f"Fewer than {MIN_DONORS} donors have both neuroendocrine and other cells."
    claims = [
        judge(claim, [cohort], estimate, study, note, barred * (estimate.n < MIN_DONORS))
        for claim, estimate in ((NE_CELLS_HIGHER, higher), (CLUSTERS_ENRICHED, gathered))
    ]

    clusters = _clusters(scored, high)
    finding = f"Within donors, neuroendocrine cells score higher than the others by {higher}, in SD; n counts donors."
    drawn = cells.sample(min(len(cells), MAX_CELLS_DRAWN), random_state=0)[["x", "y", "cluster", "donor", "nepc_rank"]]
    section = Section(
        "The NEPC score of each cell",
        [
            f"{barred if higher.n < MIN_DONORS else finding} {note}",
            f"Cells get the rank score, from {scores['coverage'].iloc[0]:.0%} of the model's weight, and no call.",
        ],
        [
            figure(
                "nepc_cell_maps",
                f"{len(drawn):,} cells, after integration over donors.",
                cell_maps,
                drawn,
                score="nepc_rank",
                axis="UMAP" if "X_umap" in data.obsm else "Component",
            ),
            Listing(
                "nepc_clusters",
                "The share of each cluster's cells that are neuroendocrine, and that are in the top-scoring fifth. "
                "Excess is the latter less that of the donor's other cells, over n donors.",
                clusters.sort_values("high_in_cohort", ascending=False, kind="stable"),
            ),
        ],
        departures=["Single cells are scored by rank, and tested with the donor as the unit instead of the cell."],
        order=15,
    )
    rows = cells.rename_axis("cell").reset_index().astype({"cell_type": object} if "cell_type" in cells else {})
    return Result({CELL_SCORES: rows, CELL_CLUSTERS: clusters, CLAIMS: claims}, [section])


def by_donor(values: pd.Series, inside: pd.Series, donors: pd.Series) -> Estimate:
    """The mean over donors of their cells' mean `inside` less that outside, with a paired t interval."""
    groups = values.astype(float).groupby([donors, inside])
    means = groups.mean()[groups.size() >= MIN_CELLS_PER_SIDE].unstack().reindex(columns=[False, True]).dropna()
    differences = means[True] - means[False]
    if len(differences) >= MIN_DONORS:
        with suppress(Unsuited):  # every donor gives the same difference
            return mean_difference(differences)
    return Estimate(differences.mean(), nan, nan, len(differences))


def _clusters(cells: pd.DataFrame, high: pd.Series) -> pd.DataFrame:
    rows = []
    for cluster, members in cells.groupby("cluster"):
        excess = by_donor(high, cells["cluster"] == cluster, cells["donor"])
        shares = members["neuroendocrine"].mean(), high[members.index].mean()
        rows.append(
            (cluster, len(members), *shares, excess.value, excess.ci_low, excess.ci_high, excess.n, excess.p_value)
        )
    table = pd.DataFrame(rows, columns=CELL_CLUSTERS.column_names[1:-1])
    return table.assign(fdr=benjamini_hochberg(table["p_value"].to_numpy()))


def _by_markers(matrix: sparse.csr_array, genes: pd.Index, clusters: pd.Series, markers: pd.DataFrame) -> pd.Series:
    """By the seeds that are up in training. Those that are down are also absent from immune and stromal cells."""
    up = markers.loc[markers["seed"] & (markers["log2_fold_change"] > 0), "gene"]
    values = pd.DataFrame(matrix[:, np.flatnonzero(genes.isin(up))].toarray(), clusters.index)
    return ((values - values.mean()) / values.std()).mean(axis=1).groupby(clusters).transform("mean") > NE_CLUSTER_Z
