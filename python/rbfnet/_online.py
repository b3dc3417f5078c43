"""Online learning of the weights of fixed units."""

import base64
import copy
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rbfnet import _core
from rbfnet._data import Training, as_weights, precision_of, require_same_columns
from rbfnet._estimator import NetworkEstimator, as_targets, training_rows
from rbfnet._network import Network
from rbfnet._options import fit_options
from rbfnet._runtime import training
from rbfnet._stream import STREAM_DOC, StreamRegressor, count_outputs, is_auto

_OF_MODEL = "centers__"


class OnlineRBFRegressor(StreamRegressor):
    __doc__ = (
        """Fixed units, whose weights and bias are learned row by row.

    Parameters
    ----------
    centers : array of shape (n_centers, n_features), Network, fitted estimator or int
        A model gives the units on its `centers`, so `widths` and `basis` stay "auto". A number places
        that many by k-means on the stream's first 4,096 rows, however they are cut into batches.
        Until then the units move, and the estimator keeps those rows.
    widths : float, array of shape (n_centers,) or "auto"
        Values are in the units of X. "auto" standardises the features, and gives each unit twice
        the distance to the nearest other center.
    basis : str
        "auto" is "gaussian".
    update : "rls", "lms" or "nlms"
    learning_rate : float or "auto"
        "auto" is 0.05 for "lms" and 0.5 for "nlms".
    alpha : float
        "rls" minimises (weighted sum of squared errors) + alpha * |weights - starting weights|**2.
    forgetting : float
        Of "rls": each row multiplies the importance of all before it by this.
    fit_intercept : bool
        Otherwise the bias keeps its starting value.
    keep_weights : bool
        Start from the predictions of the model in `centers`: its tail is learned too, and its further terms and
        log links stay. Otherwise there are none of those, the weights start at 0, and a fitted bias at the
        first target.
"""
        + STREAM_DOC
    )

    def __init__(
        self,
        centers: ArrayLike | Network | NetworkEstimator = 50,
        widths: ArrayLike | str = "auto",
        *,
        basis: str = "auto",
        update: str = "rls",
        learning_rate: float | str = "auto",
        alpha: float = 1e-3,
        forgetting: float = 1.0,
        fit_intercept: bool = True,
        keep_weights: bool = True,
        max_epochs: int = 1,
        shuffle: bool = True,
        random_state: Any = None,
    ) -> None:
        self.centers = centers
        self.widths = widths
        self.basis = basis
        self.update = update
        self.learning_rate = learning_rate
        self.alpha = alpha
        self.forgetting = forgetting
        self.fit_intercept = fit_intercept
        self.keep_weights = keep_weights
        self.max_epochs = max_epochs
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> Self:
        """Begin a new stream with these rows. A fit that fails leaves the estimator as it was."""
        with self._lock:
            return self._start(X, y, sample_weight, whole=True)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> Self:
        """Learn from more rows, in order. A batch with a bad row is refused whole."""
        with self._lock:
            if not self.__sklearn_is_fitted__():
                return self._start(X, y, sample_weight, whole=False)
            rows = self._more_rows(X)
            self._learn(Training(rows, as_targets(y), weights=as_weights(sample_weight, len(rows))))
        return self

    def _start(self, X: Any, y: Any, sample_weight: Any, *, whole: bool) -> Self:
        rows, names, text_names = training_rows(X)
        targets = as_targets(y)
        data = Training(rows, targets, weights=as_weights(sample_weight, len(rows)))
        if whole and data.weights is not None and not data.weights.any():
            raise ValueError("sample_weight is zero for every row")
        options = self._options() | {"feature_names": names, "precision": precision_of(rows)}
        if (model := self._model()) is None:
            with training():
                learner = _core.online.placed(rows.shape[1], count_outputs(targets), self._units(names) | options)
        else:
            require_same_columns(X, model._names)
            learner = self._continued(model, rows.shape[1], count_outputs(targets), options)
        self._begin(learner, data, text_names, whole=whole)
        return self

    def _model(self) -> Network | None:
        if isinstance(self.centers, NetworkEstimator):
            return self.centers._fitted()
        return self.centers if isinstance(self.centers, Network) else None

    def _continued(self, model: Network, features: int, outputs: int, options: dict[str, Any]) -> _core.online.Learner:
        if not (is_auto(self.widths) and is_auto(self.basis)):
            raise ValueError("centers is a model, which has its own widths and basis: leave those on 'auto'")
        if features != model.n_features:
            raise ValueError(f"X has {features} features, but centers has {model.n_features}")
        if model.n_outputs == 0:
            options["keep_weights"] = False
        elif self.keep_weights and outputs != model.n_outputs:
            raise ValueError(f"y has {outputs} outputs, but centers has {model.n_outputs}: set keep_weights=False")
        options["feature_names"] = options["feature_names"] or model._names
        return _core.online.continued(model._core, outputs, options)

    def _units(self, names: list[str]) -> dict[str, Any]:
        """Return the core's options for units that come from no model."""
        if isinstance(self.widths, str) and not is_auto(self.widths):
            raise ValueError(f"widths must be 'auto' or numbers, not {self.widths!r}")
        centers: dict[str, Any] = {"centers": self.centers}
        if self.centers is None or np.isscalar(self.centers):
            if not (isinstance(self.centers, Integral) and self.centers >= 1):
                raise ValueError(f"centers must be points, a model or an integer of at least 1, not {self.centers!r}")
            centers = {"centers": None, "n_centers": self.centers}
        return fit_options(centers | {"widths": self.widths, "random_state": self._seed()}, names)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters. A model in `centers` is data, so its own are not among them."""
        found: dict[str, Any] = super().get_params(deep)
        return {key: value for key, value in found.items() if not key.startswith(_OF_MODEL)}

    def set_params(self, **params: Any) -> Self:
        """Set parameters. Those of a model in `centers` are refused, since it is never changed or fitted again."""
        if nested := [key for key in params if key.startswith(_OF_MODEL)]:
            raise ValueError(f"{nested[0]} cannot be set: a model in centers is used as it was fitted. Give another.")
        super().set_params(**params)
        return self

    def __sklearn_clone__(self) -> Self:
        # A model in `centers` must stay fitted.
        clone: Self = super().__sklearn_clone__()
        if isinstance(self.centers, NetworkEstimator):
            clone.centers = self.centers
        return clone

    # The uncertainties of a model in `centers` can hold training rows, and the learner has no use for them.

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"centers": _without_uncertainties(self.centers)}

    def _exact_state(self) -> dict[str, Any]:
        return super()._exact_state() | {"centers": self.centers}

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        file, state = super()._to_file()
        if (model := self._model()) is not None:
            state["parameters"]["centers"] = None
            state["model"] = base64.b64encode(_core.ModelFile(model._core.without_uncertainties()).to_bytes()).decode()
        return file, state

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        estimator = super()._from_file(file, state)
        if "model" in state:
            estimator.centers = Network._wrap(_core.ModelFile.from_bytes(base64.b64decode(state["model"])).network())
        return estimator


def _without_uncertainties(centers: Any) -> Any:
    network = centers if isinstance(centers, Network) else getattr(centers, "network_", None)
    if not isinstance(network, Network) or not network.uncertainties:
        return centers
    bare = Network._wrap(network._core.without_uncertainties(), network._flat)
    if network is centers:
        return bare
    estimator = copy.copy(centers)
    estimator.network_ = bare
    return estimator
