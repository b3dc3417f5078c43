"""Classification."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin

from rbfnet import _core, _labels
from rbfnet._data import Floats, Training, as_weights
from rbfnet._estimator import NetworkEstimator, names_as_text, require_y
from rbfnet._groups import encode_groups
from rbfnet._network import Network
from rbfnet._recipe import Recipe
from rbfnet._runtime import thread_count
from rbfnet._schema import Schema
from rbfnet._supervised import SHARED_DOC, Supervised

_CLASS_WEIGHT_DOC = """\
    class_weight : dict, "balanced" or None
        Multiplies the weight of each class's rows. "balanced" gives the classes equal totals.
"""


class NetworkClassifier(ClassifierMixin, NetworkEstimator):  # type: ignore[misc]
    """Predictions from a network that has classes."""

    classes_: NDArray[Any]

    def _threads(self) -> int:
        return thread_count(getattr(self, "n_jobs", None))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return each row's most probable class."""
        codes = self._fitted()._core.classify(self._rows(X), self._threads())
        return self.classes_[codes]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return probabilities of shape (n_rows, n_classes), in the order of `classes_`."""
        return self._fitted()._core.predict_proba(self._rows(X), self._threads(), False)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Return the logarithms of `predict_proba`, which stay finite where it underflows."""
        return self._fitted()._core.predict_proba(self._rows(X), self._threads(), True)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the network's outputs: (n_rows, n_classes), or for two classes (n_rows,), positive for the second."""
        return self._fitted()._core.predict(self._rows(X), self._threads(), True)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> float:
        """Return the weighted share of rows whose label is predicted."""
        from sklearn.metrics import accuracy_score

        predicted = self.predict(X)
        labels, codes, weights = _labels.encode_rows(y, sample_weight, len(predicted))
        if self.classes_.dtype.kind in "OS" and not isinstance(self.classes_[0], str):
            # As codes, since scikit-learn takes neither bytes nor objects other than text.
            return float(accuracy_score(codes, _labels.positions(predicted, labels), sample_weight=weights))
        return float(accuracy_score(labels[codes], predicted, sample_weight=weights))

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        file, state = super()._to_file()
        return file, {**state, "label_type": _labels.type_name(self.classes_)}

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        classifier = super()._from_file(file, state)
        classifier.classes_ = _labels.from_core(classifier.network_._core.classes, state["label_type"])
        return classifier


class RBFClassifier(NetworkClassifier, Supervised):
    __doc__ = "An RBF network for any class labels, with calibrated probabilities.\n" + SHARED_DOC.format(
        extra=_CLASS_WEIGHT_DOC
    )

    def __init__(
        self,
        n_centers: int | str = "auto",
        *,
        centers: str | ArrayLike = "auto",
        basis: str = "auto",
        widths: str | ArrayLike = "auto",
        width_factor: float = 1.0,
        metric: str = "auto",
        scaling: str | None = "auto",
        categorical_features: Any = "auto",
        periods: Any = None,
        normalize: bool = False,
        fit_intercept: bool = True,
        alpha: float | str = "auto",
        penalty: str = "auto",
        solver: str = "auto",
        refine: str | None = "auto",
        loss: str = "auto",
        recipe: Recipe | None = None,
        max_epochs: int | str = "auto",
        batch_size: int | str = "auto",
        learning_rate: float | tuple[float, float, float] | str = "auto",
        goal: float = 0.0,
        tol: float | str = "auto",
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        warm_start: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
        verbose: bool = False,
        class_weight: Mapping[Any, float] | str | None = None,
    ) -> None:
        # scikit-learn reads the parameters from the signature, so it repeats the base class's.
        super().__init__(
            n_centers=n_centers,
            centers=centers,
            basis=basis,
            widths=widths,
            width_factor=width_factor,
            metric=metric,
            scaling=scaling,
            categorical_features=categorical_features,
            periods=periods,
            normalize=normalize,
            fit_intercept=fit_intercept,
            alpha=alpha,
            penalty=penalty,
            solver=solver,
            refine=refine,
            loss=loss,
            recipe=recipe,
            max_epochs=max_epochs,
            batch_size=batch_size,
            learning_rate=learning_rate,
            goal=goal,
            tol=tol,
            early_stopping=early_stopping,
            validation_fraction=validation_fraction,
            warm_start=warm_start,
            n_jobs=n_jobs,
            random_state=random_state,
            verbose=verbose,
        )
        del self.link  # which only a regression has
        self.class_weight = class_weight

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None, groups: Any = None, *, X_unlabelled: Any = None
    ) -> Self:
        """Fit `X` of shape (n_rows, n_features) to the labels `y` of shape (n_rows,).

        A `y` of shape (n_rows, n_labels) that holds 0 and 1 gives each row any number of labels. `classes_` then
        numbers them, and `predict` and `predict_proba` have a column for each.

        `sample_weight`, `groups` and `X_unlabelled` are as for `RBFRegressor.fit`: a weight says how much a row
        matters, and `groups` makes the validation and the probabilities describe new groups. A fit that fails
        leaves the estimator as it was.
        """
        rows, schema = self._read(X)
        require_y(y)
        if (indicators := _labels.as_indicators(y)) is None:
            classes, codes, weights = _labels.encode_rows(y, sample_weight, len(rows))
            data = Training(rows, None, codes, len(classes), self._weighted_by_class(classes, codes, weights))
            options = self._classifier_options(X, schema, classes, X_unlabelled)
        else:
            classes, weights = np.arange(indicators.shape[1]), as_weights(sample_weight, len(rows))
            data = Training(rows, indicators.astype(np.float64), weights=weights)
            options = self._multilabel_options(X, schema, X_unlabelled)
        core, report = self._train(data._replace(groups=encode_groups(groups, len(rows), weights)), options)
        self._adopt(Network._wrap(core), report, names_as_text(X)[1])
        self.classes_ = classes
        self._indicator_type = None if indicators is None else indicators.dtype.name
        self._warn()
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return each row's most probable class or, for several labels, 1 for each that is more likely than not."""
        if self._fitted().multilabel:
            return (self.decision_function(X) > 0).astype(self._indicator_type)
        return super().predict(X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> float:
        """Return the weighted share of rows whose label is predicted, or all of whose labels are."""
        if self._fitted().multilabel:
            return float(ClassifierMixin.score(self, X, y, sample_weight))
        return super().score(X, y, sample_weight)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        file, state = super()._to_file()
        return file, state | ({"indicator_type": self._indicator_type} if self.network_.multilabel else {})

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        classifier = super()._from_file(file, state)
        if classifier.network_.multilabel:
            classifier.classes_ = np.arange(classifier.network_.n_outputs)
            classifier._indicator_type = _labels.indicator_type(state["indicator_type"])
        return classifier

    def _multilabel_options(self, X: Any, schema: Schema, X_unlabelled: Any = None) -> dict[str, Any]:
        if self.class_weight is not None:
            raise ValueError("class_weight is for one label a row: with several, use sample_weight")
        return self._options(X, schema, X_unlabelled) | {"multilabel": True}

    def _classifier_options(
        self, X: Any, schema: Schema, classes: NDArray[Any], X_unlabelled: Any = None
    ) -> dict[str, Any]:
        options = self._options(X, schema, X_unlabelled)
        if "start" in options and not np.array_equal(classes, self.classes_):
            raise ValueError(f"warm_start needs the classes of the last fit, {self.classes_}, but y has {classes}")
        stored = _labels.to_core(classes)
        if self.recipe is not None and (learned := options["recipe"].classes) != stored:
            wanted = "a regression" if learned is None else f"the classes {learned}"
            raise ValueError(f"the recipe is for {wanted}, but y has the classes {stored}")
        return options | {"classes": stored}

    def _weighted_by_class(
        self, classes: NDArray[Any], codes: NDArray[np.int32], weights: NDArray[np.float64] | None
    ) -> NDArray[np.float64] | None:
        if self.class_weight is None or (weights is not None and not (np.isfinite(weights) & (weights >= 0)).all()):
            return weights  # the core names a bad weight's row
        factors = self._class_factors(classes, np.bincount(codes, weights))
        return np.asarray(factors[codes] * (1.0 if weights is None else weights))

    def _class_factors(self, classes: NDArray[Any], totals: NDArray[Any]) -> NDArray[np.float64]:
        """Return each class's weight, given the total weight of its rows."""
        if isinstance(self.class_weight, str) and self.class_weight == "balanced":
            share = totals.sum() / max(np.count_nonzero(totals), 1)
            return np.asarray(np.divide(share, totals, out=np.zeros(len(classes)), where=totals > 0))
        if not isinstance(self.class_weight, Mapping):
            raise ValueError(f"class_weight must be a dict, 'balanced' or None, not {self.class_weight!r}")
        # A fold may lack a class, but unused keys beside unweighted classes are a slip.
        unused = set(self.class_weight) - set(classes)
        if unused and set(classes) - set(self.class_weight):
            raise ValueError(f"class_weight names {sorted(unused, key=str)}, but the classes are {classes.tolist()}")
        factors = np.array([self.class_weight.get(label, 1.0) for label in classes], float)
        if not (np.isfinite(factors) & (factors >= 0)).all():
            raise ValueError(f"class_weight must be finite and not negative, not {self.class_weight}")
        return factors
