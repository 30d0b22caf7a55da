"""A published table of differential expression."""

import pandas as pd

from neuro_assets.catalog.modalities.summary import Summary
from neuro_assets.errors import InputError
from neuro_assets.ingest.columns import Columns
from neuro_assets.ingest.gene_names import GeneNames
from neuro_assets.ingest.text_table import numbers, read_table
from neuro_assets.methods.fdr import benjamini_hochberg

_LARGEST_LOG2_CHANGE = 50


def read_summary(spec: Summary, names: GeneNames) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`gene`, `log2_fold_change`, `p_value` and `fdr`, one row per gene; and the `item` and `reason` of rows left out.

    Of several rows for one gene, the first under its current symbol is kept, however significant the others are.
    """
    path = spec.file.location
    column = Columns(path.name, read_table(path, sheet=spec.sheet)).text

    def probabilities(name: str) -> pd.Series:
        values = numbers(column(name))
        if not values.dropna().between(0, 1).all():
            raise InputError(f"{path.name}: column {name!r} has values outside 0 to 1, so they are not p-values.")
        return values

    rows = pd.DataFrame([names.match(id_) for id_ in column(spec.gene)], columns=["gene", "kind"])
    if spec.log2_fold_change:
        rows["log2_fold_change"] = numbers(column(spec.log2_fold_change))
    else:
        rows["log2_fold_change"] = numbers(column(spec.positive_mean)) - numbers(column(spec.negative_mean))
    if (rows["log2_fold_change"].abs() > _LARGEST_LOG2_CHANGE).any():
        raise InputError(f"{path.name} has changes above {_LARGEST_LOG2_CHANGE}. Give them, or the means, in log2.")
    rows["p_value"] = probabilities(spec.p_value) if spec.p_value else float("nan")
    rows["fdr"] = probabilities(spec.fdr) if spec.fdr else benjamini_hochberg(rows["p_value"].to_numpy())

    reason = rows["kind"].where(rows["gene"] == "")
    reason = reason.mask(reason.isna() & rows[["log2_fold_change", "fdr"]].isna().any(axis=1), "gene has no values")
    usable = rows[reason.isna()].sort_values("kind", key=lambda kind: kind != "symbol", kind="stable")
    if usable.empty:
        raise InputError(f"{path.name} has no row with both a known gene in column {spec.gene!r} and its values.")
    reason[usable.index[usable.duplicated("gene")]] = "gene has another row"
    dropped = pd.DataFrame({"item": column(spec.gene).replace("", "(no name)"), "reason": reason}).dropna()
    kept = rows[reason.isna()].drop(columns="kind").sort_values("gene", ignore_index=True)
    return kept, dropped.drop_duplicates()
