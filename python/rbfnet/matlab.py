"""MATLAB's radial basis functions, with its argument order and defaults. They return ordinary networks.

Here samples are columns, as in MATLAB, and a 1-D array is a row vector. A number may be a 1 x 1 array. A unit's
activation is one half at the distance `spread`. Nothing is scaled, and everything is in float64.
"""

import math
import warnings
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rbfnet import _core
from rbfnet._data import Floats, Training, as_floats, as_scalar
from rbfnet._network import Network
from rbfnet._runtime import training

__all__ = ["ind2vec", "newgrnn", "newpnn", "newrb", "newrbe", "sim", "vec2ind"]

_WIDTH_PER_SPREAD = 1 / math.sqrt(2 * math.log(2))
# With more samples than this, a goal and no MN, newrb chooses among a random draw of them.
_MOST_SAMPLES_AS_CANDIDATES = 8192


def newrb(
    P: ArrayLike, T: ArrayLike, goal: float = 0.0, spread: float = 1.0, MN: int | None = None, DF: int = 25
) -> Network:
    """Add units at samples until the mean squared error is at most `goal`, or there are `MN`.

    Each is the sample that lowers the error most. `P` is R x Q and `T` is S x Q. `MN` defaults
    to Q. `DF`, MATLAB's display interval, is accepted so that calls carry over; nothing is displayed.
    """
    X, Y = _samples(P, T)
    goal, MN = as_scalar(goal), as_scalar(MN)
    if MN is not None and not (isinstance(MN, Real) and MN >= 1 and (math.isinf(MN) or int(MN) == MN)):
        raise ValueError(f"MN must be a whole number of at least 1, not {MN!r}")
    count: int | None = len(X) if MN is None else int(min(MN, len(X)))
    if count == len(X) > _MOST_SAMPLES_AS_CANDIDATES and goal:
        count = None
    return _fit(X, Y, spread, centers="ols", n_centers=count, goal=goal, penalty="ridge")


def newrbe(P: ArrayLike, T: ArrayLike, spread: float = 1.0) -> Network:
    """Return a network with a bias and a unit at each sample, which reproduces `T`."""
    return _fit(*_samples(P, T), spread, centers="all", penalty="smoothness")


def newgrnn(P: ArrayLike, T: ArrayLike, spread: float = 1.0) -> Network:
    """Return a generalised regression network: the mean of the targets, weighted by the activations."""
    X, Y = _samples(P, T)
    return Network(X, _width(spread), Y, normalize=True)


def newpnn(P: ArrayLike, T: ArrayLike, spread: float = 0.1) -> Network:
    """Return a probabilistic network for the classes 1 to S. `T` is S x Q, as `ind2vec` gives it.

    The network's outputs are each class's share of the activations, and `sim` marks the largest.
    """
    shares = newgrnn(P, T, spread)
    if shares.n_outputs < 2:
        raise ValueError("T must have a row for each of at least 2 classes: convert class indices with ind2vec")
    return Network._wrap(shares._core.as_classifier(list(range(1, shares.n_outputs + 1))))


def sim(net: Network, P: ArrayLike) -> Floats:
    """Return the S x Q outputs for the R x Q inputs. A classifier gives 1 at the winning class and 0 elsewhere."""
    if not isinstance(net, Network):
        raise TypeError(f"net must be a Network, such as an estimator's network_, not {type(net).__name__}")
    X = _rows_of(P, "P")
    if X.shape[1] != net.n_features:
        raise ValueError(f"P must have {net.n_features} rows and a column for each sample, but is {X.T.shape}")
    if classes := net._core.classes:
        return np.equal.outer(np.arange(len(classes)), net._core.classify(X, 0)).astype(float)
    return net._core.predict(X, 0, False).T


def ind2vec(ind: ArrayLike, N: int | None = None) -> Floats:
    """Return a dense N x Q matrix with a 1 in each column, at the row that `ind` gives. Rows count from 1."""
    indices = as_floats(ind, "ind").ravel()
    N = as_scalar(N)
    if not (indices.size and np.isfinite(indices).all() and (indices >= 1).all() and (indices % 1 == 0).all()):
        raise ValueError("ind must hold whole numbers from 1 up")
    if N is not None and not (isinstance(N, Real) and indices.max() <= N and N % 1 == 0):
        raise ValueError(f"N is {N}, but must be a whole number, and ind goes up to {indices.max():.0f}")
    return np.equal.outer(np.arange(1, (N or int(indices.max())) + 1), indices).astype(float)


def vec2ind(vec: ArrayLike) -> NDArray[np.intp]:
    """Return the row of each column's largest value, counting from 1."""
    return np.asarray(_rows_of(vec, "vec").argmax(1) + 1)


def _rows_of(columns: Any, name: str) -> Floats:
    # MATLAB's own ind2vec is sparse, and scipy.io.loadmat keeps it so.
    values = np.atleast_2d(as_floats(columns.toarray() if hasattr(type(columns), "toarray") else columns, name))
    if values.ndim != 2:
        raise ValueError(f"{name} must be a matrix with a column for each sample, but has shape {values.shape}")
    if not (good := np.isfinite(values)).all():
        raise ValueError(f"{name} contains NaN or infinity in column {good.all(0).argmin()}, counting from 0")
    return values.T.astype(np.float64, copy=False)


def _samples(P: ArrayLike, T: ArrayLike) -> tuple[Floats, Floats]:
    X, Y = _rows_of(P, "P"), _rows_of(T, "T")
    if len(X) != len(Y) or not X.size or not Y.size:
        raise ValueError(f"P and T must each have a column for each sample, but are {X.T.shape} and {Y.T.shape}")
    return X, Y


def _width(spread: float) -> float:
    spread = as_scalar(spread)
    if not (isinstance(spread, Real) and 0 < spread < math.inf):
        raise ValueError(f"spread must be finite and above 0, not {spread!r}")
    return float(spread) * _WIDTH_PER_SPREAD


def _fit(X: Floats, Y: Floats, spread: float, **options: Any) -> Network:
    options |= {"given_widths": [_width(spread)], "scaling": "none", "alpha": 0.0}
    with training() as on_progress:
        network, report = _core.fit(Training(X, Y), options, 0, on_progress)
    for message in report["warnings"]:
        warnings.warn(message, stacklevel=3)
    return Network._wrap(network, flat=False)
