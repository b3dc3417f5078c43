"""Default fits to data that misleads a likelihood, against the true function or a linear model."""

import itertools

import numpy as np
import pytest
from fits import bent, fit, normal_rows, rmse
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import balanced_accuracy_score, log_loss, roc_auc_score

from rbfnet import RBFClassifier


@pytest.mark.parametrize("seed", range(3))
def test_uneven_noise_is_not_chased(seed):
    rng, X, Q = normal_rows(seed)
    model = fit(X, X[:, 1] + np.exp(X[:, 0]) * rng.normal(size=400))
    assert rmse(model.predict(Q), Q[:, 1]) < 0.3


@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("seed", range(3))
def test_the_claims_among_zeros_are_not_outliers(seed, noise):
    rng, X, _ = normal_rows(seed)
    y = (rng.random(400) < 1 / (1 + np.exp(2.5 - X[:, 0]))) * rng.exponential(10, 400) + noise * rng.normal(size=400)
    assert fit(X, y).predict(X).mean() == pytest.approx(y.mean(), rel=0.05)


@pytest.mark.parametrize(("features", "spread"), [(50, 0), (5, 1.2)], ids=["many features", "heavy tails"])
def test_a_linear_target_is_fitted_as_well_as_by_ridge_regression(features, spread):
    rng, X, Q = normal_rows(0, 200, features)
    if spread:
        X, Q = np.exp(spread * X), np.exp(spread * Q)
    slopes = rng.normal(size=features) / np.sqrt(features)
    y = X @ slopes + rng.normal(size=200)
    ours, ridge = (rmse(m.predict(Q), Q @ slopes) for m in (fit(X, y), RidgeCV(np.logspace(-2, 3)).fit(X, y)))
    assert ours < ridge + 0.1


@pytest.mark.parametrize("noisy_outputs", [1, 20])
def test_clean_and_noisy_outputs_are_each_smoothed_as_they_need(noisy_outputs):
    rng, X, Q = normal_rows(0, 300)
    Y = np.c_[X[:, 0], X[:, 1:2] + rng.normal(size=(300, noisy_outputs))]
    model = fit(X, Y)
    errors = rmse(model.predict(Q), Q[:, [0] + [1] * noisy_outputs])
    assert errors[0] < 0.01
    assert errors[1:].max() < 0.3
    assert model.report_.training_rmse == pytest.approx(rmse(model.predict(X).ravel(), Y.ravel()))
    np.testing.assert_allclose(np.median(model.predict(Q, return_std=True)[1], axis=0)[1:], 1, rtol=0.2)


def test_one_output_with_a_signal_is_found_among_noise():
    rng, X, Q = normal_rows(0, 300)
    model = fit(X, np.c_[bent(X), rng.normal(size=(300, 30))])
    errors = rmse(model.predict(Q), np.c_[bent(Q), np.zeros((1000, 30))])
    assert errors.max() < 0.4


@pytest.mark.parametrize("weight", [10, 500])
def test_weights_on_few_rows_do_not_shrink_the_intervals(weight):
    rng, X, Q = normal_rows(0, 30)
    low, high = fit(X, X[:, 0] + 0.5 * rng.normal(size=30), np.full(30, weight)).predict_interval(Q)
    truth = Q[:, 0] + 0.5 * rng.normal(size=1000)
    assert np.mean((low < truth) & (truth < high)) > 0.8


@pytest.mark.parametrize("features", [4, 10])
@pytest.mark.parametrize("weight", [1e-3, 2.3331, 500])
def test_the_scale_of_a_surveys_weights_changes_nothing(weight, features):
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(300, features))
    y = X[:, 0] + rng.normal(size=300)
    expected = fit(X, y).predict(X, return_std=True)
    np.testing.assert_allclose(fit(X, y, np.full(300, weight)).predict(X, return_std=True), expected, atol=1e-3)


@pytest.mark.parametrize("slope", [3, 20])
def test_a_fast_wave_on_a_trend_in_several_features_is_found(slope):
    X = np.random.default_rng(0).random((600, 3))
    y = np.sin(60 * X[:, 0]) + slope * X.sum(axis=1)
    assert rmse(fit(X[:400], y[:400]).predict(X[400:]), y[400:]) < 0.05


def test_a_classifier_finds_narrow_and_slanted_stripes():
    X = np.random.default_rng(0).random((900, 4))
    for y in (np.sin(50 * X[:, 0]) + X[:, 1] > 0.5, np.sin(5 * X.sum(axis=1)) > 0):
        assert RBFClassifier(random_state=0).fit(X[:400], y[:400]).score(X[400:], y[400:]) > 0.9


def test_a_repeated_truth_table_is_learned():
    X = np.array(5 * list(itertools.product([0, 1], repeat=6)))
    y = X.sum(axis=1) % 2
    np.testing.assert_allclose(fit(X, y).predict(X), y, atol=1e-3)
    np.testing.assert_allclose(RBFClassifier(random_state=0).fit(X, y).predict_proba(X)[:, 1], y, atol=0.05)


def test_a_contingency_table_gives_each_cell_its_own_chance():
    rng = np.random.default_rng(0)
    cells = np.array(list(itertools.product([0, 1], repeat=6)))
    chances = rng.random(64)
    hits = rng.binomial(500, chances)
    rows = np.arange(128).repeat(np.r_[hits, 500 - hits])
    model = RBFClassifier(random_state=0).fit(cells[rows % 64], rows < 64)
    assert rmse(model.predict_proba(cells)[:, 1], chances) < 0.05


@pytest.mark.parametrize("noise", [0, 0.1, 1])
def test_coded_categories_each_get_their_own_mean(noise):
    rng = np.random.default_rng(0)
    X = rng.integers(10, size=(2000, 2))
    means = rng.normal(size=(10, 10))[X[:, 0], X[:, 1]]
    assert rmse(fit(X, means + noise * rng.normal(size=2000)).predict(X), means) < 0.01 + 0.25 * noise


def test_unscaled_columns_of_any_size_are_learned():
    _, X, Q = normal_rows(0, 200)
    sizes = [1e-3, 1, 1e4, 50]
    assert rmse(fit(X * sizes, bent(X), scaling=None).predict(Q * sizes), bent(Q)) < 0.05


@pytest.mark.parametrize("seed", range(4))
def test_a_smooth_function_of_few_points_gets_gaussians(seed):
    X = np.random.default_rng(seed).uniform([-5, 0], [10, 15], (540, 2))
    y = (X[:, 1] - 0.13 * X[:, 0] ** 2 + 1.6 * X[:, 0] - 6) ** 2 + 9.6 * np.cos(X[:, 0])
    assert rmse(fit(X[:40], y[:40]).predict(X[40:]), y[40:]) < 0.01 * y.std()


def logistic_labels(rng, logits):
    return rng.random(len(logits)) < 1 / (1 + np.exp(-logits))


@pytest.mark.parametrize("class_weight", ["balanced", {False: 1, True: 10}])
def test_class_weights_are_not_taken_for_repeats(class_weight):
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(8000, 9))
    y = logistic_labels(rng, 2 * X[:, 0] + 2 * X[:, 1] - 5)
    model = RBFClassifier(class_weight=class_weight, random_state=0).fit(X[:2000], y[:2000])
    peer = LogisticRegression(class_weight=class_weight).fit(X[:2000], y[:2000])
    ours, theirs = (balanced_accuracy_score(y[2000:], each.predict(X[2000:])) for each in (model, peer))
    assert ours > theirs - 0.02


def test_a_rare_class_gets_useful_probabilities():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(36_000, 6))
    y = logistic_labels(rng, 2 * X[:, 0] + X[:, 1] - 7.5)
    chances = RBFClassifier(random_state=0).fit(X[:6000], y[:6000]).predict_proba(X[6000:])[:, 1]
    assert roc_auc_score(y[6000:], chances) > 0.85
    assert log_loss(y[6000:], chances) < 0.85 * log_loss(y[6000:], np.full(30_000, y.mean()))


def test_the_scale_of_uneven_weights_changes_nothing():
    rng = np.random.default_rng(0)
    X = rng.integers(5, size=(400, 3))
    y, weights = np.sin(2 * X[:, 0]) + 0.3 * rng.normal(size=400), np.tile([0.5, 1.5], 200)
    np.testing.assert_allclose(fit(X, y, 1000 * weights).predict(X), fit(X, y, weights).predict(X), atol=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_intervals_hold_where_most_rows_are_one_point(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(6000, 4)) * (rng.random((6000, 1)) < 0.2)
    y = np.sin(2 * X[:, 0]) + 0.3 * rng.normal(size=6000)
    low, high = fit(X[:2000], y[:2000]).predict_interval(X[2000:])
    assert np.mean((low < y[2000:]) & (y[2000:] < high)) == pytest.approx(0.9, abs=0.03)


@pytest.mark.parametrize("seed", range(2))
def test_errors_stay_sound_where_the_preconditioners_rows_miss_a_category(seed):
    rng = np.random.default_rng(seed)
    X = np.r_[rng.normal(size=(30_000, 2)), 50 * np.arange(1, 101).repeat(6)[:, None] + rng.normal(size=(600, 2))]
    y = np.sin(X[:, 0]) + 0.3 * rng.normal(size=len(X))
    model = fit(X, y, centers=np.r_[X[:40], X[30_000::6]], widths=1.0, scaling=None, solver="cg", max_epochs=400)
    assert model.report_.validation_error == pytest.approx(model.report_.training_rmse, rel=0.15)
