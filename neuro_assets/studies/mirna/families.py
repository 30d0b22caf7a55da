"""Compare families of classifiers at each node, on the top-ranked miRNAs of each fold."""

from math import ceil

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.evaluation.intervals import bootstrap
from neuro_assets.evaluation.metrics import rate
from neuro_assets.evaluation.papers.mirna import LINEAR_BEST
from neuro_assets.methods.ensemble_ranking import rank_features
from neuro_assets.reports.content import Listing, Section
from neuro_assets.reports.estimates import estimates_table
from neuro_assets.studies.mirna.claims import Judge
from neuro_assets.studies.mirna.hierarchy import filled_sides
from neuro_assets.studies.mirna.profiles import Profiles, usable_sites
from neuro_assets.studies.result import Result
from neuro_assets.warehouse.cohort import Cohort
from neuro_assets.warehouse.tables.core import CLAIMS
from neuro_assets.warehouse.tables.mirna import MIRNA_FAMILIES

LINEAR = ("linear SVM", "linear discriminant", "logistic regression")


def _families(seed: int) -> dict[str, ClassifierMixin]:
    linear = SVC(kernel="linear"), LinearDiscriminantAnalysis(), LogisticRegression()
    return dict(zip(LINEAR, linear, strict=True)) | {
        "quadratic SVM": SVC(kernel="poly", degree=2, coef0=1),
        "Gaussian SVM": SVC(),
        "nearest neighbours": KNeighborsClassifier(3),
        "naive Bayes": GaussianNB(),
        "decision tree": DecisionTreeClassifier(random_state=seed),
    }


def family_hits(sites: Profiles, settings: Settings) -> dict[str, pd.DataFrame]:
    """For each node, samples by families: whether the sample was put on the right side when it was held out.

    The expression filter looks at labels, so each fold has its own.
    """
    families, hits = _families(settings.seed), {}
    for name, comparison in settings.hierarchy.items():
        covered, first = filled_sides(sites, comparison, 3)
        folds = covered.fold_numbers(settings)
        tested = folds == np.unique(folds)[:, None]
        passing = [sites[~np.isin(sites.patients, covered.patients[held])].expressed(settings) for held in tested]
        features = sites.shares.columns[sites.shares.columns.isin(np.concatenate(passing))]
        x = covered.values(features, settings.floor).to_numpy()
        orders = rank_features(x, first, folds, settings.seed).fold_orders
        right = np.empty((len(x), len(families)), dtype=bool)
        for held, passed, order in zip(tested, passing, orders, strict=True):
            top = x[:, order[features[order].isin(passed)][: ceil(settings.top_ranked * len(passed))]]
            z = StandardScaler().fit(top[~held]).transform(top)
            for column, family in enumerate(families.values()):
                right[held, column] = family.fit(z[~held], first[~held]).predict(z[held]) == first[held]
        hits[name] = pd.DataFrame(right, covered.samples.index, list(families))
    return hits


def families_result(cohort: Cohort, profiles: Profiles, settings: Settings) -> Result:
    hits = family_hits(usable_sites(profiles, cohort, settings).in_set("discovery"), settings)
    # A hierarchy names a sample correctly exactly when every node on the way to its class is right.
    whole = pd.concat(hits.values()).groupby(level=0, sort=False).all()
    table = pd.concat(
        estimates_table({family: rate(column) for family, column in rows.items()}, "family", "accuracy").assign(
            node=node
        )
        for node, rows in (hits | {"all": whole}).items()
    )
    rival = whole.drop(columns=list(LINEAR)).mean().idxmax()
    right = whole.to_numpy(dtype=float)
    linear = whole.columns.isin(LINEAR)

    def lead(weights: np.ndarray) -> np.ndarray:
        accuracy = weights @ right / len(right)
        return accuracy[:, 0] - accuracy[:, ~linear].max(axis=1)

    shown = table[table["node"] == "all"].drop(columns="node").sort_values("accuracy", ascending=False, kind="stable")
    section = Section(
        "Classifier families",
        f"The linear SVM names {whole[LINEAR[0]].mean():.0%} of held-out discovery tumours correctly, and the best "
        f"non-linear family ({rival}) {whole[rival].mean():.0%}.",
        [Listing("families", f"The whole hierarchy, on each fold's top {settings.top_ranked:.0%} of miRNAs.", shown)],
        departures=[f"{whole.shape[1]} classifiers from scikit-learn stand in for MATLAB's 23."],
        order=38,
    )
    claim = Judge(cohort, settings).row(LINEAR_BEST, lambda: bootstrap(lead, whole.index), section.departures[0])
    return Result({MIRNA_FAMILIES: table, CLAIMS: [claim]}, [section])
