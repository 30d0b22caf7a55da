import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.io
from scipy import sparse

from neuro_assets.errors import InputError
from neuro_assets.ingest.cell_counts import read_cell_counts
from neuro_assets.ingest.gene_names import GeneNames, shipped_table

NAMES = GeneNames(shipped_table())
TABLE = pd.DataFrame([[0, 3, 1], [2, 0, 0], [1, 0, 5], [0, 7, 0]], ["SYP", "NR3C4", "AR", "novel"], ["c1", "c2", "c3"])


def market(folder):
    scipy.io.mmwrite(folder / "GSM1_matrix.mtx", sparse.coo_array(TABLE))
    (folder / "GSM1_genes.tsv").write_text("".join(f"id{n}x\t{gene}\n" for n, gene in enumerate(TABLE.index)))
    (folder / "GSM1_barcodes.tsv").write_text("\n".join(TABLE.columns))
    return folder


def cell_ranger(folder):
    counts = sparse.csc_array(np.vstack([TABLE, [0, 0, 0]]))
    with h5py.File(folder / "cells.h5", "w") as file:
        for part in ("data", "indices", "indptr", "shape"):
            file[f"matrix/{part}"] = getattr(counts, part)
        file["matrix/barcodes"] = list(TABLE.columns)
        file["matrix/features/id"] = file["matrix/features/name"] = [*TABLE.index, "SYP"]
        file["matrix/features/feature_type"] = ["Gene Expression"] * 4 + ["Antibody Capture"]
    return folder / "cells.h5"


def h5ad(folder):
    anndata = pytest.importorskip("anndata")
    data = anndata.AnnData(-TABLE.T.astype(float), layers={"counts": sparse.csc_matrix(TABLE.T)})
    data.write_h5ad(folder / "cells.h5ad")
    return folder / "cells.h5ad"


def dense(folder):
    table = TABLE.rename_axis("Symbol").reset_index().rename(index="ENSG9999999999{}".format)
    table.to_csv(folder / "cells.txt.gz", sep="\t", index_label="Gene_ID")
    return folder / "cells.txt.gz"


def cells_in_rows(folder):
    TABLE.T.to_csv(folder / "cells.csv")
    return folder / "cells.csv"


@pytest.mark.parametrize("write", [market, cell_ranger, h5ad, dense, cells_in_rows])
def test_every_format_gives_the_same_sparse_counts(tmp_path, write):
    cells = read_cell_counts(write(tmp_path), NAMES)
    read = pd.DataFrame(cells.counts.toarray(), cells.cells.index, cells.genes)
    assert read.loc[["c1", "c2", "c3"], ["AR", "SYP", "novel"]].to_numpy().tolist() == [[3, 0, 0], [0, 3, 7], [5, 1, 0]]
    assert cells.counts.nnz == 5


def test_barcodes_of_another_run_are_refused(tmp_path):
    (market(tmp_path) / "GSM1_barcodes.tsv").write_text("c1\nc2\n")
    with pytest.raises(InputError, match="names 2 cells"):
        read_cell_counts(tmp_path, NAMES)


@pytest.mark.parametrize(("row", "cause"), [("AR,1", "one plain number"), ("AR,1,-2", "negative")])
def test_a_damaged_dense_table_is_refused(tmp_path, row, cause):
    (tmp_path / "cells.csv").write_text(f"gene,c1,c2\nSYP,1,2\nCHGA,0,2\n{row}\n")
    with pytest.raises(InputError, match=cause):
        read_cell_counts(tmp_path / "cells.csv", NAMES)
