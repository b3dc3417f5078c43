"""The hidden layer as a transformer."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from rbfnet import _core
from rbfnet._data import Floats, Training, as_weights
from rbfnet._estimator import NetworkEstimator, training_rows
from rbfnet._network import Network
from rbfnet._options import fit_options
from rbfnet._runtime import thread_count, training


class HiddenLayerTransformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, NetworkEstimator):  # type: ignore[misc]
    """A transformer whose output is its network's activations."""

    n_jobs: int | None
    verbose: bool
    _train: ClassVar[Callable[..., tuple[_core.Network, dict[str, Any]]]]  # The core's trainer.

    def fit(self, X: ArrayLike, y: Any = None, sample_weight: Any = None) -> Self:
        """Fit the units to `X` of shape (n_rows, n_features). `y` is ignored."""
        rows, names, text_names = training_rows(X)
        data = Training(rows, weights=as_weights(sample_weight, len(rows)))
        options = fit_options(self.get_params(deep=False), names)
        with training(self.verbose) as on_progress:
            core, report = self._train(data, options, thread_count(self.n_jobs), on_progress)
        self._adopt(Network._wrap(core, flat=False), report, text_names)
        self._warn()
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Return the activations, of shape (n_rows, n_centers), in float32 if `X` is."""
        return self._fitted()._core.activations(self._rows(X), thread_count(self.n_jobs))

    @property
    def _n_features_out(self) -> int:
        return self._fitted().n_centers

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class RBFFeatures(HiddenLayerTransformer):
    """The activations of RBF units, as features for any other model.

    The parameters are those of `RBFRegressor`. With no targets to judge by, "auto" means up to
    100 k-means centers, Gaussians, and the rows' root-mean-square radius over sqrt(2) as width.

    Attributes
    ----------
    network_ : Network
        It has no outputs.
    centers_, widths_, n_features_in_, feature_names_in_
    """

    _train = staticmethod(_core.fit_features)

    def __init__(
        self,
        n_centers: int | str = "auto",
        *,
        centers: str | ArrayLike = "auto",
        basis: str = "auto",
        widths: str | ArrayLike = "auto",
        width_factor: float = 1.0,
        scaling: str | None = "standard",
        normalize: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
        verbose: bool = False,
    ) -> None:
        self.n_centers = n_centers
        self.centers = centers
        self.basis = basis
        self.widths = widths
        self.width_factor = width_factor
        self.scaling = scaling
        self.normalize = normalize
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose
