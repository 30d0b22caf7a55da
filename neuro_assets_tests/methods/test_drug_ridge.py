import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import Ridge

from neuro_assets.errors import Unsuited
from neuro_assets.methods import drug_ridge
from neuro_assets.methods.box_cox import fit_box_cox
from neuro_assets.methods.combat import combat
from neuro_assets.methods.drug_ridge import predict_drugs, ridge_predictions
from neuro_assets_tests.r_reference.outputs import r_output


def screen(lines=120, drugs=4):
    """Lines, responses that follow five expression programmes, tumours and their true responses."""
    rng = np.random.default_rng(0)
    factors, loadings = rng.normal(size=(5, lines + 30)), rng.normal(size=(200, 5))
    expression = loadings @ factors + rng.normal(size=(200, lines + 30))
    truth = rng.normal(size=(drugs, 5)) @ factors
    responses = truth[:, :lines] + rng.normal(size=(drugs, lines))
    return expression[:, :lines], responses, expression[:, lines:], truth[:, lines:]


def one_drug(lines, response, tumours, penalty=None):
    """pRRophetic's steps, spelled out on the genes rather than the kernel."""
    centre, length = lines.mean(1), np.sqrt(len(response)) * lines.std(1)
    x, new = (lines.T - centre) / length, (tumours.T - centre) / length
    x, response = x[np.isfinite(response)], response[np.isfinite(response)]
    offset = 1 - response.min()
    power = stats.boxcox_normmax(response + offset, method="mle")
    y = (response + offset) ** power
    if penalty is None:
        u, d, _ = np.linalg.svd(x, full_matrices=False)
        options = []
        for r in range(1, np.argmax(np.cumsum(d**2) >= 0.9 * np.sum(d**2)) + 2):
            alpha, rss, *_ = np.linalg.lstsq(u[:, :r] * d[:r], y - y.mean())
            k = r * rss[0] / (len(y) - r) / np.sum(alpha**2)
            options.append((abs(np.sum(d**4 / (d**2 + k) ** 2) - r), k))
        penalty = min(options)[1]
    return np.clip(Ridge(penalty).fit(x, y).predict(new), y.min(), y.max()) ** (1 / power) - offset


def test_combat_agrees_with_sva():
    r = r_output("expression_methods")
    values = np.array(r["combat"]["values"])
    np.testing.assert_allclose(np.hstack(combat([values[:, :5], values[:, 5:]])), r["combat"]["corrected"], atol=1e-6)


def test_box_cox_exponents_agree_with_scipy():
    values = np.random.default_rng(0).gamma([[1], [3], [30]], size=(3, 80))
    values[1, :30] = np.nan
    expected = [stats.boxcox_normmax(row[np.isfinite(row)], method="mle") for row in values]
    transform = fit_box_cox(values)
    np.testing.assert_allclose(transform.exponent[:, 0], expected, atol=1e-3)
    np.testing.assert_allclose(transform.invert(transform.apply(values)), values)


def test_a_complete_screen_gives_the_per_drug_recipe():
    lines, responses, tumours, _ = screen()
    expected = [one_drug(lines, response, tumours) for response in responses]
    np.testing.assert_allclose(ridge_predictions(lines, responses, tumours), expected, atol=1e-3)


def test_the_solution_on_a_drugs_own_lines_is_exact(monkeypatch):
    lines, responses, tumours, _ = screen()
    responses[np.random.default_rng(1).random(responses.shape) < [[0.02], [0.2], [0.5], [0.7]]] = np.nan
    monkeypatch.setattr(drug_ridge, "automatic_penalties", lambda *_: np.full(4, 3.0))
    expected = [one_drug(lines, response, tumours, penalty=3) for response in responses]
    np.testing.assert_allclose(ridge_predictions(lines, responses, tumours), expected, atol=1e-3)


def test_planted_responses_are_recovered_across_platforms_and_bad_drugs_end_nothing():
    lines, responses, tumours, truth = screen()
    responses[2], responses[3, 5:] = 1.0, np.nan
    result = predict_drugs(lines, responses, 3 * tumours + 5)
    assert stats.pearsonr(result.predicted[:2], truth[:2], axis=1).statistic.min() > 0.9
    assert stats.pearsonr(result.held_out[:2], responses[:2], axis=1).statistic.min() > 0.6
    assert np.isnan(result.predicted[2:]).all()


def test_shuffled_responses_cross_validate_at_chance():
    lines, responses, tumours, _ = screen(drugs=60)
    shuffled = np.random.default_rng(2).permuted(responses, axis=1)
    accuracy = stats.pearsonr(predict_drugs(lines, shuffled, tumours).held_out, shuffled, axis=1).statistic
    assert -0.12 < accuracy.mean() < 0.02


def test_too_few_tumours_are_refused():
    lines, responses, tumours, _ = screen()
    with pytest.raises(Unsuited, match="10 tumours"):
        predict_drugs(lines, responses, tumours[:, :9])
