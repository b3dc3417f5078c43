"""A saved online learner holds no training rows, and goes on learning."""

import pickle
from pathlib import Path

import joblib
import numpy as np
import pytest
from file_format import decode
from numpy.testing import assert_allclose, assert_array_equal
from oracles import wave_problem
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_digits
from streams import relative_error
from subjects import evaluate

import rbfnet
from rbfnet import OnlineRBFRegressor, RANClassifier, RANRegressor

GOLDEN = Path(__file__).parents[1] / "golden"
X, y = wave_problem(5000, noise=0.01)
QUERIES, TRUTH = wave_problem(500, seed=1)
LEARNERS = [
    *(RANRegressor(30, update=rule) for rule in ("kalman", "rls", "platt")),
    *(RANClassifier(30, update=rule) for rule in ("kalman", "rls", "platt")),
    *(OnlineRBFRegressor(update=rule) for rule in ("rls", "lms", "nlms")),
    RANRegressor(30, forgetting=0.99),
    OnlineRBFRegressor(20, 0.3),
    OnlineRBFRegressor(QUERIES[:20]),
]
each_learner = pytest.mark.parametrize("model", LEARNERS, ids=lambda model: f"{type(model).__name__}-{model.update}")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.rbf"


def learn(model, rows, targets):
    if is_classifier(model):
        return model.partial_fit(rows, targets > 0.3, classes=[False, True])
    return model.partial_fit(rows, targets)


def count_in_bytes(values, content):
    """Return how many of the float64 `values` are in `content`, at any alignment."""
    words = [np.frombuffer(content, "u8", (len(content) - start) // 8, start) for start in range(8)]
    return np.isin(np.ravel(values).view("u8"), np.concatenate(words)).sum()


def count_in_records(values, content):
    """Return how many of `values` some record holds, to within rounding."""
    held = np.sort(np.concatenate([part.ravel() for part in decode(content).values() if not isinstance(part, list)]))
    margin = 1e-13 * abs(values)
    return (np.searchsorted(held, values - margin) < np.searchsorted(held, values + margin, "right")).sum()


@each_learner
def test_no_value_of_a_row_is_saved_at_any_age(model, path):
    # A window begins every 128 rows, and the jump in scale starts a second network after row 512.
    stream = np.column_stack([X, y])
    stream[400:] *= 1e3
    model, done = clone(model), 0
    for end in (10, 30, 60, 128, 129, 130, 300, 513, 514, 515, 600, 4097, 5000):
        learn(model, stream[done:end, :2], stream[done:end, 2]).save(path)
        assert count_in_bytes(stream, path.read_bytes()) == count_in_records(stream, path.read_bytes()) == 0
        assert count_in_bytes(stream, pickle.dumps(model)) == 0
        assert_array_equal(evaluate(rbfnet.load(path), QUERIES), evaluate(model, QUERIES))
        done = end


@pytest.mark.parametrize("model", [RANRegressor(5), RANClassifier(5), OnlineRBFRegressor(5)], ids=repr)
def test_the_rows_are_saved_only_if_asked(model, path):
    model = learn(clone(model), X[:300], y[:300])
    joblib.dump(model, path)
    assert count_in_bytes(X, path.read_bytes()) == 0
    model.save(path, rows=True)
    assert count_in_bytes(X, path.read_bytes()) == count_in_records(X, path.read_bytes()) == 600
    with pytest.raises(ValueError, match="rows must be True or False"):
        model.save(path, rows="no")
    # Saving has changed nothing.
    unsaved = learn(clone(model), X[:600], y[:600])
    for resumed in (model, rbfnet.load(path)):
        assert_array_equal(evaluate(learn(resumed, X[300:600], y[300:600]), QUERIES), evaluate(unsaved, QUERIES))


def test_sums_over_two_rows_are_not_saved(path):
    factors = np.where(np.arange(514) < 400, 1, 1e3)
    RANRegressor(30).partial_fit(X[:514] * factors[:, None], y[:514] * factors).save(path)
    records = decode(path.read_bytes())
    assert records["online.ran.watch.window.rows"] == records["online.ran.challenger.rows"] == 0


def test_centers_that_never_move_are_not_rows():
    rows, labels = load_digits(return_X_y=True)
    model = RANClassifier().fit(rows, labels)
    assert model.report_.update == "rls"
    assert min(abs(rows - center).max(1).min() for center in model.centers_) > 0.1


@each_learner
@pytest.mark.parametrize("saved_after", [[1], [5], [60], [1000], [4000], range(250, 5000, 250)], ids=str)
def test_it_learns_about_as_well_as_one_that_was_never_saved(model, saved_after, path):
    def error(learner):
        if is_classifier(learner):
            return 1 - learner.score(QUERIES, TRUTH > 0.3)
        return relative_error(learner.predict(QUERIES), TRUTH)

    resumed = clone(model)
    for part in np.split(np.arange(5000), saved_after):
        learn(resumed, X[part], y[part]).save(path)
        resumed = rbfnet.load(path)
    assert resumed.n_samples_seen_ == 5000
    assert error(resumed) < 1.5 * error(learn(clone(model), X, y)) + 0.01


def test_young_units_go_on_moving_and_keep_what_the_first_rows_taught(path):
    left = X[:, 0] < 0.5
    OnlineRBFRegressor().partial_fit(X[left][:500], y[left][:500]).save(path)
    model = rbfnet.load(path).partial_fit(X[~left][:500], y[~left][:500])
    assert 0.35 < (model.centers_[:, 0] > 0.5).mean() < 0.65
    assert model.score(QUERIES, TRUTH) > 0.995


def test_a_classifier_still_rehearses_the_classes_that_came_before_the_save(path):
    rows, labels = load_digits(return_X_y=True)
    order = np.argsort(labels[::2], kind="stable") * 2
    model = RANClassifier().partial_fit(rows[order[:450]], labels[order[:450]], classes=range(10))
    model.save(path)
    kept, dropped = (
        learner.partial_fit(rows[order[450:]], labels[order[450:]]).score(rows[1::2], labels[1::2])
        for learner in (model, rbfnet.load(path))
    )
    assert dropped > kept - 0.08


def test_a_jump_is_noticed_across_saves():
    model = RANRegressor(30).partial_fit(X[:600], y[:600])
    for part in np.split(np.arange(600, 2100), 150):
        model = pickle.loads(pickle.dumps(model.partial_fit(1e-6 * X[part], 1e-6 * y[part])))
    assert model.score(1e-6 * QUERIES, 1e-6 * TRUTH) > 0.95


@pytest.mark.parametrize("name", ["ran_regressor", "ran_classifier", "online_regressor", "online_placing"])
def test_the_first_releases_learners_resume(name):
    rng = np.random.default_rng(5)
    rows = np.column_stack([rng.lognormal(-1, 1, 1000), rng.random(1000)])
    targets = np.sin(2 * np.log(rows[:, 0])) + rows[:, 1]
    model = rbfnet.load(GOLDEN / f"{name}.rbf")
    targets = targets > 0.5 if is_classifier(model) else targets
    before, seen = model.score(rows, targets), model.n_samples_seen_
    assert model.partial_fit(rows, targets).score(rows, targets) > before
    assert model.n_samples_seen_ == seen + 1000


def test_the_first_releases_covariance_is_reordered_whole(path):
    def covariance(file, prefix):
        records = decode(file.read_bytes())
        d = records[f"online.ran.current.{prefix}d"][0]
        lower = np.eye(len(d))
        lower[np.tril_indices(len(d), -1)] = records[f"online.ran.current.{prefix}u"][0]
        return lower.T * d @ lower

    model = rbfnet.load(GOLDEN / "ran_regressor.rbf")
    model.save(path, rows=True)
    units = 1 + np.arange(4 * model.n_centers_).reshape(-1, 4)  # after the bias: weight, center, width
    order = np.r_[0, units[:, 0], units[:, 1:3].ravel(), units[:, 3]]
    wanted = covariance(GOLDEN / "ran_regressor.rbf", "")[np.ix_(order, order)]
    assert_allclose(covariance(path, "covariance."), wanted, rtol=0, atol=1e-14)
