"""Resource-allocating networks, which grow as rows arrive."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rbfnet import _core, _labels
from rbfnet._classifier import NetworkClassifier
from rbfnet._data import Floats, Training, precision_of
from rbfnet._estimator import as_targets, require_y, training_rows
from rbfnet._stream import STREAM_DOC, StreamEstimator, StreamRegressor, count_outputs

_DOC = (
    """
    A row becomes a Gaussian unit if its error exceeds `error_threshold` and it is farther than
    ``max(min_distance, max_distance * exp(-t / decay))`` from every center, after t rows. Every
    other row adjusts the network. The model does not depend on how the rows are cut into batches.

    Parameters
    ----------
    max_centers : int
        The budget. Memory for it is reserved when a stream begins.
    update : "auto", "kalman", "rls" or "platt"
        An extended Kalman filter on weights, centers and widths; the same on the weights alone; or
        Platt's LMS step. "auto" is "kalman" unless the budget, features and outputs make that slow.
    scaling : "standard" or None
        "standard" measures errors in the targets' running standard deviations and distances in the
        standardised rows' root-mean-square radius, and guards against outliers and jumps in scale.
        None leaves both in the user's units.
    error_threshold : float
    max_distance, min_distance : float or "auto"
        "auto" is 0.7, and ``max_distance / 4 * cbrt(100 / max_centers)``; for one feature, the second is
        at most ``16 * max_distance / max_centers``.
    decay : float or "auto"
        "auto" is ``max_centers / 2``.
    overlap : float or "auto"
        A new unit is ``exp(-r**2 / w**2)``, with w this multiple of the distance to the nearest
        center. "auto" is 0.87, or 1.5 for "rls".
    prune_threshold : float or "auto"
        Remove a unit whose root-mean-square output is below this. "auto" is 0.001, or 0 without scaling.
    rehearsal : int or "auto"
        How many past rows to keep, as a uniform sample. Unless `forgetting` is below 1, each new row
        is followed by a step on one of them. "auto" is 512, or 0 for "platt" or without scaling.
    learning_rate : float
        Of "platt".
    forgetting : float
        Each row multiplies the importance of all before it by this. Use 0.99 to 0.9999 for drift.
"""
    + STREAM_DOC
)


class _RAN(StreamEstimator):
    def __init__(
        self,
        max_centers: int = 100,
        *,
        update: str = "auto",
        scaling: str | None = "standard",
        error_threshold: float = 0.05,
        max_distance: float | str = "auto",
        min_distance: float | str = "auto",
        decay: float | str = "auto",
        overlap: float | str = "auto",
        prune_threshold: float | str = "auto",
        rehearsal: int | str = "auto",
        learning_rate: float = 0.05,
        forgetting: float = 1.0,
        max_epochs: int = 1,
        shuffle: bool = True,
        random_state: Any = None,
    ) -> None:
        self.max_centers = max_centers
        self.update = update
        self.scaling = scaling
        self.error_threshold = error_threshold
        self.max_distance = max_distance
        self.min_distance = min_distance
        self.decay = decay
        self.overlap = overlap
        self.prune_threshold = prune_threshold
        self.rehearsal = rehearsal
        self.learning_rate = learning_rate
        self.forgetting = forgetting
        self.max_epochs = max_epochs
        self.shuffle = shuffle
        self.random_state = random_state

    def _new_learner(self, rows: Floats, outputs: int, **more: Any) -> _core.online.Learner:
        if self.scaling not in ("standard", None):
            raise ValueError(f"scaling must be one of 'standard', None, not {self.scaling!r}")
        more |= {"standardize": bool(self.scaling), "precision": precision_of(rows)}
        return _core.online.growing(rows.shape[1], outputs, self._options() | more)


class RANRegressor(StreamRegressor, _RAN):
    __doc__ = "A resource-allocating network for one or many real outputs.\n" + _DOC

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Begin a new stream with these rows. A fit that fails leaves the estimator as it was."""
        with self._lock:
            return self._start(X, y, whole=True)

    def partial_fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from more rows, in order. A batch with a bad row is refused whole."""
        with self._lock:
            if not self.__sklearn_is_fitted__():
                return self._start(X, y, whole=False)
            self._learn(Training(self._more_rows(X), as_targets(y)))
        return self

    def _start(self, X: Any, y: Any, *, whole: bool) -> Self:
        rows, names, text_names = training_rows(X)
        targets = as_targets(y)
        learner = self._new_learner(rows, count_outputs(targets), feature_names=names)
        self._begin(learner, Training(rows, targets), text_names, whole=whole)
        return self


class RANClassifier(NetworkClassifier, _RAN):
    __doc__ = "A resource-allocating network for any class labels, with probabilities calibrated as it learns.\n" + _DOC

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Begin a new stream with these rows. A fit that fails leaves the estimator as it was."""
        with self._lock:
            return self._start(X, y, None)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Learn from more rows, in order. The first call needs `classes`: every label that the stream may hold."""
        with self._lock:
            if not self.__sklearn_is_fitted__():
                if classes is None:
                    raise ValueError("classes must be passed on the first call to partial_fit.")
                return self._start(X, y, classes)
            if classes is not None and not np.array_equal(np.unique(classes), self.classes_):
                raise ValueError(f"classes={classes!r} is not the same as on the first call: {self.classes_.tolist()}")
            self._learn(Training(self._more_rows(X), None, _codes(_checked(y), self.classes_), len(self.classes_)))
        return self

    def _start(self, X: Any, y: Any, given: Any) -> Self:
        rows, names, text_names = training_rows(X)
        labels = _checked(y)
        classes, _ = _labels.encode(labels if given is None else _labels.as_labels(given))
        if len(classes) < 2:
            raise ValueError(f"a classifier needs at least 2 classes, but there is {len(classes)} class")
        outputs = 1 if len(classes) == 2 else len(classes)
        learner = self._new_learner(rows, outputs, feature_names=names, classes=_labels.to_core(classes))
        data = Training(rows, None, _codes(labels, classes), len(classes))
        self._begin(learner, data, text_names, whole=given is None, classes_=classes)
        return self


def _checked(y: Any) -> NDArray[Any]:
    require_y(y)
    return _labels.as_labels(y)


def _codes(labels: NDArray[Any], classes: NDArray[Any]) -> NDArray[np.int32]:
    codes = _labels.positions(labels, classes)
    if -1 in (listed := codes.tolist()):
        row = listed.index(-1)
        raise ValueError(
            f"y has the label {labels.tolist()[row]!r} at row {row}, but the classes are {classes.tolist()}"
        )
    return codes
