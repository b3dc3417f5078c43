"""Fits on more rows than the working sample holds."""

import numpy as np
from oracles import wave_problem
from sklearn.linear_model import Ridge

from rbfnet import RBFClassifier, RBFRegressor

ROWS = 100_000


def test_one_heavy_row_does_not_crowd_out_the_rest():
    X, y = wave_problem(ROWS, noise=0.1)
    weights = np.r_[1e10, np.ones(ROWS - 1)]
    model = RBFRegressor(40, widths="nearest", width_factor=3, random_state=0).fit(X, y, weights)
    assert len(model.centers_) == 40
    assert model.score(X, y) > 0.8
    assert model.predict(X[:100], return_std=True)[1].mean() < y.std()


def test_a_class_of_one_row_is_in_the_sample():
    X, y = wave_problem(ROWS)
    labels = (y > 0).astype(int)
    X[-1], labels[-1] = 1000, 2
    for seed in range(4):
        model = RBFClassifier(20, widths=1.0, alpha=1e-3, random_state=seed).fit(X, labels)
        assert model.predict(X[-1:]) == 2


def test_a_given_layer_is_solved_on_every_row():
    X, y = wave_problem(10_000, noise=0.1)
    model = RBFRegressor(centers=X[:20], widths=1.0, alpha=1e-3).fit(X, y)
    activations = model.network_.activations(X)
    expected = Ridge(1e-3).fit(activations, y).predict(activations)
    predictions, std = model.predict(X, return_std=True)
    np.testing.assert_allclose(predictions, expected, atol=1e-6)
    np.testing.assert_allclose(np.median(std), np.std(y - expected), rtol=0.02)
