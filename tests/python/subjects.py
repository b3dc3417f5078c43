"""Every public class behind one way to fit and evaluate it, for the tests that hold for them all."""

import subprocess
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest
from sklearn.utils.validation import has_fit_parameter

import rbfnet

TEXTBOOK = {"n_centers": 12, "centers": "kmeans", "widths": "nearest", "alpha": 1e-3}


@dataclass(frozen=True)
class Subject:
    """A class with some parameters fixed, and what it calls its rows and targets. Its traits:

    estimator: follows scikit-learn. weights: takes sample_weight. automatic: searches, so is slow to fit.
    batch: ignores the rows' order. labels: y is classes. no y: y is ignored. given: y is the weights.
    float64: computes in nothing else. local: is not one network. tables: takes categories, times, gaps and sparse rows.
    """

    name: str
    make: Callable
    traits: frozenset
    arguments: tuple = ("X", "y")

    def fit(self, X, y, sample_weight=None, **parameters):
        """Return a fitted model. A classifier learns which of the real targets `y` are above their mean."""
        return self.fit_exactly(X, self.targets(y), sample_weight, **parameters)

    def targets(self, y):
        return (y > np.mean(y)).astype(float) if "labels" in self.traits else y

    def fit_exactly(self, X, y, sample_weight=None, **parameters):
        if "estimator" not in self.traits:
            return self.make(X, y, **parameters)
        return self.make(**parameters).fit(X, y, **({} if sample_weight is None else {"sample_weight": sample_weight}))


def evaluate(model, X):
    """Return the model's real-valued outputs."""
    methods = ("__call__", "decision_function", "transform", "predict")
    return next(getattr(model, method) for method in methods if hasattr(model, method))(X)


def chances(model, X):
    """Return a classifier's probabilities, a regressor's deviations and intervals side by side, or None."""
    network = getattr(model, "network_", model)
    if getattr(network, "classes", None) is not None or getattr(network, "multilabel", False):
        return model.predict_proba(X)
    if not (getattr(network, "error_bars", None) or getattr(network, "uncertainties", None)):
        return None
    bounds = [bound for coverage in (0.01, 0.5, 0.9, 0.9999) for bound in model.predict_interval(X, coverage)]
    return np.column_stack([network.predict_std(X), *bounds])


def _estimator(name, kind, *traits, **fixed):
    weights = ["weights"] if has_fit_parameter(kind, "sample_weight") else []
    tables = ["tables"] if kind in (rbfnet.RBFRegressor, rbfnet.RBFClassifier) else []
    return Subject(name, partial(kind, random_state=0, **fixed), frozenset({"estimator", *weights, *tables, *traits}))


def _interpolator(name, *traits, **fixed):
    return Subject(name, partial(rbfnet.RBFInterpolator, **fixed), frozenset({"float64", *traits}), ("`y`", "`d`"))


SUBJECTS = [
    Subject("network", lambda X, y: rbfnet.Network(X, 0.3, y), frozenset({"given"}), ("centers", "weights")),
    _estimator("regressor", rbfnet.RBFRegressor, "batch", "automatic"),
    _estimator("classifier", rbfnet.RBFClassifier, "batch", "labels", "automatic"),
    _estimator("textbook regressor", rbfnet.RBFRegressor, "batch", **TEXTBOOK),
    _estimator("textbook classifier", rbfnet.RBFClassifier, "batch", "labels", **TEXTBOOK),
    _estimator("features", rbfnet.RBFFeatures, "batch", "no y", n_centers=12),
    _estimator("refined regressor", rbfnet.RBFRegressor, "batch", **TEXTBOOK, refine="lbfgs", max_epochs=5),
    _estimator("autoencoder", rbfnet.RBFAutoencoder, "batch", "no y", n_centers=4, max_epochs=5),
    _estimator("RAN regressor", rbfnet.RANRegressor, max_centers=12),
    _estimator("RAN classifier", rbfnet.RANClassifier, "labels", max_centers=12),
    _estimator("online regressor", rbfnet.OnlineRBFRegressor, centers=12),
    _interpolator("interpolator"),
    _interpolator("neighbors", "local", neighbors=10),
    _interpolator("patches", "local", neighbors=25, method="patches"),
]


def each_subject(*traits, without=()):
    """Parametrise `subject` over those that have all of `traits` and none of `without`."""
    chosen = [s for s in SUBJECTS if s.traits.issuperset(traits) and s.traits.isdisjoint(without)]
    return pytest.mark.parametrize("subject", chosen, ids=lambda subject: subject.name)


_PRELUDE = """
def peak_bytes():
    with open("/proc/self/status") as status:
        return 1024 * int(status.read().partition("VmHWM:")[2].split()[0])
"""


def run_python(code, *arguments):
    """Return what `code` prints in a new interpreter, where on Linux it may call peak_bytes()."""
    done = subprocess.run(
        [sys.executable, "-c", _PRELUDE + textwrap.dedent(code), *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
