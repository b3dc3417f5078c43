"""RBFAutoencoder, and the autoencoder as a supervised network's start."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from oracles import activations
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_iris, load_wine
from sklearn.model_selection import train_test_split
from sklearn.utils.estimator_checks import parametrize_with_checks

import rbfnet
from rbfnet import RBFAutoencoder, RBFClassifier, RBFRegressor

ANGLE = np.linspace(0, 5, 200)
HELIX = np.c_[100 * np.cos(ANGLE), 0.01 * np.sin(ANGLE), ANGLE + 1000]


def scaled_error(model, X=HELIX):
    return np.mean(((model.inverse_transform(model.transform(X)) - X) / X.std(0)) ** 2)


@parametrize_with_checks([RBFAutoencoder(max_epochs=5)])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_conformance(estimator, check):
    check(estimator)


@pytest.mark.parametrize("refine", ["gd", "adam", "lbfgs"])
@pytest.mark.parametrize("centers", ["kmeans", "random"])
def test_it_reproduces_every_feature(refine, centers):
    model = RBFAutoencoder(6, centers=centers, refine=refine, random_state=0).fit(HELIX)
    assert scaled_error(model) < 0.01
    assert model.report_.training_rmse**2 == pytest.approx(scaled_error(model))
    assert model.n_iter_ == len(model.loss_curve_)


def test_the_code_is_the_activations():
    X = np.c_[HELIX, np.full(len(HELIX), 0.1)]
    model = RBFAutoencoder(random_state=0).fit(X)
    code = model.transform(X)
    np.testing.assert_allclose(code, activations(X, model.centers_, model.widths_, scales=model.network_.scales))
    decoded = model.inverse_transform(code)
    np.testing.assert_allclose(decoded, code @ model.network_.weights + model.network_.bias, atol=1e-11)
    np.testing.assert_allclose(decoded[:, 3], 0.1)
    assert model.inverse_transform(code.astype(np.float32)).dtype == np.float32


def test_it_is_saved_and_pickled(tmp_path):
    model = RBFAutoencoder(3, random_state=0).fit(HELIX[:, :1])
    model.save(tmp_path / "model")
    for copy in (rbfnet.load(tmp_path / "model"), pickle.loads(pickle.dumps(model))):
        assert scaled_error(copy, HELIX[:, :1]) == scaled_error(model, HELIX[:, :1])
        assert copy.loss_curve_ == model.loss_curve_


def test_bad_input():
    model = RBFAutoencoder(3, random_state=0).fit(HELIX)
    with pytest.raises(ValueError, match="has 3 centers"):
        model.inverse_transform(np.ones((2, 4)))
    with pytest.raises(ValueError, match="row 1"):
        model.inverse_transform([[0, 0, 0], [0, np.nan, 0]])
    for bad in ({"refine": None}, {"centers": "ols"}, {"centers": "autoencoder"}, {"alpha": -1}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            RBFAutoencoder(**bad).fit(HELIX)


def test_a_supervised_network_takes_over_its_units():
    given = {"n_centers": 5, "refine": "gd", "max_epochs": 50, "random_state": 0}
    encoder = RBFAutoencoder(centers="random", **given).fit(HELIX)
    # A goal that is met at once shows the supervised start.
    model = RBFRegressor(centers="autoencoder", goal=1e9, **given).fit(HELIX, ANGLE)
    np.testing.assert_allclose(model.centers_, encoder.centers_, rtol=1e-6)
    np.testing.assert_allclose(model.widths_, encoder.widths_, rtol=1e-6)


def test_given_widths_stay_unless_the_fit_refines():
    def fitted(widths):
        return RBFRegressor(5, centers="autoencoder", widths=widths, random_state=0).fit(HELIX, ANGLE)

    model = fitted(0.8)
    np.testing.assert_array_equal(model.widths_, 0.8)
    assert model.score(HELIX, ANGLE) > 0.9
    model = fitted("nearest")
    distances = squareform(pdist(model.centers_ / HELIX.std(0)))
    np.testing.assert_allclose(model.widths_, np.sort(distances)[:, 1])


def test_unlabelled_rows_shape_the_units():
    def coverage(**extra):
        model = RBFRegressor(6, centers="autoencoder", random_state=0).fit(HELIX[:60], ANGLE[:60], **extra)
        code = np.c_[model.network_.activations(HELIX), np.ones(len(HELIX))]
        targets = (HELIX - HELIX.mean(0)) / HELIX.std(0)
        return np.mean((code @ np.linalg.lstsq(code, targets, rcond=1e-2)[0] - targets) ** 2)

    assert coverage(X_unlabelled=HELIX[60:]) < 0.2 * coverage()


def load_glass(return_X_y):
    table = np.loadtxt(Path(__file__).parents[2] / "python/examples/data/glass.csv", delimiter=",", skiprows=1)
    return table[:, :-1], table[:, -1].astype(int)


@pytest.mark.parametrize(("load", "least"), [(load_iris, 0.94), (load_glass, 0.64), (load_wine, 0.97)])
def test_accuracy_of_the_autoencoder_start(load, least):
    scores = []
    for seed in range(10):
        X, Q, y, truth = train_test_split(*load(return_X_y=True), test_size=0.3, random_state=seed)
        scores.append(
            RBFClassifier(12, centers="autoencoder", refine="gd", random_state=seed).fit(X, y).score(Q, truth)
        )
    assert np.mean(scores) >= least
