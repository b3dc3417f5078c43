"""Gradient training: its steps, starts, stops and bad input."""

import numpy as np
import pytest
from oracles import BASES, activations, wave, wave_problem
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss

from rbfnet import RBFClassifier, RBFRegressor

METHODS = ["gd", "adam", "lbfgs"]
X, y = wave_problem(300, noise=0.01)


def small(kind=RBFRegressor, **given):
    return kind(**{"n_centers": 6, "centers": "kmeans", "widths": 1.0, "alpha": 1e-4, "random_state": 0, **given})


def rmse(model, rows=X, targets=y):
    return np.sqrt(np.mean((model.predict(rows) - targets) ** 2))


def textbook_directions(parameters, rows, targets):
    weights, bias, centers, log_widths = parameters
    widths = np.exp(log_widths)
    phi = activations(rows, centers, widths)
    errors = targets - phi @ weights - bias
    g = phi * errors[:, None] * weights
    offsets = rows[:, None] - centers
    return [
        errors @ phi / len(rows),
        errors.mean(),
        (g[..., None] * offsets).mean(0) / widths[:, None] ** 2,
        (g * (offsets**2).sum(2)).mean(0) / widths**2,
    ]


@pytest.mark.parametrize("method", ["gd", "adam"])
def test_epochs_are_the_textbook_steps(method):
    targets, rates = y / y.std(), (0.01, 0.001, 0.003)
    model = small(widths=0.3, alpha=30.0, scaling=None, warm_start=True).fit(X, targets)
    parameters = [model.weights_, model.intercept_, model.centers_, np.log(model.widths_)]
    means, squares = [0] * 4, [0] * 4
    for epoch in range(1, 6):
        for i, step in enumerate(textbook_directions(parameters, X, targets)):
            means[i], squares[i] = 0.9 * means[i] + 0.1 * step, 0.999 * squares[i] + 0.001 * step**2
            adam = means[i] / (1 - 0.9**epoch) / (np.sqrt(squares[i] / (1 - 0.999**epoch)) + 1e-8)
            parameters[i] = parameters[i] + rates[max(i - 1, 0)] * (step if method == "gd" else adam)

    model.set_params(refine=method, alpha=0.0, max_epochs=5, batch_size=len(X), learning_rate=rates).fit(X, targets)
    trained = [model.weights_, model.intercept_, model.centers_, np.log(model.widths_)]
    for ours, theirs in zip(trained, parameters, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-12 if method == "gd" else 1e-6)
    assert model.loss_curve_[-1] == pytest.approx(rmse(model, X, targets) ** 2)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("centers", ["kmeans", "random", "autoencoder"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_default_rates_and_epochs_work(method, centers, dtype):
    model = small(refine=method, centers=centers, widths="random").fit(X.astype(dtype), y.astype(dtype))
    assert rmse(model) < 0.04
    assert model.report_.training_rmse == pytest.approx(rmse(model), rel=1e-3)
    assert model.report_.refine == method
    assert model.n_iter_ == len(model.loss_curve_)


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("method", ["adam", "lbfgs"])
def test_every_basis_trains_from_centers_on_the_rows(basis, method):
    given = {"basis": basis, "centers": "sample", "normalize": basis.startswith("matern")}
    refined = rmse(small(refine=method, max_epochs=200, **given).fit(X, y))
    stalls = method == "adam" and BASES[basis](2.0) > 1  # growing bases need large weights
    assert refined < (1.000001 if stalls else 0.9) * rmse(small(**given).fit(X, y))


@pytest.mark.parametrize("method", METHODS)
def test_one_epoch_is_no_worse_than_none(method):
    given = {"n_centers": 30, "alpha": 1e-9}
    assert rmse(small(refine=method, max_epochs=1, **given).fit(X, y)) <= 1.001 * rmse(small(**given).fit(X, y))


@pytest.mark.parametrize("metric", ["diagonal", "full"])
def test_the_metric_drops_useless_features(metric):
    rows, targets = wave_problem(400, features=5)
    model = small(refine="lbfgs", metric=metric).fit(rows, targets)
    assert rmse(model, rows, targets) < 0.01
    slopes = np.abs(model.gradient(rows)).mean(0)
    assert slopes[2:].max() < 0.02 * slopes[:2].min()


@pytest.mark.parametrize("method", METHODS)
def test_smoothness_keeps_one_width_and_no_intercept_stays_none(method):
    model = small(refine=method, penalty="smoothness", fit_intercept=False, max_epochs=100).fit(X, y)
    assert len(set(model.widths_)) == 1
    assert model.widths_[0] != 1.0
    assert model.intercept_ == 0


def test_a_rate_of_zero_freezes_its_parameters():
    start = small().fit(X, y)
    model = small(refine="adam", learning_rate=(0.01, 0, 0.01)).fit(X, y)
    np.testing.assert_array_equal(model.centers_, start.centers_)
    assert rmse(model) < rmse(start)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("classes", [2, 3])
def test_cross_entropy_is_the_log_loss(method, classes):
    rows = np.unique(load_iris().data, axis=0)
    labels = np.digitize(rows[:, 2], [4.8, 2.5][: classes - 1])
    model = small(RBFClassifier, refine=method, loss="cross_entropy", centers="random", widths=2.0, alpha=0.0)
    model.set_params(goal=0.1).fit(rows, labels)
    assert model.loss_curve_[-1] == pytest.approx(log_loss(labels, model.predict_proba(rows)))
    assert model.score(rows, labels) > 0.95


@pytest.mark.parametrize("method", METHODS)
def test_stopping(method):
    def fitted(**given):
        return small(refine=method, centers="random", **given).fit(X, 10 * y)

    model = fitted(goal=0.1)
    assert model.report_.stop_reason == "goal"
    assert rmse(model, X, 10 * y) ** 2 <= 0.1 < min(model.loss_curve_[:-1])
    model = fitted(max_epochs=25, tol=0.0)
    assert (model.report_.stop_reason, model.n_iter_) == ("max_epochs", 25)
    assert fitted(tol=0.05).report_.stop_reason == "tol"
    with pytest.warns(ConvergenceWarning, match="short of the goal"):
        fitted(goal=1e-9, max_epochs=3)


def test_early_stopping_keeps_the_best_network():
    rows, targets = wave_problem(150, noise=0.3)
    given = {"n_centers": 25, "refine": "lbfgs", "alpha": 1e-3, "validation_fraction": 0.3}
    model = small(early_stopping=True, **given).fit(rows, targets)
    report = model.report_
    assert report.stop_reason == "early_stopping"
    assert len(report.validation_curve) == model.n_iter_
    assert 0.2**2 < report.validation_error**2 <= min(report.validation_curve) * (1 + 1e-9)
    assert rmse(model, X, wave(X)) < 0.7 * rmse(small(**given).fit(rows, targets), X, wave(X))
    with pytest.raises(ValueError, match="early_stopping needs more samples"):
        small(refine="gd", early_stopping=True).fit(X[:1], y[:1])


@pytest.mark.parametrize("method", METHODS)
def test_warm_start_goes_on(method):
    model = small(refine=method, centers="random", max_epochs=10, warm_start=True)
    errors = [rmse(model.fit(X, y)) for _ in range(3)]
    assert errors[0] > errors[1] > errors[2]


@pytest.mark.parametrize("rate", [1e3, 1e300, (1e6, 0.01, 0.01), (0.1, 1e6, 0.01), (0.1, 0.01, 1e6)])
@pytest.mark.parametrize(("method", "batch_size"), [("gd", "auto"), ("gd", 32), ("adam", 32)])
def test_a_rate_far_too_high_backs_off(method, batch_size, rate):
    model = small(refine=method, centers="random", learning_rate=rate, batch_size=batch_size, max_epochs=300)
    with pytest.warns(ConvergenceWarning, match="learning_rate was too high"):
        model.fit(X, y)
    assert model.score(X, y) > 0.8
    assert np.isfinite(model.loss_curve_).all()


def test_lbfgs_says_that_it_has_no_rate():
    with pytest.warns(ConvergenceWarning, match="no use for learning_rate"):
        small(refine="lbfgs", learning_rate=0.1, max_epochs=1).fit(X, y)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("centers", ["kmeans", "autoencoder"])
def test_units_offsets_and_constant_columns_change_nothing(method, centers):
    model = small(refine=method, centers=centers, max_epochs=8)
    expected = model.fit(X, y).predict(X)
    moved = X * [1e5, 1e-2] + [1.7e9, 5]
    np.testing.assert_allclose((model.fit(moved, 1e-3 * y + 1000).predict(moved) - 1000) * 1e3, expected, atol=1e-5)
    if centers == "kmeans":  # a further column would change the random draws
        padded = np.c_[X, np.full(len(X), 0.1)]
        np.testing.assert_allclose(model.fit(padded, y).predict(padded), expected, atol=1e-6)


@pytest.mark.parametrize("method", METHODS)
def test_weights_are_repeats(method):
    counts = np.random.default_rng(0).integers(0, 4, len(X))
    model = small(refine=method, max_epochs=10)
    expected = model.fit(X.repeat(counts, 0), y.repeat(counts)).predict(X)
    far = np.where(counts[:, None] == 0, 1e30, X)
    np.testing.assert_allclose(model.fit(far, y, counts).predict(X), expected, atol=1e-7)


@pytest.mark.parametrize("method", METHODS)
def test_degenerate_problems(method):
    assert rmse(small(refine=method).fit(X, np.full(len(X), 3.0)), X, 3.0) < 1e-9
    assert rmse(small(refine=method, centers="random").fit(X, np.full(len(X), 3e-6)), X, 3e-6) < 1e-9
    assert small(refine=method).fit(X[:1], y[:1]).predict(X[:1]) == pytest.approx(y[0])
    for normalize in (False, True):
        narrow = small(refine=method, widths=1e-4, centers="sample", normalize=normalize, max_epochs=20).fit(X, y)
        assert rmse(narrow) <= y.std()


@pytest.mark.parametrize("method", ["adam", "lbfgs"])
@pytest.mark.parametrize(("dtype", "gap"), [(np.float32, 1e4), (np.float64, 1e8)])
def test_two_distant_groups(method, dtype, gap):
    rows, _ = wave_problem(400, features=6)
    rows[:, 2:] *= 0.01
    targets = wave(rows)
    rows = (rows + gap * (np.arange(len(rows)) % 2)[:, None]).astype(dtype)
    given = {"n_centers": 8, "centers": rows[:8], "widths": 0.4, "scaling": None}
    model = small(refine=method, **given).fit(rows, targets)
    assert rmse(model, rows, targets) < 0.5 * rmse(small(**given).fit(rows, targets), rows, targets)


@pytest.mark.parametrize("method", METHODS)
def test_threads_change_nothing_on_many_weighted_rows(method):
    rows, targets = wave_problem(50_000)
    weights = np.arange(len(rows)) % 4
    rows[weights == 0] = 1e30
    model = small(n_centers=40, centers=X[:40], refine=method, max_epochs=2, early_stopping=True, alpha=100.0)
    if method == "adam":
        model.set_params(batch_size=4096)
    one, two = (model.set_params(n_jobs=jobs).fit(rows, targets, weights).predict(X) for jobs in (1, 2))
    np.testing.assert_array_equal(one, two)
    assert rmse(model) < 0.05


def test_the_progress_bar_shows_the_loss(capsys):
    rows, targets = wave_problem(20_000)
    small(n_centers=50, refine="gd", max_epochs=800, tol=0.0, verbose=True, n_jobs=1).fit(rows, targets)
    assert "loss=" in capsys.readouterr().err


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("normalize", [False, True])
def test_input_gradients_match_finite_differences(basis, normalize):
    units = np.array([100, 0.01])
    model = small(basis=basis, normalize=normalize, alpha=0.1, refine="adam", metric="full", max_epochs=2)
    model.fit(X * units, np.c_[y, X[:, 0]])
    rows = X[:20] * units
    differences = [(model.predict(rows + step) - model.predict(rows - step)) / 2e-6 for step in np.diag(1e-6 * units)]
    np.testing.assert_allclose(model.gradient(rows) * units, np.stack(differences, axis=2), rtol=1e-4, atol=1e-6)
    assert np.isfinite(model.gradient(model.centers_)).all()


def test_many_rows_report_the_error_on_all_of_them():
    rows, targets = wave_problem(40_000, noise=0.01)
    model = small(refine="adam", max_epochs=3).fit(rows, targets)
    assert model.report_.training_rmse == pytest.approx(rmse(model, rows, targets))
    assert rmse(model, rows, targets) < 0.5 * rmse(small().fit(rows, targets), rows, targets)


@pytest.mark.parametrize("seed", range(4))
def test_lbfgs_grows_no_spikes_on_a_few_noisy_rows(seed):
    rows, targets = wave_problem(150, noise=0.2, seed=seed)
    inside = 0.1 + 0.8 * np.random.default_rng(9).random((5000, 2))
    model = RBFRegressor(20, refine="lbfgs", random_state=seed).fit(rows, targets)
    assert abs(model.predict(inside) - wave(inside)).max() < 0.3


def test_lbfgs_is_not_held_back_without_noise():
    refined, plain = (
        RBFRegressor(8, refine=how, random_state=0).fit(X[:150], wave(X[:150])) for how in ("lbfgs", None)
    )
    assert rmse(refined, X, wave(X)) < 0.1 * rmse(plain, X, wave(X))


@pytest.mark.parametrize("alpha", ["auto", 1e-6])
def test_centers_stay_near_the_rows_along_features_that_hardly_count(alpha):
    rng = np.random.default_rng(0)
    rows = rng.random((1000, 5))
    targets = np.sin(3 * rows[:, 0]) + 2 * rows[:, 1] * rows[:, 2] + 0.05 * rng.standard_normal(1000)
    model = RBFRegressor(12, refine="lbfgs", alpha=alpha, random_state=0).fit(rows, targets)
    assert rmse(model, rows, targets) == pytest.approx(model.report_.training_rmse)
    assert abs(model.centers_).max() < 1e12
