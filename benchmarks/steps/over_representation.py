"""500 genes against the GO biological processes."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from benchmarks.contest import Contest, Timed, timed, within
from benchmarks.data import real_data
from neuro_assets.ingest.gene_sets import read_gene_sets
from neuro_assets.methods.over_representation import over_representation


def contest() -> Contest:
    sets = read_gene_sets(real_data() / "reference/msigdb/c5.bp.v7.01.symbols.gmt.gz")
    background = sorted(set().union(*sets.values()))
    genes = np.random.default_rng(0).choice(background, 500, replace=False).tolist()

    def by_set(names: Iterable[str], p_values: Iterable[float]) -> pd.Series:
        return pd.Series(list(p_values), list(names)).reindex(list(sets), fill_value=1)

    def ours() -> pd.Series:
        table = over_representation(genes, background, sets, min_size=0)
        return by_set(table["gene_set"], table["p_value"])

    def with_gseapy() -> Timed:
        import gseapy

        lists = {name: list(members) for name, members in sets.items()}
        seconds, table = timed(lambda: gseapy.enrich(genes, lists, background=background, no_plot=True).results)
        return seconds, by_set(table["Term"], table["P-value"])

    return Contest(ours, {"GSEApy": with_gseapy}, within(1e-9), target=2)
