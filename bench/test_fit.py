"""Batch fits against scikit-learn, faiss and blocked NumPy, at the same error."""

import faiss
import numpy as np
import pytest
import scipy.linalg
from peers import Layer, numpy_ridge, rms, table
from sklearn.cluster import KMeans
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise_distances_argmin_min

import rbfnet

ALPHA = 1e-3
PLAIN = {"alpha": ALPHA, "scaling": None, "random_state": 0}


def faiss_centers(X, count):
    kmeans = faiss.Kmeans(X.shape[1], count, niter=20, min_points_per_centroid=1)
    kmeans.train(X.astype(np.float32))
    return kmeans.centroids.astype(X.dtype)


def sklearn_centers(X, count):
    return KMeans(count, n_init=1, max_iter=20, random_state=0).fit(X).cluster_centers_


@pytest.mark.parametrize("who", ["rbfnet", "faiss+numpy", "sklearn"])
@pytest.mark.parametrize(("rows", "features", "centers"), [(1000, 8, 50), (20_000, 64, 300), (200_000, 16, 1024)])
def test_kmeans_and_least_squares(race, figure, rows, features, centers, who):
    (X, y), (Q, truth) = table(rows, features), table(5000, features, seed=1)
    width = (2 * features) ** 0.5

    def in_sklearn():
        layer = Layer(sklearn_centers(X, centers), width)
        ridge = Ridge(ALPHA).fit(layer(X), y)
        return lambda Q: ridge.predict(layer(Q))

    work = {
        "rbfnet": lambda: rbfnet.RBFRegressor(centers, centers="kmeans", widths=width, **PLAIN).fit(X, y).predict,
        "faiss+numpy": lambda: numpy_ridge(Layer(faiss_centers(X, centers), width), X, y, ALPHA),
        "sklearn": in_sklearn,
    }
    job = f"k-means + least squares, {rows} x {features}, {centers} centers"
    predict = race(job, who, work[who], rounds=1 if who == "sklearn" and rows > 50_000 else 3)
    figure(f"{job}: {who} test RMSE {rms(predict(Q), truth):.4f}")


@pytest.mark.parametrize("who", ["rbfnet", "faiss", "sklearn"])
def test_kmeans(race, figure, who):
    X, _ = table(30_000, 16)
    work = {
        "rbfnet": lambda: rbfnet.RBFFeatures(500, scaling=None, random_state=0).fit(X).centers_,
        "faiss": lambda: faiss_centers(X, 500),
        "sklearn": lambda: sklearn_centers(X, 500),
    }
    _, distances = pairwise_distances_argmin_min(X, race("k-means, 30000 x 16, 500 centers", who, work[who]))
    figure(f"k-means: {who} mean squared distance {np.mean(distances**2):.4f}")


@pytest.mark.parametrize("who", ["rbfnet", "numpy"])
@pytest.mark.parametrize(("rows", "centers"), [(30_000, 100), (20_000, 256), (30_000, 700), (200_000, 4096)])
def test_least_squares(race, figure, rows, centers, who):
    (X, y), (Q, truth) = table(rows, 16), table(5000, 16, seed=1)
    work = {
        "rbfnet": lambda: rbfnet.RBFRegressor(centers=X[:centers], widths=4.0, **PLAIN).fit(X, y).predict,
        "numpy": lambda: numpy_ridge(Layer(X[:centers], 4.0), X, y, ALPHA),
    }
    job = f"least squares, {rows} x 16, {centers} centers"
    figure(f"{job}: {who} test RMSE {rms(race(job, who, work[who], rounds=1 if centers > 1000 else 3)(Q), truth):.6f}")


@pytest.mark.parametrize("who", ["rbfnet", "scipy"])
@pytest.mark.parametrize("solver", ["qr", "svd"])
def test_orthogonal_solvers(race, solver, who):
    X, y = table(30_000, 16)
    layer = Layer(X[:500], 4.0)
    model = rbfnet.RBFRegressor(centers=X[:500], widths=4.0, alpha=0, scaling=None, fit_intercept=False, solver=solver)

    def by_qr():
        projected, triangle = scipy.linalg.qr_multiply(layer(X), y, overwrite_a=True)
        return scipy.linalg.solve_triangular(triangle, projected)

    in_scipy = by_qr if solver == "qr" else lambda: scipy.linalg.lstsq(layer(X), y, overwrite_a=True)[0]
    weights = race(
        f"{solver}, 30000 x 16, 500 centers", who, (lambda: model.fit(X, y).weights_) if who == "rbfnet" else in_scipy
    )
    assert np.abs((layer(X) @ weights - y) @ layer(X)).max() < 1e-6


@pytest.mark.parametrize("who", ["rbfnet", "sklearn"])
@pytest.mark.parametrize("rows", [300, 6000])
def test_every_row_a_center(race, rows, who):
    X, y = table(rows, 8)
    ours = rbfnet.RBFRegressor(centers="all", widths=2.0, fit_intercept=False, **PLAIN)
    theirs = KernelRidge(kernel="rbf", gamma=1 / 8, alpha=ALPHA)
    model = race(f"every row a center, {rows} x 8", who, lambda: (ours if who == "rbfnet" else theirs).fit(X, y))
    weights = model.weights_ if who == "rbfnet" else model.dual_coef_
    assert rms(model.predict(X) + ALPHA * weights, y) < 1e-6
