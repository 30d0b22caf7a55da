"""Single-cell counts from 10x folders and HDF5 files, h5ad files and dense tables. They are never held dense."""

from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import scipy.io
from scipy import sparse

from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.cells import is_word
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.grid import find_header, head_rows, header_names, is_remark, read_rows
from neuro_assets.ingest.user_file import file_kind, open_bytes

MAX_COUNTS = 400_000_000
"""Non-zero counts in one file: about 200,000 cells."""


@dataclass(frozen=True)
class CellCounts:
    counts: sparse.csr_array
    """Cells by genes, float32."""
    genes: pd.Index
    cells: pd.DataFrame
    """The file's own annotation, indexed by barcode."""


def require_extra() -> None:
    if not find_spec("scanpy"):
        raise Unsuited("This needs the single-cell extra: pip install 'neuro-assets[single-cell]'.")


def holds_cells(path: Path) -> bool:
    """Whether this is one of the sparse formats. A dense table of cells looks like any other matrix."""
    return bool(_matrix_files(path)) if path.is_dir() else ".mtx" in path.suffixes or file_kind(path) == "hdf5"


def sample_files(path: Path) -> dict[str, Path]:
    """The samples at a path, by name. A folder such as GEO's unpacked archive may hold several."""
    found = (_matrix_files(path) or sorted([*path.glob("*.h5"), *path.glob("*.h5ad")])) if path.is_dir() else []
    names = [file.name.split(".mtx")[0].split(".h5")[0].removesuffix("matrix").strip("_-.") for file in found]
    if len(found) > 1:
        return dict(zip(names if len(set(names)) == len(found) else [file.name for file in found], found, strict=True))
    return {path.name.partition(".")[0]: found[0] if found else path}


def read_cell_counts(path: Path, names: GeneNames) -> CellCounts:
    """Genes take their current symbols, and rows of one gene are summed. Unknown genes stay, as part of each total."""
    if path.is_dir() or ".mtx" in path.suffixes:
        counts, features, cells = _read_market(path)
    elif file_kind(path) == "hdf5":
        counts, features, cells = _read_hdf5(path)
    else:
        counts, features, cells = _read_dense(path, names)
    if counts.shape != (len(cells), len(features)):
        raise InputError(
            f"{path.name} has {counts.shape[0]:,} cells by {counts.shape[1]:,} genes, but names {len(cells):,} cells "
            f"and {len(features):,} genes. Use the barcodes and features that came with this matrix."
        )
    if not counts.nnz or not 0 <= counts.data.min() <= counts.data.max() < np.inf:
        raise InputError(f"{path.name} is empty or has negative or missing values. Give counts, not scaled data.")
    if cells.index.has_duplicates:
        raise InputError(f"{path.name} repeats the barcode {cells.index[cells.index.duplicated()][0]!r}. Rename it.")
    symbols = [next(filter(None, names.resolve(row)), row[-1]) for row in features]
    codes, genes = pd.factorize(np.array(symbols, dtype=object), sort=True)
    indices = codes.astype(counts.indices.dtype)[counts.indices]
    counts = sparse.csr_array((counts.data, indices, counts.indptr), shape=(len(cells), len(genes)))
    counts.sum_duplicates()
    counts.eliminate_zeros()
    return CellCounts(counts, pd.Index(genes), cells)


Parts = tuple[sparse.csr_array, list[list[str]], pd.DataFrame]
"""The counts, each feature's ids, and the cells."""


def _check_size(count: int, name: str) -> None:
    if count > MAX_COUNTS:
        raise InputError(f"{name} has over {MAX_COUNTS:,} non-zero counts, the limit. Give a subset of the cells.")


def _matrix_files(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*matrix.mtx"), *folder.glob("*matrix.mtx.gz")])


def _read_market(path: Path) -> Parts:
    """GEO puts a sample's name before each file's, so the neighbours are found by the matrix's own prefix."""
    matrices = _matrix_files(path) if path.is_dir() else [path]
    if len(matrices) != 1:
        raise InputError(f"{path.name} holds {len(matrices)} matrix.mtx files. Give the one to read.")
    matrix = matrices[0]

    def rows_beside(*stems: str) -> list[list[str]]:
        prefix = matrix.name.split(".mtx")[0].removesuffix("matrix")
        for found in (matrix.with_name(f"{prefix}{stem}.tsv{end}") for stem in stems for end in (".gz", "")):
            if found.exists():
                return [row for row in read_rows(found) if any(row)]
        raise InputError(f"{prefix}{stems[0]}.tsv is missing. Put it beside {matrix.name}.")

    features, barcodes = rows_beside("features", "genes"), rows_beside("barcodes")
    with open_bytes(matrix) as stream:
        size = next((line for line in stream if not line.startswith(b"%")), b"").split()
    _check_size(int(size[2]) if size[2:] and size[2].isdigit() else 0, matrix.name)
    with open_bytes(matrix) as stream:
        try:
            entries = sparse.coo_array(scipy.io.mmread(stream, spmatrix=False))
        except ValueError as error:
            raise InputError(f"{matrix.name} is not a whole Matrix Market file: {error}") from error
    entries.data = entries.data.astype(np.float32)
    return (
        entries.T.tocsr(),
        [_gene_ids(*row[:3]) for row in features],
        pd.DataFrame(index=[row[0] for row in barcodes]),
    )


def _gene_ids(id_: str, name: str = "", kind: str = "Gene Expression") -> list[str]:
    """An antibody named after a gene must not be added to that gene's transcripts."""
    return [id_, name or id_] if kind == "Gene Expression" else [f"{kind} {id_}"]


def _read_hdf5(path: Path) -> Parts:
    try:
        with h5py.File(path) as file:
            return _read_10x(file["matrix"], path.name) if "matrix" in file else _read_h5ad(file, path.name)
    except (KeyError, OSError) as error:
        raise InputError(f"{path.name} is damaged, or is neither h5ad nor from Cell Ranger 3 or later.") from error


def _read_10x(group: h5py.Group, name: str) -> Parts:
    _check_size(len(group["data"]), name)
    parts = (group[part].astype(kind)[:] for part, kind in (("data", "f4"), ("indices", "i4"), ("indptr", "i4")))
    counts = sparse.csr_array(tuple(parts), shape=tuple(group["shape"][:][::-1]))
    features = zip(*(group["features"][field].asstr()[:] for field in ("id", "name", "feature_type")), strict=True)
    return counts, [_gene_ids(*row) for row in features], pd.DataFrame(index=group["barcodes"].asstr()[:])


def _read_h5ad(file: h5py.File, name: str) -> Parts:
    """The layer `counts` if there is one, or else `raw`, or else `X`."""
    require_extra()
    from anndata.io import read_elem

    key = next((key for key in ("layers/counts", "raw/X") if key in file), "X")
    if isinstance(stored := file[key], h5py.Dataset):
        blocks = [sparse.csr_array(stored[at : at + 1000], dtype=np.float32) for at in range(0, len(stored), 1000)]
        counts = sparse.vstack(blocks, format="csr")
    else:
        _check_size(len(stored["data"]), name)
        counts = sparse.csr_array(read_elem(stored), dtype=np.float32)
    genes = read_elem(file["raw/var" if key == "raw/X" else "var"]).index
    return counts, [[str(gene)] for gene in genes], read_elem(file["obs"])


def _read_dense(path: Path, names: GeneNames) -> Parts:
    """A row at a time. Leading columns of words are ids; genes may be in the rows or in the header."""
    rows = read_rows(path)
    head = head_rows(rows, 15)
    start = find_header(head)
    body = [row for row in head[start + 1 :] if not is_remark(row)] if start is not None else []
    if start is None or not body:
        raise InputError(f"{path.name} has no counts. Give a table of genes by cells, with a header row.")
    header = header_names(head[start], body)
    while len(header) > 1 and not header[-1]:
        header.pop()
    leading = enumerate(zip(*(row[:5] for row in body), strict=False))
    n_ids = 1 + max((at for at, cells in leading if 2 * sum(map(is_word, cells)) > len(cells)), default=0)
    if n_ids >= len(header):
        raise InputError(f"{path.name} has no counts after its columns of text. Put ids first, and then only counts.")
    ids, values, columns, size = [], [], [], 0
    for row in chain(body, (row for row in rows if not is_remark(row))):
        if row[0].casefold() in ("total", "sum"):
            continue
        try:
            end = len(row) if any(row[len(header) :]) else len(header)
            counts = np.array(row[n_ids:end], dtype=np.float32).reshape(len(header) - n_ids)
        except ValueError as error:
            raise InputError(f"{path.name}: the row of {row[0]!r} needs one plain number under each name.") from error
        ids.append(row[:n_ids])
        columns.append(np.flatnonzero(counts).astype(np.int32))
        values.append(counts[columns[-1]])
        _check_size(size := size + len(values[-1]), path.name)
    starts = np.cumsum([0, *map(len, values)], dtype=np.int32)
    header = header[n_ids:]
    table = sparse.csr_array((np.concatenate(values), np.concatenate(columns), starts), shape=(len(ids), len(header)))
    if names.count_known(header) > max(map(names.count_known, zip(*ids, strict=True))):
        return table, [[gene] for gene in header], pd.DataFrame(index=[row[0] for row in ids])
    return table.T.tocsr(), ids, pd.DataFrame(index=header)
