"""rbfnet.matlab against the same networks in NumPy and SciPy. test_selection.py has newrb's method."""

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose
from peers import CORES, Layer, numpy_predict, table
from test_selection import WIDTH, by_downdating, centered_activations

from rbfnet.matlab import ind2vec, newgrnn, newpnn, newrb, newrbe, sim

SPREAD_PER_WIDTH = np.sqrt(2 * np.log(2))


def timed(race, job, who, work, samples):
    """One small call would time little but the waking of a cold cache."""
    calls = 20 if samples <= 200 else 1
    return race(f"{job}, x{calls}", who, lambda: [work[who]() for _ in range(calls)][-1])


@pytest.mark.parametrize("who", ["rbfnet", "NumPy"])
@pytest.mark.parametrize(("samples", "units"), [(200, 20), (2000, 100)])
def test_newrb(race, who, samples, units):
    X = np.random.default_rng(0).random((samples, 4))
    y = np.sin(3 * X.sum(1))

    def in_numpy():
        columns = centered_activations(X, X)
        chosen = by_downdating(columns, y - y.mean(), units)
        np.linalg.solve(columns[chosen] @ columns[chosen].T, columns[chosen] @ y)
        return X[chosen]

    work = {"rbfnet": lambda: newrb(X.T, y, 0, WIDTH * SPREAD_PER_WIDTH, units).centers, "NumPy": in_numpy}
    assert_allclose(timed(race, f"newrb, {units} units from {samples} samples", who, work, samples), in_numpy())


@pytest.mark.parametrize("who", ["rbfnet", "SciPy"])
@pytest.mark.parametrize("samples", [200, 4000])
def test_newrbe(race, who, samples):
    X, y = table(samples, 8)

    def in_scipy():
        factor = scipy.linalg.cho_factor(Layer(X, 1.0)(X).T, lower=True, overwrite_a=True, check_finite=False)
        to_targets, to_ones = scipy.linalg.cho_solve(factor, np.c_[y, np.ones(samples)], check_finite=False).T
        return to_targets - to_targets.sum() / to_ones.sum() * to_ones

    work = {"rbfnet": lambda: newrbe(X.T, y, SPREAD_PER_WIDTH).weights[:, 0], "SciPy": in_scipy}
    weights = timed(race, f"newrbe, {samples} samples", who, work, samples)
    assert np.ptp(Layer(X, 1.0)(X) @ weights - y) < 1e-6


@pytest.mark.parametrize("who", ["rbfnet", "NumPy"])
@pytest.mark.parametrize("new", [newgrnn, newpnn])
@pytest.mark.parametrize(("samples", "queries"), [(200, 200), (5000, 10_000)])
def test_making_and_simulating(race, who, new, samples, queries):
    (X, y), (Q, _) = table(samples, 8), table(queries, 8, seed=1)
    T = y[None] if new is newgrnn else ind2vec(1 + np.digitize(y, [-0.5, 0.5]))

    def in_numpy():
        """With no guard against every activation underflowing."""
        layer, weights = Layer(X, 1.0), np.c_[T.T, np.ones(samples)]
        sums = numpy_predict(layer, weights, Q, CORES) if queries > 1000 else layer(Q) @ weights
        return (sums[:, :-1] / sums[:, -1:]).T if new is newgrnn else np.eye(3)[sums[:, :-1].argmax(1)].T

    work = {"rbfnet": lambda: sim(new(X.T, T, SPREAD_PER_WIDTH), Q.T), "NumPy": in_numpy}
    found = timed(race, f"{new.__name__} and sim, {samples} samples, {queries} queries", who, work, samples)
    assert_allclose(found, in_numpy(), atol=1e-9)
