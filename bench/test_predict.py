"""Prediction, activations and gradients against NumPy, PyTorch and scikit-learn."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from peers import FROM_SQUARES, Layer, numpy_predict, on_threads, rms, table, torch_predict
from scipy.special import softmax
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

import rbfnet

PRECISIONS = ["float64", "float32"]
ROWS_OF = {1: 100_000, 3: 100_000, 16: 100_000, 128: 50_000, 784: 12_000, 1000: 10_000}


@cache
def problem(features, precision="float64", basis="gaussian", outputs=(), rows=None, centers=1024):
    rng = np.random.default_rng(features)
    shapes = (rows or ROWS_OF[features], features), (centers, features), (centers, *outputs)
    X, C, weights = (rng.standard_normal(shape).astype(precision) for shape in shapes)
    width = (features / 2) ** 0.5
    return X, rbfnet.Network(C, width, weights, basis=basis), Layer(C, width, basis), weights


def run_predict(race, job, who, X, network, layer, weights):
    centers, gamma = network.centers.astype(weights.dtype), 0.5 / network.widths[0] ** 2
    work = {
        "rbfnet": lambda: network.predict(X),
        "numpy": lambda: numpy_predict(layer, weights, X),
        "torch": lambda: torch_predict(layer, weights, X),
        "sklearn": lambda: rbf_kernel(X, centers, gamma=gamma) @ weights,
    }
    found = race(job, who, work[who])[:100]
    assert rms(found, layer(np.asarray(X)[:100]) @ weights) < 1e-3 * found.std()


@pytest.mark.parametrize("who", ["rbfnet", "numpy", "torch", "sklearn"])
@pytest.mark.parametrize("features", ROWS_OF)
@pytest.mark.parametrize("precision", PRECISIONS)
def test_features(race, precision, features, who):
    run_predict(race, f"predict {precision}, {features} features", who, *problem(features, precision))


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
@pytest.mark.parametrize("basis", sorted(set(FROM_SQUARES) - {"gaussian"}))
@pytest.mark.parametrize("precision", PRECISIONS)
def test_bases(race, precision, basis, who):
    run_predict(race, f"predict {precision}, {basis}", who, *problem(16, precision, basis, rows=50_000))


@pytest.mark.parametrize("who", ["rbfnet", "numpy", "torch"])
@pytest.mark.parametrize("centers", [10, 1024])
@pytest.mark.parametrize("precision", PRECISIONS)
def test_100_outputs(race, precision, centers, who):
    job = f"predict {precision}, 100 outputs, {centers} centers"
    run_predict(race, job, who, *problem(16, precision, outputs=(100,), rows=50_000, centers=centers))


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
@pytest.mark.parametrize("layout", [np.asfortranarray, pd.DataFrame])
@pytest.mark.parametrize("features", [16, 128])
def test_layouts(race, features, layout, who):
    X, *model = problem(features)
    run_predict(race, f"predict {features} features, {layout.__name__}", who, layout(X), *model)


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
def test_few_centers(race, who):
    run_predict(race, "predict 1,000,000 rows, 12 centers", who, *problem(16, rows=1_000_000, centers=12))


@pytest.mark.parametrize("features", [3, 16, 128, 784])
@pytest.mark.parametrize("precision", PRECISIONS)
def test_avx2(race, precision, features):
    fastest = rbfnet._core.instruction_set()
    if "avx2" not in rbfnet._core.instruction_sets():
        pytest.skip("this processor has no AVX2")
    rbfnet._core.use_instruction_set("avx2")
    try:
        run_predict(race, f"predict {precision}, {features} features, AVX2", "rbfnet", *problem(features, precision))
    finally:
        rbfnet._core.use_instruction_set(fastest)


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
def test_one_thread(race, who):
    X, network, layer, _ = problem(16)
    options = {"centers": network.centers, "widths": network.widths, "alpha": 1.0, "scaling": None, "n_jobs": 1}
    model = rbfnet.RBFRegressor(**options).fit(X[:2000], X[:2000, 0])
    work = {
        "rbfnet": lambda: model.predict(X),
        "numpy": lambda: numpy_predict(layer, model.weights_, X, 1) + model.intercept_,
    }
    assert (
        rms(race("predict, one thread", who, work[who])[:100], layer(X[:100]) @ model.weights_ + model.intercept_)
        < 1e-9
    )


@pytest.mark.parametrize("who", ["rbfnet", "numpy", "sklearn"])
def test_activations(race, who):
    X, network, layer, _ = problem(16, rows=50_000)
    out = np.empty((len(X), 1024))

    def in_numpy():
        result = np.empty_like(out)
        on_threads(
            lambda first: np.copyto(result[first : first + 128], layer(X[first : first + 128])), range(0, len(X), 128)
        )
        return result

    work = {
        "rbfnet": lambda: network.activations(X),
        "numpy": in_numpy,
        "sklearn": lambda: rbf_kernel(X, network.centers, gamma=1 / 16),
    }
    assert rms(race("activations", who, work[who])[:100], layer(X[:100])) < 1e-12


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
@pytest.mark.parametrize(("rows", "outputs", "calls"), [(100_000, 1, 1), (10_000, 10, 1), (1, 1, 2000), (1, 100, 200)])
def test_gradient(race, rows, outputs, calls, who):
    """NumPy gets every weight times every coordinate beforehand, and does not guard against cancellation."""
    X, network, layer, weights = problem(16, outputs=(outputs,), rows=rows)
    pulls = (weights[:, :, None] * np.column_stack([network.centers, np.ones(1024)])[:, None] / 8).reshape(1024, -1)

    def in_numpy(x):
        sums = (layer(x) @ pulls if len(x) <= 100 else numpy_predict(layer, pulls, x)).reshape(len(x), outputs, -1)
        return sums[..., :-1] - x[:, None] * sums[..., -1:]

    call = network.gradient if who == "rbfnet" else in_numpy
    found = race(f"{calls} gradients, {rows} rows, {outputs} outputs", who, lambda: [call(X) for _ in range(calls)])
    assert rms(found[-1][:100], in_numpy(X[:100])) < 1e-10


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
@pytest.mark.parametrize(("rows", "features", "centers"), [(1, 8, 256), (10, 8, 256), (1, 3, 20_000), (1, 128, 4096)])
def test_few_rows(race, rows, features, centers, who):
    X, network, layer, weights = problem(features, rows=rows, centers=centers)
    C = network.centers
    direct = rows == 1 and centers * features < 4096  # where it beats the product
    in_numpy = (
        (lambda x: np.exp(((C - x) ** 2).sum(1) / -features) @ weights) if direct else (lambda x: layer(x) @ weights)
    )
    call = network.predict if who == "rbfnet" else in_numpy
    found = race(f"2,000 calls, {rows} x {features}, {centers} centers", who, lambda: [call(X) for _ in range(2000)])
    assert rms(found[-1], layer(X) @ weights) < 1e-10


@pytest.mark.parametrize("who", ["rbfnet", "sklearn"])
def test_one_row_estimator(race, who):
    X, y = table(256, 8)
    ours = rbfnet.RBFRegressor(centers="all", widths=2.0, alpha=1e-3, scaling=None, fit_intercept=False).fit(X, y)
    theirs = KernelRidge(kernel="rbf", gamma=1 / 8, alpha=1e-3).fit(X, y)
    call, row = (ours if who == "rbfnet" else theirs).predict, X[:1] + 0.1
    found = race("2,000 calls, one row, estimator", who, lambda: [call(row) for _ in range(2000)])
    assert rms(found[-1], theirs.predict(row)) < 1e-8


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_classes(race, method, who):
    X, network, layer, _ = problem(16)
    names = np.array(list("abcdefghij"))
    options = {"centers": network.centers, "widths": network.widths, "alpha": 1.0, "scaling": None}
    model = rbfnet.RBFClassifier(**options).fit(X[:3000], names[X[:3000, :10].argmax(1)])

    def in_numpy():
        scores = numpy_predict(layer, model.weights_, X) + model.intercept_
        return names[scores.argmax(1)] if method == "predict" else softmax(scores, axis=1)

    found = race(f"{method}, 10 classes", who, (lambda: getattr(model, method)(X)) if who == "rbfnet" else in_numpy)
    assert ((found if method == "predict" else names[found.argmax(1)]) == model.predict(X)).all()


@pytest.mark.parametrize("who", ["rbfnet", "sklearn"])
def test_error_bars(race, who):
    """A Gaussian process's deviations cost a triangular solve a row; rbfnet's come from the nearest center."""
    (X, y), (Q, _) = table(1000, 8), table(20_000, 8, seed=1)
    ours = rbfnet.RBFRegressor(centers="all", widths=2.0, alpha=1e-2, scaling=None)
    model = (ours if who == "rbfnet" else GaussianProcessRegressor(RBF(2.0), alpha=1e-2, optimizer=None)).fit(X, y)
    _, deviations = race("predict with deviations, 1000 centers", who, lambda: model.predict(Q, return_std=True))
    assert (deviations > 0).all()
