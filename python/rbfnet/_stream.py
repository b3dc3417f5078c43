"""What the online estimators share: a learner in the core, and snapshots of it taken on demand."""

import copy
import threading
import warnings
from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import MultiOutputMixin, RegressorMixin
from sklearn.exceptions import NotFittedError

from rbfnet import _core
from rbfnet._data import Floats, Training, as_rows, as_scalar, require_same_columns
from rbfnet._estimator import NetworkEstimator, seed_of
from rbfnet._files import Path
from rbfnet._network import Network
from rbfnet._report import Report
from rbfnet._runtime import training

STREAM_DOC = """\
    max_epochs : int
        Passes that `fit` makes.
    shuffle : bool
        Whether `fit` takes the rows in a random order. It never does if `forgetting` is below 1,
        since the order then has a meaning, and nor does `partial_fit`.
    random_state : int, RandomState or None
        None is seed 0.

    Attributes
    ----------
    network_ : Network
        A snapshot, which later rows do not change.
    n_samples_seen_, n_centers_ : int
    report_, centers_, widths_, weights_, intercept_, n_features_in_, feature_names_in_

    Notes
    -----
    `partial_fit` follows changes to `learning_rate` and `forgetting`. The other parameters are
    read when a stream begins. Threads may share an estimator: its batches are learned one at a time.

    `save` and pickle leave out the training rows that a learner holds. It then predicts the same
    and can go on learning. After ``save(path, rows=True)`` or `copy.deepcopy` it resumes bit for bit.
"""


class _Snapshot:
    """An attribute that is taken from the learner when first read, and kept until the learner changes."""

    def __init__(self, take: Callable[[Any], Any]) -> None:
        self._take = take

    def __get__(self, estimator: "StreamEstimator | None", owner: type) -> Any:
        if estimator is None:
            return self
        estimator._require_stream()
        with estimator._lock:
            return estimator.__dict__.setdefault(self._take.__name__, self._take(estimator))


class StreamEstimator(NetworkEstimator):
    """Whatever reads or changes the learner holds `_lock`. Predictions use a snapshot, and so need none."""

    learning_rate: float | str
    forgetting: float
    max_epochs: int
    shuffle: bool
    random_state: Any

    _learner: _core.online.Learner
    _flat: bool
    _names: list[str]
    _rates: tuple[Any, Any]

    @property
    def _lock(self) -> threading.RLock:
        # Made on first use, since scikit-learn's constructors only store their arguments.
        state = self.__dict__
        return state.get("_mutex") or state.setdefault("_mutex", threading.RLock())  # type: ignore[no-any-return]

    @_Snapshot
    def network_(self) -> Network:
        return Network._wrap(self._learner.network(), self._flat)

    @_Snapshot
    def report_(self) -> Report:
        return Report(**_report_of(self._learner))

    def _options(self) -> dict[str, Any]:
        """Return the parameters for the core, in which None is automatic."""
        return {key: None if is_auto(value) else as_scalar(value) for key, value in vars(self).items()}

    def _begin(
        self, learner: _core.online.Learner, data: Training, text_names: bool, *, whole: bool, **fitted: Any
    ) -> None:
        """Give a new learner its first rows, then adopt it and the `fitted` attributes. `whole` is for `fit`."""
        seed = self._seed()
        if not isinstance(self.max_epochs, Integral) or not 1 <= self.max_epochs < 2**62:
            raise ValueError(f"max_epochs must be an integer of at least 1, not {self.max_epochs!r}")
        if not isinstance(self.shuffle, bool | np.bool_):
            raise ValueError(f"shuffle must be True or False, not {self.shuffle!r}")
        if whole:
            self._make_passes(learner, data, seed)
        else:
            _update(learner, data)
        network = Network._wrap(learner.network(), data.y is None or data.y.ndim == 1)
        self.__dict__.update(fitted)
        self._follow(learner, network)
        self._adopt(network, _report_of(learner), text_names)

    def _seed(self) -> int:
        return 0 if self.random_state is None else seed_of(self.random_state)

    def _make_passes(self, learner: _core.online.Learner, data: Training, seed: int) -> None:
        with training():
            if self.shuffle and self._options()["forgetting"] in (1, None):
                learner.update_shuffled(data, self.max_epochs, seed)
                return
            if self.max_epochs > 1:
                learner.finish_placing(data)
            for _ in range(self.max_epochs):
                _update(learner, data)

    def _follow(self, learner: _core.online.Learner, network: Network) -> None:
        self._learner, self._flat, self._names = learner, network._flat, network._names
        self._rates, self.n_features_in_ = (None, None), network.n_features

    def _more_rows(self, X: Any) -> Floats:
        """Return the rows of a stream that has begun. Unlike `_rows`, it takes no snapshot."""
        require_same_columns(X, self._names)
        rows = as_rows(X)
        if rows.shape[1] != self.n_features_in_:
            self._rows(rows)  # refuses them
        return rows

    def _learn(self, data: Training) -> None:
        if self._rates != (rates := (self.learning_rate, self.forgetting)):
            self._learner.retune(self._options())
            self._rates = rates
        try:
            _update(self._learner, data)
        finally:
            self.__dict__.pop("network_", None)
            self.__dict__.pop("report_", None)

    def _require_stream(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(
                f"This {type(self).__name__} instance is not fitted yet: call fit or partial_fit first."
            )

    @property
    def n_samples_seen_(self) -> int:
        return int(self.report_.rows_seen)

    @property
    def n_centers_(self) -> int:
        return int(self.report_.n_centers)

    @property
    def weights_(self) -> Floats:
        """Shape (n_centers,) or (n_centers, n_outputs)."""
        return self._fitted().weights

    @property
    def intercept_(self) -> Floats | float:
        return self._fitted().bias

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state = dict(super().__getstate__())
            del state["_mutex"]
            if "_learner" in state:
                state["_learner"] = self._learner.to_file(False).to_bytes()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_learner" in state:
            state = state | {"_learner": _core.online.Learner(_core.ModelFile.from_bytes(state["_learner"]))}
        super().__setstate__(state)

    def _exact_state(self) -> dict[str, Any]:
        with self._lock:
            state = self.__getstate__()
            if "_learner" in state:
                state["_learner"] = self._learner.to_file(True).to_bytes()
        return state

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self._exact_state())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__setstate__(copy.deepcopy(self._exact_state(), memo))
        return twin

    def save(self, path: Path, *, rows: bool = False) -> None:
        """Write a model file, from which `rbfnet.load` gives a learner that predicts the same and can go on learning.

        With `rows`, the file also has the training rows that the learner holds, and it resumes bit for bit.
        """
        if not isinstance(rows, bool | np.bool_):
            raise ValueError(f"rows must be True or False, not {rows!r}")
        with self._lock:
            file, state = self._to_file()
            if rows:
                file = self._learner.to_file(True)
        self._save(path, file, state)

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        with self._lock:
            _, state = super()._to_file()
            return self._learner.to_file(False), state

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        estimator = super()._from_file(file, state)
        estimator._follow(_core.online.Learner(file), estimator.network_)
        return estimator


class StreamRegressor(MultiOutputMixin, RegressorMixin, StreamEstimator):  # type: ignore[misc]
    def predict(self, X: ArrayLike) -> Floats:
        """Return predictions shaped as the first `y` was, in float32 if `X` is."""
        return self._fitted()._core.predict(self._rows(X), 0, self._flat)

    def gradient(self, X: ArrayLike) -> Floats:
        """Return the derivatives by `X`, of shape (n_rows, n_features) or (n_rows, n_outputs, n_features)."""
        return self._fitted()._gradient(self._rows(X), 0)


def is_auto(value: Any) -> bool:
    return isinstance(value, str) and value == "auto"


def count_outputs(targets: Floats) -> int:
    return 1 if targets.ndim == 1 else int(targets.shape[1])


def _update(learner: _core.online.Learner, data: Training) -> None:
    if not learner.placing():
        learner.update(data)
        return
    with training():
        messages = learner.update(data)
    for message in messages:
        warnings.warn(message, stacklevel=2)


def _report_of(learner: _core.online.Learner) -> dict[str, Any]:
    return {"update": learner.rule(), "n_centers": learner.n_centers(), "rows_seen": learner.rows_seen()}
