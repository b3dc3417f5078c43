"""What a default fit learns from categories, gaps, times and pairs of columns, against the known means."""

import numpy as np
import pandas as pd
import pytest
from fits import classify, coverage, fit, rmse
from numpy.testing import assert_allclose, assert_array_equal
from tables import MEANS, NOISE, OPTIONS, QUERIES, START, TARGETS, X, Y, fitted

from rbfnet import OnlineRBFRegressor, RBFRegressor


def split(table, *others, rows):
    return [part for values in (table, *others) for part in (values[:rows], values[rows:])]


def text(codes):
    return np.char.add("level ", codes.astype(str))


def test_every_kind_of_column_together():
    model = fitted("regressor")
    error = rmse(model.predict(QUERIES), TARGETS)
    assert rmse(model.predict(QUERIES), MEANS) < 1.2 * NOISE
    assert 0.85 < model.report_.validation_error / error < 1.3
    assert 0.85 < coverage(model, QUERIES, TARGETS) < 0.98
    assert rmse(fitted("one layer").predict(QUERIES), MEANS) < 0.5 * MEANS.std()


@pytest.mark.parametrize(("levels", "rows"), [(2, 100), (8, 200), (25, 250), (300, 3000), (5000, 40_000)])
@pytest.mark.parametrize("alone", [False, True])
def test_level_effects_are_learned_about_as_well_as_by_their_means(levels, rows, alone):
    rng = np.random.default_rng(levels)
    codes, x = rng.integers(levels, size=rows + 2000), rng.normal(size=rows + 2000) * (not alone)
    means = rng.normal(size=levels)[codes] + x
    table = pd.DataFrame({"level": text(codes), "x": x}).drop(columns=["x"] if alone else [])
    known, new, y, _ = split(table, means + 0.5 * rng.normal(size=len(x)), rows=rows)
    by_means = 0.5 * np.sqrt(levels / rows)
    assert rmse(fit(known, y).predict(new), means[rows:]) < 1.6 * by_means + 0.08


@pytest.mark.parametrize("options", [{}, {"n_centers": 20}])
@pytest.mark.parametrize("levels", [30, 300, 10**6])
def test_a_category_of_noise_neither_harms_nor_leaks(levels, options):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(3000, 2)), columns=["a", "b"])
    y = (table.a + np.sin(2 * table.b)).to_numpy() + 0.5 * rng.normal(size=3000)
    known, new, y, wanted = split(table.assign(id=text(rng.integers(levels, size=3000))), y, rows=1000)
    model, without = fit(known, y, **options), fit(known[["a", "b"]], y, **options)
    error = rmse(model.predict(new), wanted)
    assert error < 1.03 * rmse(without.predict(new[["a", "b"]]), wanted)
    assert model.report_.validation_error > 0.9 * error


def test_labels_of_noise_are_not_learned_through_many_levels():
    rng = np.random.default_rng(1)
    table = pd.DataFrame({name: text(rng.integers(levels, size=3000)) for name, levels in {"a": 500, "b": 90}.items()})
    known, new, labels, _ = split(table, rng.random(3000) < 0.3, rows=2000)
    model = classify(known, labels)
    assert model.predict_proba(new)[:, 1].std() < 0.03
    assert model.report_.validation_log_loss > 0.59


def test_the_subjects_own_column_does_no_harm_to_new_groups():
    rng = np.random.default_rng(2)
    subjects, x = np.arange(400).repeat(5), rng.normal(size=2000)
    y = x + rng.normal(size=400)[subjects] + 0.2 * rng.normal(size=2000)
    known, new, y, wanted = split(pd.DataFrame({"x": x, "subject": text(subjects)}), y, rows=1000)
    model = RBFRegressor(random_state=0).fit(known, y, groups=known.subject)
    assert rmse(model.predict(new), wanted) < 1.05 * rmse(x[1000:], wanted)
    assert model.report_.validation_error > 0.85


def test_pairs_of_levels():
    rng = np.random.default_rng(3)
    a, b = rng.integers(35, size=(2, 9000))
    means = rng.normal(size=(35, 35))[a, b]
    known, new, y, _ = split(pd.DataFrame({"a": text(a), "b": text(b)}), means + 0.3 * rng.normal(size=9000), rows=7000)
    assert rmse(fit(known, y).predict(new), means[7000:]) < 0.4


def test_a_small_difference_between_large_columns_in_any_units():
    rng = np.random.default_rng(4)
    start, length = rng.uniform(0, 1e4, 3000), rng.random(3000)
    table = np.column_stack([start, start + np.where(length < 0.4, 0, length), rng.normal(size=3000)])
    means = (length >= 0.4) + table[:, 2]
    known, new, y, _ = split(table * [1, 60, 1] + [0, 1e5, 0], means + 0.2 * rng.normal(size=3000), rows=1500)
    assert rmse(fit(known, y).predict(new), means[1500:]) < 0.12


def test_an_unseen_level_is_average_and_less_sure():
    model = fitted("regressor")
    stores = [model.predict(QUERIES[:50].assign(store=store), return_std=True) for store in X.store.unique()]
    means, deviations = np.mean(stores, axis=0)
    unseen, wider = model.predict(QUERIES[:50].assign(store="new"), return_std=True)
    assert rmse(unseen, means) < 0.35
    assert (wider > 1.5 * deviations).all()
    assert coverage(model, QUERIES.assign(store="new"), TARGETS) > 0.8


@pytest.mark.parametrize("rows", [150, 1500])
def test_gaps_are_informative(rows):
    rng = np.random.default_rng(5)
    table = rng.normal(size=(rows + 1000, 2))
    table[rng.random(len(table)) < 0.2, 0] = np.nan
    means = np.where(np.isnan(table[:, 0]), -3 * table[:, 1], table[:, 0] + table[:, 1])
    known, new, y, _ = split(table, means + 0.2 * rng.normal(size=len(table)), rows=rows)
    assert rmse(fit(known, y).predict(new), means[rows:]) < 0.25


@pytest.mark.parametrize("options", [{}, {"n_centers": 30}, {"widths": 2.0, "n_centers": 30}])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_first_gap_in_the_queries_is_typical_and_less_sure(options, dtype):
    rng = np.random.default_rng(6)
    table = rng.normal(size=(1200, 2)).astype(dtype)
    known, new, y, wanted = split(table, table @ [1, 2] + 0.1 * rng.normal(size=1200), rows=201)
    model = fit(known, y, **options)
    gaps, filled = new.copy(), new.copy()
    gaps[::2, 0], filled[::2, 0] = np.nan, np.median(known[:, 0])
    assert_array_equal(model.predict(gaps), model.predict(filled))
    assert 0.8 < coverage(model, gaps[::2], wanted[::2]) < 0.98


def test_a_trend_and_cycles_go_on_into_the_future():
    rng = np.random.default_rng(7)
    hours = np.sort(rng.integers(24 * 150, size=1500))
    when = START + pd.to_timedelta(hours, "h")
    means = hours / 600 + np.sin(2 * np.pi * hours / 24) + 1.5 * (when.day_of_week >= 5)
    known, new, y, _ = split(pd.DataFrame({"when": when}), means + 0.2 * rng.normal(size=1500), rows=1100)
    assert rmse(fit(known, y).predict(new), means[1100:]) < 0.3


@pytest.mark.parametrize("seed", range(2))
def test_a_daily_forecast_keeps_its_trend_and_its_year(seed):
    days = np.arange(820)
    when = START + pd.to_timedelta(days, "D")
    y = days / 400 + np.sin(2 * np.pi * days / 365.25) + 0.5 * (when.day_of_week >= 5)
    y += 0.1 * np.random.default_rng(seed).normal(size=820)
    known, new, y, wanted = split(pd.DataFrame({"when": when}), y, rows=730)
    model = fit(known, y)
    assert rmse(model.predict(new), wanted) < 0.25
    assert coverage(model, new, wanted) > 0.7


@pytest.mark.parametrize("gaps", [1, 2, 5, 12])
def test_a_few_gaps_in_the_fit_leave_the_intervals_of_gaps_wide(gaps):
    rng = np.random.default_rng(gaps)
    table = rng.random((1000, 2))
    known, new, y, wanted = split(table, table.sum(1) + 0.02 * rng.normal(size=1000), rows=500)
    known[:gaps, 0] = new[:, 0] = np.nan
    assert coverage(fit(known, y), new, wanted) > 0.8


def test_a_level_of_weight_zero_is_unseen():
    model = RBFRegressor(**OPTIONS).fit(X[:200], Y[:200], X.kind[:200] != "tea")
    ignored, new = (model.predict(QUERIES.assign(kind=kind), return_std=True) for kind in ("tea", "cocoa"))
    assert_array_equal(ignored, new)


def test_a_period_has_no_seam():
    angles = np.random.default_rng(8).uniform(20, 340, (40, 1))
    model = fit(angles, np.exp(np.cos(np.radians(angles[:, 0]))), periods=[360])
    assert_allclose(model.predict([[0], [360], [-720]]), np.e, rtol=0.02)
    near = fitted("regressor").predict(pd.concat([QUERIES[:1].assign(heading=at) for at in (-1e-7, 1e-7, 720)]))
    assert np.ptp(near) < 1e-6


def test_a_blend_keeps_the_trend_beyond_the_data():
    rng = np.random.default_rng(9)
    table = rng.uniform(-1, 1, (1500, 4))
    model = fit(table, 3 * table[:, 0] + 2 * (table[:, 1] > 0) * (table[:, 2] > 0) + 0.3 * rng.normal(size=1500))
    assert model.network_.ensembles
    far = table[:200] + 4 * np.eye(4)[0]
    assert_allclose(np.mean(model.predict(far) - model.predict(table[:200])), 12, rtol=0.2)
    learner = OnlineRBFRegressor(model, update="lms", learning_rate=1e-12).partial_fit(table[:1], [0])
    assert_allclose(learner.predict(table), model.predict(table), atol=1e-6)


def test_threads_order_and_units_do_not_matter():
    order = np.random.default_rng(0).permutation(len(X))
    other = RBFRegressor(n_jobs=1, **OPTIONS).fit(X.iloc[order].assign(size=lambda t: 1e3 * t["size"] + 7), Y[order])
    found = other.predict(QUERIES.assign(size=1e3 * QUERIES["size"] + 7))
    assert_allclose(found, fitted("regressor").predict(QUERIES), atol=1e-4)


def test_a_recipe_and_a_warm_start_take_new_levels_and_gaps():
    more = QUERIES.assign(kind=QUERIES.kind.astype(object).where(QUERIES.zone > 0, "cocoa"), heading=np.nan)
    both, targets = pd.concat([X, more[:50]]), np.r_[Y, TARGETS[:50]]
    again = RBFRegressor(recipe=fitted("regressor").recipe_, **OPTIONS).fit(both, targets)
    assert rmse(again.predict(QUERIES), MEANS) < 1.5 * NOISE
    layer = RBFRegressor(30, warm_start=True, **OPTIONS).fit(X, Y)
    assert rmse(layer.fit(both, targets).predict(QUERIES), MEANS) < 0.5 * MEANS.std()
    with pytest.raises(ValueError, match="columns of other kinds"):
        RBFRegressor(recipe=again.recipe_).fit(X, Y)
