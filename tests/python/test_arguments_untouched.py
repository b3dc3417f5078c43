"""Nothing that the user hands over is changed."""

import pickle

import numpy as np
import pandas as pd
import pytest
from oracles import wave_problem
from sklearn.base import clone
from sklearn.ensemble import AdaBoostRegressor, BaggingRegressor
from sklearn.linear_model import RANSACRegressor
from sklearn.model_selection import GridSearchCV
from subjects import TEXTBOOK, each_subject, evaluate

from rbfnet import OnlineRBFRegressor, RANRegressor, RBFAutoencoder, RBFClassifier, RBFFeatures, RBFRegressor

X, y = wave_problem(80, noise=0.05)


def snapshot(*arguments):
    """Return their content, and whether those that are arrays may still be written to."""
    return pickle.dumps(arguments), [value.flags.writeable for value in arguments if isinstance(value, np.ndarray)]


@each_subject()
@pytest.mark.parametrize("container", [np.array, pd.DataFrame])
def test_rows_targets_and_weights(subject, container):
    weights = 1.0 + np.arange(80) % 3 if "weights" in subject.traits else None
    arguments = container(X.copy()), subject.targets(y.copy()), weights
    before = snapshot(*arguments)
    evaluate(subject.fit_exactly(*arguments), arguments[0])
    assert snapshot(*arguments) == before


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (RBFRegressor, {"refine": "lbfgs", "max_epochs": 3}),
        (RBFClassifier, {"class_weight": {False: 2.0}}),
        (RBFFeatures, {}),
        (RBFAutoencoder, {"max_epochs": 3}),
        (OnlineRBFRegressor, {}),
    ],
)
def test_parameters(kind, options):
    options = options | {"centers": X[:6].copy(), "widths": np.full(6, 0.5)}
    before = snapshot(*options.values())
    kind(**options).fit(X, y > 0)
    assert snapshot(*options.values()) == before


@pytest.mark.parametrize("given", [RBFRegressor(**TEXTBOOK, random_state=7), RANRegressor(12)], ids=repr)
@pytest.mark.parametrize(
    "wrap",
    [
        lambda online: online,
        lambda online: BaggingRegressor(online, 3, random_state=0),
        lambda online: AdaBoostRegressor(online, n_estimators=3, random_state=0),
        lambda online: RANSACRegressor(online, min_samples=40, max_trials=3, random_state=0),
        lambda online: GridSearchCV(online, {"alpha": [1e-3, 1]}, cv=2),
    ],
)
def test_a_model_that_lends_its_units(given, wrap):
    model = clone(given).fit(X, y)
    before = snapshot(model)
    assert wrap(OnlineRBFRegressor(model)).fit(X, y + 1).score(X, y + 1) > 0.8
    assert snapshot(model) == before


def test_that_models_parameters_cannot_be_set_through_the_learner():
    model = RBFRegressor(**TEXTBOOK, random_state=7).fit(X, y)
    with pytest.raises(ValueError, match="centers__random_state cannot be set"):
        OnlineRBFRegressor(model).set_params(centers__random_state=1)
    assert model.random_state == 7
