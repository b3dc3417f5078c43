"""What fit(X, y) chooses when nothing is given."""

import numpy as np
import pytest
from sklearn.datasets import make_friedman1, make_moons
from sklearn.exceptions import ConvergenceWarning

from rbfnet import RBFClassifier, RBFRegressor


def regressor(**options):
    return RBFRegressor(random_state=0, **options)


def classifier(**options):
    return RBFClassifier(random_state=0, **options)


def rmse(a, b):
    return np.sqrt(np.mean((a - b) ** 2))


def wave(X):
    return np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2]


def waves(rows, features=3, noise=0.1, seed=0):
    """Training rows, their noisy targets, and test rows."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (rows + 500, features))
    return X[:rows], wave(X[:rows]) + noise * rng.normal(size=rows), X[rows:]


def test_irrelevant_features_are_ignored():
    X, y = make_friedman1(900, 55, noise=0.5, random_state=0)
    model = regressor().fit(X[:400], y[:400])
    assert model.score(X[400:], y[400:]) > 0.95
    assert set(np.argsort(model.feature_importances_)[-5:]) == set(range(5))
    assert model.feature_importances_.sum() == pytest.approx(1)


def test_a_classifier_ignores_irrelevant_features():
    X, y = make_moons(900, noise=0.15, random_state=0)
    X = np.c_[X, np.random.default_rng(0).normal(size=(900, 50))]
    model = classifier().fit(X[:400], y[:400])
    assert model.score(X[400:], y[400:]) > 0.95
    assert model.feature_importances_[:2].sum() > 0.7


def test_more_features_than_rows():
    X = np.random.default_rng(0).normal(size=(400, 300))
    y = X[:, :3].sum(axis=1)
    assert regressor().fit(X[:80], y[:80]).score(X[80:], y[80:]) > 0.95


def test_one_hot_columns():
    rng = np.random.default_rng(0)
    level, x, effects = rng.integers(12, size=800), rng.uniform(-2, 2, 800), rng.normal(size=12)
    X, y = np.c_[np.eye(12)[level], x], effects[level] + np.sin(2 * x)
    model = regressor().fit(X[:300], y[:300] + 0.1 * rng.normal(size=300))
    assert rmse(model.predict(X[300:]), y[300:]) < 0.1


def test_rows_that_repeat_a_few_points():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(2000, 3))
    odd = X.sum(axis=1) % 2
    model = regressor().fit(X, odd + 0.5 * rng.normal(size=2000))
    predictions, std = model.predict(X, return_std=True)
    assert rmse(predictions, odd) < 0.06
    np.testing.assert_allclose(std, 0.5, rtol=0.1)
    chance = 0.1 + 0.8 * odd
    assert rmse(classifier().fit(X, rng.random(2000) < chance).predict_proba(X)[:, 1], chance) < 0.03


def test_heavy_tailed_features():
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(900, 3))
    X, y = np.exp(2 * Z), wave(Z)
    model = regressor().fit(X[:400], y[:400] + 0.1 * rng.normal(size=400))
    assert model.network_.warp is not None
    assert model.score(X[400:], y[400:]) > 0.9


def test_a_wild_feature_value():
    X, y, Q = waves(300)
    X[0, 0] = 1e9
    assert rmse(regressor().fit(X, y).predict(Q), wave(Q)) < 0.15


def test_a_linear_target():
    X, _, Q = waves(200, 6)
    slopes = np.arange(6.0)
    model = regressor().fit(X, X @ slopes)
    assert rmse(model.predict(Q), Q @ slopes) < 1e-3
    np.testing.assert_allclose(model.feature_importances_, slopes / slopes.sum(), atol=0.03)


def test_a_ridge_gets_a_full_metric():
    X, _, Q = waves(400, 6)
    model = regressor().fit(X, np.sin(X.sum(axis=1)))
    assert model.report_.metric == "full"
    assert rmse(model.predict(Q), np.sin(Q.sum(axis=1))) < 0.1


@pytest.mark.parametrize("features", [1, 5, 40])
def test_pure_noise_gives_the_mean(features):
    rng = np.random.default_rng(features)
    X, y = rng.normal(size=(400, features)), 7 + rng.normal(size=200)
    np.testing.assert_allclose(regressor().fit(X[:200], y).predict(X[200:]), y.mean(), atol=0.02)


def test_a_constant_target():
    X, _, Q = waves(50)
    model = regressor().fit(X, np.full(50, 0.1))
    np.testing.assert_allclose(model.predict(Q, return_std=True), [np.full(500, 0.1), np.zeros(500)], atol=1e-12)
    assert not model.feature_importances_.any()


def test_one_and_two_rows():
    assert regressor().fit([[1.0, 2.0]], [3.0]).predict([[0.0, 0.0]]) == pytest.approx(3)
    X = [[0.0], [1.0]]
    np.testing.assert_allclose(regressor().fit(X, [2.0, 4.0]).predict(X), [2, 4], atol=0.3)
    assert classifier().fit(X, ["a", "b"]).predict(X).tolist() == ["a", "b"]


def test_classes_of_one_and_two_rows():
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1, 2, 3], [40, 40, 2, 1])
    X = 6 * np.eye(4)[y] + rng.normal(size=(83, 4))
    model = classifier().fit(X, y)
    assert (model.predict(X) == y).all()
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)


def test_class_weight_moves_the_boundary():
    rng = np.random.default_rng(0)
    y = (rng.random(2000) < 0.1).astype(int)
    X = rng.normal(size=(2000, 2)) + y[:, None]
    recall = [
        classifier(class_weight=weights).fit(X[:400], y[:400]).predict(X[400:][y[400:] == 1]).mean()
        for weights in (None, "balanced")
    ]
    assert recall[0] < 0.4 < 0.6 < recall[1]


@pytest.mark.parametrize("rows", [150, 600])
def test_units_change_nothing(rows):
    X, y, Q = waves(rows)
    factors, offsets = np.array([1e5, 1e-2, 3]), np.array([0, 7, -1000])
    expected = regressor().fit(X, y).predict(Q, return_std=True)
    found = regressor().fit(X * factors + offsets, y * 1e-3 + 5).predict(Q * factors + offsets, return_std=True)
    np.testing.assert_allclose([(found[0] - 5) * 1e3, found[1] * 1e3], expected, atol=1e-7)
    expected = classifier().fit(X, y > 0).predict_proba(Q)
    found = classifier().fit(X * factors + offsets, y > 0).predict_proba(Q * factors + offsets)
    np.testing.assert_allclose(found, expected, atol=1e-7)


def test_threads_and_row_order_change_nothing():
    X, y, Q = waves(600)
    expected = regressor(n_jobs=1).fit(X, y).predict(Q)
    np.testing.assert_array_equal(regressor(n_jobs=2).fit(X[::-1], y[::-1]).predict(Q), expected)


@pytest.mark.parametrize(
    "fixed",
    [
        {"n_centers": 30},
        {"basis": "laplace"},
        {"basis": "cubic"},
        {"metric": "euclidean"},
        {"metric": "diagonal"},
        {"metric": "full"},
        {"alpha": 0.01},
        {"centers": "kmeans"},
        {"centers": "grid"},
        {"centers": "all"},
        {"penalty": "ridge"},
        {"n_centers": 60, "penalty": "smoothness"},
        {"solver": "svd"},
    ],
    ids=str,
)
def test_what_is_fixed_stays_fixed(fixed):
    X, y, Q = waves(200)
    model = regressor(**fixed).fit(X, y)
    assert {key: getattr(model.report_, key) for key in fixed} == fixed
    assert model.score(Q, wave(Q)) > 0.9
    if "metric" in fixed:
        assert model.network_.warp is None
        assert (model.network_.mixing is None) == (fixed["metric"] != "full")


@pytest.mark.parametrize("widths", ["auto", 1.0])
def test_a_growing_basis_on_every_row_is_a_smoothing_spline(widths):
    X, y, Q = waves(300, noise=0.3)
    model = regressor(centers="all", basis="cubic", widths=widths).fit(X, y)
    assert model.report_.penalty == "smoothness"
    assert rmse(model.predict(Q), wave(Q)) < 0.3


@pytest.mark.parametrize("solver", ["cg", "cholesky"])
@pytest.mark.parametrize("options", [{"n_centers": 40}, {"centers": "all"}, {"n_centers": 100, "widths": 2.0}], ids=str)
def test_the_automatic_smoothness_penalty_suits_the_solver(solver, options):
    X = np.random.default_rng(0).random((400, 2))
    y = np.sin(3 * X[:, 0]) * np.cos(2 * X[:, 1])
    model = regressor(penalty="smoothness", solver=solver, **options).fit(X[:300], y[:300])
    assert rmse(model.predict(X[300:]), y[300:]) < 1e-3


def test_alpha_zero_interpolates():
    X, y, _ = waves(60, 4)
    np.testing.assert_allclose(regressor(alpha=0).fit(X, y).predict(X), y, atol=1e-5)


def test_width_factor_multiplies_the_chosen_width():
    X, y, _ = waves(100)
    np.testing.assert_allclose(regressor(width_factor=2).fit(X, y).widths_, 2 * regressor().fit(X, y).widths_)


@pytest.mark.parametrize("centers", ["all", "kmeans"])
def test_alpha_is_chosen_for_given_widths(centers):
    X, y, Q = waves(700, noise=0.3)
    options = {"centers": centers, "widths": 1.0, "n_centers": "auto" if centers == "all" else 200}
    errors = [rmse(regressor(alpha=a, **options).fit(X, y).predict(Q), wave(Q)) for a in ("auto", 1e-3, 1e-2, 0.1, 1)]
    assert errors[0] < 1.1 * min(errors)


def test_the_report_shows_the_choices():
    pandas = pytest.importorskip("pandas")
    X, y, _ = waves(200)
    model = regressor().fit(pandas.DataFrame(X, columns=["a", "b", "<c>"]), y)
    report = model.report_
    assert 0.1 < report.validation_error < 0.2
    for word in (report.basis, report.metric, "validation error", "<c>"):
        assert word in str(report)
    assert "&lt;c&gt;" in report._repr_html_()


def test_a_given_size_gets_trained_units():
    X, y, Q = waves(1000, 4, noise=0.03)
    trained, placed = (regressor(n_centers=15, refine=refine).fit(X, y) for refine in ("auto", None))
    assert (trained.report_.refine, placed.report_.refine) == ("lbfgs", "none")
    assert len(trained.centers_) == 15
    assert rmse(trained.predict(Q), wave(Q)) < 0.6 * rmse(placed.predict(Q), wave(Q))


@pytest.mark.parametrize(
    ("options", "refine"),
    [({"loss": "cross_entropy"}, "lbfgs"), ({"early_stopping": True}, "lbfgs"), ({"learning_rate": 0.01}, "adam")],
    ids=str,
)
def test_options_of_refinement_turn_it_on(options, refine):
    X, y, Q = waves(300)
    model = classifier(n_centers=20, max_epochs=20, **options).fit(X, y > 0)
    assert model.report_.refine == refine
    assert model.score(Q, wave(Q) > 0) > 0.85


@pytest.mark.parametrize("slope", [0, 20])
def test_a_fast_wave_is_not_taken_for_noise(slope):
    rng = np.random.default_rng(0)
    X = rng.random((600, 1))
    y = np.sin(120 * X[:, 0]) + slope * X[:, 0]
    assert rmse(regressor().fit(X[:400], y[:400]).predict(X[400:]), y[400:]) < 0.01


def test_xor_is_fitted():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    np.testing.assert_allclose(regressor().fit(X, y).predict(X), y, atol=0.05)


def test_few_units_serve_a_noisy_output_beside_a_clean_one():
    rng = np.random.default_rng(0)
    X = rng.random((600, 2))
    Y = np.c_[np.sin(3 * X[:, 0]) * np.cos(2 * X[:, 1]), np.sin(9 * X[:, 1])]
    model = regressor(n_centers=20).fit(X[:300], Y[:300] + [0.05, 0] * rng.normal(size=(300, 2)))
    assert model.score(X[300:], Y[300:]) > 0.98


@pytest.mark.parametrize("option", [{"max_epochs": 20}, {"early_stopping": True}, {"learning_rate": 0.1}])
def test_given_centers_move_only_if_refinement_is_named(option):
    X, y, _ = waves(100)
    np.testing.assert_array_equal(regressor(centers=X[:8], **option).fit(X, y).centers_, X[:8])


def test_a_warm_start_does_not_ignore_changed_options():
    X, y, _ = waves(100)
    model = regressor(n_centers=5, basis="gaussian", warm_start=True).fit(X, y)
    with pytest.warns(ConvergenceWarning, match="keeps the fitted network's 5 units"):
        model.set_params(n_centers=9).fit(X, y)
    with pytest.raises(ValueError, match="keeps the fitted network's basis"):
        model.set_params(n_centers=5, basis="laplace").fit(X, y)
    with pytest.raises(ValueError, match="cannot normalize"):
        model.set_params(basis="auto", normalize=True).fit(X, y)


@pytest.mark.parametrize("centers", ["grid", "random", "autoencoder"])
@pytest.mark.parametrize(("count", "solver"), [(10**8, "auto"), (10**12, "lms")])
def test_too_many_centers_are_refused_before_they_are_placed(centers, count, solver):
    X, y, _ = waves(100)
    with pytest.raises(MemoryError, match="smaller n_centers"):
        regressor(n_centers=count, centers=centers, solver=solver).fit(X, y)


def test_a_fast_wave_along_one_feature_is_found():
    X = np.random.default_rng(0).random((600, 3))
    y = np.sin(60 * X[:, 1])
    assert rmse(regressor().fit(X[:400], y[:400]).predict(X[400:]), y[400:]) < 0.05


def test_trained_units_report_about_their_true_error():
    rng = np.random.default_rng(0)
    X = rng.random((900, 30))
    y = X.sum(axis=1) + 0.02 * rng.normal(size=900)
    model = regressor(n_centers=10).fit(X[:400], y[:400])
    assert 0.6 < model.report_.validation_error / rmse(model.predict(X[400:]), y[400:]) < 2


def test_the_units_of_one_output_do_not_steer_the_trained_units():
    rng = np.random.default_rng(0)
    X, queries = rng.random((2, 300, 2))
    Y = np.c_[np.sin(3 * X[:, 0]) * np.cos(2 * X[:, 1]) + 0.05 * rng.normal(size=300), np.sin(9 * X[:, 1])]
    factors = [1, 2.0**20]
    plain, scaled = (regressor(n_centers=15).fit(X, targets) for targets in (Y, Y * factors))
    assert plain.report_.refine == "lbfgs"
    assert rmse(scaled.predict(queries) / factors, plain.predict(queries)) < 1e-3
