"""An RBF network trained to reproduce its input."""

from typing import Any

from numpy.typing import ArrayLike

from rbfnet._core import descent
from rbfnet._data import Floats, as_rows
from rbfnet._estimator import IterativeEstimator
from rbfnet._features import HiddenLayerTransformer
from rbfnet._runtime import thread_count


class RBFAutoencoder(HiddenLayerTransformer, IterativeEstimator):
    """Encodes rows as the activations of units that were trained to reproduce them.

    The error is measured in scaled units, so each feature counts equally.

    Parameters
    ----------
    n_centers : int or "auto"
        The length of the code. "auto" is 10, or the number of centers or widths given.
    centers : str or array of shape (n_centers, n_features)
        Where the units start: "kmeans", "sample", "grid", "random", "all", or points in the units of X.
    basis, widths, scaling, normalize
        As in `RBFFeatures`. The widths are starting values.
    alpha : float
        Minimise (weighted sum of squared errors) + alpha * |weights|**2.
    refine : "lbfgs", "adam" or "gd"
    max_epochs, batch_size, learning_rate, goal, tol, early_stopping, validation_fraction
        As in `RBFRegressor`.
    n_jobs, random_state, verbose
        As in `RBFRegressor`.

    Attributes
    ----------
    network_ : Network
        Its `predict` encodes and decodes in one call.
    report_ : Report
    centers_, widths_, n_iter_, loss_curve_, n_features_in_, feature_names_in_
    """

    _train = staticmethod(descent.fit_autoencoder)

    def __init__(
        self,
        n_centers: int | str = "auto",
        *,
        centers: str | ArrayLike = "kmeans",
        basis: str = "gaussian",
        widths: str | ArrayLike = "auto",
        scaling: str | None = "standard",
        normalize: bool = False,
        alpha: float = 0.01,
        refine: str = "lbfgs",
        max_epochs: int | str = "auto",
        batch_size: int | str = "auto",
        learning_rate: float | tuple[float, float, float] | str = "auto",
        goal: float = 0.0,
        tol: float | str = "auto",
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        n_jobs: int | None = None,
        random_state: Any = None,
        verbose: bool = False,
    ) -> None:
        self.n_centers = n_centers
        self.centers = centers
        self.basis = basis
        self.widths = widths
        self.scaling = scaling
        self.normalize = normalize
        self.alpha = alpha
        self.refine = refine
        self.max_epochs = max_epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.goal = goal
        self.tol = tol
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """Return the rows, in their own units, that the codes `X` of shape (n_rows, n_centers) stand for."""
        return descent.decode(self._fitted()._core, as_rows(X), thread_count(self.n_jobs))
