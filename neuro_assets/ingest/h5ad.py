"""AnnData's `X`, with `obs` as the samples and `var` as the features: from an h5ad file or an object in memory."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from neuro_assets.errors import InputError
from neuro_assets.ingest.feature_matrix import Matrix, check_size
from neuro_assets.ingest.grid import text_cells
from neuro_assets.ingest.user_file import open_bytes


def read_h5ad(path: Path) -> Matrix:
    import h5py

    with open_bytes(path) as stream:
        # HDF5 seeks back and forth, which is slow in a compressed stream.
        content = stream if isinstance(stream, io.BufferedReader) else io.BytesIO(stream.read())
        try:
            with h5py.File(content) as file:
                obs, var = _annotations(file["obs"]), _annotations(file["var"])
                check_size(len(obs) * len(var), path.name)
                return _matrix(_values(file["X"]), obs, var)
        except KeyError as error:
            raise InputError(f"{path.name} is not an h5ad file with X, obs and var. Write it with anndata.") from error
        except OSError as error:
            raise InputError(f"{path.name} is a truncated or damaged HDF5 file. Write or copy it again.") from error


def from_anndata(data: Any) -> Matrix:
    if data.X is None:
        raise InputError("The AnnData has no X. Set X to the layer that holds the expression values.")
    check_size(data.n_obs * data.n_vars, "The AnnData")
    values = (data.X[:] if data.isbacked else data.X).astype(np.float32)
    return _matrix(values, data.obs, data.var)


def _matrix(values: Any, obs: pd.DataFrame, var: pd.DataFrame) -> Matrix:
    dense = values.toarray() if hasattr(values, "toarray") else np.asarray(values)
    features = text_cells(var.rename_axis("id").reset_index(allow_duplicates=True))
    return Matrix(dense.T, features, list(map(str, obs.index)), text_cells(obs))


def _values(node: Any) -> Any:
    if hasattr(node, "dtype"):
        return node.astype(np.float32)[()]
    from scipy import sparse

    layout = sparse.csc_array if node.attrs["encoding-type"] == "csc_matrix" else sparse.csr_array
    parts = node["data"].astype(np.float32)[()], node["indices"][()], node["indptr"][()]
    values = layout(parts, shape=tuple(node.attrs["shape"]))
    try:
        values.check_format()
    except ValueError as error:
        raise OSError("the sparse indices lie outside the matrix") from error
    return values


def _annotations(group: Any) -> pd.DataFrame:
    columns = {name: _column(group[name]) for name in group.attrs["column-order"]}
    return pd.DataFrame(columns, index=_column(group[group.attrs["_index"]]))


def _column(node: Any) -> np.ndarray:
    if hasattr(node, "dtype"):
        return node.asstr()[()] if node.dtype.kind in "OS" else node[()]
    if "categories" in node:
        return np.append(_column(node["categories"]).astype(object), "")[node["codes"][()]]
    return np.where(node["mask"][()], "", _column(node["values"]).astype(object))
