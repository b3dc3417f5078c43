"""Radial basis function networks, with a C++ core."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rbfnet._config import show_config
from rbfnet._core import version as __version__
from rbfnet._files import load
from rbfnet._network import Network
from rbfnet._recipe import Recipe
from rbfnet._report import Report
from rbfnet._runtime import fit_into_process as _fit_into_process

if TYPE_CHECKING:
    from rbfnet._autoencoder import RBFAutoencoder
    from rbfnet._classifier import RBFClassifier
    from rbfnet._features import RBFFeatures
    from rbfnet._interpolator import RBFInterpolator
    from rbfnet._online import OnlineRBFRegressor
    from rbfnet._onnx import to_onnx as to_onnx
    from rbfnet._ran import RANClassifier, RANRegressor
    from rbfnet._regressor import RBFRegressor

_fit_into_process()

# Imported on first use, since scikit-learn takes a second to import and a Network does not need it.
_MODULE_OF = {
    "OnlineRBFRegressor": "_online",
    "RANClassifier": "_ran",
    "RANRegressor": "_ran",
    "RBFAutoencoder": "_autoencoder",
    "RBFInterpolator": "_interpolator",
    "RBFClassifier": "_classifier",
    "RBFFeatures": "_features",
    "RBFRegressor": "_regressor",
    "to_onnx": "_onnx",
}
_SUBMODULES = ("dask", "matlab", "plot", "skl2onnx")

# Without the names that need an extra, so that `import *` works on a plain install.
__all__ = [
    "Network",
    "OnlineRBFRegressor",
    "RANClassifier",
    "RANRegressor",
    "RBFAutoencoder",
    "RBFClassifier",
    "RBFFeatures",
    "RBFInterpolator",
    "RBFRegressor",
    "Recipe",
    "Report",
    "__version__",
    "load",
    "show_config",
]


def __getattr__(name: str) -> Any:
    if name in _SUBMODULES:
        return import_module(f"rbfnet.{name}")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'rbfnet' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"rbfnet.{_MODULE_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
