"""Regression."""

from typing import Any, Literal, Self, overload

from numpy.typing import ArrayLike
from sklearn.base import MultiOutputMixin, RegressorMixin

from rbfnet._data import Floats, Training, as_weights
from rbfnet._estimator import as_targets, names_as_text
from rbfnet._groups import encode_groups
from rbfnet._network import Network
from rbfnet._runtime import thread_count
from rbfnet._supervised import SHARED_DOC, Supervised

_LINK_DOC = """\
    link : "auto", "identity" or "log"
        "log" is for counts and costs: it predicts the mean, which is above 0, and the noise grows with it.
"""


class RBFRegressor(MultiOutputMixin, RegressorMixin, Supervised):  # type: ignore[misc]
    __doc__ = "An RBF network for one or many real outputs.\n" + SHARED_DOC.format(extra=_LINK_DOC)

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None, groups: Any = None, *, X_unlabelled: Any = None
    ) -> Self:
        """Fit `X` of shape (n_rows, n_features) to `y` of shape (n_rows,) or (n_rows, n_outputs).

        `sample_weight` says how much each row matters, and a row of weight 0 is ignored. While `alpha` is
        "auto", their scale changes nothing. A heavy row is still one observation, unlike copies of it.

        `groups` has a hashable label for each row's subject, site or batch. Validation, intervals and
        probabilities then describe new groups. With scikit-learn's metadata routing, it is requested by default.

        ``centers="autoencoder"`` also learns from `X_unlabelled`. A fit that fails leaves the estimator as it was.
        """
        rows, schema = self._read(X)
        targets = as_targets(y)
        weights = as_weights(sample_weight, len(rows))
        data = Training(rows, targets, weights=weights, groups=encode_groups(groups, len(rows), weights))
        core, report = self._train(data, self._options(X, schema, X_unlabelled))
        self._adopt(Network._wrap(core, targets.ndim == 1), report, names_as_text(X)[1])
        self._warn()
        return self

    @overload
    def predict(self, X: ArrayLike, return_std: Literal[False] = False) -> Floats: ...
    @overload
    def predict(self, X: ArrayLike, return_std: Literal[True]) -> tuple[Floats, Floats]: ...
    def predict(self, X: ArrayLike, return_std: bool = False) -> Floats | tuple[Floats, Floats]:
        """Return predictions shaped as `y` was, in float32 if `X` is.

        With `return_std`, also return the standard deviation of the target about each one. It
        includes the noise, and grows away from the training rows.
        """
        rows, threads = self._rows(X), thread_count(self.n_jobs)
        predictions = self.network_._core.predict(rows, threads, self.network_._flat)
        return (predictions, self.network_._std(rows, threads)) if return_std else predictions

    def predict_interval(self, X: ArrayLike, coverage: float = 0.9) -> tuple[Floats, Floats]:
        """Return ``(low, high)``, which hold the target of a share `coverage` of rows like the training rows."""
        return self._fitted()._interval(self._rows(X), coverage, thread_count(self.n_jobs))

    def predict_quantiles(self, X: ArrayLike, q: ArrayLike) -> Floats:
        """Return what the target is below with each probability in `q`.

        The shape is (n_rows, len(q)) or (n_rows, n_outputs, len(q)). A scalar `q` drops the last axis.
        """
        return self._fitted()._quantiles(self._rows(X), q, thread_count(self.n_jobs))

    def gradient(self, X: ArrayLike) -> Floats:
        """Return the derivatives by `X`, of shape (n_rows, n_features) or (n_rows, n_outputs, n_features)."""
        return self._fitted()._gradient(self._rows(X), thread_count(self.n_jobs))
