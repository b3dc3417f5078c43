"""The online estimators against plain NumPy, and on streams that misbehave."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import streams
from numpy.testing import assert_allclose, assert_array_equal
from oracles import activations, wave, wave_problem
from sklearn.base import clone
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

import rbfnet
from rbfnet import Network, OnlineRBFRegressor, RANClassifier, RANRegressor, RBFRegressor

X, y = wave_problem(600, noise=0.01)
QUERIES, TRUTH = wave_problem(300, seed=1)
CENTERS = np.random.default_rng(2).random((21, 2))
GROWING = [RANRegressor(30, update=rule, shuffle=False) for rule in ("kalman", "rls", "platt")]
FIXED = [OnlineRBFRegressor(CENTERS, 0.25, update=rule, shuffle=False) for rule in ("rls", "lms", "nlms")]
FORGETTING = [RANRegressor(30, forgetting=0.99), OnlineRBFRegressor(CENTERS, 0.25, forgetting=0.99)]


def each(models):
    def name(model):
        return f"{type(model).__name__}-{model.update}-{model.forgetting}"

    return pytest.mark.parametrize("model", models, ids=name)


def parts(model):
    return model.centers_, model.widths_, model.weights_, model.intercept_


def assert_identical(one, other):
    for found, wanted in zip(parts(one), parts(other), strict=True):
        assert_array_equal(found, wanted)


@parametrize_with_checks([RANRegressor(), RANClassifier(), OnlineRBFRegressor()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [RANRegressor(), RANClassifier(), OnlineRBFRegressor()], ids=repr)
def test_scikit_learns_check_of_column_names(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.usefixtures("instruction_set")
def test_platts_rule_is_the_textbooks():
    rows, targets, _, _ = streams.mackey_glass()
    model = RANRegressor(1000, update="platt", scaling=None, **streams.PLATT).partial_fit(rows, targets)
    for found, wanted in zip(parts(model), streams.platt(rows, targets, **streams.PLATT), strict=True):
        assert_allclose(found, wanted, atol=1e-9)


@pytest.mark.usefixtures("instruction_set")
def test_the_kalman_rule_matches_a_plain_covariance():
    options = {"max_centers": 9, "decay": 10.0, "max_distance": 0.6, "min_distance": 0.1}
    model = RANRegressor(**options, update="kalman", scaling=None).partial_fit(X[:32], y[:32])
    for found, wanted in zip(parts(model), streams.kalman(X[:32], y[:32], **options), strict=True):
        assert_allclose(found, wanted, atol=1e-9)


def test_mackey_glass_in_one_pass():
    rows, targets, later, truth = streams.mackey_glass()
    model = RANRegressor().partial_fit(rows, targets)
    assert model.n_centers_ <= 100
    assert streams.relative_error(model.predict(later), truth) < 0.08


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize(("update", "rate"), [("lms", 0.1), ("nlms", 0.7)])
def test_lms_is_the_textbooks(update, rate):
    model = OnlineRBFRegressor(CENTERS, 0.25, update=update, learning_rate=rate).partial_fit(X, y)
    weights, bias = streams.lms(X, y, CENTERS, 0.25, rate, update == "nlms")
    assert_allclose([*model.weights_, model.intercept_], [*weights, bias], atol=1e-12)


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("alpha", [1e-9, 1e-3, 10])
def test_rls_is_ridge_regression(alpha, intercept):
    targets, weights = np.column_stack([y + 1000, X[:, 0]]), np.arange(600) % 4
    model = OnlineRBFRegressor(CENTERS, 0.4, alpha=alpha, fit_intercept=intercept).fit(X, targets, weights)
    ridge = Ridge(alpha, fit_intercept=intercept, solver="svd").fit(activations(X, CENTERS, 0.4), targets, weights)
    assert_allclose(model.predict(QUERIES), ridge.predict(activations(QUERIES, CENTERS, 0.4)), atol=1e-7)


def test_rls_with_forgetting_weighs_rows_exponentially():
    model = OnlineRBFRegressor(CENTERS, 0.15, alpha=1e-9, forgetting=0.99).fit(X, y)
    ridge = Ridge(0, solver="svd").fit(activations(X, CENTERS, 0.15), y, 0.99 ** np.arange(600)[::-1])
    assert_allclose(model.weights_, ridge.coef_, atol=1e-6)


@each(GROWING + FIXED + FORGETTING)
def test_cuts_copies_and_files_change_nothing(model, tmp_path):
    rows, targets = np.vstack([X, X[:9].repeat(3, 0), 1e4 * X]), np.r_[y, y[:9].repeat(3), 1e4 * y]
    whole, cut = clone(model).fit(rows, targets), clone(model)
    for part in np.split(np.arange(len(rows)), [1, 2, 5, 40, 41, 300, 601, 700, 800, 950]):
        cut.partial_fit(rows[part], targets[part]).save(tmp_path / "model.rbf", rows=True)
        cut = copy.copy(copy.deepcopy(rbfnet.load(tmp_path / "model.rbf")))
    assert_identical(cut, whole)
    assert cut.n_samples_seen_ == cut.report_.rows_seen == len(rows)


@each([*GROWING, *FIXED, OnlineRBFRegressor(10, shuffle=False)])
@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e200])
def test_a_batch_with_a_bad_row_is_refused_whole(model, bad):
    model = clone(model).fit(X[:100], y[:100])
    spoilt = np.where(np.arange(500) == 407, bad, 0)
    for name, rows, targets in [("X", X[100:] + spoilt[:, None], y[100:]), ("y", X[100:], y[100:] + spoilt)]:
        with pytest.raises(ValueError, match=f"^{name} .*row 407"):
            model.partial_fit(rows, targets)
    for rows, targets in [(X[:, :1], y), (X, y[1:]), (X, X)]:
        with pytest.raises(ValueError, match=r"features|rows|outputs"):
            model.partial_fit(rows, targets)
    assert_identical(model.partial_fit(X[100:], y[100:]), clone(model).fit(X, y))


@each(GROWING + FIXED + FORGETTING)
@pytest.mark.parametrize("first", [0, 200])
def test_one_row_repeated_leaves_it_able_to_learn(model, first):
    order = np.r_[:first, np.zeros(100_000, int), :600, :600]
    least = 0.94 if model.update in ("lms", "nlms") else 0.95  # they converge more slowly
    assert clone(model).fit(X[order], y[order]).score(QUERIES, TRUTH) > least


@each(GROWING + FORGETTING[:1])
@pytest.mark.parametrize(
    ("x_factor", "y_factor"), [(1e6, 1), (1, 1e6), (1e6, 1e6), (1e-6, 1e-6), (1, 1e-6), ([1e5, 1e-2], 1), (1e90, 1e-90)]
)
def test_a_jump_in_scale_and_back_is_learned(model, x_factor, y_factor):
    rows, targets = wave_problem(1500, seed=3)
    model = clone(model).fit(X, y).partial_fit(rows * x_factor, targets * y_factor)
    assert model.score(QUERIES * x_factor, TRUTH * y_factor) > 0.85
    assert model.partial_fit(rows, targets).score(QUERIES, TRUTH) > 0.85


@each(GROWING)
def test_outliers_and_rest_cost_no_knowledge(model):
    model = clone(model).fit(X, y).partial_fit([[1e9, 0.5], [0.5, 0.5]], [0, 1e9]).partial_fit(X, y)
    noise = 1e-3 * np.random.default_rng(0).standard_normal((5000, 3))
    model.partial_fit(X[0] + noise[:, :2], y[0] + noise[:, 2])
    assert model.score(QUERIES, TRUTH) > 0.9


def test_a_narrow_peak_is_not_taken_for_outliers():
    def score(rows):
        peak = np.exp(-((rows - 0.5) ** 2).sum(1) / 0.002)
        return RANRegressor().fit(rows[:3000], peak[:3000]).score(rows[3000:], peak[3000:])

    assert np.mean([score(rows) for rows in np.random.default_rng(0).random((8, 6000, 2))]) > 0.8


def test_one_feature_can_use_the_budget():
    rows = np.random.default_rng(0).random((3000, 1))
    assert RANRegressor().fit(rows, np.sin(80 * rows)).score(rows, np.sin(80 * rows)) > 0.9


@each(GROWING)
def test_units_and_offsets_change_nothing(model):
    def converted(rows):
        return np.column_stack([rows * [1e5, 1e-2] + [1.7e9, 0], np.full(len(rows), 0.1)])

    found = clone(model).fit(converted(X), 1e-3 * y + 1000).predict(converted(QUERIES))
    assert_allclose((found - 1000) * 1e3, clone(model).fit(X, y).predict(QUERIES), atol=1e-5)


@each([*FIXED, OnlineRBFRegressor(10, update="nlms", shuffle=False)])
def test_an_offset_in_the_targets_moves_only_the_bias(model):
    idle = pickle.loads(pickle.dumps(clone(model).partial_fit(X[:2], y[:2], 0)))
    found = idle.partial_fit(X, y + 1000).predict(QUERIES)
    assert_allclose(found - 1000, clone(model).fit(X, y).predict(QUERIES), atol=1e-8)


@each([GROWING[2], *FIXED[1:]])
def test_a_learning_rate_far_too_high_is_stable(model):
    assert clone(model).set_params(learning_rate=1e6).fit(X, y).score(QUERIES, TRUTH) > 0.5


@each(FORGETTING)
def test_forgetting_follows_drift(model):
    rows, _ = wave_problem(4000)
    targets = wave(rows + np.linspace(-0.5, 0, 4000)[:, None])
    errors = [
        streams.relative_error(
            clone(model).set_params(forgetting=factor).partial_fit(rows, targets).predict(QUERIES), TRUTH
        )
        for factor in (0.99, 1)
    ]
    assert errors[0] < min(0.15, errors[1] / 2)


def test_units_follow_a_surface_that_slides_far():
    rows, _ = wave_problem(20_000)
    model = RANRegressor(30, forgetting=0.99).fit(rows, wave(rows + np.linspace(-3, 0, 20_000)[:, None]))
    assert streams.relative_error(model.predict(QUERIES), TRUTH) < 0.06


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("forgetting", [1, 0.99])
def test_units_do_not_wander_off_on_a_long_noisy_stream(forgetting, seed):
    model = RANRegressor(20, forgetting=forgetting).partial_fit(*wave_problem(200_000, noise=0.1, seed=seed))
    assert model.score(QUERIES, TRUTH) > 0.96
    assert abs(model.weights_).max() < 30
    assert abs(model.centers_ - 0.5).max() < 2
    assert model.widths_.max() < 2.5


@each(GROWING)
def test_pruning_frees_the_units_of_a_region_left_behind(model):
    rows, targets = wave_problem(3000, seed=4)
    model = clone(model).set_params(max_centers=60, forgetting=0.99, prune_threshold=0.01).fit(X, y)
    model.partial_fit(rows + 3, targets)
    assert (model.centers_ > 2).all(1).mean() > 0.9
    assert model.score(QUERIES + 3, TRUTH) > 0.8


@each(GROWING)
def test_the_budget_holds_and_outputs_may_be_many(model):
    targets = np.column_stack([y, 1e3 * X[:, 0], np.ones(600)])
    model = clone(model).set_params(max_centers=15, max_epochs=3, shuffle=True).fit(X, targets)
    assert model.n_centers_ <= 15
    assert (abs(model.predict(X) - targets).mean(0) <= 0.25 * targets.std(0)).all()


def test_rates_can_change_in_mid_stream():
    model = clone(FIXED[1]).fit(X, y)
    before = model.weights_
    assert_allclose(model.set_params(learning_rate=1e-12).partial_fit(X, -y).weights_, before, atol=1e-8)
    with pytest.raises(ValueError, match="forgetting"):
        model.set_params(forgetting=2).partial_fit(X, y)


def test_fixed_units_go_on_from_a_fitted_model(tmp_path):
    frame = pd.DataFrame(np.exp(3 * X), columns=["a", "b"])
    batch = RBFRegressor(20, centers="kmeans", random_state=0).fit(frame, y)
    model = clone(OnlineRBFRegressor(batch)).fit(frame[:1], batch.predict(frame[:1]))
    assert_allclose(model.predict(frame), batch.predict(frame), atol=1e-8)
    model.fit(frame, y + 5).save(tmp_path / "model.rbf")
    assert model.score(frame, y + 5) > 0.99
    assert_identical(rbfnet.load(tmp_path / "model.rbf").fit(frame, y + 5), model)
    assert OnlineRBFRegressor(batch.network_, keep_weights=False).fit(frame, X).predict(frame).shape == X.shape
    with pytest.raises(ValueError, match="same order"):
        OnlineRBFRegressor(batch).fit(frame[["b", "a"]], y)
    with pytest.raises(ValueError, match="keep_weights=False"):
        OnlineRBFRegressor(batch).fit(frame, X)
    with pytest.raises(ValueError, match="own widths"):
        OnlineRBFRegressor(batch, 0.3).fit(frame, y)


def test_fixed_units_may_be_normalised_and_of_any_basis():
    start = Network(CENTERS, 0.3, np.zeros(21), basis="matern32", normalize=True)
    ridge = Ridge(1e-3).fit(start.activations(X), y)
    assert_allclose(OnlineRBFRegressor(start).fit(X, y).weights_, ridge.coef_, atol=1e-8)


def test_a_row_that_would_overflow_a_growing_basis_is_refused():
    model = OnlineRBFRegressor(CENTERS, 1.0, basis="quintic").fit(X, y)
    with pytest.raises(ValueError, match="row 1"):
        model.partial_fit([[0, 0], [1e70, 0]], [0, 0])
    assert model.n_samples_seen_ == 600


@pytest.mark.parametrize("update", ["rls", "nlms"])
def test_a_number_of_centers_does_not_depend_on_the_cuts(update, tmp_path):
    rows, targets = wave_problem(6000, noise=0.01)
    rows[3:9], rows[700:720] = rows[3], rows[700]
    weights = np.arange(6000) % 7 / 3
    cut = OnlineRBFRegressor(20, update=update, shuffle=False)
    for part in np.split(np.arange(6000), [1, 2, 5, 6, 40, 41, 300, 701, 710, 3000, 4790, 4810, 5000]):
        cut.partial_fit(rows[part], targets[part], weights[part]).save(tmp_path / "model.rbf", rows=True)
        cut = copy.deepcopy(rbfnet.load(tmp_path / "model.rbf"))
        end = part[-1] + 1
        assert_identical(cut, clone(cut).partial_fit(rows[:end], targets[:end], weights[:end]))
        assert cut.n_samples_seen_ == cut.report_.rows_seen == end
    assert_identical(cut, clone(cut).fit(rows, targets, weights))
    assert cut.score(QUERIES, TRUTH) > 0.95
    assert_array_equal(cut.centers_, cut.partial_fit(X + 1, y).centers_)


def test_placing_centers_loses_no_row():
    rows = X[:300].repeat(2, 0)
    model = OnlineRBFRegressor(12, 0.3)
    for row in range(600):
        model.partial_fit(rows[[row]], y[[row]])
    ridge = Ridge(1e-3, solver="svd").fit(activations(rows, model.centers_, 0.3), y)
    assert model.n_centers_ == 12
    assert_allclose(model.weights_, ridge.coef_, atol=1e-8)


@pytest.mark.parametrize("shuffle", [True, False])
def test_a_stream_that_begins_at_rest_still_places_its_centers(shuffle):
    order = np.r_[np.zeros(100_000, int), :600]
    assert OnlineRBFRegressor(shuffle=shuffle).fit(X[order], y[order]).score(QUERIES, TRUTH) > 0.99


def test_centers_placed_on_the_start_of_sorted_rows_warn():
    sweep = np.linspace(0, 10, 10_000)[:, None]
    with pytest.warns(UserWarning, match="first 4096 rows"):
        OnlineRBFRegressor().partial_fit(sweep, np.sin(sweep))
    for options in ({}, {"max_epochs": 2}, {"max_epochs": 2, "shuffle": False}):
        assert OnlineRBFRegressor(**options).fit(sweep, np.sin(sweep)).score(sweep, np.sin(sweep)) > 0.99


@pytest.mark.parametrize("kind", [RANRegressor, OnlineRBFRegressor])
def test_every_parameter_refuses_nonsense_by_name(kind):
    for name in kind().get_params():
        for value in ("nonsense", np.nan, -1.5):
            with pytest.raises(ValueError, match=name):
                kind(**{name: value}).fit(X, y)


def test_a_budget_too_large_is_refused_at_once():
    with pytest.raises(MemoryError, match="GB"):
        RANRegressor(10**6, update="kalman").fit(X, y)


@pytest.mark.parametrize("model", [RANRegressor(30), RANClassifier(30), OnlineRBFRegressor(12, 0.3)], ids=repr)
def test_threads_may_share_a_learner_from_its_first_row(model):
    model, classifies = clone(model), isinstance(model, RANClassifier)
    targets, extra = (y > 0, {"classes": [False, True]}) if classifies else (y, {})

    def work(part):
        model.partial_fit(X[part], targets[part], **extra).predict(X)
        return pickle.loads(pickle.dumps(model)).n_samples_seen_

    with ThreadPoolExecutor(4) as pool:
        assert max(pool.map(work, np.split(np.arange(600), 60))) == model.n_samples_seen_ == 600
    if isinstance(model, OnlineRBFRegressor):  # whose weights do not depend on the rows' order
        ridge = Ridge(1e-3, solver="svd").fit(activations(X, model.centers_, 0.3), y)
        assert_allclose(model.weights_, ridge.coef_, atol=1e-8)


@pytest.mark.parametrize("update", ["kalman", "rls", "platt"])
def test_a_classifier_learns_from_a_stream_sorted_by_class(update):
    rows, codes = load_iris(return_X_y=True)
    labels, model = np.array(["c", "a", "b"])[codes], RANClassifier(update=update, shuffle=False)
    for row in range(150):
        model.partial_fit(rows[[row]], labels[[row]], classes=["a", "b", "c"])
    assert_identical(model, clone(model).fit(rows, labels))
    assert model.score(rows, labels) > 0.85
    with pytest.raises(ValueError, match="'d' at row 1"):
        model.partial_fit(rows[:2], ["a", "d"])
    with pytest.raises(ValueError, match="classes must be passed"):
        clone(model).partial_fit(rows, labels)


def test_rehearsal_keeps_what_sorted_rows_taught_first():
    rows, labels = load_wine(return_X_y=True)
    assert RANClassifier(40, shuffle=False).fit(rows[::2], labels[::2]).score(rows[1::2], labels[1::2]) > 0.9
    sweep = np.linspace(0, 10, 1000)[:, None]
    assert RANRegressor().partial_fit(sweep, np.sin(2 * sweep)).score(sweep, np.sin(2 * sweep)) > 0.9


@pytest.mark.parametrize("classes", [2, 3])
def test_probabilities_are_nearly_as_good_as_the_true_ones(classes):
    means = np.array([[0, 0], [2, 0], [1, 2]])[:classes]
    rows, labels = make_blobs(4000, centers=means, random_state=0)
    model = RANClassifier(20).fit(rows[:2000], labels[:2000])
    best = log_loss(labels[2000:], activations(rows[2000:], means, 1, normalize=True))
    assert log_loss(labels[2000:], model.predict_proba(rows[2000:])) < 1.15 * best


def test_a_new_learning_rate_leaves_the_past_alone_while_units_are_placed():
    model = OnlineRBFRegressor(20, update="lms", learning_rate=0.1).partial_fit(X[:500], y[:500])
    before = model.score(QUERIES, TRUTH)
    model = copy.deepcopy(model.set_params(learning_rate=1e-6)).partial_fit(X[500:], y[500:])
    assert model.score(QUERIES, TRUTH) > before - 0.1 > 0.6


def test_the_learning_rate_can_go_back_to_auto():
    def learned(second_rate):
        model = OnlineRBFRegressor(CENTERS, 0.25, update="lms", learning_rate=0.2).partial_fit(X[:300], y[:300])
        return model.set_params(learning_rate=second_rate).partial_fit(X[300:], y[300:]).weights_

    np.testing.assert_array_equal(learned("auto"), learned(0.05))
