"""Single cells, from their files to one h5ad: quality control, integration over donors, clusters and a map."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from neuro_assets.catalog.modalities.single_cell import Cells, Cohort
from neuro_assets.catalog.settings.prostate import Clustering
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.cell_counts import CellCounts, read_cell_counts, require_extra, sample_files
from neuro_assets.ingest.clinical import annotate
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.text_table import find_column, read_table
from neuro_assets.methods.harmony import harmony
from neuro_assets.methods.snn_clusters import snn_clusters
from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.harmonized import cohort_result
from neuro_assets.studies.result import Result

H5AD = "cells.h5ad"
MIN_CELLS = 50
SCALE_FACTOR = 10_000
MAX_Z = 10


def cluster_cells(spec: Cohort, names: GeneNames, settings: Clustering) -> Result:
    require_extra()
    from anndata import AnnData

    matrix, genes, cells, dropped = _good_cells(spec.cells, names, settings)
    components = harmony(_components(matrix, settings), cells["donor"].to_numpy())
    cells["cluster"] = snn_clusters(components, resolution=settings.resolution)
    maps = {"X_harmony": components} | ({"X_umap": _umap(components)} if settings.umap else {})
    data = AnnData(sparse.csr_matrix(matrix), cells, pd.DataFrame(index=genes), obsm=maps)

    donors = cells.groupby("donor").agg(cells=("genes", "size"), median_genes=("genes", "median")).reset_index()
    section = Section(
        "Cells",
        f"{len(cells):,} of {len(cells) + len(dropped):,} cells pass quality control. They come from {len(donors)} "
        f"donors and form {cells['cluster'].nunique()} clusters. The workspace's `{H5AD}` has their normalised values.",
        [Listing("cells_by_donor", "Cells kept.", donors)],
        methods=(
            f"Cells with {settings.min_genes} to {settings.max_genes} genes and at most "
            f"{settings.max_mitochondrial:.0%} mitochondrial counts were scaled to {SCALE_FACTOR:,} counts and "
            f"log2-transformed. {components.shape[1]} "
            "principal components were integrated over donors by Harmony, and clustered by Louvain's method."
        ),
        departures=[
            "Donors are integrated by Harmony instead of Seurat's anchors, and near-empty droplets are dropped."
        ],
        order=1,
    )
    annotation = annotate(list(donors["donor"]), spec.clinical)
    annotation = replace(annotation, exclusions=pd.concat([annotation.exclusions, dropped]))
    return replace(cohort_result(spec, annotation, sections=[section]), files={H5AD: data.write_h5ad})


def _good_cells(
    spec: Cells, names: GeneNames, settings: Clustering
) -> tuple[sparse.csr_array, pd.Index, pd.DataFrame, pd.DataFrame]:
    """The normalised cells that pass, on the genes that every file lists, and the `item` and `reason` of the others."""
    parts, dropped = [], []
    for part in _annotated(spec, names):
        counts = part.counts
        if (counts.data[:100_000] % 1).any():
            raise InputError(
                "The cells' values are not whole numbers. Give raw counts; in h5ad, as the layer `counts`."
            )
        totals, detected = counts.sum(axis=1), np.diff(counts.indptr)
        mitochondrial = counts @ part.genes.str.upper().str.startswith("MT-").astype(np.float32) / np.maximum(totals, 1)
        faults = {
            f"cell has under {settings.min_genes} genes": detected < settings.min_genes,
            f"cell has over {settings.max_genes} genes": detected > settings.max_genes,
            f"cell has over {settings.max_mitochondrial:.0%} mitochondrial counts": mitochondrial
            > settings.max_mitochondrial,
        }
        reason = np.select(list(faults.values()), list(faults), "")
        kept = reason == ""
        dropped.append(pd.DataFrame({"item": part.cells.index, "reason": reason})[~kept])
        counts = counts if kept.all() else counts[kept]
        counts.data *= np.repeat(SCALE_FACTOR / totals[kept], detected[kept])
        np.log1p(counts.data, out=counts.data)
        counts.data /= np.float32(np.log(2))
        parts.append(CellCounts(counts, part.genes, part.cells[kept].assign(genes=detected[kept])))
    cells = pd.concat([part.cells for part in parts])
    if len(cells) < MIN_CELLS:
        raise Unsuited(f"Only {len(cells)} cells pass quality control, and clustering needs {MIN_CELLS}.")
    if len(parts) == 1:
        return parts[0].counts, parts[0].genes, cells, dropped[0]
    genes = pd.Index(sorted(set.intersection(*(set(part.genes) for part in parts))))
    blocks = []
    while parts:  # so that each file's matrix is freed as soon as it is cut to the shared genes
        part = parts.pop(0)
        blocks.append(part.counts[:, part.genes.get_indexer(genes)])
    return sparse.vstack(blocks, format="csr"), genes, cells, pd.concat(dropped)


def _annotated(spec: Cells, names: GeneNames) -> Iterator[CellCounts]:
    """Each file's cells with `donor`, and `cell_type` and `neuroendocrine` where the spec says how to tell."""
    files = [(entry.donor, *found) for entry in spec.files for found in sample_files(entry.file.location).items()]
    labels = [donor or name for donor, name, _ in files]
    table = _annotation(spec.annotation.location) if spec.annotation else None
    for number, (donor, name, path) in enumerate(files):
        part, label = read_cell_counts(path, names), labels[number]
        barcodes = part.cells.index
        prefix = f"{label}_{number + 1}_" if labels.count(label) > 1 else f"{label}_"
        ids = prefix + barcodes if len(files) > 1 else barcodes
        own = part.cells.astype(object)
        if table is not None:
            own = table.reindex(ids if ids.isin(table.index).any() else barcodes)
        own, cells = own.set_axis(ids), pd.DataFrame(index=ids)
        column = find_column(own.columns, spec.donor)
        if not (donor or column) and spec.donor != Cells.model_fields["donor"].default:
            raise InputError(f"The cells have no column {spec.donor!r}. Theirs are: {', '.join(own.columns)}.")
        cells["donor"] = own[column].replace("", None) if column and not donor else donor or name
        if cells["donor"].isna().any():
            raise InputError(f"The cell {ids[cells['donor'].isna()][0]!r} has no donor. Add it to the annotation.")
        if spec.cell_type:
            if not (column := find_column(own.columns, spec.cell_type)):
                raise InputError(f"The cells have no column {spec.cell_type!r}. Theirs are: {', '.join(own.columns)}.")
            cells["cell_type"] = own[column].fillna("").astype(str)
            if spec.positive:
                cells["neuroendocrine"] = cells["cell_type"].str.casefold().isin(map(str.casefold, spec.positive))
        yield CellCounts(part.counts, part.genes, cells.astype({"donor": str}))


def _annotation(path: Path) -> pd.DataFrame:
    table = read_table(path)
    table = table.set_index(table.columns[0])
    if table.index.has_duplicates:
        raise InputError(f"{path.name} repeats a barcode. Where files share barcodes, write each as DONOR_BARCODE.")
    return table


def _components(matrix: sparse.csr_array, settings: Clustering) -> np.ndarray:
    """Principal components of the variable genes. They are scaled but not centred beforehand, so they stay sparse."""
    import scanpy

    data = scanpy.AnnData(sparse.csr_matrix(matrix[:: 1 + matrix.shape[0] // 10_000]), uns={"log1p": {"base": 2}})
    variable = scanpy.pp.highly_variable_genes(
        data, n_top_genes=min(settings.variable_genes, data.n_vars), inplace=False
    )
    values = matrix[:, np.flatnonzero(variable["highly_variable"])]
    mean = values.mean(axis=0)
    sd = np.sqrt(np.maximum(values.power(2).mean(axis=0) - mean**2, 1e-6))
    values.data = np.minimum(values.data / sd[values.indices], (mean / sd)[values.indices] + MAX_Z)
    count = min(settings.components, min(values.shape) - 1)
    return np.asarray(scanpy.pp.pca(sparse.csr_matrix(values), count, svd_solver="arpack", random_state=0))


def _umap(components: np.ndarray) -> np.ndarray:
    import scanpy

    data = scanpy.AnnData(
        obs=pd.DataFrame(index=np.arange(len(components)).astype(str)), obsm={"X_harmony": components}
    )
    with warnings.catch_warnings(action="ignore", category=ImportWarning):  # umap's notice that it lacks TensorFlow
        scanpy.pp.neighbors(data, use_rep="X_harmony", transformer="sklearn", random_state=0)
        scanpy.tl.umap(data, random_state=0)
    return data.obsm["X_umap"]
