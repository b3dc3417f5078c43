"""`fit` has all the rows, so their order does not mislead an online learner."""

import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracles import wave_problem
from sklearn.base import clone
from sklearn.datasets import load_digits
from subjects import run_python

from rbfnet import OnlineRBFRegressor, RANClassifier, RANRegressor

X, y = wave_problem(600, noise=0.01)
each_regressor = pytest.mark.parametrize("model", [RANRegressor(20), OnlineRBFRegressor(20, update="nlms")], ids=repr)


def test_digits_sorted_by_class():
    rows, labels = load_digits(return_X_y=True)
    order = np.argsort(labels[::2], kind="stable") * 2
    assert RANClassifier().fit(rows[order], labels[order]).score(rows[1::2], labels[1::2]) > 0.88


@pytest.mark.parametrize(
    ("kind", "update"),
    [(RANRegressor, rule) for rule in ("kalman", "rls", "platt")]
    + [(OnlineRBFRegressor, rule) for rule in ("rls", "lms", "nlms")],
)
def test_a_sorted_sine(kind, update):
    sweep = np.linspace(0, 10, 10_000)
    model = kind(update=update).fit(sweep[:, None], np.sin(2 * sweep))
    assert model.score(sweep[:, None], np.sin(2 * sweep)) > 0.99
    assert model.n_samples_seen_ == 10_000


@each_regressor
@pytest.mark.parametrize("epochs", [1, 2])
def test_the_order_is_that_of_seed_0_unless_another_is_given(model, epochs):
    default, zero, one = (
        clone(model).set_params(max_epochs=epochs, random_state=seed).fit(X, y).predict(X) for seed in (None, 0, 1)
    )
    assert_array_equal(default, zero)
    assert (default != one).any()


@each_regressor
@pytest.mark.parametrize("options", [{"shuffle": False}, {"forgetting": 0.99}], ids=str)
def test_the_order_is_kept_if_asked_or_if_old_rows_are_forgotten(model, options):
    model = clone(model).set_params(**options)
    assert_array_equal(clone(model).fit(X, y).predict(X), model.partial_fit(X, y).predict(X))


def test_several_passes_keep_the_order_too():
    model = RANRegressor(20, max_epochs=2, shuffle=False)
    assert_array_equal(clone(model).fit(X, y).predict(X), model.partial_fit(X, y).partial_fit(X, y).predict(X))


def test_rows_of_weight_0_do_not_change_the_order():
    model, weights = OnlineRBFRegressor(20, update="nlms"), np.arange(600) % 3
    wanted = clone(model).fit(X[weights > 0], y[weights > 0], weights[weights > 0]).predict(X)
    assert_array_equal(model.fit(X, y, weights).predict(X), wanted)
    assert model.n_samples_seen_ == 600


def test_units_are_still_being_placed_after_a_fit_on_few_rows():
    assert OnlineRBFRegressor(20).fit(X[:5], y[:5]).partial_fit(X, y).n_centers_ == 20


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("model", ["RANRegressor(5, update='platt')", "OnlineRBFRegressor(5, update='lms')"])
def test_a_memmap_is_shuffled_where_it_lies(model, tmp_path):
    np.save(tmp_path / "X.npy", np.random.default_rng(0).random((400_000, 32), np.float32))
    code = f"""
        import sys, numpy as np, rbfnet
        X = np.load(sys.argv[1], mmap_mode="r")
        y = X.sum(1)
        rbfnet.{model}.fit(X[:5000], y[:5000])
        before = peak_bytes()
        rbfnet.{model}.fit(X, y)
        print((peak_bytes() - before) / X.nbytes)
    """
    assert float(run_python(code, tmp_path / "X.npy")) < 0.25
