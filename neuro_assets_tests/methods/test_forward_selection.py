import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from neuro_assets.methods.forward_selection import forward_selection


@given(st.integers(0, 10_000))
def test_each_step_is_the_best_by_brute_force(seed):
    rng = np.random.default_rng(seed)
    positive = np.arange(50) < 20
    x = rng.normal(size=(50, 7)) @ rng.normal(size=(7, 7)) + np.outer(positive, rng.normal(size=7))
    residuals = np.vstack([part - part.mean(axis=0) for part in (x[positive], x[~positive])])
    gap = (x[positive].mean(axis=0) - x[~positive].mean(axis=0)) / residuals.std(axis=0)
    correlation = 0.75 * np.corrcoef(residuals.T) + 0.25 * np.eye(7)

    def separation(columns):
        return gap[columns] @ np.linalg.solve(correlation[np.ix_(columns, columns)], gap[columns])

    expected = []
    for _ in range(4):
        expected.append(max(set(range(7)) - set(expected), key=lambda column: separation([*expected, column])))
    assert forward_selection(x, positive, 4) == expected
