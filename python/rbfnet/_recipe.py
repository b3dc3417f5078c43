"""What an automatic fit learned, apart from its weights. The tuples mirror cpp/include/rbfnet/recipe.hpp."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from rbfnet import _core
from rbfnet._data import Floats
from rbfnet._parameters import GivenGroup, RadialKernel, Term, as_plain, from_core, to_core


class Kernel(NamedTuple):
    """The prior covariance of the network's function: a sum of terms, whose variances add up to about 1.

    `slopes` are the standard deviations of the linear term's slopes about `origin`. Each output of each of the
    `curves` has a standard normal factor. Each group of rows has an offset of `group_variance`.
    """

    radial: tuple[RadialKernel, ...]
    origin: Floats | None = None
    slopes: Floats | None = None
    curves: tuple[Term, ...] = ()
    group_variance: float = 0.0
    intercept: bool = True


class Likelihood(NamedTuple):
    """`family` is "gaussian", "softmax", or "poisson" or "gamma", which have a log link.

    Under a log link, `level` is the mean at which the noise is alpha. The sum of the `noise` curves is the log of
    a factor on the noise's variance.
    """

    family: str = "gaussian"
    level: float = 1.0
    noise: tuple[Term, ...] = ()


class RecipePart(NamedTuple):
    """The model of some of the outputs.

    `alpha` is the noise's variance over the kernel's. `optimism` is the errors on new rows over the leave-one-out
    errors on the rows that the search saw.
    """

    outputs: tuple[int, ...]
    kernel: Kernel
    likelihood: Likelihood = Likelihood()
    alpha: float = 1.0
    metric: str = "euclidean"
    optimism: float = 1.0


_Parts = tuple[RecipePart, ...]


class Recipe:
    """The terms, metrics and likelihood that an automatic fit chose: its `recipe_`.

    Given to an estimator as ``recipe=``, it fits other rows without a search. It is immutable. Each parameter is
    also a read-only property, and ``Recipe(**recipe.to_dict())`` is the same recipe.

    Parameters
    ----------
    n_features : int
    parts : list of dicts or tuples of outputs, kernel, likelihood, alpha, metric, optimism
        Each output is in one. ``help(recipe.parts[0])`` and the like explain the fields.
    classes : list of numbers or of text, optional
        A classifier's, as its `Network` holds them.
    feature_names : list of str, optional
        A frame must have these columns to be fitted.
    features : list of int, optional
        For a raw table, how each of the `n_features` is made from the columns.
    ensemble : bool
        Whether an ensemble on learned embeddings is trained too, and offered a share.
    """

    __slots__ = ("_classes", "_core", "_names")

    def __init__(
        self,
        n_features: int,
        parts: Sequence[GivenGroup],
        classes: ArrayLike | None = None,
        feature_names: ArrayLike | None = None,
        features: ArrayLike | None = None,
        ensemble: bool = False,
    ) -> None:
        self._classes, self._names = _as_list(classes, "classes"), _as_list(feature_names, "feature_names")
        members: dict[str, Any] = {"n_features": n_features, "n_classes": len(self._classes), "ensemble": ensemble}
        members["features"] = _as_list(features, "features")
        self._core = _core.Recipe(members | {"parts": to_core(_Parts, parts, "recipe.parts")})
        short = len(self._names) < n_features and not members["features"]
        if self._names and (short or not all(isinstance(name, str) for name in self._names)):
            raise ValueError(f"feature_names must be text, one for each feature ({n_features}), not {self._names}")

    @classmethod
    def _of(cls, network: _core.Network) -> Self | None:
        own = network.recipe
        if not own["parts"]:
            return None
        parts = from_core(_Parts, own["parts"])
        return cls(own["n_features"], parts, network.classes, network.feature_names, own["features"], own["ensemble"])

    @classmethod
    def _given(cls, recipe: Any) -> "Recipe":
        """Return a recipe that was given as one, or as its `to_dict()`."""
        if isinstance(recipe, Recipe):
            return recipe
        if isinstance(recipe, Mapping) and {"n_features", "parts"} <= set(recipe) <= set(_PARAMETERS):
            return cls(**recipe)
        raise ValueError(
            f"recipe must be None, a fitted model's recipe_ or its to_dict(), not this {type(recipe).__name__}"
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the constructor's arguments as dicts, lists, numbers and text, which JSON can hold."""
        return {name: as_plain(getattr(self, name)) for name in _PARAMETERS}

    @property
    def n_features(self) -> int:
        return int(self._core.members()["n_features"])

    @property
    def parts(self) -> _Parts:
        """A copy."""
        parts: _Parts = from_core(_Parts, self._core.members()["parts"])
        return parts

    @property
    def classes(self) -> list[Any] | None:
        return list(self._classes) or None

    @property
    def feature_names(self) -> list[str] | None:
        return list(self._names) or None

    @property
    def features(self) -> list[int] | None:
        return list(self._core.members()["features"]) or None

    @property
    def ensemble(self) -> bool:
        return bool(self._core.members()["ensemble"])

    def __repr__(self) -> str:
        terms, likelihood = self._core.describe(self._names)
        return f"<Recipe for {self.n_features} features. Terms: {terms}. Likelihood: {likelihood}>"

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Recipe) and self.to_dict() == other.to_dict())

    def __hash__(self) -> int:
        return hash(tuple((part.outputs, part.alpha) for part in self.parts))

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Recipe, tuple(self.to_dict().values())

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


_PARAMETERS = ("n_features", "parts", "classes", "feature_names", "features", "ensemble")


def _as_list(values: ArrayLike | None, name: str) -> list[Any]:
    array = np.asarray([] if values is None else values, object)
    if array.ndim != 1:
        raise ValueError(f"{name} must be a list, not {values!r}")
    return list(array.tolist())
