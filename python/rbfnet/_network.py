"""The trained model that every way of training produces."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rbfnet import _core
from rbfnet._data import Floats, Rows, as_floats, as_rows, require_same_columns
from rbfnet._files import Saveable
from rbfnet._parameters import (
    Cells,
    Column,
    Encoder,
    Ensemble,
    ErrorBars,
    GivenGroup,
    Link,
    LogLink,
    Tail,
    Term,
    Uncertainty,
    Warp,
    as_plain,
    from_core,
    to_core,
)
from rbfnet._recipe import Recipe
from rbfnet._schema import Coded, Schema, as_table

_GROUPS: dict[str, Any] = {
    "warp": Warp | None,
    "tail": Tail | None,
    "link": Link,
    "error_bars": ErrorBars | None,
    "terms": tuple[Term, ...],
    "log_links": tuple[LogLink, ...],
    "uncertainties": tuple[Uncertainty, ...],
    "columns": tuple[Column, ...],
    "encoder": Encoder | None,
    "ensembles": tuple[Ensemble, ...],
    "cells": tuple[Cells, ...],
}


class Network(Saveable):
    """An immutable RBF network: ``F(x) = sum_j weights[j] * basis(|x - centers[j]| / widths[j]) + bias + tail(x)``.

    Any `terms`, `cells` and `ensembles` are added to that, and any `log_links` then apply. With an `encoder`, as the
    batch estimators' networks have, it takes the same raw tables, gaps and sparse matrices as they do.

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
    terms : list of dicts or tuples of centers, widths, weights, basis, normalize, scales, mixing, warp, feature
    log_links : list of dicts or tuples of output, knee
    recipe : Recipe or its ``to_dict()``, optional
    uncertainties : list of dicts or tuples of anchor_noise, noise, gain, quantiles, anchors, spread, non_negative
        None, or one for each part of the recipe. ``help(network.tail)`` and the like explain the fields.
    columns : list of dicts or tuples of kind, levels, period
    encoder : dict or tuple of typical, embeddings, projection, unseen_variances, optional
    ensembles : list of dicts or tuples of outputs, inputs, members, slopes, low, high
    cells : list of dicts or tuples of outputs, radial, gains, seeds, overlap, members, weights, centers
    multilabel : bool
        Whether each output is the score of a yes or no of its own.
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
        terms: Sequence[GivenGroup] = (),
        log_links: Sequence[GivenGroup] = (),
        recipe: Recipe | Mapping[str, Any] | None = None,
        uncertainties: Sequence[GivenGroup] = (),
        columns: Sequence[GivenGroup] = (),
        encoder: GivenGroup = None,
        ensembles: Sequence[GivenGroup] = (),
        cells: Sequence[GivenGroup] = (),
        multilabel: bool = False,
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
            "multilabel": multilabel,
            "precision": points.dtype.name if precision is None else precision,
        }
        if scales is not None:
            given["scales"] = _one_each(scales, "scales", points.shape[1])
        if mixing is not None:
            given["mixing"] = np.atleast_2d(as_floats(mixing, "mixing"))
        groups = (warp, tail, link, error_bars, terms, log_links, uncertainties, columns, encoder, ensembles, cells)
        for (name, kind), group in zip(_GROUPS.items(), groups, strict=True):
            if group is not None:
                given[name] = to_core(kind, group, name)
        if recipe is not None:
            given["recipe"] = Recipe._given(recipe)._core.members()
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
        self._takes_tables = core.takes_gaps

    @cached_property
    def _schema(self) -> Schema:
        return Schema(self._group("columns"))

    def _rows(self, X: Any) -> Rows:
        if isinstance(X, Coded):
            return X.rows
        if self._takes_tables:
            lone = self.n_features == 1 and np.ndim(X) == 1
            return self._table_rows((np.ma.asarray(X) if np.ma.isMA(X) else np.asarray(X))[:, None] if lone else X)
        rows = as_floats(X, "X", keep_integers=True)
        if rows is not X:
            require_same_columns(X, self._names)
        if rows.ndim == 2:
            return rows
        return as_rows(rows[:, None] if rows.ndim == 1 and self.n_features == 1 else rows)

    def _table_rows(self, X: Any, owner: str = "the network") -> Rows:
        """Return the rows of whatever a batch estimator takes."""
        plain = type(X) is np.ndarray and X.ndim == 2 and X.dtype.kind == "f" and not self._schema.columns
        if not plain:
            require_same_columns(X := as_table(X), self._names)
        if X.shape[1] != self._core.n_features:
            raise ValueError(
                f"X has {X.shape[1]} features, but {owner} is expecting {self.n_features} features as input."
            )
        return as_floats(X, "X") if plain else self._schema.rows(X)

    def predict(self, X: ArrayLike) -> Floats:
        """Return the outputs, of shape (n_rows,) or (n_rows, n_outputs)."""
        return self._core.predict(self._rows(X), 0, self._flat)

    def predict_std(self, X: ArrayLike) -> Floats:
        """Return the standard deviation of the target about each prediction, for a fitted regressor's network."""
        return self._std(self._rows(X), 0)

    def predict_interval(self, X: ArrayLike, coverage: float = 0.9) -> tuple[Floats, Floats]:
        """Return ``(low, high)``, which hold the target with probability `coverage`."""
        return self._interval(self._rows(X), coverage, 0)

    def predict_quantiles(self, X: ArrayLike, q: ArrayLike) -> Floats:
        """Return what the target is below with each probability in `q`.

        The shape is (n_rows, len(q)) or (n_rows, n_outputs, len(q)). A scalar `q` drops the last axis.
        """
        return self._quantiles(self._rows(X), q, 0)

    def _quantiles(self, rows: Rows, q: ArrayLike, threads: int) -> Floats:
        levels = as_floats(q, "q")
        if levels.ndim > 1 or levels.size == 0:
            raise ValueError(f"q must be a probability or a list of them, but has shape {levels.shape}")
        each = self._core.predict_quantiles(rows, levels.ravel().tolist(), threads)
        return self._as_predictions(np.stack(each, -1) if levels.ndim else each[0], rows)

    def _std(self, rows: Rows, threads: int) -> Floats:
        return self._as_predictions(self._core.predict_std(rows, threads), rows)

    def _interval(self, rows: Rows, coverage: float, threads: int) -> tuple[Floats, Floats]:
        low, high = self._core.predict_interval(rows, float(coverage), threads)
        return self._as_predictions(low, rows), self._as_predictions(high, rows)

    def _as_predictions(self, values: Floats, rows: Rows) -> Floats:
        values = values[:, 0] if self._flat else values
        return values.astype(np.float32) if rows.dtype == np.float32 else values

    def activations(self, X: ArrayLike) -> Floats:
        """Return the values of the units on `centers`, without any `terms`, of shape (n_rows, n_centers)."""
        return self._core.activations(self._rows(X), 0)

    def gradient(self, X: ArrayLike) -> Floats:
        """Return the outputs' derivatives, of shape (n_rows, n_features) or (n_rows, n_outputs, n_features)."""
        return self._gradient(self._rows(X), 0)

    def _gradient(self, rows: Rows, threads: int) -> Floats:
        slopes = self._core.gradient(rows, threads)
        return slopes if self._flat else slopes.reshape(len(rows), self.n_outputs, self.n_features)

    def explain(self, X: ArrayLike) -> Floats:
        """Return each column's share in each output, shaped as `gradient`. The shares sum to it, less `base_value`."""
        return self._explain(self._rows(X), 0)

    def _explain(self, rows: Rows, threads: int) -> Floats:
        shares = self._core.explain(rows, threads)
        return shares if self._flat else shares.reshape(len(rows), self.n_outputs, self.n_features)

    @property
    def base_value(self) -> Floats | float | None:
        """The outputs at the typical training row, which has each column's median or most common level."""
        if not self._takes_tables:
            return None
        outputs = self._core.predict(self._core.encoder["typical"][None], 0, False)[0]
        return float(outputs[0]) if self._flat else outputs

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return a classifying network's probabilities, of shape (n_rows, n_classes)."""
        return self._core.predict_proba(self._rows(X), 0, False)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Return their logarithms, which stay finite where they underflow."""
        return self._core.predict_proba(self._rows(X), 0, True)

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
        """A copy, in the user's units, or in the features that an `encoder` makes."""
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
        return self._core.scales if self._core.scales.size else np.ones(self.centers.shape[1])

    @property
    def mixing(self) -> Floats | None:
        """A full metric's matrix: distance is ``|mixing @ (scales * (x - center))|``, after any `warp`."""
        return self._core.mixing if self._core.mixing.size else None

    @property
    def warp(self) -> Warp | None:
        """What compresses features with long tails before distances are measured."""
        warp: Warp | None = self._group("warp")
        return warp

    @property
    def tail(self) -> Tail | None:
        """The polynomial that is added to the outputs, less its constant, which is `bias`."""
        tail: Tail | None = self._group("tail")
        return tail if tail is not None and tail.coefficients.size else None

    @property
    def link(self) -> Link | None:
        """What turns a classifying network's outputs into probabilities."""
        return self._group("link") if self._core.classes or self.multilabel else None

    @property
    def error_bars(self) -> ErrorBars | None:
        """What standard deviations, intervals and quantiles follow, unless there are `uncertainties`."""
        bars: ErrorBars | None = self._group("error_bars")
        return bars

    @property
    def terms(self) -> tuple[Term, ...]:
        """Further groups of units, whose outputs are added."""
        return tuple(self._group("terms"))

    @property
    def log_links(self) -> tuple[LogLink, ...]:
        """The outputs that are the exponential of their sum."""
        return tuple(self._group("log_links"))

    @property
    def recipe(self) -> Recipe | None:
        """What an automatic fit learned."""
        return Recipe._of(self._core)

    @property
    def uncertainties(self) -> tuple[Uncertainty, ...]:
        """What an automatic regression's standard deviations, intervals and quantiles follow."""
        return tuple(self._group("uncertainties"))

    @property
    def columns(self) -> tuple[Column, ...]:
        """The kind of each column of the table that it was fitted to. Empty if all were plain numbers."""
        return self._schema.columns

    @property
    def encoder(self) -> Encoder | None:
        """What makes the layers' features from the columns, and fills gaps."""
        encoder: Encoder | None = self._group("encoder")
        return encoder

    @property
    def ensembles(self) -> tuple[Ensemble, ...]:
        """Small networks on learned embeddings of the columns, whose outputs are added."""
        return tuple(self._group("ensembles"))

    @property
    def cells(self) -> tuple[Cells, ...]:
        """Local fits with a unit on every row, whose blend is added."""
        return tuple(self._group("cells"))

    @property
    def multilabel(self) -> bool:
        return self._core.multilabel

    def _group(self, name: str) -> Any:
        return from_core(_GROUPS[name], getattr(self._core, name))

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
        units = f"{self.n_centers} {self.basis} units"
        if terms := len(self._core.terms):
            units += f" and {terms} further term{'s' if terms > 1 else ''}"
        return f"<Network: {self.n_features} features, {units}, {self.n_outputs} outputs>"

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
