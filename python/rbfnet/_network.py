"""The trained model that every way of training produces."""

import inspect
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rbfnet import _core
from rbfnet._data import Floats, as_floats, as_rows, require_same_columns
from rbfnet._files import Saveable
from rbfnet._parameters import ErrorBars, GivenGroup, Link, Tail, Warp, as_plain, group_for_core, group_of


class Network(Saveable):
    """An immutable RBF network: ``F(x) = sum_j weights[j] * basis(|x - centers[j]| / widths[j]) + bias + tail(x)``.

    Its methods are thread-safe, use every core and return float32 for float32 input. Each parameter is
    also a read-only property, and ``Network(**network.to_dict())`` is the same network.

    Parameters
    ----------
    centers : array of shape (n_centers, n_features), or (n_centers,) for one feature
    widths : float or array of shape (n_centers,)
        The Gaussian is ``exp(-r**2 / (2 * width**2))``.
    weights : array of shape (n_centers,) or (n_centers, n_outputs)
        1-D weights give 1-D predictions.
    bias : float or array of shape (n_outputs,)
    basis : str
        "gaussian", "laplace", "matern32", "matern52", "inverse_multiquadric", "inverse_quadratic",
        "multiquadric", "linear", "cubic", "quintic" or "thin_plate_spline".
    normalize : bool
        Divide each row's activations by their sum.
    scales : float or array of shape (n_features,), optional
    mixing : array of shape (any, n_features), optional
        Distance is ``|mixing @ (scales * (warp(x) - warp(center)))|``.
    warp : dict or tuple of origins, reaches, optional
    tail : dict or tuple of degree, origin, axes, coefficients, optional
    link : dict or tuple of scores, logits, optional
    error_bars : dict or tuple of noise, growth, ignorance, reach, quantiles, optional
        ``help(network.tail)`` and the like explain the fields.
    classes : list of numbers or of text, optional
        One an output, or two for a single output whose sign decides.
    feature_names : list of str, optional
    precision : "float32" or "float64", optional
        That of the data it was made from, which an ONNX export follows. By default that of `centers`.
    """

    def __init__(
        self,
        centers: ArrayLike,
        widths: ArrayLike,
        weights: ArrayLike,
        bias: ArrayLike = 0.0,
        basis: str = "gaussian",
        *,
        normalize: bool = False,
        scales: ArrayLike | None = None,
        mixing: ArrayLike | None = None,
        warp: GivenGroup = None,
        tail: GivenGroup = None,
        link: GivenGroup = None,
        error_bars: GivenGroup = None,
        classes: ArrayLike | None = None,
        feature_names: ArrayLike | None = None,
        precision: str | None = None,
    ) -> None:
        points, matrix = as_floats(centers, "centers"), as_floats(weights, "weights")
        flat = matrix.ndim == 1
        points, matrix = _as_matrix(points, "centers"), _as_matrix(matrix, "weights")
        given = {
            "centers": points,
            "widths": _one_each(widths, "widths", len(points)),
            "weights": matrix,
            "bias": _one_each(bias, "bias", matrix.shape[1]),
            "basis": str(basis),
            "normalize": normalize,
            "precision": points.dtype.name if precision is None else precision,
        }
        if scales is not None:
            given["scales"] = _one_each(scales, "scales", points.shape[1])
        if mixing is not None:
            given["mixing"] = np.atleast_2d(as_floats(mixing, "mixing"))
        for name, group in {"warp": warp, "tail": tail, "link": link, "error_bars": error_bars}.items():
            given |= group_for_core(name, group)
        for name, labels in {"classes": classes, "feature_names": feature_names}.items():
            if labels is not None:
                given[name] = np.asarray(labels, object).tolist()
        self._adopt(_core.Network(given), flat)

    def to_dict(self) -> dict[str, Any]:
        """Return the constructor's arguments as dicts, lists, numbers and text, which JSON can hold."""
        return {name: as_plain(getattr(self, name)) for name in inspect.signature(Network).parameters}

    @classmethod
    def _wrap(cls, core: _core.Network, flat: bool = True) -> Self:
        """Return the facade of a core network. If `flat`, a single output has no axis."""
        network = cls.__new__(cls)
        network._adopt(core, flat)
        return network

    def _adopt(self, core: _core.Network, flat: bool) -> None:
        self._core = core
        self._flat = flat and core.n_outputs == 1
        self._names = core.feature_names

    def _rows(self, X: Any) -> Floats:
        rows = as_floats(X, "X", keep_integers=True)
        if rows is not X:
            require_same_columns(X, self._names)
        if rows.ndim == 2:
            return rows
        return as_rows(rows[:, None] if rows.ndim == 1 and self.n_features == 1 else rows)

    def predict(self, X: ArrayLike) -> Floats:
        """Return the outputs, of shape (n_rows,) or (n_rows, n_outputs)."""
        return self._core.predict(self._rows(X), 0, self._flat)

    def predict_std(self, X: ArrayLike) -> Floats:
        """Return the standard deviation of the target about each prediction, for a fitted regressor's network."""
        return self._std(self._rows(X), 0)

    def predict_interval(self, X: ArrayLike, coverage: float = 0.9) -> tuple[Floats, Floats]:
        """Return ``(low, high)``, which hold the target with probability `coverage`."""
        return self._interval(self._rows(X), coverage, 0)

    def _std(self, rows: Floats, threads: int) -> Floats:
        return self._as_predictions(self._core.predict_std(rows, threads), rows)

    def _interval(self, rows: Floats, coverage: float, threads: int) -> tuple[Floats, Floats]:
        low, high = self._core.predict_interval(rows, float(coverage), threads)
        return self._as_predictions(low, rows), self._as_predictions(high, rows)

    def _as_predictions(self, values: Floats, rows: Floats) -> Floats:
        values = values[:, 0] if self._flat else values
        return values.astype(np.float32) if rows.dtype == np.float32 else values

    def activations(self, X: ArrayLike) -> Floats:
        """Return the hidden layer's values, of shape (n_rows, n_centers)."""
        return self._core.activations(self._rows(X), 0)

    def gradient(self, X: ArrayLike) -> Floats:
        """Return the outputs' derivatives, of shape (n_rows, n_features) or (n_rows, n_outputs, n_features)."""
        return self._gradient(self._rows(X), 0)

    def _gradient(self, rows: Floats, threads: int) -> Floats:
        slopes = self._core.gradient(rows, threads)
        return slopes if self._flat else slopes.reshape(len(rows), self.n_outputs, self.n_features)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return a classifying network's probabilities, of shape (n_rows, n_classes)."""
        return self._core.predict_proba(self._rows(X), 0)

    def classify(self, X: ArrayLike) -> NDArray[Any]:
        """Return a classifying network's most probable classes."""
        return np.array(self._core.classes)[self._core.classify(self._rows(X), 0)]

    @property
    def n_features(self) -> int:
        return self._core.n_features

    @property
    def n_centers(self) -> int:
        return self._core.n_centers

    @property
    def n_outputs(self) -> int:
        return self._core.n_outputs

    @property
    def centers(self) -> Floats:
        """A copy, in the user's units."""
        return self._core.centers

    @property
    def widths(self) -> Floats:
        """A copy, in the units that `scales` and `mixing` give."""
        return self._core.widths

    @property
    def weights(self) -> Floats:
        """A copy, of shape (n_centers,) or (n_centers, n_outputs)."""
        return self._core.weights[:, 0] if self._flat else self._core.weights

    @property
    def bias(self) -> Floats | float:
        return float(self._core.bias[0]) if self._flat else self._core.bias

    @property
    def basis(self) -> str:
        return self._core.basis

    @property
    def normalize(self) -> bool:
        return self._core.normalize

    @property
    def scales(self) -> Floats:
        """What each feature is multiplied by before distances are measured."""
        return self._core.scales if self._core.scales.size else np.ones(self.n_features)

    @property
    def mixing(self) -> Floats | None:
        """A full metric's matrix: distance is ``|mixing @ (scales * (x - center))|``, after any `warp`."""
        return self._core.mixing if self._core.mixing.size else None

    @property
    def warp(self) -> Warp | None:
        """What compresses features with long tails before distances are measured."""
        warp: Warp = group_of(self._core, "warp")
        return warp if warp.reaches.size else None

    @property
    def tail(self) -> Tail | None:
        """The polynomial that is added to the outputs, less its constant, which is `bias`."""
        tail: Tail = group_of(self._core, "tail")
        return tail if tail.coefficients.size else None

    @property
    def link(self) -> Link | None:
        """What turns a classifying network's outputs into probabilities."""
        return group_of(self._core, "link") if self._core.classes else None

    @property
    def error_bars(self) -> ErrorBars | None:
        """What `predict_std` and `predict_interval` follow."""
        bars: ErrorBars = group_of(self._core, "error_bars")
        return bars if bars.noise.size else None

    @property
    def precision(self) -> str:
        return self._core.precision

    @property
    def classes(self) -> NDArray[Any] | None:
        return np.array(self._core.classes) if self._core.classes else None

    @property
    def feature_names(self) -> list[str] | None:
        return self._core.feature_names or None

    def __repr__(self) -> str:
        return f"<Network: {self.n_features} features, {self.n_centers} {self.basis} units, {self.n_outputs} outputs>"

    def __getstate__(self) -> tuple[bytes, bool]:
        return _core.ModelFile(self._core).to_bytes(), self._flat

    def __setstate__(self, state: tuple[bytes, bool]) -> None:
        self._adopt(_core.ModelFile.from_bytes(state[0]).network(), state[1])

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        return _core.ModelFile(self._core), {"flat": self._flat}

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        return cls._wrap(file.network(), bool(state.get("flat", True)))


def _as_matrix(values: Floats, name: str) -> Floats:
    if values.ndim not in (1, 2):
        raise ValueError(f"{name} must be 1-D or 2-D, but has shape {values.shape}")
    return values[:, None] if values.ndim == 1 else values


def _one_each(given: ArrayLike, name: str, count: int) -> Floats:
    values = as_floats(given, name)
    return np.repeat(values, count) if values.size == 1 else values
