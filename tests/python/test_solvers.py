"""Output weights, against scikit-learn and NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import activations, wave_problem
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

from rbfnet import RBFClassifier, RBFRegressor

SOLVERS = ["auto", "cholesky", "qr", "svd", "cg"]
X, y = wave_problem(250, noise=0.05)
Y = np.column_stack([y, 100 + X[:, 0], 1e-3 * X[:, 1] ** 2])
WEIGHTS = np.random.default_rng(1).exponential(size=len(X))
CENTERS = np.indices((5, 5)).reshape(2, -1).T / 4
QUERIES, _ = wave_problem(50, seed=2)


def regressor(**options):
    return RBFRegressor(**{"centers": CENTERS, "widths": 0.2, "scaling": None, "random_state": 0} | options)


def hidden(rows, **options):
    return activations(rows, CENTERS, 0.2, **options)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("sample_weight", [None, WEIGHTS], ids=["plain", "weighted"])
def test_ridge(solver, fit_intercept, sample_weight):
    model = regressor(alpha=0.1, solver=solver, fit_intercept=fit_intercept).fit(X, Y, sample_weight)
    oracle = Ridge(0.1, fit_intercept=fit_intercept, solver="svd").fit(hidden(X), Y, sample_weight)
    size = abs(oracle.coef_).max(1)
    assert_allclose(model.weights_ / size, oracle.coef_.T / size, atol=1e-4 if solver == "cg" else 1e-9)
    assert_allclose(model.predict(QUERIES) / size, oracle.predict(hidden(QUERIES)) / size, atol=1e-4)
    squares = np.average((model.predict(X) - Y) ** 2, axis=0, weights=sample_weight)
    assert model.report_.training_rmse == pytest.approx(np.sqrt(squares.mean()), rel=1e-4)
    assert solver in ("auto", model.report_.solver)


@pytest.mark.parametrize("solver", ["auto", "qr", "svd"])
@pytest.mark.parametrize("options", [{}, {"normalize": True}, {"basis": "cubic"}, {"basis": "laplace"}], ids=str)
def test_plain_least_squares(solver, options):
    design = np.column_stack([hidden(X, **options), np.ones(len(X))])
    model = regressor(alpha=0, solver=solver, **options).fit(X, y)
    assert_allclose(model.predict(X), design @ np.linalg.lstsq(design, y, rcond=1e-13)[0], atol=1e-8)


def test_svd_gives_the_pseudo_inverse_when_centers_outnumber_rows():
    model = regressor(alpha=0, solver="svd", fit_intercept=False).fit(X[:10], y[:10])
    assert_allclose(model.weights_, np.linalg.pinv(hidden(X[:10])) @ y[:10], atol=1e-9)


@pytest.mark.parametrize("solver", ["auto", "qr", "svd"])
def test_a_repeated_center_changes_nothing(solver):
    repeated = regressor(centers=np.vstack([CENTERS, CENTERS[:3]]), alpha=0, solver=solver).fit(X, y)
    assert_allclose(repeated.predict(QUERIES), regressor(alpha=0).fit(X, y).predict(QUERIES), atol=1e-8)


@pytest.mark.parametrize("solver", SOLVERS)
def test_smoothness_penalty(solver):
    design = hidden(X)
    wanted = np.linalg.solve(design.T @ design + 0.3 * hidden(CENTERS), design.T @ y)
    model = regressor(alpha=0.3, penalty="smoothness", solver=solver, fit_intercept=False).fit(X, y)
    assert_allclose(model.predict(X), design @ wanted, atol=1e-4 if solver == "cg" else 1e-9)


@pytest.mark.parametrize("solver", ["auto", "cholesky", "qr", "svd"])
@pytest.mark.parametrize("sample_weight", [None, WEIGHTS], ids=["plain", "weighted"])
def test_every_row_a_center_is_kernel_ridge(solver, sample_weight):
    model = regressor(centers="all", alpha=0.1, solver=solver, fit_intercept=False).fit(X, y, sample_weight)
    oracle = KernelRidge(alpha=0.1, kernel="rbf", gamma=1 / (2 * 0.2**2)).fit(X, y, sample_weight)
    assert_allclose(model.predict(QUERIES), oracle.predict(QUERIES), atol=1e-6)


def test_the_regularisation_networks_bias_is_not_penalised():
    ones = np.ones((len(X), 1))
    system = np.block([[activations(X, X, 0.2) + 0.1 * np.eye(len(X)), ones], [ones.T, 0]])
    wanted = np.linalg.solve(system, np.append(y + 50, 0))
    model = regressor(centers="all", alpha=0.1).fit(X, y + 50)
    assert_allclose(np.append(model.weights_, model.intercept_), wanted, atol=1e-9)


def test_exact_interpolation_with_the_textbook_width():
    model = RBFRegressor(centers="all", widths="max_distance", alpha=0, fit_intercept=False).fit(X[:60], y[:60])
    assert_allclose(model.predict(X[:60]), y[:60], atol=1e-9)


@pytest.mark.filterwarnings("ignore", category=ConvergenceWarning)
@pytest.mark.parametrize("alpha", [0, 1])
def test_lms_nears_the_least_squares_objective(alpha):
    def objective(solver):
        model = regressor(widths=0.12, alpha=alpha, solver=solver, **({"max_epochs": 500} if solver == "lms" else {}))
        model.fit(X, y, WEIGHTS)
        return WEIGHTS @ (model.predict(X) - y) ** 2 + alpha * model.weights_ @ model.weights_

    assert objective("lms") < 1.05 * objective("qr")


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_more_rows_than_the_working_sample(solver, dtype):
    rows, targets = (values.astype(dtype) for values in wave_problem(40_000, noise=0.1))
    model = regressor(centers=CENTERS[::2], alpha=0.1, solver=solver).fit(rows, targets)
    oracle = Ridge(0.1).fit(model.network_.activations(rows.astype(float)), targets.astype(float))
    assert_allclose(model.predict(QUERIES), oracle.predict(activations(QUERIES, CENTERS[::2], 0.2)), atol=2e-4)


@pytest.mark.parametrize("n_classes", [2, 4])
def test_a_classifier_regresses_on_signs(n_classes):
    labels = np.digitize(y, np.quantile(y, np.arange(1, n_classes) / n_classes))
    signs = 2.0 * np.eye(n_classes)[labels] - 1
    model = RBFClassifier(centers=CENTERS, widths=0.2, scaling=None, alpha=0.1).fit(X, labels)
    oracle = Ridge(0.1).fit(hidden(X), signs[:, 1] if n_classes == 2 else signs)
    assert_allclose(model.decision_function(QUERIES), oracle.predict(hidden(QUERIES)), atol=1e-9)
