"""Numbers that break other RBF software: repeats, offsets, odd units and ill-conditioning."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import activations, wave, wave_problem
from sklearn.exceptions import ConvergenceWarning
from subjects import each_subject, evaluate

from rbfnet import Network, RBFFeatures, RBFRegressor

# On a binary lattice, so that adding an offset rounds nothing.
X, QUERIES = (np.round(wave_problem(60, seed=seed)[0] * 2**20) / 2**20 for seed in (0, 1))
y = wave(X)


def exact(**options):
    return RBFRegressor(**{"centers": "all", "widths": 0.15, "alpha": 0, "scaling": None} | options)


def assert_same_outputs(found, wanted):
    assert_allclose(found, wanted, atol=1e-5)


@pytest.mark.parametrize(("apart", "higher"), [(0, 0), (0, 0.5), (1e-13, 0), (1e-13, 0.5)])
def test_a_repeated_point_is_merged_at_its_weighted_mean(apart, higher):
    weights = np.append(np.ones(60), 3)
    model = exact().fit(np.vstack([X, X[7] + apart]), np.append(y, y[7] + higher), weights)
    merged = y + 0.75 * higher * (np.arange(60) == 7)
    assert model.report_.merged_rows == 1
    assert_allclose(model.predict(X), merged, atol=1e-7)
    assert_same_outputs(model.predict(QUERIES), exact().fit(X, merged).predict(QUERIES))


@each_subject("batch")
def test_a_nearly_repeated_point_counts_as_a_repeat(subject):
    targets = subject.targets(y)
    near, same = (subject.fit_exactly(np.vstack([X, X[7] + gap]), np.append(targets, targets[7])) for gap in (1e-13, 0))
    assert_same_outputs(evaluate(near, QUERIES), evaluate(same, QUERIES))


@each_subject(without=["no y"])
@pytest.mark.filterwarnings("ignore:The points span only a line")
def test_a_fit_to_points_on_a_line_is_symmetric_about_it(subject):
    line = np.column_stack([X[:, 0], X[:, 0] + 0.25])
    model = subject.fit(line, np.sin(3 * X[:, 0]))
    left, right = (evaluate(model, line + step) for step in ([1e-3, -1e-3], [-1e-3, 1e-3]))
    assert_same_outputs(left, right)
    assert_allclose(left, evaluate(model, line), atol=0.05)


@each_subject()
@pytest.mark.parametrize("offset", [5e6, 1.7e9])
def test_an_offset_changes_nothing(subject, offset):
    found = evaluate(subject.fit(X + offset, y), QUERIES + offset)
    # A center that is not a row is itself rounded to the offset's last digit.
    assert_allclose(found, evaluate(subject.fit(X, y), QUERIES), atol=1e-12 * offset)


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize(("dtype", "apart"), [(np.float32, 1e4), (np.float64, 1e8)])
@pytest.mark.parametrize("features", [2, 40])
def test_two_tight_groups_far_apart(dtype, apart, features):
    rows, targets = wave_problem(60, features=features)
    rows = (rows + apart * (np.arange(60) % 2)[:, None]).astype(dtype)
    width = 0.1 * np.sqrt(features)
    found = Network(rows[:20], width, np.ones(20)).activations(rows)
    assert_allclose(found, activations(rows, rows[:20], width), atol=100 * np.finfo(dtype).eps)
    assert_allclose(exact(widths=width).fit(rows, targets).predict(rows), targets, atol=1e-4)


@each_subject("estimator")
def test_the_units_of_x_change_nothing(subject):
    def in_new_units(rows):
        return np.column_stack([rows * [1e5, 1e-2], np.full(len(rows), 0.1)])

    wanted = evaluate(subject.fit(X, y), QUERIES)
    assert_same_outputs(evaluate(subject.fit(X * [1e5, 1e-2], y), QUERIES * [1e5, 1e-2]), wanted)
    assert_same_outputs(evaluate(subject.fit(in_new_units(X), y), in_new_units(QUERIES)), wanted)


@each_subject(without=["given", "labels", "no y"])
@pytest.mark.parametrize(("factor", "offset"), [(1, 1000), (1e-3, 0)])
def test_predictions_follow_the_units_of_y(subject, factor, offset):
    found = evaluate(subject.fit(X, factor * y + offset), QUERIES)
    assert_same_outputs((found - offset) / factor, evaluate(subject.fit(X, y), QUERIES))


@each_subject("estimator", without=["labels", "no y"])
@pytest.mark.parametrize("rows", [X, X[:1], X[[0] * 9]], ids=["many rows", "one row", "one point"])
def test_a_constant_target_is_predicted(subject, rows):
    assert_allclose(evaluate(subject.fit(rows, np.full(len(rows), 0.1)), QUERIES), 0.1, atol=1e-9)


def test_a_gaussian_too_flat_to_interpolate_says_by_how_much():
    with pytest.warns(ConvergenceWarning, match=r"misses .* by .*\d") as caught:
        model = exact(widths=1 / (0.01 * np.sqrt(2))).fit(X[:40], y[:40])
    assert model.report_.warnings == [str(warning.message) for warning in caught]
    assert model.report_.training_rmse == pytest.approx(
        np.sqrt(np.mean((model.predict(X[:40]) - y[:40]) ** 2)), rel=0.1
    )


@pytest.mark.parametrize("factor", [2, 3, 4, 8])
def test_wide_units_are_solved_as_well_as_by_an_svd(factor):
    rows, targets = wave_problem(500)
    options = {"centers": "kmeans", "widths": "max_distance", "width_factor": factor, "alpha": 0, "scaling": None}
    model = RBFRegressor(60, **options, random_state=0).fit(rows, targets)
    design = np.column_stack([activations(rows, model.centers_, model.widths_), np.ones(500)])
    least = np.linalg.norm(design @ np.linalg.lstsq(design, targets, rcond=None)[0] - targets)
    assert np.linalg.norm(model.predict(rows) - targets) < 1.5 * least + 1e-10


@each_subject()
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_far_queries_are_finite(subject, dtype):
    model = subject.fit(X, y)
    far = np.array([[1e3, 0], [-1e6, 1e6], [1e15, 1e15]], dtype)
    assert np.isfinite(evaluate(model, far)).all()
    if hasattr(model, "predict_proba") and "labels" in subject.traits:
        assert_allclose(model.predict_proba(far).sum(1), 1, rtol=1e-6)
    assert np.float64(1e-300) * 1e-10 > 0, "subnormals are being flushed"


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("width", [1e-3, 1e-12, 1e-30])
def test_very_narrow_normalised_units_give_the_nearest_neighbour(dtype, width):
    centers = np.arange(5.0)
    network = Network(centers, width, centers**2, normalize=True)
    queries = np.array([-30, 0, 1.2, 2.9, 1000], dtype)
    assert_allclose(network.predict(queries), [0, 0, 1, 9, 16], atol=1e-5)
    assert np.isfinite(network.gradient(queries)).all()


@pytest.mark.parametrize("kind", [RBFRegressor, RBFFeatures])
@pytest.mark.parametrize("centers", ["auto", "kmeans", "sample"])
@pytest.mark.parametrize("widths", ["auto", "nearest", "max_distance"])
def test_more_centers_than_distinct_rows(kind, centers, widths):
    model = kind(8, centers=centers, widths=widths, random_state=0).fit(np.tile(X[:5], (4, 1)), np.tile(y[:5], 4))
    assert len(np.unique(model.centers_, axis=0)) == len(model.centers_) == 5
    assert (model.widths_ > 0).all()


@each_subject("weights")
def test_rows_of_weight_zero_are_dropped(subject):
    targets = subject.targets(y)
    model = subject.fit_exactly(np.vstack([X, X[:9] + 1e3]), np.append(targets, targets[:9]), np.arange(69) < 60)
    assert_same_outputs(evaluate(model, QUERIES), evaluate(subject.fit_exactly(X, targets), QUERIES))


@each_subject("automatic")
@pytest.mark.parametrize("factor", [1e-6, 1000])
def test_the_scale_of_the_weights_is_nothing_to_an_automatic_fit(subject, factor):
    plain, scaled = (subject.fit(X, y, scale * (1 + np.arange(60) % 3)) for scale in (1, factor))
    assert_same_outputs(evaluate(scaled, QUERIES), evaluate(plain, QUERIES))


@each_subject("batch", without=["automatic"])
def test_integer_weights_are_repeats(subject):
    counts, targets = 1 + np.arange(60) % 3, subject.targets(y)
    repeated = subject.fit_exactly(X.repeat(counts, axis=0), targets.repeat(counts))
    assert_same_outputs(evaluate(subject.fit_exactly(X, targets, counts), QUERIES), evaluate(repeated, QUERIES))


@pytest.mark.filterwarnings("ignore", category=ConvergenceWarning)
def test_a_learning_rate_far_too_high_is_stable():
    model = RBFRegressor(20, widths="nearest", alpha=0, solver="lms", learning_rate=1e3, random_state=0).fit(X, y)
    assert model.score(X, y) > 0.8


@pytest.mark.parametrize("basis", ["laplace", "linear", "thin_plate_spline"])
def test_a_cusp_adds_no_slope_on_its_own_center(basis):
    assert_array_equal(Network(X[:1], 0.3, [1.0], basis=basis).gradient(X[:1]), 0)
