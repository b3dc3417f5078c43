"""Which rows a default fit sets aside, and which it must keep."""

import numpy as np
import pytest
from fits import bent, fit, normal_rows, rmse
from sklearn.exceptions import ConvergenceWarning


def fit_without(count, X, y, **options):
    with pytest.warns(ConvergenceWarning, match=f"^{count} rows? w(as|ere) set aside"):
        model = fit(X, y, **options)
    assert model.report_.outliers == count
    return model


@pytest.mark.parametrize("options", [{}, {"solver": "cholesky"}, {"solver": "qr"}, {"n_centers": 30}], ids=str)
def test_wild_targets_on_both_sides(options):
    rng, X, Q = normal_rows(0, 300, 2)
    y = bent(X) + 0.1 * rng.normal(size=300)
    y[:12] += np.tile([-50, 50], 6)
    assert rmse(fit_without(12, X, y, **options).predict(Q / 2), bent(Q / 2)) < 0.06
    assert fit(X, y, loss="squared_error", **options).report_.outliers == 0


@pytest.mark.parametrize(("rows", "count"), [(20, 1), (40, 1), (400, 24), (400, 80)])
@pytest.mark.parametrize("code", [-999, 12345.6, -3.4e38])
def test_a_fill_value(rows, count, code):
    rng, X, Q = normal_rows(0, rows, 2)
    y = bent(X) + 0.1 * rng.normal(size=rows)
    without = rmse(fit(X[count:], y[count:]).predict(Q), bent(Q))
    y[:count] = code
    assert rmse(fit_without(count, X, y).predict(Q), bent(Q)) < 1.3 * without + 0.02


def test_a_fill_value_among_replicates():
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (30, 2)).repeat(5, axis=0)
    y = bent(X) + 0.1 * rng.normal(size=150)
    y[7] = -999
    assert rmse(fit_without(1, X, y).predict(X), bent(X)) < 0.06


def test_a_fill_value_through_an_outage():
    rng, X, _ = normal_rows(0, 500, 2)
    X[:, 1] = np.linspace(0, 5, 500)
    y = bent(X) + 0.1 * rng.normal(size=500)
    y[200:230] = -999
    assert rmse(fit_without(30, X, y).predict(X), bent(X)) < 0.05


def test_a_fill_value_within_the_spread_of_costs():
    rng, X, Q = normal_rows(0, 800, 3)
    y = 500 * np.exp(X[:, 0] / 2) * rng.gamma(2, 0.5, 800)
    y[:20] = -999
    assert rmse(fit_without(20, X, y).predict(Q), 500 * np.exp(Q[:, 0] / 2)) < 60


def test_fill_values_beyond_the_working_sample():
    rng = np.random.default_rng(0)
    X = rng.integers(12, size=(50_000, 2)) / 4
    y = bent(X) + 0.1 * rng.normal(size=50_000)
    y[::100] = -999
    assert rmse(fit_without(500, X, y).predict(X), bent(X)) < 0.01


@pytest.mark.parametrize("seed", range(6))
def test_one_blunder_in_exact_data(seed):
    _, X, Q = normal_rows(seed)
    y = bent(X)
    y[0] += 10
    assert rmse(fit_without(1, X, y).predict(Q), bent(Q)) < 0.02


def test_heavy_tails_on_both_sides():
    rng, X, Q = normal_rows(0, 500, 3)
    with pytest.warns(ConvergenceWarning, match="set aside"):
        model = fit(X, bent(X) + 0.3 * rng.standard_t(1.5, 500))
    assert rmse(model.predict(Q), bent(Q)) < 0.2


def test_rare_large_claims_are_kept_beside_a_fill_value():
    rng = np.random.default_rng(0)
    X = rng.random((1500, 3))
    y = 10 + rng.normal(size=1500) + 100 * (rng.random(1500) < 0.12 * X[:, 1])
    y[:10] = 99999
    assert rmse(fit_without(10, X, y).predict(X), 10 + 12 * X[:, 1]) < 1.5


@pytest.mark.parametrize("value", [100, 999, 65535, -50])
def test_a_value_that_the_features_predict_is_kept(value):
    X = np.random.default_rng(0).random((400, 3))
    model = fit(X, np.where(X[:, 0] > 0.92, value, 10 + 2 * X[:, 1]))
    assert model.predict([[0.98, 0.5, 0.5]]) == pytest.approx(value, rel=0.1)


def test_a_fill_value_that_shows_only_in_the_errors():
    rng = np.random.default_rng(0)
    X = rng.random((500, 2))
    truth = 50 + 100 * X[:, 0] + 10 * X[:, 1]
    y = np.where(np.arange(500) < 15, 0, truth + rng.normal(size=500))
    assert rmse(fit_without(15, X, y).predict(X), truth) < 0.2


def test_skewed_noise_and_sharp_peaks_are_kept():
    rng = np.random.default_rng(0)
    X = rng.random((400, 1))
    assert fit(X, X[:, 0] + rng.lognormal(0, 1, 400)).report_.outliers == 0
    peak = 20 * np.exp(-(((X[:, 0] - 0.5) / 0.01) ** 2))
    assert fit(X, peak + 0.1 * rng.normal(size=400)).report_.outliers == 0


@pytest.mark.parametrize(
    ("seed", "rows", "width"), [*((seed, 300, 0.02) for seed in range(5)), *((seed, 200, 0.01) for seed in (2, 3, 5))]
)
def test_a_peak_that_few_rows_touch_is_known_by_its_flank(seed, rows, width):
    X = np.random.default_rng(seed).random((rows, 2))
    y = np.sin(1.5 * X.sum(axis=1)) + 5 * np.exp(-((X - 0.4) ** 2).sum(axis=1) / (2 * width**2))
    assert fit(X, y).report_.outliers == 0
