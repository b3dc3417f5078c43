"""RBFFeatures and RBFAutoencoder against blocked NumPy, scikit-learn and PyTorch."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from peers import CORES, Layer, on_threads, table
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import rbf_kernel

from rbfnet import RBFAutoencoder, RBFFeatures


def numpy_activations(layer, X):
    """Blocks of 128 rows, written in place, on a thread for each core if the rows are many."""
    out = np.empty((len(X), layer.matrix.shape[1]), X.dtype)

    def share(firsts):
        for first in firsts:
            block = out[first : first + 128]
            np.exp(np.matmul(layer.extended(X[first : first + 128]), layer.matrix, out=block), out=block)

    firsts = range(0, len(X), 128)
    on_threads(share, np.array_split(firsts, CORES)) if len(X) > 10_000 else share(firsts)
    return out


@pytest.mark.parametrize("who", ["rbfnet", "NumPy", "sklearn"])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("rows", "features", "centers"), [(1000, 4, 50), (100_000, 16, 256)])
def test_transform(race, who, rows, features, centers, dtype):
    X, width = table(rows, features)[0].astype(dtype), features**0.5
    model, layer = RBFFeatures(centers=X[:centers], widths=width, scaling=None).fit(X), Layer(X[:centers], width)
    work = {
        "rbfnet": lambda: model.transform(X),
        "NumPy": lambda: numpy_activations(layer, X),
        "sklearn": lambda: rbf_kernel(X, X[:centers], gamma=0.5 / features),
    }
    found = race(f"RBFFeatures.transform, {dtype}, {rows} x {features}, {centers} centers", who, work[who])
    assert_allclose(found[:100], layer(X[:100]), atol=1e-5)


@pytest.mark.parametrize("who", ["rbfnet", "sklearn"])
@pytest.mark.parametrize(("rows", "features"), [(1000, 4), (30_000, 16)])
def test_fit_transform(race, who, rows, features):
    X, width = table(rows, features)[0], features**0.5
    kmeans = KMeans(100, n_init=1, max_iter=20, random_state=0)
    work = {
        "rbfnet": lambda: RBFFeatures(widths=width, scaling=None, random_state=0).fit_transform(X),
        "sklearn": lambda: numpy_activations(Layer(kmeans.fit(X).cluster_centers_, width), X),
    }
    race(f"RBFFeatures.fit_transform, {rows} x {features}, 100 centers", who, work[who])


def autoencoder_in_torch(X, centers, width, steps):
    """The same method from the same units: L-BFGS, with the output layer solved at each point. Returns the RMSE."""
    import torch

    x = torch.from_numpy(X)
    points, log_widths = x[:centers].clone(), torch.full((centers,), np.log(width), dtype=x.dtype)
    squares = (x * x).sum(1, keepdim=True)

    def code():
        distances = torch.addmm(squares + (points * points).sum(1), x, points.T, alpha=-2)
        return (distances * (-0.5 * (-2 * log_widths).exp())).exp()

    def solved(units):
        centered = units - units.mean(0)
        return centered, torch.linalg.solve(centered.T @ centered + 0.01 * torch.eye(centers), centered.T @ x)

    def loss():
        lbfgs.zero_grad()
        units = code()
        weights = solved(units.detach())[1]
        value = (((units - units.mean(0)) @ weights - targets).square().sum() + 0.01 * weights.square().sum()) / len(x)
        value.backward()
        return value

    targets = x - x.mean(0)
    lbfgs = torch.optim.LBFGS(
        [points.requires_grad_(), log_widths.requires_grad_()], 1, steps, history_size=20, line_search_fn="strong_wolfe"
    )
    lbfgs.step(loss)
    centered, weights = solved(code().detach())
    return float((centered @ weights - targets).square().mean().sqrt())


@pytest.mark.parametrize("who", ["rbfnet", "torch"])
@pytest.mark.parametrize(("rows", "features", "centers"), [(500, 8, 5), (20_000, 32, 20)])
def test_autoencoder(race, figure, who, rows, features, centers):
    if who == "torch":
        pytest.importorskip("torch")
    X, width = np.sin(table(rows, 3)[0] @ table(features, 3, seed=1)[0].T / 2), features**0.5 / 2
    model = RBFAutoencoder(centers=X[:centers], widths=width, scaling=None, max_epochs=50, tol=0.0)
    work = {
        "rbfnet": lambda: model.fit(X).report_.training_rmse,
        "torch": lambda: autoencoder_in_torch(X, centers, width, 50),
    }
    job = f"RBFAutoencoder, 50 L-BFGS steps, {rows} x {features}, {centers} centers"
    figure(f"{job}: {who} RMSE {race(job, who, work[who], rounds=2):.4f}")
