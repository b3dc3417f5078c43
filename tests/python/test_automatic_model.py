"""The terms, likelihoods and variance of the automatic model, against the truth that made the data."""

import itertools

import numpy as np
import pytest
from fits import bent, classify, coverage, fit, normal_rows, rmse
from scipy.interpolate import RBFInterpolator
from scipy.signal import lfilter
from scipy.special import expit, softmax
from scipy.stats import gamma, spearmanr
from sklearn.metrics import log_loss

from rbfnet import RBFRegressor


def test_a_forecast_keeps_the_linear_term_under_correlated_noise():
    rng = np.random.default_rng(0)
    X = np.c_[np.arange(360), rng.normal(size=(360, 3))]
    y = X[:, 1:].sum(axis=1) + lfilter([0.44], [1, -0.9], rng.normal(size=360))
    model = fit(X[:300], y[:300])
    assert "linear" in model.report_.terms
    assert rmse(model.predict(X[300:]), X[300:, 1:].sum(axis=1)) < 0.6


def test_a_weak_trend_is_found():
    rng = np.random.default_rng(0)
    X = rng.random((3000, 3))
    assert rmse(fit(X, 12 * X[:, 1] + 24 * rng.normal(size=3000)).predict(X), 12 * X[:, 1]) < 1.5


def test_curves_on_single_features_are_found():
    rng = np.random.default_rng(0)
    X = rng.uniform(-2, 2, (1400, 10))
    truth = np.sin(2 * X).sum(axis=1)
    model = fit(X[:400], truth[:400] + 0.1 * rng.normal(size=400))
    assert "a curve in" in model.report_.terms
    assert rmse(model.predict(X[400:]), truth[400:]) < 0.1


@pytest.mark.parametrize("factors", [4, 8])
def test_between_two_levels_the_straighter_function_wins(factors):
    def response(X):
        return X @ 0.5 ** np.arange(factors) + 0.3 * X[:, 0] * X[:, 1]

    X, Q = (
        np.array(list(itertools.product([0.0, 1.0], repeat=factors))),
        np.random.default_rng(0).random((300, factors)),
    )
    assert rmse(fit(X, response(X)).predict(Q), response(Q)) < 0.03


@pytest.mark.parametrize("cycles", [5, 12])
def test_a_wave_with_four_samples_a_cycle(cycles):
    x, queries = np.linspace(0, 1, 4 * cycles)[:, None], np.linspace(0, 1, 301)[:, None]
    model = fit(x, np.sin(2 * np.pi * cycles * x[:, 0]))
    assert rmse(model.predict(queries), np.sin(2 * np.pi * cycles * queries[:, 0])) < 0.03


def test_the_gaps_between_survey_lines_are_filled_as_a_spline_fills_them():
    rng = np.random.default_rng(0)
    waves, phases = rng.normal(size=(2, 300)) / np.sqrt(rng.chisquare(3, 300) / 3) / 100, rng.uniform(0, 6.3, 300)
    X, Q = np.array(list(itertools.product(range(0, 701, 100), range(0, 700, 6))), float), 700 * rng.random((500, 2))
    y, truth = (np.cos(Z @ waves + phases).sum(axis=1) / 12 for Z in (X, Q))
    assert rmse(fit(X, y).predict(Q), truth) < 1.2 * rmse(RBFInterpolator(X, y)(Q), truth)


def visits(rng, subjects):
    X = np.c_[rng.normal(size=(subjects, 4)).repeat(6, axis=0), np.tile(np.arange(6), subjects)]
    return X, X[:, 0] + 0.1 * X[:, 4] + rng.normal(size=subjects).repeat(6) + 0.3 * rng.normal(size=len(X))


def test_repeated_subjects_mislead_neither_the_fit_nor_the_report():
    rng = np.random.default_rng(0)
    (X, y), (Q, truth) = visits(rng, 100), visits(rng, 400)
    model = fit(X, y)
    assert rmse(model.predict(Q), truth) < 1.15
    assert model.report_.validation_error == pytest.approx(1.05, rel=0.2)
    assert coverage(model, Q, truth) > 0.8
    assert log_loss(truth > 0, classify(X, y > 0).predict_proba(Q)) < 0.62


COPIES = {
    "exact": lambda X: np.r_[X, X],
    "rounded": lambda X: np.r_[X, X.round(3)],
    "float32": lambda X: np.r_[X, X.astype(np.float32)],
    "numbered": lambda X: np.c_[np.r_[X, X], np.arange(2 * len(X))],
}


@pytest.mark.parametrize("doubled", COPIES.values(), ids=COPIES)
def test_copies_of_rows_are_no_evidence(doubled):
    rng, X, Q = normal_rows(0, 250)
    model = fit(doubled(X), np.tile(bent(X) + 0.7 * rng.normal(size=250), 2))
    Q = np.c_[Q, rng.integers(500, size=1000)][:, : model.n_features_in_]
    assert rmse(model.predict(Q), bent(Q)) < 0.3
    assert model.report_.validation_error == pytest.approx(0.72, rel=0.15)
    assert coverage(model, Q, bent(Q) + 0.7 * rng.normal(size=1000)) == pytest.approx(0.9, abs=0.06)


def test_labelled_rows_that_recur_get_their_own_chances():
    rng = np.random.default_rng(0)
    cells, chances = rng.integers(12, size=(150, 5)), expit(3 * rng.normal(size=150))
    drawn = rng.integers(150, size=900)
    model = classify(cells[drawn], rng.random(900) < chances[drawn])
    assert rmse(model.predict_proba(cells)[:, 1], chances) < 0.17


def test_counts_get_a_log_link_and_are_never_negative():
    rng, X, Q = normal_rows(0, 600)
    model = fit(X, rng.poisson(np.exp(1.2 * X[:, 0] - 0.5)))
    assert model.report_.link == "log"
    assert model.predict_interval(3 * Q)[0].min() >= 0
    assert rmse(np.log(model.predict(Q)), 1.2 * Q[:, 0] - 0.5) < 0.15


@pytest.mark.parametrize("seed", range(4))
def test_the_total_of_skewed_costs_is_kept(seed):
    rng, X, _ = normal_rows(seed, 200)
    y = rng.lognormal(5 + 0.3 * X[:, 0], 1.5)
    assert fit(X, y).predict(X).sum() == pytest.approx(y.sum(), rel=0.01)


def test_quantiles_follow_the_noise_and_its_skew():
    rng = np.random.default_rng(0)
    X, levels = rng.random((1500, 3)), np.array([0.05, 0.5, 0.95])
    model = fit(X, np.exp(3 * X[:, 0]) * rng.gamma(3, 1 / 3, 1500))
    ratios = model.predict_quantiles(X, levels) / np.exp(3 * X[:, :1]) / gamma.ppf(levels, 3, scale=1 / 3)
    assert np.all(rmse(np.log(ratios), 0) < [0.3, 0.1, 0.1])


def test_the_deviation_follows_noise_that_varies_apart_from_the_mean():
    rng, X, Q = normal_rows(0, 800)
    model = fit(X, X[:, 1] + np.exp(np.tanh(X[:, 0])) * rng.normal(size=800))
    assert "noise that varies" in model.report_.likelihood
    assert rmse(np.log(model.predict(Q, return_std=True)[1]), np.tanh(Q[:, 0])) < 0.15


def test_the_deviation_vanishes_at_exact_rows_and_is_bounded_in_gaps():
    at_row, in_gap = fit([[0], [1.5], [3], [10]], [1, 0, 1, 4], alpha=0).predict([[1.5], [7]], return_std=True)[1]
    assert at_row < 1e-3 * in_gap
    rng = np.random.default_rng(0)
    x = np.r_[rng.uniform(0, 4, 100), rng.uniform(6, 10, 100)]
    near, in_gap = fit(x[:, None], np.sin(x) + 0.1 * rng.normal(size=200)).predict([[2], [5]], return_std=True)[1]
    assert near < in_gap < 0.5


@pytest.mark.parametrize("rows", [60, 900])
def test_the_deviation_says_where_the_error_is(rows):
    X = np.random.default_rng(0).random((rows + 1000, 3 if rows > 100 else 2))
    y = np.sin(7 * X[:, 0]) * np.exp(X[:, 1]) + np.cos(9 * X[:, 0] * X[:, -1])
    mean, std = fit(X[:rows], y[:rows]).predict(X[rows:], return_std=True)
    assert spearmanr(abs(mean - y[rows:]), std)[0] > 0.4


def test_wide_tables_report_their_true_error():
    rng, X, Q = normal_rows(0, 100, 200)
    model = fit(X, X[:, :5].sum(axis=1) + rng.normal(size=100))
    assert model.report_.validation_error > 0.8 * np.hypot(rmse(model.predict(Q), Q[:, :5].sum(axis=1)), 1)
    assert log_loss(rng.random(1000) < 0.5, classify(X, rng.random(100) < 0.5).predict_proba(Q)) < 0.72


def test_safe_rows_get_small_probabilities():
    rng, X, Q = normal_rows(0, 2000, 3)
    model, safe = classify(X, rng.random(2000) < expit(2.7 * X[:, 0] - 5)), Q[Q[:, 0] < -0.5]
    assert model.report_.likelihood == "logistic"
    assert model.predict_proba(safe)[:, 1].mean() < 8 * expit(2.7 * safe[:, 0] - 5).mean()


def test_overlapping_classes_get_the_softmax_and_report_its_log_loss():
    rng, X, Q = normal_rows(0, 800, 6)
    model = classify(X, np.argmax(X[:, :3] + rng.gumbel(size=(800, 3)), axis=1), loss="cross_entropy")
    truth, found = softmax(Q[:, :3], axis=1), model.predict_proba(Q)
    assert model.report_.likelihood == "softmax"
    assert np.mean(np.sum(truth * np.log(truth / found), axis=1)) < 0.02
    assert model.report_.validation_log_loss == pytest.approx(-np.mean(np.sum(truth * np.log(found), axis=1)), abs=0.05)


def test_outputs_that_follow_different_columns_get_their_own_metrics():
    X = np.random.default_rng(0).random((580, 4))
    assert rmse(fit(X[:80], np.sin(8 * X[:80])).predict(X[80:]), np.sin(8 * X[80:])).max() < 0.01


def test_an_output_of_counts_gets_its_own_link():
    rng, X, Q = normal_rows(0, 500)
    model = fit(X, np.c_[X[:, 1] + 0.3 * rng.normal(size=500), rng.poisson(np.exp(1.2 * X[:, 0] - 0.5))])
    predictions = model.predict(Q)
    assert rmse(predictions[:, 0], Q[:, 1]) < 0.06
    assert rmse(np.log(predictions[:, 1]), 1.2 * Q[:, 0] - 0.5) < 0.15


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["overdispersed counts", "mostly zeros"])
def test_new_rows_get_their_mean_and_not_their_median(kind, seed):
    rng, X, Q = normal_rows(seed, 600, 5)
    means = np.exp(0.7 * X[:, 0] + 0.4 * X[:, 1])
    counts = rng.poisson(5 * means * rng.gamma(0.2, 5, 600))
    y = counts if kind == "overdispersed counts" else means * rng.lognormal(0, 1, 600) * (rng.random(600) < 0.3)
    assert fit(X, y).predict(Q).mean() == pytest.approx(y.mean(), rel=0.25)


@pytest.mark.parametrize("seed", range(6))
def test_counts_that_grow_in_a_line_are_forecast_in_a_line_and_stop_at_zero(seed):
    t = np.arange(200.0)[:, None]
    model = fit(t[:150], np.random.default_rng(seed).poisson(0.2 + 0.3 * t[:150, 0]))
    assert rmse(model.predict(t[150:]), 0.2 + 0.3 * t[150:, 0]) < 3
    assert model.predict_interval(t[5:])[0].min() >= 0


def test_intervals_cover_new_groups_whose_features_are_their_own():
    covers = []
    for seed in range(4):
        rng, groups = np.random.default_rng(seed), np.arange(430).repeat(8)
        X = rng.random((430, 2))[groups]
        y = np.sin(4 * X[:, 0]) + X[:, 1] + rng.normal(size=430)[groups] + 0.1 * rng.normal(size=len(X))
        model = RBFRegressor(random_state=0).fit(X[:240], y[:240], groups=groups[:240])
        covers.append(coverage(model, X[240:], y[240:]))
    assert np.mean(covers) == pytest.approx(0.9, abs=0.06)


@pytest.mark.parametrize("y", [np.full(12, 3.0), np.arange(12.0) - 2.5])
def test_constant_features_with_a_group_for_each_row(y):
    assert RBFRegressor().fit(np.ones((12, 2)), y, groups=np.arange(12)).predict([[1, 1]]) == pytest.approx(3)
