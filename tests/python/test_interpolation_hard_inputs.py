"""Inputs on which an interpolator is easily, and silently, wrong."""

import re

import numpy as np
import pandas as pd
import pytest
import scipy.interpolate
from numpy.testing import assert_allclose, assert_array_equal
from oracles import wave_problem
from scipy.linalg import LinAlgWarning

import rbfnet
from rbfnet import RBFInterpolator

METHODS = {"global": {}, "neighbors": {"neighbors": 25}, "patches": {"method": "patches", "neighbors": 50}}
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
QUERIES = np.random.default_rng(99).random((40, 2))


@every_method
@pytest.mark.parametrize(("apart", "change"), [(0, 0), (0, 1), (1e-13, 1)])
def test_a_repeated_point_counts_at_its_mean(method, apart, change):
    for seed in range(10):
        y, d = wave_problem(60, seed=seed)
        fit = RBFInterpolator(np.r_[y, y[7:8] + apart], np.r_[d, d[7] + change], **method)
        d[7] += change / 2
        assert_allclose(fit(QUERIES), RBFInterpolator(y, d, **method)(QUERIES), atol=1e-9)
        assert fit.report.merged_rows == 1


GRID = np.mgrid[:40, :2].reshape(2, -1).T.astype(float)
LAYOUTS = {
    "far row": np.r_[GRID, [[0, 1e11]]],
    "far in both columns": np.r_[GRID, [[-1e15, 1e15]]],
    "few rows": np.r_[GRID[:4], [[1e13, 1e13]]],
    "rare value": np.r_[GRID[::2], [[0, 1], [0, 1e13]]],
    "many far rows": np.r_[GRID, GRID[::2] + np.array([0, 1e15])],
    "two groups": np.r_[GRID, GRID + 1e13],
}


@pytest.mark.parametrize("y", LAYOUTS.values(), ids=LAYOUTS)
def test_far_rows_merge_no_distinct_points_in_any_order(y):
    for shift in range(len(y)):
        rows = np.roll(y, shift, axis=0)
        d = np.sin(rows[:, 0]) + np.cos(rows[:, 1])
        fit = RBFInterpolator(rows, d, kernel="gaussian", epsilon=2)
        assert fit.report.merged_rows == 0
        assert_allclose(fit(rows), d, atol=1e-9)
    options = {"centers": "all", "widths": 0.4, "alpha": 1e-9, "scaling": None, "metric": "euclidean"}
    assert rbfnet.RBFRegressor(**options).fit(y[::-1], np.sin(y[::-1, 0])).report_.merged_rows == 0


def test_a_near_repeat_is_merged_beside_a_far_row_in_any_order():
    rng = np.random.default_rng(0)
    for row in GRID:
        y = rng.permutation(np.r_[GRID, [row + 1e-13, [0, 1e11]]])
        assert RBFInterpolator(y, y[:, 0], kernel="gaussian", epsilon=2).report.merged_rows == 1


def test_smoothed_repeats_match_scipy():
    y, d = wave_problem(40)
    y, d = np.r_[y, y[:10], y[:5]], np.r_[d, -d[:10], d[5:10]]
    smoothing = np.linspace(0, 0.1, 55)
    expected = scipy.interpolate.RBFInterpolator(y, d, smoothing=smoothing)(QUERIES)
    assert_allclose(RBFInterpolator(y, d, smoothing=smoothing)(QUERIES), expected, atol=1e-10)


@every_method
@pytest.mark.parametrize("offset", [0, 5e6])
@pytest.mark.parametrize("kernel", ["thin_plate_spline", "quintic"])
@pytest.mark.parametrize(("dims", "rank"), [(2, 1), (3, 1), (3, 2)])
def test_points_on_a_line_or_plane(method, offset, kernel, dims, rank):
    rng = np.random.default_rng(0)
    frame = np.linalg.qr(rng.standard_normal((dims, dims)))[0]
    t = rng.random((120, rank)) if rank > 1 else (np.arange(120) + 0.5 * rng.random(120))[:, None] / 120
    s = rng.uniform(0.2, 0.8, (30, rank))
    fit = RBFInterpolator(t @ frame[:rank] + offset, np.sin(3 * t.sum(1)), kernel=kernel, **method)
    on = s @ frame[:rank] + offset
    assert_allclose(fit(on), np.sin(3 * s.sum(1)), atol=5e-3)
    with pytest.warns(LinAlgWarning, match=f"span only a {'line' if rank == 1 else 'plane'}"):
        above, below = fit(on + 0.02 * frame[-1]), fit(on - 0.02 * frame[-1])
    assert_allclose(above, below, atol=2e-3 if "method" in method else 1e-5)
    assert_allclose(above, fit(on), atol=0.05)
    if not method:
        assert fit.report.tail_rank == (rank + 1 if kernel == "thin_plate_spline" else 3 * rank)


@every_method
def test_a_line_rounded_to_float32(method):
    t = np.linspace(0, 1, 200)
    y = np.float32(10 + t[:, None] * [0.6, 0.8])
    fit = RBFInterpolator(y, np.sin(3 * t), **method)
    assert_allclose(fit(10 + t[:, None] * [0.6, 0.8]), np.sin(3 * t), atol=1e-4)
    with pytest.warns(LinAlgWarning, match="span only a line"):
        assert_allclose(fit(y + np.array([0.008, -0.006])), np.sin(3 * t), atol=0.01)


@every_method
@pytest.mark.parametrize("kernel", ["thin_plate_spline", "linear"])
def test_queries_off_the_points_plane_warn_once_and_those_on_it_never(method, kernel, tmp_path):
    frame = np.linalg.qr(np.random.default_rng(0).standard_normal((3, 3)))[0]
    y = 50 + wave_problem(150)[0] @ frame[:2]
    RBFInterpolator(y, y, kernel=kernel, **method).save(tmp_path / "model")
    fit = rbfnet.load(tmp_path / "model").with_values(2 * y)
    on = 50 + QUERIES @ frame[:2]
    for x in (on, np.float32(on), 50 + 1e4 * QUERIES @ frame[:2]):
        fit(x)
    for evaluate in (fit, fit.gradient):
        with pytest.warns(LinAlgWarning, match="span only a plane.*slope across it is unknown") as caught:
            evaluate(np.r_[on, on[:1] + 1e-3 * frame[2]])
        assert [warning.filename for warning in caught] == [__file__]


def test_queries_off_their_neighbors_line_warn():
    y = np.mgrid[0:1:200j, :3].reshape(2, -1).T
    fit = RBFInterpolator(y, y.sum(1), neighbors=20)
    assert_allclose(fit([[0.503, 1]]), 1.503)
    with pytest.warns(LinAlgWarning, match="near some queries span only a line.*more `neighbors`"):
        assert_allclose(fit([[0.503, 1.2]]), 1.503)
    assert_allclose(RBFInterpolator(y, y.sum(1), method="patches")([[0.503, 1.2]]), 1.703)


@every_method
def test_a_constant_column(method):
    y, d = wave_problem(150)
    fit = RBFInterpolator(np.c_[y, np.full(150, 0.1)], d, **method)
    expected = RBFInterpolator(y, d, **method)(QUERIES)
    assert_allclose(fit(np.c_[QUERIES, np.full(40, 0.1)]), expected, atol=0.01 if "method" in method else 1e-10)


def test_points_on_a_circle_under_a_quadratic_tail():
    angles = np.linspace(0, 2 * np.pi, 30, endpoint=False)
    y = np.c_[np.cos(angles), np.sin(angles)]
    for neighbors in (None, 12):
        fit = RBFInterpolator(y, np.sin(3 * angles), neighbors, kernel="quintic")
        assert_allclose(fit(y), np.sin(3 * angles), atol=1e-9)
        assert np.abs(fit(1.05 * y)).max() < 2


def test_columns_in_very_different_units_keep_their_tail():
    y = np.random.default_rng(0).random((30, 2)) * [1e5, 1e-2]
    fit = RBFInterpolator(y, y @ [1e-5, 1e2], smoothing=1e6)
    assert_allclose(fit(QUERIES * [1e5, 1e-2]), QUERIES.sum(1), atol=1e-8)


@every_method
@pytest.mark.parametrize("offset", [5e6, 1.7e9])
@pytest.mark.parametrize("kernel", ["thin_plate_spline", "gaussian"])
def test_an_offset_changes_nothing(method, offset, kernel):
    y, d = wave_problem(100)
    y, x = y + offset, QUERIES + offset
    fit, plain = (RBFInterpolator(p, d, kernel=kernel, epsilon=8, **method) for p in (y, y - offset))
    assert_allclose(fit(x), plain(x - offset), atol=1e-6 if "method" in method else 1e-9)


@every_method
def test_two_tight_groups_far_apart(method):
    y, d = wave_problem(80)
    far, x = y + 1e8, QUERIES + 1e8
    options = {"kernel": "gaussian", "epsilon": 6, "degree": -1, **method}
    fit = RBFInterpolator(np.r_[y, far], np.r_[-d, d], **options)
    assert_allclose(fit(far), d, atol=1e-9)
    assert_allclose(
        fit(x), RBFInterpolator(far - 1e8, d, **options)(x - 1e8), atol=0.05 if "method" in method else 1e-9
    )


@every_method
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_values_of_any_size(method, unit):
    y, d = wave_problem(100)
    assert_allclose(RBFInterpolator(y, unit * d, **method)(QUERIES) / unit, RBFInterpolator(y, d, **method)(QUERIES))
    assert_allclose(RBFInterpolator(y, np.full(100, unit), **method)(QUERIES), unit, rtol=1e-15)


@every_method
def test_a_query_so_far_away_that_the_kernel_overflows(method):
    fit = RBFInterpolator(*wave_problem(70), **method)
    for evaluate in (fit, fit.gradient):
        with pytest.raises(ValueError, match="so far from the data"):
            evaluate([[0.5, 0.5], [1e200, 0]])


@every_method
def test_a_system_too_flat_to_solve_says_by_how_much(method):
    y, d = wave_problem(70)
    with pytest.warns(LinAlgWarning, match="misses its data by up to") as caught:
        misses = np.abs(RBFInterpolator(y, d, kernel="gaussian", epsilon=0.01, **method)(y) - d)
    stated = float(re.search(r"up to (\S+)\.", str(caught[0].message))[1])
    assert misses.max() < 1.2 * stated < 1
    assert caught[0].filename == __file__


def test_one_output_among_many_that_cannot_be_met():
    y, d = wave_problem(70)
    values = np.ones((70, 100))
    values[:, 41] = 1e-9 * d
    with pytest.warns(LinAlgWarning, match="misses its data"):
        fit = RBFInterpolator(y, values, kernel="gaussian", epsilon=0.01)
    assert fit.report.residual == pytest.approx(np.abs(fit(y) - values).max(), rel=0.01, abs=0)


@every_method
@pytest.mark.parametrize("bad", [np.nan, np.inf, "masked", pd.NA])
def test_bad_values_are_named(method, bad):
    y, d = wave_problem(70)

    def spoiled(values):
        values = np.ma.array(values, copy=True) if isinstance(bad, str) else values.astype(object)
        values[3] = np.ma.masked if np.ma.isMaskedArray(values) else bad
        return values

    with pytest.raises(ValueError, match=r"`y`.*row 3"):
        RBFInterpolator(spoiled(y), d, **method)
    with pytest.raises(ValueError, match=r"`d`.*row 3"):
        RBFInterpolator(y, spoiled(d), **method)
    with pytest.raises(ValueError, match=r"`smoothing`.*row 3"):
        RBFInterpolator(y, d, smoothing=spoiled(d * d), **method)
    with pytest.raises(ValueError, match=r"`x`.*row 3"):
        RBFInterpolator(y, d, **method)(spoiled(y))


@pytest.mark.parametrize("y", [np.arange(5).astype("datetime64[s]"), np.arange(5) * 1j, np.arange(5) + 2**60])
def test_points_that_need_converting(y):
    with pytest.raises(ValueError, match="convert"):
        RBFInterpolator(y[:, None], np.arange(5))


def test_any_layout_of_array():
    y, d = np.array([[0, 0], [3, 1], [1, 4], [5, 5], [2, 2]]), np.arange(5)
    expected = RBFInterpolator(y.astype(float), d.astype(float))(QUERIES)
    for convert in (np.ndarray.tolist, np.asfortranarray, np.float32, lambda a: a.astype(">f8")):
        assert_array_equal(RBFInterpolator(convert(y), convert(d))(QUERIES), expected, strict=True)


@every_method
def test_reordered_columns_are_refused(method, tmp_path):
    y, d = wave_problem(70)
    frame = pd.DataFrame(y, columns=["east", "north"])
    RBFInterpolator(frame, pd.Series(d), **method).save(tmp_path / "model")
    fit = rbfnet.load(tmp_path / "model")
    assert_allclose(fit(frame), d, atol=1e-10)
    with pytest.raises(ValueError, match="same order"):
        fit(frame[["north", "east"]])


@every_method
def test_the_interpolator_owns_its_data(method):
    y, d = wave_problem(70)
    fit = RBFInterpolator(y, d, **method)
    expected = fit(QUERIES)
    y[:], d[:] = 0, 0
    assert_array_equal(fit(QUERIES), expected)
    with pytest.raises(ValueError, match="read-only"):
        fit.y[0] = 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"smoothing": -1}, "`smoothing` must be finite and at least 0"),
        ({"smoothing": np.nan}, "`smoothing` must be finite"),
        ({"smoothing": "best"}, "a number or 'auto'"),
        ({"smoothing": [0.1]}, "a scalar or have shape"),
        ({"epsilon": 0}, "`epsilon` must be finite and above 0"),
        ({"epsilon": np.nan}, "`epsilon` must be finite"),
        ({"kernel": "gaussian"}, "`epsilon` must be specified"),
        ({"kernel": "spline"}, "must be one of .*'thin_plate_spline'"),
        ({"method": "fast"}, "must be one of 'global', 'patches'"),
        ({"degree": -2}, "at least -1"),
        ({"degree": 10**20}, "at most"),
        ({"degree": 9}, "At least 55 data points"),
        ({"neighbors": 2}, "At least 3 data points"),
        ({"neighbors": -1}, "`neighbors` must be at least 1"),
        ({"neighbors": np.nan}, "`neighbors` must be at least 1"),
        ({"neighbors": 5, "method": "patches"}, "`neighbors` must be at least 19"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        RBFInterpolator(*wave_problem(30), **options)


def test_a_problem_too_large_is_refused_with_the_way_out():
    with pytest.raises(MemoryError, match=r"needs 2880\.0 GB.*method='patches'"):
        RBFInterpolator(*wave_problem(600_000), smoothing="auto")
