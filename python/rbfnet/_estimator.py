"""What every estimator shares: its fitted network, its checks of input, and its file."""

import warnings
from collections.abc import Mapping
from inspect import signature
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.utils import check_random_state

from rbfnet import _core, _labels
from rbfnet._data import Floats, Rows, as_floats, as_rows, column_names, require_same_columns
from rbfnet._files import Saveable
from rbfnet._network import Network
from rbfnet._recipe import Recipe
from rbfnet._report import Report
from rbfnet._table_options import in_seconds


class NetworkEstimator(Saveable, BaseEstimator):  # type: ignore[misc]
    """A fit sets its attributes only once it has succeeded, through `_adopt`."""

    network_: Network
    report_: Report

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in vars(self)

    def _fitted(self) -> Network:
        try:
            return self.network_
        except AttributeError:
            raise NotFittedError(f"This {type(self).__name__} instance is not fitted yet: call fit first.") from None

    def _rows(self, X: Any) -> Rows:
        """Return rows to predict on, checked against those of the fit."""
        network = self._fitted()
        if network._takes_tables:
            return network._table_rows(X, type(self).__name__)
        if type(X) is not np.ndarray:
            require_same_columns(X, network._names)
        rows = as_rows(X, keep_integers=True)
        if rows.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {rows.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return rows

    def _adopt(self, network: Network, report: dict[str, Any], text_names: bool) -> None:
        """Become fitted. scikit-learn shows feature names only if the frame's were all text."""
        self.network_ = network
        self.report_ = Report(**report)
        self.n_features_in_ = network.n_features
        self.__dict__.pop("feature_names_in_", None)
        if text_names:
            self.feature_names_in_ = np.array(network.feature_names, object)

    def _warn(self) -> None:
        for message in self.report_.warnings:
            warnings.warn(message, ConvergenceWarning, stacklevel=3)

    @property
    def centers_(self) -> Floats:
        """Shape (n_centers, n_features), in the user's units."""
        return self._fitted().centers

    @property
    def widths_(self) -> Floats:
        """Shape (n_centers,), in scaled units."""
        return self._fitted().widths

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        file, state = self._fitted()._to_file()
        names = signature(self._public_class()).parameters  # a subclass may have others
        parameters = {key: _parameter_to_file(value) for key, value in vars(self).items() if key in names}
        text_names = hasattr(self, "feature_names_in_")
        return file, {**state, "parameters": parameters, "report": vars(self.report_), "text_names": text_names}

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        estimator = cls(**{key: _parameter_from_file(value) for key, value in state["parameters"].items()})
        estimator._adopt(Network._from_file(file, state), state["report"], state["text_names"])
        return estimator


class IterativeEstimator(NetworkEstimator):
    """One whose fit may take many epochs."""

    @property
    def n_iter_(self) -> int:
        """Epochs or solver iterations; 1 for a direct solve."""
        self._fitted()
        return int(self.report_.iterations)

    @property
    def loss_curve_(self) -> list[float]:
        """The mean training loss after each epoch; empty after a direct solve."""
        self._fitted()
        return list(self.report_.loss_curve)


def _parameter_to_file(value: Any) -> Any:
    if isinstance(value, Recipe):
        return {"recipe": value.to_dict()}
    if isinstance(value, Mapping):  # JSON keys are text, so class weights go as pairs
        return {"pairs": [[*_labels.key_to_file(key), in_seconds(each)] for key, each in value.items()]}
    if isinstance(value, list | set | frozenset | range) or hasattr(type(value), "to_list"):
        return [in_seconds(each) for each in value]
    return value


def _parameter_from_file(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if "recipe" in value:
        return Recipe(**value["recipe"])
    return {_labels.key_from_file(*key): each for *key, each in value["pairs"]}


def training_rows(X: Any) -> tuple[Floats, list[str], bool]:
    """Return rows to fit on, their column names as text, and whether the names were text already."""
    rows = as_rows(X, keep_integers=True)
    require_not_empty(rows.shape)
    return rows, *names_as_text(X)


def require_not_empty(shape: tuple[int, ...]) -> None:
    for size, what in zip(shape, ("sample", "feature"), strict=True):
        if size == 0:
            raise ValueError(f"X has 0 {what}(s) (shape={shape}) while a minimum of 1 is required.")


def names_as_text(X: Any) -> tuple[list[str], bool]:
    """Return a frame's column names as text, and whether they were text already."""
    names = column_names(X) or []
    return [str(name) for name in names], bool(names) and all(isinstance(name, str) for name in names)


def require_y(y: Any) -> None:
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None")


def as_targets(y: Any) -> Floats:
    """Return regression targets of shape (n_rows,) or (n_rows, n_outputs)."""
    require_y(y)
    if isinstance(y, np.ma.MaskedArray):  # as NaN, which the core refuses unless the row has weight 0
        y = np.where(np.ma.getmaskarray(y), np.nan, as_floats(y.filled(0), "y"))
    targets = as_floats(y, "y")
    if targets.ndim not in (1, 2):
        raise ValueError(f"y must be 1-D or 2-D, but has shape {targets.shape}")
    return targets


def seed_of(random_state: Any) -> int:
    """Return the core's seed for a scikit-learn `random_state`."""
    if isinstance(random_state, Integral) and 0 <= int(random_state) < 2**64:
        return int(random_state)
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31))
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**31 - 1))
    raise ValueError(
        f"random_state must be None, an integer of at least 0, a RandomState or a Generator, not {random_state!r}"
    )
