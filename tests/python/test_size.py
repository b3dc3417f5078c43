"""The size of the automatic model follows the data."""

from functools import cache

import numpy as np
import pytest
from fits import classify, coverage, fit, rmse
from numpy.testing import assert_allclose
from scipy.spatial import KDTree
from sklearn.metrics import log_loss

import rbfnet
from rbfnet import Network


def noisy(rows, seed=0, noise=0.5):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 4))
    means = np.sin(2 * X[:, 0]) * np.tanh(X[:, 1]) + X[:, 2]
    return X, means, means + noise * rng.normal(size=rows)


X, _, Y = noisy(4000)
X[:3] *= 20  # Rows this far out would be clusters of their own.
Y[:3] = X[:3, 2]
Q, MEANS, TARGETS = noisy(3000, 1)


@cache
def small():
    return fit(X, Y)


def test_noise_needs_few_units_and_loses_nothing():
    model = small()
    assert model.report_.centers == "inducing"
    assert model.report_.n_centers <= 256
    assert "training rows" not in model.report_.terms
    whole = fit(X, Y, centers="all", recipe=model.recipe_, alpha=model.report_.alpha)
    assert rmse(model.predict(Q), TARGETS) < 1.01 * rmse(whole.predict(Q), TARGETS)
    assert 0.95 < model.report_.validation_error / rmse(model.predict(Q), TARGETS) < 1.05
    assert 0.87 < coverage(model, Q, TARGETS) < 0.93
    assert model.predict([[30, 0, 0, 0]], return_std=True)[1] > 1.1 * model.predict([[0, 0, 0, 0]], return_std=True)[1]


def test_its_file_gives_back_no_row(tmp_path):
    small().save(tmp_path / "model.rbf")
    stored = (tmp_path / "model.rbf").read_bytes()
    assert not any(row[:2].tobytes() in stored for row in X)
    assert KDTree(X).query(small().centers_)[0].min() > 1e-3


def test_the_weights_solve_the_inducing_system():
    """Against the normal equations in NumPy, up to the noise that stands for what the units miss."""
    kernel = {"radial": [{"basis": "matern52", "width": 2.0, "variance": 1.0}]}
    recipe = rbfnet.Recipe(4, [{"outputs": [0], "kernel": kernel, "alpha": 0.3}])
    weights = np.random.default_rng(0).uniform(0.9, 1.1, 900)
    model = rbfnet.RBFRegressor(40, centers="inducing", recipe=recipe).fit(X[3:903], Y[3:903], weights)
    units = Network(model.centers_, 2.0, np.zeros(40), basis="matern52")
    A, K = units.activations(X[3:903]), units.activations(model.centers_)
    pulls = weights * (Y[3:903] - model.predict(X[3:903]))
    assert abs(pulls.sum()) < 1e-5
    missed = 1 - np.mean(np.sum(A * np.linalg.solve(K, A.T).T, 1))
    noises = A.T @ pulls / (K @ model.weights_)
    assert_allclose(noises, np.median(noises), rtol=1e-3)
    assert_allclose(np.median(noises), 0.3 + missed, rtol=0.15)


def test_the_report_passed_back_gives_the_same_model():
    names = ("centers", "n_centers", "basis", "metric", "alpha", "penalty", "solver", "loss", "link")
    again = fit(X, Y, **{name: getattr(small().report_, name) for name in names})
    assert_allclose(again.predict(Q), small().predict(Q), atol=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
def test_overlapping_classes_need_few_units(classes):
    cuts = np.quantile(Y, np.arange(1, classes) / classes)
    model = classify(X[:2500], np.digitize(Y[:2500], cuts))
    whole = classify(X[:2500], np.digitize(Y[:2500], cuts), centers="cells", recipe=model.recipe_)
    assert model.report_.centers == "inducing"
    losses = [log_loss(np.digitize(TARGETS, cuts), one.predict_proba(Q)) for one in (model, whole)]
    assert losses[0] < 1.015 * losses[1]


def test_inducing_points_do_not_learn_the_offsets_of_groups():
    rng = np.random.default_rng(0)
    groups, traits = np.arange(80).repeat(30), rng.normal(size=(80, 2))
    rows = np.column_stack([X[3:2403, :2], traits[groups]])
    signal = lambda P: np.sin(2 * P[:, 0]) * np.tanh(P[:, 1])  # noqa: E731
    targets = signal(rows) + 2 * rng.normal(size=80)[groups] + 0.2 * rng.normal(size=2400)
    whole = rbfnet.RBFRegressor(centers="all", random_state=0).fit(rows, targets, groups=groups)
    model = rbfnet.RBFRegressor(256, centers="inducing", recipe=whole.recipe_).fit(rows, targets, groups=groups)
    assert rmse(model.predict(Q), signal(Q)) < 1.1 * rmse(whole.predict(Q), signal(Q))
    assert 1.6 < model.report_.validation_error < 2.5


def test_rows_beyond_the_sample_count(tmp_path):
    rows, _, targets = noisy(140_000, noise=3)
    np.save(tmp_path / "X.npy", rows)
    model = fit(
        np.load(tmp_path / "X.npy", mmap_mode="r"), targets, recipe=small().recipe_.to_dict() | {"ensemble": False}
    )
    fewer = fit(rows[:33_000], targets[:33_000], recipe=model.recipe_)
    assert model.report_.centers == "inducing"
    assert rmse(model.predict(Q), MEANS) < 0.8 * rmse(fewer.predict(Q), MEANS)
    assert_allclose(model.report_.validation_error, 3, rtol=0.05)


def test_detail_beyond_the_sample_gets_a_unit_on_every_row():
    rng = np.random.default_rng(0)
    rows = rng.random((70_000, 2))
    field = lambda P: np.sin(150 * P[:, 0] + 20 * np.sin(9 * P[:, 1])) * np.cos(130 * P[:, 1])  # noqa: E731
    kernel = {"radial": [{"basis": "matern52", "width": 0.03, "variance": 1.0}]}
    model = fit(rows, field(rows), recipe=rbfnet.Recipe(2, [{"outputs": [0], "kernel": kernel, "alpha": 1e-3}]))
    assert (model.report_.centers, model.report_.n_centers) == ("cells", 70_000)
    new = rng.random((1000, 2))
    assert rmse(model.predict(new), field(new)) < 0.1 * field(new).std()


@pytest.mark.parametrize("centers", ["inducing", "cells"])
def test_a_layout_needs_the_automatic_model(centers):
    with pytest.raises(ValueError, match=f"centers='{centers}' needs the automatic model"):
        fit(X, Y, centers=centers, widths=1.0)


@pytest.mark.parametrize("rows", [1, 2, 7, 40])
def test_inducing_points_among_few_rows(rows):
    model = fit(X[3 : 3 + rows], Y[3 : 3 + rows], centers="inducing")
    assert model.report_.n_centers == max(rows // 6, 1)
    assert np.isfinite(model.predict(Q[:9], return_std=True)).all()


def smooth(P):
    return np.sin(5 * P[:, 0]) * np.cos(4 * P[:, 1])


@pytest.mark.parametrize("seed", range(2))
def test_a_few_rows_beside_a_dense_cluster_are_not_overlooked(seed):
    rng = np.random.default_rng(seed)
    rows, new = np.vstack([0.5 + 0.01 * rng.normal(size=(20_000, 2)), rng.random((150, 2))]), rng.random((500, 2))
    assert rmse(fit(rows, smooth(rows) + 0.05 * rng.normal(size=len(rows))).predict(new), smooth(new)) < 0.12


def test_a_lone_peak_in_noise_is_kept():
    rng = np.random.default_rng(1)
    field = lambda P: smooth(P) + 3 * np.exp(-((P - 0.5) ** 2).sum(1) / (2 * 0.015**2))  # noqa: E731
    rows, near = rng.random((20_000, 2)), 0.5 + 0.015 * rng.normal(size=(500, 2))
    assert rmse(fit(rows, field(rows) + 0.3 * rng.normal(size=len(rows))).predict(near), field(near)) < 0.5


def test_intervals_on_a_grid_with_repeats():
    rng = np.random.default_rng(1)
    rows = rng.integers(10, size=(8000, 3)).astype(float)
    targets = np.sin(rows[:, 0] * rows[:, 1]) + rows[:, 2] + 0.1 * rng.normal(size=8000)
    assert 0.85 < coverage(fit(rows[:6000], targets[:6000]), rows[6000:], targets[6000:]) < 0.95


def test_the_report_tells_if_any_output_keeps_the_rows():
    part = {"kernel": {"radial": [{"basis": "matern32", "width": 2.0, "variance": 1.0}]}}
    recipe = rbfnet.Recipe(4, [part | {"outputs": [0], "alpha": 30.0}, part | {"outputs": [1], "alpha": 1e-6}])
    targets = np.column_stack([np.random.default_rng(5).normal(size=3000), MEANS])
    model = fit(Q, targets, recipe=recipe)
    assert (model.report_.centers, len(model.network_.cells)) == ("cells", 1)
    assert len(model.centers_) < 300
    assert rmse(model.predict(Q), targets)[1] < 1e-3
    assert model.predict(Q[:5], return_std=True)[1][:, 1].max() < 0.01


def test_a_constant_keeps_no_row():
    assert fit(Q, np.full(len(Q), 7.0)).report_.centers == "inducing"
