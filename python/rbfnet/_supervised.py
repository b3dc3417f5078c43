"""What RBFRegressor and RBFClassifier share: their parameters and the call into the core."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rbfnet import _core
from rbfnet._data import Floats, Training, as_rows, require_same_columns
from rbfnet._estimator import IterativeEstimator
from rbfnet._network import Network
from rbfnet._options import fit_options
from rbfnet._recipe import Recipe
from rbfnet._runtime import thread_count, training

SHARED_DOC = """
    What you fix stays fixed, and "auto" chooses the rest from the training rows. Once you give
    widths or a width rule, the other "auto"s mean the textbook network: Gaussian, Euclidean, a
    ridge penalty (smoothness for ``centers="all"``) and no refinement.

    Parameters
    ----------
    n_centers : int or "auto"
        Rules that take centers from the rows stop at the number of distinct rows.
    centers : str or array of shape (n_centers, n_features)
        "auto", "all", "sample", "grid", "kmeans", "ols", "random", "autoencoder", or points in
        the units of X.
    basis : str
        "auto", or a basis that `Network` lists.
    widths : str, float or array of shape (n_centers,)
        "auto", "max_distance", "nearest", "random", or values in scaled units.
    width_factor : float
        Multiplies what a width rule gives.
    metric : "auto", "euclidean", "diagonal", "full", "warped" or "warped_full"
        Whether to learn a scale for each feature, or a linear map of them all. The last two first
        compress features with long tails.
    scaling : "standard", "minmax" or None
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
        scaling: str | None = "standard",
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

    def _options(self, X: Any, names: list[str], X_unlabelled: Any = None) -> dict[str, Any]:
        options = fit_options({key: value for key, value in vars(self).items() if key[-1] != "_"}, names)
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
            require_same_columns(X_unlabelled, names)
            options["unlabelled"] = as_rows(X_unlabelled, "X_unlabelled")
        return options

    def _train(self, data: Training, options: dict[str, Any]) -> tuple[_core.Network, dict[str, Any]]:
        with training(self.verbose) as on_progress:
            core, report = _core.fit(data, options, thread_count(self.n_jobs), on_progress)
        return core, report | {"feature_names": options["feature_names"]}

    def _adopt(self, network: Network, report: dict[str, Any], text_names: bool) -> None:
        report = report | {key: value for key, value in _LATER_FIELDS.items() if key not in report}
        super()._adopt(network, report | ({"link": None} if network._core.classes else {}), text_names)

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
