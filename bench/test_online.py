"""The online rules against NumPy loops that do the same work, and their accuracy on Mackey-Glass."""

import pickle
import resource

import numpy as np
import pytest
import streams
from numpy.testing import assert_allclose
from scipy.linalg.blas import daxpy, ddot, dsymv, dsyr
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.datasets import load_digits, make_friedman1
from threadpoolctl import threadpool_limits

from rbfnet import OnlineRBFRegressor, RANClassifier, RANRegressor

X, y, LATER, TRUTH = streams.mackey_glass()
WIDTH = 0.2


def presentations(count):
    order = np.random.default_rng(0).integers(len(X), size=count)
    return X[order], y[order]


def error(model):
    return f"error {streams.relative_error(model.predict(LATER), TRUTH):.3f} with {model.n_centers_} units"


def test_accuracy(figure):
    for update in ("auto", "rls", "platt"):
        figure(f"Mackey-Glass, one pass, update={update}: {error(RANRegressor(update=update).partial_fit(X, y))}")
    platt = RANRegressor(1000, update="platt", scaling=None, **streams.PLATT)
    figure(f"Mackey-Glass, Platt's rule, 90,000 presentations: {error(platt.partial_fit(*presentations(90_000)))}")


def test_resuming_without_the_rows(figure):
    def scores(model, rows, targets, later, truth, **classes):
        for cuts in ([], [len(rows) // 2], range(50, len(rows), 50)):
            learner = clone(model)
            for part in np.split(np.arange(len(rows)), list(cuts)):
                learner = pickle.loads(pickle.dumps(learner.partial_fit(rows[part], targets[part], **classes)))
            yield round(learner.score(later, truth), 3)

    rows, targets = make_friedman1(5000, 5, random_state=0)
    for model in (RANRegressor(), OnlineRBFRegressor()):
        found = scores(model, rows[:4000], targets[:4000], rows[4000:], targets[4000:])
        figure(f"Friedman 1, {model}, reloaded never, once and every 50 rows: {list(found)}")
    rows, labels = load_digits(return_X_y=True)
    for name, order in (("mixed", np.arange(899) * 2), ("sorted", np.argsort(labels[::2], kind="stable") * 2)):
        found = scores(RANClassifier(), rows[order], labels[order], rows[1::2], labels[1::2], classes=range(10))
        figure(f"Digits, {name}, reloaded never, once and every 50 rows: {list(found)}")


@pytest.mark.parametrize("who", ["rbfnet", "NumPy"])
@pytest.mark.parametrize("count", [3000, 90_000])
def test_platt(race, who, count):
    rows, targets = presentations(count)
    model = RANRegressor(1000, update="platt", scaling=None, shuffle=False, **streams.PLATT)
    work = {"rbfnet": lambda: model.fit(rows, targets), "NumPy": lambda: streams.platt(rows, targets, **streams.PLATT)}
    race(f"Platt's rule, {count} rows", who, work[who])


def inputs_by_block(rows, centers):
    """Yield each row's [1, activations], computed 256 rows at a time: possible only if the rows are at hand."""
    block = np.ones((256, len(centers) + 1))
    for first in range(0, len(rows), 256):
        squares = cdist(rows[first : first + 256], centers, "sqeuclidean")
        np.exp(squares * (-0.5 / WIDTH**2), out=block[: len(squares), 1:])
        yield from block[: len(squares)]


def lms_by_block(rows, targets, centers):
    weights = np.r_[targets[0], np.zeros(len(centers))]
    for inputs, target in zip(inputs_by_block(rows, centers), targets.tolist(), strict=True):
        daxpy(inputs, weights, len(weights), 0.001 * (target - ddot(inputs, weights)))
    return weights[1:]


@pytest.mark.parametrize("who", ["rbfnet", "NumPy"])
@pytest.mark.parametrize("peer", ["row by row", "activations in blocks"])
@pytest.mark.parametrize("units", [100, 1000])
def test_lms(race, who, peer, units):
    rows, targets = presentations(20_000)
    centers = X[:units]
    model = OnlineRBFRegressor(centers, WIDTH, update="lms", learning_rate=0.001, shuffle=False)
    loops = {
        "row by row": lambda: streams.lms(rows, targets, centers, WIDTH, 0.001)[0],
        "activations in blocks": lambda: lms_by_block(rows, targets, centers),
    }
    work = (lambda: model.fit(rows, targets).weights_) if who == "rbfnet" else loops[peer]
    weights = race(f"LMS, 20000 rows, {units} units, NumPy {peer}", who, work)
    assert_allclose(weights, model.fit(rows, targets).weights_, atol=1e-9)


def measure_by_numpy(covariance, slopes, noise):
    """Update the covariance in place, and return the gain."""
    gain = covariance @ slopes
    scaled = gain / (noise + gain @ slopes)
    covariance -= np.outer(gain, scaled).T
    return scaled


def measure_by_blas(covariance, slopes, noise):
    """The same on one triangle, with no temporary matrix."""
    gain = dsymv(1.0, covariance, slopes)
    share = 1 / (noise + ddot(gain, slopes))
    dsyr(-share, gain, a=covariance, overwrite_a=True)
    return gain * share


MEASURES = {"NumPy": measure_by_numpy, "direct BLAS calls": measure_by_blas}


def each_peer(test):
    who = pytest.mark.parametrize("who", ["rbfnet", "1 thread", "2 threads"])
    return who(pytest.mark.parametrize("peer", MEASURES)(test))


def rls(rows, targets, centers, measure):
    weights, covariance = np.zeros(len(centers) + 1), np.asfortranarray(np.diag([1e6] + [1e3] * len(centers)))
    for inputs, target in zip(inputs_by_block(rows, centers), targets.tolist(), strict=True):
        daxpy(measure(covariance, inputs, 1), weights, len(weights), target - ddot(inputs, weights))
    return weights[1:]


@each_peer
@pytest.mark.parametrize(("units", "count"), [(100, 10_000), (500, 1000)])
def test_rls(race, who, peer, units, count):
    rows, targets = presentations(count)
    model = OnlineRBFRegressor(X[:units], WIDTH, shuffle=False)

    def work():
        return model.fit(rows, targets).weights_ if who == "rbfnet" else rls(rows, targets, X[:units], MEASURES[peer])

    with threadpool_limits(2 if "2" in who else 1):
        weights = race(f"RLS, {count} rows, {units} units, {peer}", who, work, rounds=2)
    assert_allclose(weights, model.fit(rows, targets).weights_, atol=1e-3)


def kalman(rows, targets, start, measure):
    """One pass of the filter on a network's weights, centers and log widths."""
    units = np.column_stack([start.weights, start.centers * start.scales, np.log(start.widths)])
    theta, slopes = np.r_[start.bias, units.ravel()], np.ones(units.size + 1)
    units, by_unit = theta[1:].reshape(units.shape), slopes[1:].reshape(units.shape)
    covariance = np.asfortranarray(1e-4 * np.eye(len(theta)))
    for x, target in zip(rows * start.scales, targets.tolist(), strict=True):
        offsets, sharpness = x - units[:, 1:-1], np.exp(-2 * units[:, -1])
        squares = np.einsum("ij,ij->i", offsets, offsets) * sharpness
        by_unit[:, 0] = phi = np.exp(-0.5 * squares)
        heights = phi * units[:, 0]
        by_unit[:, 1:-1], by_unit[:, -1] = offsets * (heights * sharpness)[:, None], heights * squares
        daxpy(measure(covariance, slopes, 1e-3), theta, len(theta), target - theta[0] - heights.sum())


@each_peer
@pytest.mark.parametrize("units", [30, 100])
def test_kalman(race, who, peer, units):
    rows, targets = X[:1000], y[:1000]
    model = RANRegressor(units, prune_threshold=0, rehearsal=0, min_distance=0.05).partial_fit(X, y)
    assert model.n_centers_ == units
    start = model.network_

    def work():
        return model.partial_fit(rows, targets) if who == "rbfnet" else kalman(rows, targets, start, MEASURES[peer])

    with threadpool_limits(2 if "2" in who else 1):
        race(f"Kalman, 1000 rows, {units} units, {peer}", who, work, rounds=2)


def test_one_row_from_python(race):
    model = RANRegressor(update="platt").fit(X, y)
    pairs = [(X[i : i + 1], y[i : i + 1]) for i in range(1000)]
    race("1000 one-row calls of partial_fit", "rbfnet", lambda: [model.partial_fit(*pair) for pair in pairs])


def test_memory_does_not_grow(figure):
    model = RANRegressor(update="platt").fit(X, y)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for _ in range(1000):
        model.partial_fit(X, y)
    figure(f"3 million more rows: peak memory grew by {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before} kB")
