"""RBFInterpolator against SciPy, refitting and finite differences."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.interpolate
from numpy.testing import assert_allclose, assert_array_equal
from oracles import activations, wave, wave_problem

import rbfnet
from rbfnet import RBFInterpolator

KERNELS = ["linear", "thin_plate_spline", "cubic", "quintic"]
KERNELS += ["multiquadric", "inverse_multiquadric", "inverse_quadratic", "gaussian"]
METHODS = {"global": {}, "neighbors": {"neighbors": 20}, "patches": {"method": "patches", "neighbors": 50}}
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
QUERIES = np.random.default_rng(99).random((40, 2))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("seed", range(12))
def test_random_problems_match_scipy(kernel, seed):
    rng = np.random.default_rng([seed, KERNELS.index(kernel)])
    dims, count = rng.integers(2, 7), rng.integers(90, 150)
    unit = 10.0 ** rng.integers(-1, 2)
    y, x = unit * rng.random((count, dims)), unit * rng.uniform(-0.1, 1.1, (30, dims))
    d = rng.standard_normal((count, *[(), (3,), (2, 2)][seed % 3])) * (1 + 2j if seed % 5 == 0 else 1)
    options = {
        "kernel": kernel,
        "epsilon": rng.uniform(8, 12) / unit,
        "degree": [None, 2, -1, None][seed % 4],
        "neighbors": [None, int(rng.integers(45, 70))][seed // 6],
        "smoothing": [0.0, 0.3, rng.random(count)][seed // 2 % 3],
    }
    ours, theirs = RBFInterpolator(y, d, **options), scipy.interpolate.RBFInterpolator(y, d, **options)
    expected = theirs(x)
    assert_allclose(ours(x), expected, atol=1e-6 * np.abs(expected).max(), strict=True)
    for field in ("y", "d", "d_shape", "d_dtype", "neighbors", "smoothing", "kernel", "epsilon", "powers"):
        assert_array_equal(getattr(ours, field), getattr(theirs, field))


@pytest.mark.parametrize("neighbors", [None, 15])
@pytest.mark.parametrize(("kernel", "degree"), [("thin_plate_spline", 0), ("cubic", 0), ("quintic", 1)])
def test_too_low_a_degree_warns_and_matches_scipy(kernel, degree, neighbors):
    y, d = wave_problem(40)
    with pytest.warns(UserWarning, match="should not be below"):
        ours = RBFInterpolator(y, d, neighbors, kernel=kernel, degree=degree)
    with pytest.warns(UserWarning, match="should not be below"):
        theirs = scipy.interpolate.RBFInterpolator(y, d, neighbors, kernel=kernel, degree=degree)
    assert_allclose(ours(QUERIES), theirs(QUERIES), atol=1e-7)


@pytest.mark.parametrize("neighbors", [1, 2, 3, 7, 30, 300])
def test_neighborhoods_of_any_size(neighbors, instruction_set):
    y, d = wave_problem(320)
    expected = scipy.interpolate.RBFInterpolator(y, d, neighbors, kernel="linear")(QUERIES[:11])
    assert_allclose(RBFInterpolator(y, d, neighbors, kernel="linear")(QUERIES[:11]), expected, atol=1e-10)


@pytest.mark.parametrize("kernel", ["laplace", "matern32", "matern52"])
def test_kernels_that_scipy_lacks(kernel):
    y, d = wave_problem(50)
    expected = activations(QUERIES, y, 1 / 4, kernel) @ np.linalg.solve(activations(y, y, 1 / 4, kernel), d)
    assert_allclose(RBFInterpolator(y, d, kernel=kernel, epsilon=4, degree=-1)(QUERIES), expected, atol=1e-10)


def test_a_float32_factor_gives_float64_accuracy():
    y, d = wave_problem(3000, features=3, noise=0.1)
    fit = RBFInterpolator(y, d, kernel="linear")
    assert fit.report.precision == "float32"
    assert_allclose(fit(y), d, atol=1e-11)
    assert abs(fit.network.weights.sum()) < 1e-9


def test_many_outputs(instruction_set):
    y, d = wave_problem(70)[0], np.random.default_rng(0).standard_normal((70, 300))
    d[:, 7] = 2
    assert_allclose(RBFInterpolator(y, d)(QUERIES), scipy.interpolate.RBFInterpolator(y, d)(QUERIES), atol=1e-9)


def test_smoothing_of_very_different_sizes():
    y, d = wave_problem(60)
    smoothing = np.zeros(60)
    smoothing[:5], d[:5] = 1e25, 7
    assert_allclose(
        RBFInterpolator(y, d, smoothing=smoothing)(QUERIES), RBFInterpolator(y[5:], d[5:])(QUERIES), atol=1e-9
    )


@every_method
@pytest.mark.parametrize("kernel", ["thin_plate_spline", "quintic", "gaussian"])
def test_gradient_matches_differences(method, kernel):
    y, d = wave_problem(150)
    fit = RBFInterpolator(y, np.c_[d, d * d] * (1 - 2j), kernel=kernel, epsilon=9, **method)
    x = 2 * QUERIES - 0.5
    differences = np.stack([(fit(x + step) - fit(x - step)) / 2e-6 for step in 1e-6 * np.eye(2)], -1)
    assert_allclose(fit.gradient(x), differences, atol=1e-4, strict=True)


@pytest.mark.parametrize("neighbors", [None, 12])
@pytest.mark.parametrize(
    ("kernel", "degree"), [("thin_plate_spline", 1), ("linear", -1), ("quintic", 2), ("gaussian", 0)]
)
def test_leave_one_out_matches_refitting(neighbors, kernel, degree):
    y, d = wave_problem(25, noise=0.1)
    smoothing = np.linspace(0, 0.01, 25)
    options = {"neighbors": neighbors, "kernel": kernel, "epsilon": 3, "degree": degree}
    refits = (
        scipy.interpolate.RBFInterpolator(y[rest], d[rest], smoothing=smoothing[rest], **options)(y[~rest])[0]
        for rest in ~np.eye(25, dtype=bool)
    )
    residuals = RBFInterpolator(y, d, smoothing=smoothing, **options).leave_one_out()
    assert_allclose(residuals, d - np.fromiter(refits, float), atol=1e-8)


def test_leave_one_out_of_repeated_and_indispensable_points():
    y, d = wave_problem(20)
    residuals = RBFInterpolator(np.r_[y, y[:1]], np.r_[d, 5]).leave_one_out()
    assert_allclose(residuals[[0, -1]], [d[0], 5] - RBFInterpolator(y[1:], d[1:])(y[:1]))
    assert np.isnan(RBFInterpolator(y[:3], d[:3]).leave_one_out()).all()


@every_method
@pytest.mark.parametrize("unit", [1e-3, 1e4])
def test_automatic_smoothing_removes_noise(method, unit):
    y, d = wave_problem(300, noise=0.2)
    plain, smooth = (RBFInterpolator(unit * y, d, smoothing=s, **method) for s in (0, "auto"))
    assert np.std(smooth(unit * QUERIES) - wave(QUERIES)) < 0.7 * np.std(plain(unit * QUERIES) - wave(QUERIES))
    again = RBFInterpolator(unit * y, d, smoothing=smooth.smoothing, **method)
    assert_allclose(again(unit * QUERIES), smooth(unit * QUERIES))


@every_method
def test_automatic_epsilon_is_accurate_and_meets_the_data(method):
    y, d = wave_problem(200)
    fit = RBFInterpolator(1e3 * y, d, kernel="gaussian", epsilon="auto", **method)
    assert_allclose(fit(1e3 * QUERIES), wave(QUERIES), atol=3e-3)
    assert_allclose(fit(1e3 * y), d, atol=1e-6)


def test_the_joint_search_is_as_good_as_a_grid():
    y, d = wave_problem(80, noise=0.1)

    def error(**options):
        return np.sqrt(np.mean(RBFInterpolator(y, d, kernel="matern52", **options).leave_one_out() ** 2))

    fit = RBFInterpolator(y, d, kernel="matern52", epsilon="auto", smoothing="auto")
    assert fit.report.validation_error == pytest.approx(error(epsilon=fit.epsilon, smoothing=fit.smoothing))
    grid = [error(epsilon=e, smoothing=s) for e in np.geomspace(0.1, 30, 10) for s in np.geomspace(1e-6, 1, 10)]
    assert fit.report.validation_error < 1.01 * min(grid)


@every_method
def test_new_values(method):
    y, d = wave_problem(100)
    first = RBFInterpolator(y, d, smoothing=1e-3, **method)
    other = np.c_[d * d, 1j * y[:, 0]]
    expected = RBFInterpolator(y, other, smoothing=1e-3, **method)(QUERIES)
    for _ in range(2):  # with the factor released, then kept
        assert_array_equal(first.with_values(other)(QUERIES), expected)
    with pytest.raises(ValueError, match="first axis"):
        first.with_values(d[1:])


@every_method
def test_saving_and_pickling(method, tmp_path):
    y, d = wave_problem(100)
    fit = RBFInterpolator(y, np.c_[d, 1j * d].reshape(-1, 2, 1), smoothing="auto", **method)
    fit.save(tmp_path / "model")
    for copy in (rbfnet.load(tmp_path / "model"), pickle.loads(pickle.dumps(fit))):
        assert_array_equal(copy(QUERIES), fit(QUERIES), strict=True)
        assert_array_equal(copy.leave_one_out(), fit.leave_one_out())
        assert copy.report == fit.report


@every_method
@pytest.mark.parametrize("shape", [(), (3,)])
def test_loading_what_cpp_saved(method, shape, tmp_path):
    fit = RBFInterpolator(wave_problem(100)[0], np.random.default_rng(0).random((100, *shape)), **method)
    fit._core.to_file().write(tmp_path / "model")  # Interpolator::to_file, without Python's record
    loaded = rbfnet.load(tmp_path / "model")
    assert isinstance(loaded, RBFInterpolator)
    assert_array_equal(loaded(QUERIES), fit(QUERIES), strict=True)


@every_method
def test_results_ignore_threads_and_other_queries(method):
    y, d = wave_problem(700)
    x = np.random.default_rng(1).random((1500, 2))
    expected = RBFInterpolator(y, d, n_jobs=1, **method)(x)
    fit = RBFInterpolator(y, d, n_jobs=2, **method)
    assert_array_equal(fit(x), expected)
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(np.concatenate(list(pool.map(fit, np.array_split(x, 7)))), expected)
    assert fit(x[:0]).shape == (0,)


def test_the_report():
    y, d = wave_problem(60)
    report = RBFInterpolator(y, d, kernel="gaussian", epsilon=6, degree=-1).report
    assert 0.1 < report.condition / np.linalg.cond(activations(y, y, 1 / 6 / np.sqrt(2))) < 1.01
    assert report.residual < 1e-12
    assert (report.method, report.n_points, report.tail_rank) == ("global", 60, 0)


def test_neither_scikit_learn_nor_blas_is_loaded():
    code = "import sys, rbfnet; f = rbfnet.RBFInterpolator([[0], [1], [3]], [0, 1, 0], smoothing='auto', degree=-1); "
    code += "f([[2]]); assert not {'sklearn', 'scipy'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("basis", ["linear", "thin_plate_spline", "cubic", "quintic", "multiquadric"])
def test_estimators_solve_the_same_system(basis):
    y, d = wave_problem(80, noise=0.1)
    weights = np.linspace(1, 3, 80)
    model = rbfnet.RBFRegressor(centers="all", basis=basis, widths=0.5, alpha=0.01, penalty="smoothness", scaling=None)
    expected = scipy.interpolate.RBFInterpolator(y, d, smoothing=0.01 / weights, kernel=basis, epsilon=2)(QUERIES)
    assert_allclose(model.fit(y, d, weights).predict(QUERIES), expected, atol=1e-8)
