"""What RBFRegressor and RBFClassifier share: their parameters and the call into the core."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rbfnet import _core
from rbfnet._data import Floats, Rows, Training, as_rows, require_same_columns
from rbfnet._estimator import IterativeEstimator, names_as_text, require_not_empty
from rbfnet._network import Network
from rbfnet._options import fit_options
from rbfnet._parameters import Column, to_core
from rbfnet._recipe import Recipe
from rbfnet._runtime import thread_count, training
from rbfnet._schema import Schema, as_table, contents_of, label_of
from rbfnet._table_options import schema_for

SHARED_DOC = """
    X is an array, a pandas, polars or Arrow frame, or a sparse matrix. It may hold text, categories, dates and gaps.

    What you fix stays fixed, and "auto" chooses the rest from the training rows. Once you give
    widths or a width rule, the other "auto"s mean the textbook network: Gaussian, Euclidean, a
    ridge penalty (smoothness for ``centers="all"``) and no refinement.

    Parameters
    ----------
    n_centers : int or "auto"
        Rules that take centers from the rows stop at the number of distinct rows.
    centers : str or array of shape (n_centers, n_features)
        "auto" chooses among the automatic model's "inducing", which keeps no training row, and "cells" or "all",
        which keep them all. One layer takes "sample", "grid", "kmeans", "ols", "random", "autoencoder", or points
        in the units of X.
    basis : str
        "auto", or a basis that `Network` lists.
    widths : str, float or array of shape (n_centers,)
        "auto", "max_distance", "nearest", "random", or values in scaled units.
    width_factor : float
        Multiplies what a width rule gives.
    metric : "auto", "euclidean", "diagonal", "full", "warped" or "warped_full"
        Whether to learn a scale for each feature, or a linear map of them all. The last two first
        compress features with long tails.
    scaling : "auto", "standard", "minmax" or None
        "auto" is "standard", unless there are over 100 features and another is clearly better, as for pixels.
    categorical_features : "auto", or names, positions or flags
        Columns of text and of a categorical type are categories. These are too, whatever they hold.
    periods : dict, list or None
        ``{{column: period}}``, or a period or None for each column. Values a period apart are the same, as angles are.
    normalize : bool
        Divide each row's activations by their sum.
    fit_intercept : bool
        The bias is never penalised.
    alpha : float or "auto"
        Minimise (weighted sum of squared errors) + alpha * penalty.
    penalty : "auto", "ridge" or "smoothness"
        ``|w|**2``, or ``w'Kw`` with K the activations at the centers.
    solver : "auto", "cholesky", "qr", "svd", "cg" or "lms"
    refine : "auto", None, "gd", "adam" or "lbfgs"
        Train centers, widths and weights together.
    loss : "auto", "squared_error", "deviance" or "cross_entropy"
        What is minimised. "deviance" is that of whichever likelihood is chosen, as for "auto".
        "squared_error" is plain least squares, which sets no row aside.
    recipe : Recipe or None
        The `recipe_` of an earlier fit to the same columns and classes. It replaces the search.
    max_epochs, batch_size : int or "auto"
    learning_rate : float, three floats or "auto"
        Three are for the weights, the centers and the widths.
    goal : float
        Stop when the mean training loss is this low.
    tol : float or "auto"
        Stop when an epoch improves the loss by less than this fraction.
    early_stopping : bool
        Hold out `validation_fraction` of the rows, and keep the network that does best on them.
    validation_fraction : float
    warm_start : bool
        Go on from the fitted network instead of placing new units.
    n_jobs : int or None
        None and -1 use every core. The result does not depend on it.
    random_state : int, RandomState or None
    verbose : bool
        Show a progress bar.
{extra}
    Attributes
    ----------
    network_ : Network
    report_ : Report
        What was chosen, and why training stopped.
    recipe_ : Recipe or None
        What the search learned, to fit other rows with. None unless the network is the automatic model.
    feature_importances_ : array of shape (n_features,)
    base_value_ : float or array of shape (n_outputs,)
        What `explain` measures from.
    centers_, widths_, weights_, intercept_, n_iter_, loss_curve_, n_features_in_, feature_names_in_
"""


# The reports in files of release 0.1 lack these.
_LATER_FIELDS = {"link": "identity", "terms": "", "likelihood": "", "validation_log_loss": None}


class Supervised(IterativeEstimator):
    __metadata_request__fit = {"groups": True}  # noqa: RUF012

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
        link: str = "auto",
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
    ) -> None:
        self.n_centers = n_centers
        self.centers = centers
        self.basis = basis
        self.widths = widths
        self.width_factor = width_factor
        self.metric = metric
        self.scaling = scaling
        self.categorical_features = categorical_features
        self.periods = periods
        self.normalize = normalize
        self.fit_intercept = fit_intercept
        self.alpha = alpha
        self.penalty = penalty
        self.solver = solver
        self.refine = refine
        self.loss = loss
        self.link = link
        self.recipe = recipe
        self.max_epochs = max_epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.goal = goal
        self.tol = tol
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.warm_start = warm_start
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def _read(self, X: Any) -> tuple[Rows, Schema]:
        """Return the rows to fit on, and their schema."""
        table = as_table(X)
        require_not_empty(tuple(table.shape))
        schema = self._kept_schema(table) or schema_for(table, self.categorical_features, self.periods)
        return schema.rows(table), schema

    def _kept_schema(self, table: Any) -> Schema | None:
        """Return that of the last fit, if a warm start keeps its units, and so its levels."""
        resumes = self.warm_start is True and self.__sklearn_is_fitted__() and self.recipe_ is None
        if not resumes or table.shape[1] != self.n_features_in_:
            return None
        require_same_columns(table, self.network_._names)
        schema = self.network_._schema
        if empty := [k for k, column in enumerate(schema.columns) if column.kind == "empty"]:
            now = contents_of(table, [False] * self.n_features_in_)
            if filled := [k for k in empty if now[k].kinds]:
                label = label_of(self.network_._names, filled[0])
                raise ValueError(f"{label} was empty in the last fit, whose units a warm start keeps: fit afresh")
        return schema

    def _options(self, X: Any, schema: Schema, X_unlabelled: Any = None) -> dict[str, Any]:
        names = names_as_text(X)[0]
        parameters = {key: value for key, value in vars(self).items() if key[-1] != "_"}
        if schema.columns and not isinstance(self.centers, str | None):
            parameters["centers"] = _like_training_rows(self.centers, "centers", names, schema)
        options = fit_options(parameters, names)
        options["columns"] = to_core(tuple[Column, ...], schema.columns, "columns")
        if not isinstance(self.warm_start, bool | np.bool_):
            raise ValueError(f"warm_start must be True or False, not {self.warm_start!r}")
        if self.warm_start and self.__sklearn_is_fitted__():
            require_same_columns(X, self.network_._names)
            options["start"] = self.network_._core
        for key in ("centers", "metric"):
            if options.get(key) == "given":  # as a report says
                if "start" not in options:
                    raise ValueError(f"{key}='given' needs warm_start on a fitted model: else give the {key} again")
                del options[key]
        if self.recipe is not None:
            recipe = Recipe._given(self.recipe)
            try:
                require_same_columns(X, recipe._names)
            except ValueError as error:
                raise ValueError(f"The recipe was learned on other columns. {error}") from None
            options |= {"recipe": recipe, "given_recipe": recipe._core}
        if X_unlabelled is not None:
            options["unlabelled"] = _like_training_rows(X_unlabelled, "X_unlabelled", names, schema)
        return options

    def _train(self, data: Training, options: dict[str, Any]) -> tuple[_core.Network, dict[str, Any]]:
        with training(self.verbose) as on_progress:
            core, report = _core.fit(data, options, thread_count(self.n_jobs), on_progress)
        return core, report | {"feature_names": options["feature_names"]}

    def _adopt(self, network: Network, report: dict[str, Any], text_names: bool) -> None:
        report = report | {key: value for key, value in _LATER_FIELDS.items() if key not in report}
        super()._adopt(
            network, report | ({"link": None} if network._core.classes or network.multilabel else {}), text_names
        )

    def explain(self, X: ArrayLike) -> Floats:
        """Return each column's share in each prediction, or in a classifier's `decision_function`.

        The shape is (n_rows, n_features) or (n_rows, n_outputs, n_features). The shares sum to the output less
        `base_value_`, which is the output for a row with each column's median or most common level.
        """
        return self._fitted()._explain(self._rows(X), thread_count(self.n_jobs))

    @property
    def base_value_(self) -> Floats | float | None:
        return self._fitted().base_value

    @property
    def recipe_(self) -> Recipe | None:
        return self._fitted().recipe

    @property
    def intercept_(self) -> Floats | float:
        return self._fitted().bias

    @property
    def weights_(self) -> Floats:
        """Shape (n_centers,) or (n_centers, n_outputs)."""
        return self._fitted().weights

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the change in the outputs between training rows."""
        self._fitted()
        return np.array(self.report_.feature_importances)


def _like_training_rows(given: Any, name: str, names: list[str], schema: Schema) -> Rows:
    require_same_columns(given, names)
    if not schema.columns:
        return as_rows(given, name)
    if (table := as_table(given)).shape[1] != len(schema.columns):
        raise ValueError(f"{name} has {table.shape[1]} features, but X has {len(schema.columns)}")
    return schema.rows(table)
