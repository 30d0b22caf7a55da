"""The five-method ranking over ten folds. The laboratory's own is MATLAB, so the peer joins Python's libraries."""

import numpy as np
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import minmax_scale

from benchmarks.contest import Contest, Timed, Unavailable, timed
from benchmarks.mirna_data import correlated, midgut_task
from neuro_assets.methods.ensemble_ranking import rank_features


def libraries() -> Timed:
    """The forest gives its impurity importance, which costs nothing more, and numba has compiled beforehand."""
    try:
        from fast_select import ReliefF, mutual_information
    except ImportError as error:
        raise Unavailable("fast-select is not installed") from error
    x, midgut, folds = midgut_task()

    def scores(part: np.ndarray, side: np.ndarray) -> np.ndarray:
        test = stats.mannwhitneyu(part[side], part[~side], use_continuity=False, method="asymptotic")
        area = np.abs(test.statistic - side.sum() * (~side).sum() / 2)
        relief = ReliefF(n_neighbors=10, backend="cpu", n_jobs=1, discrete_limit=2).fit(part, side.astype(int))
        forest = RandomForestClassifier(50, random_state=0).fit(part, side)
        bins = np.minimum(minmax_scale(part) * 8, 7).astype(np.int64)
        shared = [
            mutual_information.calculate_mi_single_pair(column, side.astype(np.int64), backend="cpu")
            for column in bins.T
        ]
        ranked = map(stats.rankdata, (area, -test.pvalue, relief.feature_importances_))
        return minmax_scale([shared, *ranked, forest.feature_importances_], axis=1).mean(axis=0)

    scores(x, midgut)
    return timed(lambda: np.mean([scores(x[folds != k], midgut[folds != k]) for k in range(10)], axis=0))


def contest() -> Contest:
    x, midgut, folds = midgut_task()
    return Contest(
        ours=lambda: rank_features(x, midgut, folds, 0).by_method.mean(axis=0),
        peers={"scikit-learn, SciPy and fast-select": libraries},
        agreement=correlated(0.95),
        target=2,
    )
