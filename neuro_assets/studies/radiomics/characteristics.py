"""The clinical table: each variable in the two classes, among all patients and on each side of the hold-out."""

import numpy as np
import pandas as pd
from scipy.stats import fisher_exact, mannwhitneyu

from neuro_assets.catalog.grading import Coding
from neuro_assets.evaluation.roc import delong_interval
from neuro_assets.evaluation.splits import Split
from neuro_assets.ingest.coding import encode
from neuro_assets.methods.fdr import benjamini_hochberg

MAX_LEVELS = 6
COLUMNS = ["patients", "variable", "negative", "positive", "auc", "ci_low", "ci_high", "p_value", "n"]


def heading(coding: Coding) -> str:
    return f"{coding.title}: {coding.positive.name}" if coding.positive else coding.title


def describable(samples: pd.DataFrame, codings: dict[str, Coding]) -> pd.DataFrame:
    """The coded variables, then any other that is a number or has few levels. A level is a column of 0 and 1."""
    columns = {heading(coding): encode(samples[name], coding) for name, coding in codings.items() if name in samples}
    for name in samples.columns.difference([*codings, "patient", "label", "kind"]):
        known, title = samples[name].dropna(), name.replace("_", " ").capitalize()
        numeric, levels = pd.to_numeric(known, errors="coerce"), sorted(set(known))
        if len(levels) > 2 and numeric.notna().all():
            columns.setdefault(title, numeric)
        elif len(levels) <= MAX_LEVELS:
            for level in levels[1:] if len(levels) <= 2 else levels:
                columns.setdefault(f"{title}: {level}", (known == level).astype(float))
    return pd.DataFrame(columns, samples.index)


def characteristics(values: pd.DataFrame, positive: pd.Series, holdout: Split) -> pd.DataFrame:
    """A variable is left out of a subset in which fewer than two patients of a class have it."""
    subsets = {"all": positive, "training": positive.iloc[holdout.train], "holdout": positive.iloc[holdout.test]}
    rows = []
    for subset, classes in subsets.items():
        for name, column in values.items():
            known = column[classes.index].dropna()
            truth, binary = classes[known.index].to_numpy(), column.dropna().isin([0, 1]).all()
            if min(truth.sum(), (~truth).sum()) >= 2:
                area = delong_interval(truth, known)
                sides = known[~truth].to_numpy(), known[truth].to_numpy()
                *summaries, p_value = _count(*sides) if binary else _rank(*sides)
                rows.append((subset, name, *summaries, area.value, area.ci_low, area.ci_high, p_value, area.n))
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.assign(
        fdr=table.groupby("patients")["p_value"].transform(lambda p: benjamini_hochberg(p.to_numpy(float)))
    )


def _count(*sides: np.ndarray) -> tuple[str | float, ...]:
    p_value = fisher_exact([[int(side.sum()), int((1 - side).sum())] for side in sides]).pvalue
    return *(f"{side.sum():.0f} of {len(side)} ({side.mean():.0%})" for side in sides), p_value


def _rank(*sides: np.ndarray) -> tuple[str | float, ...]:
    quartiles = ("{:.4g} ({:.4g} to {:.4g})".format(*np.percentile(side, [50, 25, 75])) for side in sides)
    return *quartiles, mannwhitneyu(*sides).pvalue
