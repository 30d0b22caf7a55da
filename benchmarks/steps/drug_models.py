"""Ridge models of 100 GDSC drugs, applied to every tumour.

pRRophetic is in no package registry. The peer does what it does, one ridge fit on each drug's own lines, with
scikit-learn's faster search for the penalty.
"""

from typing import Any

import numpy as np
from scipy.stats import pearsonr
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.contest import Contest, timed
from benchmarks.data import cohort, real_data, tumours
from neuro_assets.ingest.drug_screens import match_lines, read_drug_screen
from neuro_assets.methods.drug_ridge import merge_platforms, ridge_predictions

DRUGS = 100


def contest() -> Contest:
    lines = cohort("gdsc_cell_lines").expression
    screen = read_drug_screen(real_data() / "reference/gdsc/GDSC2_IC50.csv.gz", "GDSC2")
    wide = screen.pivot(index="drug", columns="line", values="log_ic50").head(DRUGS)
    matched = match_lines(screen, lines.columns.to_series().map({}))
    responses = wide.reindex(columns=list(matched)).to_numpy()
    shared = lines[list(matched.values())].align(tumours(), "inner", 0)
    train, test = merge_platforms(*(matrix.to_numpy() for matrix in shared))

    def one_by_one() -> list[np.ndarray]:
        model = make_pipeline(StandardScaler(), RidgeCV(np.geomspace(1e2, 1e6, 17)))
        return [model.fit(train.T[np.isfinite(y)], y[np.isfinite(y)]).predict(test.T) for y in responses]

    return Contest(
        ours=lambda: ridge_predictions(train, responses, test),
        peers={"scikit-learn RidgeCV": lambda: timed(one_by_one)},
        agreement=_agreement,
        target=2,
    )


def _agreement(ours: Any, theirs: Any) -> tuple[bool, str]:
    """The two choose their penalties by different rules."""
    r = np.median(pearsonr(ours, np.array(theirs), axis=1).statistic)
    return r > 0.95, f"median correlation {r:.3f} over drugs"
