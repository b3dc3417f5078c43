"""Several labels a row, and the logarithms of probabilities."""

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from fits import classify
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import expit

import rbfnet
from rbfnet import Network, RBFClassifier

RNG = np.random.default_rng(0)
X = RNG.normal(size=(2500, 3))
CHANCES = expit(np.column_stack([3 * X[:, 0], 4 * X[:, 0] * X[:, 1], X[:, 2] - 3]))
Y = (RNG.random(CHANCES.shape) < CHANCES).astype(np.int8)


@pytest.mark.parametrize(
    ("rows", "options", "most"), [(250, {}, 0.1), (1500, {}, 0.04), (1500, {"n_centers": 30}, 0.07)]
)
def test_each_label_has_its_own_probability(rows, options, most):
    model = classify(X[:rows], Y[:rows], **options)
    found = model.predict_proba(X[1500:])
    assert abs(found - CHANCES[1500:]).mean(0).max() < 1.5 * most
    assert_array_equal(model.predict(X[1500:]), (found > 0.5).astype(np.int8), strict=True)
    assert_allclose(np.exp(model.predict_log_proba(X[1500:])), found)
    assert model.score(X[1500:], Y[1500:]) == (model.predict(X[1500:]) == Y[1500:]).all(1).mean()
    assert_array_equal(model.classes_, [0, 1, 2])


@pytest.mark.parametrize("held", [sparse.csr_array, pd.DataFrame, np.ndarray.tolist, lambda y: y.astype(bool)])
def test_any_holder_of_labels(held):
    assert_array_equal(classify(X[:99], held(Y[:99])).predict_proba(X), classify(X[:99], Y[:99]).predict_proba(X))


def test_dask_and_a_label_that_never_comes():
    y = np.column_stack([Y[:200], np.zeros(200, int)])
    model = rbfnet.dask.fit(RBFClassifier(random_state=0), da.from_array(X[:200], 64), da.from_array(y, 64))
    assert_allclose(model.predict_proba(X), classify(X[:200], y).predict_proba(X), atol=1e-6)
    assert model.predict_proba(X)[:, 3].max() < 0.03


def test_bad_labels():
    with pytest.raises(ValueError, match="each must be a label that is 0 or 1"):
        classify(X, 2 * Y)
    with pytest.raises(ValueError, match="class_weight is for one label a row"):
        classify(X, Y, class_weight="balanced")


def test_logarithms_stay_exact_where_probabilities_round_or_underflow():
    network = Network([[0.0]], 1, [[0.0, 0.0, 0.0]], [0, -40, -2000], classes=["a", "b", "c"])
    assert_allclose(network.predict_log_proba([[0.0]]), [[-np.exp(-40), -40, -2000]], rtol=1e-12)
