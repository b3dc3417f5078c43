"""What must not change a default fit, or not by much."""

import numpy as np
import pytest
from fits import bent, classify, coverage, fit, normal_rows, rmse

pytestmark = pytest.mark.filterwarnings("ignore:.*set aside")

TARGETS = {
    "smooth": lambda rng, X: bent(X) + 0.1 * rng.normal(size=len(X)),
    "linear": lambda rng, X: X[:, 0] + rng.normal(size=len(X)),
    "counts": lambda rng, X: rng.poisson(np.exp(X[:, 0])) * 1.0,
    "uneven": lambda rng, X: X[:, 1] + np.exp(X[:, 0]) * rng.normal(size=len(X)),
    "blunders": lambda rng, X: np.where(np.arange(len(X)) < 4, -999, bent(X) + 0.1 * rng.normal(size=len(X))),
    "outputs": lambda rng, X: np.c_[np.sin(2 * X[:, 0]), X[:, 1] + rng.normal(size=len(X))],
    "labels": lambda rng, X: X[:, 0] + rng.logistic(size=len(X)) > 0,
    "clean labels": lambda rng, X: bent(X) > 0,
}
CHOICES = ["centers", "n_centers", "basis", "metric", "penalty", "solver", "refine", "loss", "link", "alpha"]


@pytest.fixture(params=TARGETS)
def problem(request):
    rng, X, Q = normal_rows(0, 200, 3)
    return X, TARGETS[request.param](rng, X), Q[:100]


def fitted(X, y, weights=None, **options):
    return (classify if y.dtype == bool else fit)(X, y, weights, **options)


def answers(model, Q):
    return model.predict_proba(Q) if hasattr(model, "classes_") else np.array(model.predict(Q, return_std=True))


def test_passing_back_the_reported_choices(problem):
    X, y, Q = problem
    model = fitted(X, y)
    choices = {name: getattr(model.report_, name) for name in CHOICES if name in model.get_params()}
    for given in [choices, *({name: value} for name, value in choices.items())]:
        np.testing.assert_allclose(answers(fitted(X, y, **given), Q), answers(model, Q), atol=1e-6, err_msg=str(given))


def test_threads_and_row_order(problem):
    X, y, Q = problem
    np.testing.assert_array_equal(answers(fitted(X[::-1], y[::-1], n_jobs=2), Q), answers(fitted(X, y, n_jobs=1), Q))


def test_units(problem):
    X, y, Q = problem
    factors, offsets, size = np.array([1e5, 1e-2, 3]), np.array([0, 7, -1000]), 1 if y.dtype == bool else 1e-3
    found = answers(fitted(X * factors + offsets, y if y.dtype == bool else y * size), Q * factors + offsets)
    np.testing.assert_allclose(found / size, answers(fitted(X, y), Q), atol=1e-5)


@pytest.mark.parametrize("factor", [1e-6, 20])
def test_the_scale_of_the_weights(problem, factor):
    X, y, Q = problem
    weights = np.random.default_rng(1).integers(1, 5, len(X))
    np.testing.assert_allclose(answers(fitted(X, y, factor * weights), Q), answers(fitted(X, y, weights), Q), atol=1e-6)


# The sizes at which the search, the variance, the validation or the solver changes its method.
@pytest.mark.parametrize("rows", [4, 17, 19, 29, 31, 512, 600, 1280, 2048, 2999, 5760])
def test_one_more_row(rows):
    errors, covers = np.zeros(2), np.zeros(2)
    draws = 12 if rows < 100 else 1
    for seed in range(draws):
        rng, X, Q = normal_rows(seed, rows + 1, 3)
        y, truth = bent(X) + 0.3 * rng.normal(size=rows + 1), bent(Q) + 0.3 * rng.normal(size=1000)
        models = fit(X[:rows], y[:rows]), fit(X, y)
        errors += [rmse(model.predict(Q), truth) for model in models]
        covers += [coverage(model, Q, truth) / draws for model in models]
    assert errors[1] < 1.1 * errors[0]
    assert covers[1] > covers[0] - 0.1
