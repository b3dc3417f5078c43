"""Online learners that start from a network with a tail, terms or log links."""

import copy
import io
import pickle

import numpy as np
import pytest
import whole_model
from numpy.testing import assert_allclose, assert_array_equal
from oracles import activations, wave, wave_problem

import rbfnet
from rbfnet import Network, OnlineRBFRegressor, RBFRegressor

GIVEN = whole_model.arguments()
X, y = wave_problem(200, noise=0.05)
Y = whole_model.outputs(GIVEN, X) * (1.5 + y[:, None] / 2)
each_update = pytest.mark.parametrize("update", ["rls", "lms", "nlms"])


def saved(model):
    model.save(stream := io.BytesIO())
    return stream.getvalue()


@each_update
def test_rows_that_the_model_predicts_change_nothing(update):
    wanted = whole_model.outputs(GIVEN, X)
    learner = OnlineRBFRegressor(Network(**GIVEN), update=update).partial_fit(X[:50], wanted[:50])
    assert_allclose(learner.predict(X), wanted, atol=1e-9)


def test_rls_is_ridge_regression_on_what_the_model_leaves():
    given = GIVEN | {"log_links": []}
    design = np.column_stack([np.ones(200), activations(X, given["centers"], 0.8, "matern52"), (X - 0.5) @ [0.4, 0.1]])
    start = whole_model.outputs(given, X)
    change = np.linalg.solve(design.T @ design + 0.1 * np.diag([0] + [1] * 13), design.T @ (Y - start))
    assert_allclose(OnlineRBFRegressor(Network(**given), alpha=0.1).fit(X, Y).predict(X), start + design @ change)


def test_under_a_log_link_a_bias_alone_is_the_running_mean():
    claims = np.random.default_rng(0).lognormal(3, 1, 500) * (np.arange(500) % 10 == 0)
    start = Network([1e6], 1, [0.0], log_links=[(0, 10)])
    learner = OnlineRBFRegressor(start).partial_fit(np.zeros((500, 1)), claims)
    assert_allclose(learner.predict([[0]]), claims.mean(), rtol=1e-9)


@each_update
def test_the_stream_may_be_cut_or_saved_anywhere(update):
    whole = OnlineRBFRegressor(Network(**GIVEN), update=update).partial_fit(X, Y)
    learner = OnlineRBFRegressor(Network(**GIVEN), update=update)
    for rows in np.split(np.arange(200), [1, 2, 40, 41]):
        learner = rbfnet.load(io.BytesIO(saved(learner.partial_fit(X[rows], Y[rows]))))
    assert_array_equal(learner.predict(X), whole.predict(X))


def test_without_its_weights_a_model_gives_only_its_units():
    units = Network(GIVEN["centers"], 0.8, np.zeros(12), basis="matern52")
    found, wanted = (OnlineRBFRegressor(start, keep_weights=False).fit(X, y) for start in (Network(**GIVEN), units))
    assert found.network_.to_dict() == wanted.network_.to_dict()


def test_a_linear_model_follows_a_change_of_slope():
    model = RBFRegressor(random_state=0).fit(X, X @ [2, -1] + y - wave(X))
    assert not model.weights_.any()
    stream = wave_problem(1000, seed=1)[0]
    learner = OnlineRBFRegressor(model).partial_fit(stream, stream @ [-1, 3])
    assert_allclose(learner.predict(X), X @ [-1, 3], atol=0.005)


@pytest.mark.parametrize("level", [0.3, 30])
def test_a_model_of_counts_follows_a_change_of_rate(level):
    rng, stream = np.random.default_rng(0), wave_problem(20_000, seed=1)[0]
    model = RBFRegressor(link="log", random_state=0).fit(X, rng.poisson(3 * np.exp(wave(X))))
    learner = OnlineRBFRegressor(model).partial_fit(stream, rng.poisson(level * np.exp(-wave(stream))))
    ratios = learner.predict(X) / (level * np.exp(-wave(X)))
    assert abs(np.log(ratios)).mean() < 0.15


def test_a_row_that_would_overflow_the_tail_is_refused():
    start = Network([0.0], 1, [1.0], tail=(4, [0], [[1]], [1, 1, 1, 1]))
    with pytest.raises(ValueError, match="too far from the centers at row 1"):
        OnlineRBFRegressor(start).partial_fit([[0], [1e90]], [0, 0])


@pytest.mark.parametrize("as_estimator", [False, True])
def test_a_saved_learner_holds_no_anchors(as_estimator):
    given = whole_model.arguments()
    anchors = given["uncertainties"][1]["anchors"] = X[:7] + 5
    model = network = Network(**given)
    if as_estimator:
        model = RBFRegressor(5, widths=1.0).fit(X, Y)
        model.network_ = network
    learner = OnlineRBFRegressor(model).fit(X, Y)
    assert anchors.tobytes() in pickle.dumps(model)
    for data in (pickle.dumps(learner), pickle.dumps(rbfnet.load(io.BytesIO(saved(learner)))), saved(learner)):
        assert anchors.tobytes() not in data
    assert rbfnet.load(io.BytesIO(saved(learner))).centers.uncertainties == ()
    assert learner.network_.recipe is None
    assert_array_equal(pickle.loads(pickle.dumps(learner)).fit(X, Y).predict(X), learner.predict(X))
    for kept in (model, copy.deepcopy(learner).centers):
        assert_array_equal(kept.predict_interval(X), network.predict_interval(X))
