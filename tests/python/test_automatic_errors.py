"""Error bars and class probabilities."""

import pickle

import numpy as np
import pytest

import rbfnet
from rbfnet import RBFClassifier, RBFRegressor


def noisy(rows, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((rows, 2))
    return X, np.sin(3 * X[:, 0]) * np.cos(2 * X[:, 1]) + 0.1 * rng.normal(size=rows)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"n_centers": 12},
        {"n_centers": 20, "widths": 1.0, "alpha": 1e-3},
        {"centers": "all", "widths": 1.0, "alpha": 0.1},
    ],
    ids=str,
)
def test_intervals_cover_and_widen(options):
    model = RBFRegressor(random_state=0, **options).fit(*noisy(600))
    Q, truth = noisy(4000, seed=1)
    for coverage in (0.5, 0.9, 0.999):
        low, high = model.predict_interval(Q, coverage)
        assert np.mean((low < truth) & (truth < high)) == pytest.approx(coverage, abs=0.2 * np.sqrt(1 - coverage))
    assert np.median(model.predict(Q, return_std=True)[1]) == pytest.approx(0.1, rel=0.2)
    std = model.predict([[0.5, 0.5], [1.5, 0.5], [5, 5]], return_std=True)[1]
    assert std[0] < std[1] < std[2]
    assert std[2] > truth.std()


def test_an_interpolant_does_not_claim_its_training_error():
    model = RBFRegressor(centers="all", basis="laplace", widths=1.0, alpha=0).fit(*noisy(200))
    Q, truth = noisy(2000, seed=1)
    predictions, std = model.predict(Q, return_std=True)
    assert np.std((truth - predictions) / std) == pytest.approx(1, rel=0.3)


def test_intervals_keep_the_noise_that_merging_averages_away():
    rng = np.random.default_rng(0)
    X = rng.random((400, 2))[rng.integers(400, size=3000)]
    y = np.sin(3 * X[:, 0]) + 0.1 * rng.normal(size=3000)
    model = RBFRegressor(random_state=0).fit(X[:900], y[:900])
    low, high = model.predict_interval(X[900:])
    assert np.mean((low < y[900:]) & (y[900:] < high)) == pytest.approx(0.9, abs=0.03)
    assert model.report_.validation_error == pytest.approx(0.1, rel=0.1)


def test_each_output_has_its_own_error_bars():
    X, y = noisy(200)
    model = RBFRegressor(random_state=0).fit(X, np.c_[y, 1000 * y])
    std = model.predict(X.astype(np.float32), return_std=True)[1]
    assert (std.shape, std.dtype) == ((200, 2), np.float32)
    np.testing.assert_allclose(std[:, 1], 1000 * std[:, 0], rtol=1e-4)


def test_error_bars_and_warps_survive_saving(tmp_path):
    X, y = noisy(150)
    X = np.exp(8 * X)
    model = RBFRegressor(random_state=0).fit(X, y)
    assert model.network_.warp is not None
    model.save(tmp_path / "model.rbf")
    for copy in (rbfnet.load(tmp_path / "model.rbf"), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(copy.predict_interval(2 * X), model.predict_interval(2 * X))
        np.testing.assert_array_equal(copy.network_.predict_std(X), model.predict(X, return_std=True)[1])
        np.testing.assert_array_equal(copy.feature_importances_, model.feature_importances_)


def test_bad_requests():
    X, y = noisy(30)
    model = RBFRegressor().fit(X, y)
    for coverage in (0, 1, 90, np.nan):
        with pytest.raises(ValueError, match="coverage"):
            model.predict_interval(X, coverage)
    with pytest.raises(ValueError, match="row 1"):
        model.predict_interval([[0, 0], [0, np.inf]])
    with pytest.raises(ValueError, match="no error bars"):
        rbfnet.Network(X, 1.0, y).predict_std(X)


def test_probabilities_are_calibrated():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=6000)
    X = rng.normal(size=(6000, 3)) + 2 * np.eye(3)[y]
    truth = np.exp(2 * X) / np.exp(2 * X).sum(axis=1, keepdims=True)
    found = RBFClassifier(random_state=0).fit(X[:1000], y[:1000]).predict_proba(X)
    assert np.mean(np.sum(truth * np.log(truth / found), axis=1)) < 0.02


@pytest.mark.parametrize("informative", [0, 3, 200])
def test_a_wide_classifier_is_not_overconfident(informative):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=1080)
    X = rng.normal(size=(1080, 200))
    X[:, :informative] += 3 * y[:, None] / np.sqrt(max(informative, 1))
    model = RBFClassifier(random_state=0).fit(X[:80], y[:80])
    accuracy = model.score(X[80:], y[80:])
    assert model.predict_proba(X[80:]).max(axis=1).mean() < accuracy + 0.1
    assert accuracy > (0.75 if informative else 0.4)


GIVEN = {"centers": np.random.default_rng(1).random((40, 2)), "widths": 0.7, "alpha": 1e-6}


@pytest.mark.parametrize(
    ("rows", "sites", "options"),
    [
        (40_000, 40, {}),
        (40_000, 400, {}),
        (4000, 1000, GIVEN),
        (10_000, 40, GIVEN),
        (10_000, 1000, GIVEN),
        (2000, 100, {"n_centers": 15, "refine": "lbfgs"}),
        (2000, 100, {"n_centers": 15, "refine": "lbfgs", "early_stopping": True}),
    ],
)
def test_errors_include_the_noise_among_repeats(rows, sites, options):
    rng = np.random.default_rng(0)
    X = rng.random((sites, 2))[rng.integers(sites, size=rows)]
    y, later = np.sin(3 * X[:, 0]) * np.cos(2 * X[:, 1]) + 0.03 * rng.normal(size=(2, rows))
    model = RBFRegressor(random_state=0, **options).fit(X, y)
    low, high = model.predict_interval(X)
    assert 0.86 < np.mean((low < later) & (later < high)) < 0.96
    assert model.report_.training_rmse == pytest.approx(np.sqrt(np.mean((model.predict(X) - y) ** 2)), rel=0.03)


def test_a_goal_below_the_noise_among_repeats_is_missed():
    rng = np.random.default_rng(0)
    X = rng.random((100, 2)).repeat(10, axis=0)
    with pytest.warns(UserWarning, match="short of the goal of 0.005"):
        RBFRegressor(12, refine="lbfgs", goal=0.005, random_state=0).fit(X, X[:, 0] + 0.1 * rng.normal(size=1000))
