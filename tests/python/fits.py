"""Default fits, and what their tests share."""

import numpy as np

from rbfnet import RBFClassifier, RBFRegressor


def fit(X, y, weights=None, **options):
    return RBFRegressor(random_state=0, **options).fit(X, y, weights)


def classify(X, y, weights=None, **options):
    return RBFClassifier(random_state=0, **options).fit(X, y, weights)


def rmse(a, b):
    return np.sqrt(np.mean((a - b) ** 2, axis=0))


def coverage(model, X, y):
    low, high = model.predict_interval(X)
    return np.mean((low <= y) & (y <= high))


def normal_rows(seed, rows=400, features=4):
    """A generator, training rows and test rows."""
    rng = np.random.default_rng(seed)
    return rng, *np.split(rng.normal(size=(rows + 1000, features)), [rows])


def bent(X):
    return X[:, 0] + np.sin(2 * X[:, 1])
