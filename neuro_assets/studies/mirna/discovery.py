"""The most abundant miRNAs and cistrons, and those that tell groups of tumours apart."""

from math import ceil

import numpy as np
import pandas as pd
from scipy import stats

from neuro_assets.catalog.settings.mirna import Comparison, Settings
from neuro_assets.errors import Unsuited
from neuro_assets.methods.ensemble_ranking import METHODS, rank_features
from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.studies.mirna.profiles import Profiles
from neuro_assets.studies.mirna.quality import SETS

MIN_GROUP = 3


def abundance(sites: Profiles, settings: Settings) -> pd.DataFrame:
    """The top features of each set by their median share, out of all that the table has."""
    parts = []
    for name in SETS:
        percent = 100 * sites.in_set(name).shares
        top = percent.median().dropna().nlargest(ceil(settings.top_abundant * percent.shape[1]))
        quartiles = {
            "lower_quartile": percent[top.index].quantile(0.25),
            "upper_quartile": percent[top.index].quantile(0.75),
        }
        parts.append(
            pd.DataFrame({"median_percent": top, **quartiles}).assign(sample_set=name, rank=range(1, len(top) + 1))
        )
    return pd.concat(parts).reset_index(names="feature")


def ranking(sites: Profiles, comparison: Comparison, settings: Settings) -> pd.DataFrame:
    """Rank the expressed features on the discovery set, and test each in both sets."""
    covered, first = sites.in_set("discovery").sides(comparison)
    if min(first.sum(), (~first).sum()) < MIN_GROUP:
        raise Unsuited(
            f"needs {MIN_GROUP} discovery patients in each group, and has {first.sum()} and {(~first).sum()}"
        )
    features = sites.in_set("discovery").expressed(settings)
    if features.empty:
        raise Unsuited("has no feature that passes the expression filter")
    x = covered.values(features, settings.floor).to_numpy()
    ranked = rank_features(x, first, covered.fold_numbers(settings, first), settings.seed)
    held_out, held_first = sites.in_set("validation").sides(comparison)

    table = pd.DataFrame(ranked.by_method.T, features, list(METHODS))
    table["score"] = table.mean(axis=1)
    table["median_first"], table["median_second"] = np.median(x[first], axis=0), np.median(x[~first], axis=0)
    table["detectable"] = table[["median_first", "median_second"]].max(axis=1) > np.median(x)
    table["p_value"] = _kruskal_wallis(x, first)
    table["fdr"] = benjamini_hochberg(table["p_value"].to_numpy())
    table["validation_p_value"] = _kruskal_wallis(held_out.values(features, settings.floor).to_numpy(), held_first)
    table = table.iloc[ranked.order].assign(rank=range(1, len(table) + 1), n=len(x), groups=comparison.title)
    return table.assign(top=table["rank"] <= ceil(settings.top_ranked * len(table))).reset_index(names="feature")


def _kruskal_wallis(x: np.ndarray, first: np.ndarray) -> np.ndarray:
    """With two groups it is the rank-sum test without continuity correction, which takes all columns at once."""
    p_values = np.full(x.shape[1], np.nan)
    if first.any() and not first.all() and (varies := np.ptp(x, axis=0) > 0).any():
        groups = x[first][:, varies], x[~first][:, varies]
        p_values[varies] = stats.mannwhitneyu(*groups, use_continuity=False, method="asymptotic").pvalue
    return p_values
