"""RBFInterpolator beside SciPy's and ferreus-rbf: time, error and memory."""

import os
from pathlib import Path

import numpy as np
import pytest
import scipy.interpolate
from peers import rms
from test_scale import in_new_process, measured

import rbfnet

CLASSES = {"rbfnet": rbfnet.RBFInterpolator, "scipy": scipy.interpolate.RBFInterpolator}
KERNELS = ["thin_plate_spline", "linear", "cubic", "quintic"]
KERNELS += ["multiquadric", "inverse_multiquadric", "inverse_quadratic", "gaussian"]
both = pytest.mark.parametrize("who", CLASSES)


def cube(count, seed=0):
    points = np.random.default_rng(seed).random((count, 3))
    return points, np.sin(4 * points).sum(1)


def scattered(name):
    if "RBFNET_DATA" not in os.environ:
        pytest.skip("RBFNET_DATA is not set")
    rows = np.loadtxt(Path(os.environ["RBFNET_DATA"], "scattered", f"{name}.csv.gz"), delimiter=",", skiprows=1)
    rows = np.random.default_rng(0).permutation(rows)
    return rows[:, :2].copy(), rows[:, 2].copy()


@both
@pytest.mark.parametrize("count", [20, 100, 200, 500, 2000, 8000])
def test_fit(race, who, count):
    points, values = cube(count)
    calls = 100 if count < 500 else 1  # one tiny fit would time little but the cold caches

    def fit_often():
        for _ in range(calls):
            fit = CLASSES[who](points, values)
        return fit

    fit = race(f"{calls} x thin-plate fit, {count} points", who, fit_often, 1 if count > 2000 else 5)
    assert rms(fit(points[:100]), values[:100]) < 1e-9


@both
@pytest.mark.parametrize(("count", "outputs"), [(2000, 500), (200, 5000)])
def test_fit_of_many_outputs(race, who, count, outputs):
    points, values = cube(count)[0], np.random.default_rng(0).random((count, outputs))
    fit = race(f"thin-plate fit, {count} points, {outputs} outputs", who, lambda: CLASSES[who](points, values))
    assert rms(fit(points[:100]), values[:100]) < 1e-9


@both
@pytest.mark.parametrize("queries", [1, 100, 2000])
def test_evaluation_of_many_outputs(race, who, queries):
    points, values = cube(200)[0], np.random.default_rng(0).random((200, 5000))
    fit, rows = CLASSES[who](points, values), np.resize(points, (queries, 3))
    calls = range(max(1, 200 // queries))
    found = race(f"{len(calls)} x {queries} queries, 5000 outputs", who, lambda: [fit(rows)[0] for _ in calls])
    assert rms(found[-1], values[0]) < 1e-9


@both
def test_fit_with_a_long_tail(race, who):
    points, values = np.random.default_rng(0).random((1000, 10)), np.random.default_rng(1).random(1000)
    fit = race("thin-plate fit, 1000 points in 10-D, degree 3", who, lambda: CLASSES[who](points, values, degree=3))
    assert rms(fit(points), values) < 1e-8


@both
@pytest.mark.parametrize(("count", "neighbors"), [(500, None), (8000, None), (8000, 30)])
def test_evaluate(race, who, count, neighbors):
    (points, values), (queries, truth) = cube(count), cube(20_000, seed=1)
    fitted = None if neighbors else CLASSES[who](points, values)
    job = f"thin-plate, 20000 queries on {count} points, neighbors={neighbors}"
    found = race(job, who, lambda: (fitted or CLASSES[who](points, values, neighbors))(queries), rounds=2)
    assert rms(found, truth) < 0.02


@both
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("job", ["fit", "evaluate", "neighbors=30"])
def test_kernels(race, who, kernel, job):
    (points, values), (queries, truth) = cube(2000), cube(5000, seed=1)

    def fit(neighbors=None):
        return CLASSES[who](points, values, neighbors, kernel=kernel, epsilon=6)

    fitted = fit()
    work = {"fit": fit, "evaluate": lambda: fitted(queries), "neighbors=30": lambda: fit(30)(queries)}[job]
    result = race(f"{kernel} {job}, 2000 points, 5000 queries", who, work, rounds=2)
    assert rms(result(queries) if job == "fit" else result, truth) < 0.1


@pytest.mark.slow
@pytest.mark.parametrize("who", [*CLASSES, "ferreus"])
@pytest.mark.parametrize("data", ["terrain", "cube"])
def test_patches(race, figure, who, data):
    points, values = scattered("jacksboro_dem") if data == "terrain" else cube(200_000)
    split = len(points) * 2 // 3
    y, d, x = points[:split], values[:split], points[split:]

    def with_ferreus():
        kernel = config.RBFKernelType.ThinPlateSpline if data == "terrain" else config.RBFKernelType.Linear
        return ferreus.RBFInterpolator(y, d, config.InterpolantSettings(kernel)).evaluate(x)

    if who == "ferreus":
        ferreus, config = (pytest.importorskip(name) for name in ("ferreus_rbf", "ferreus_rbf.interpolant_config"))
    work = {
        "rbfnet": lambda: rbfnet.RBFInterpolator(y, d, method="patches")(x),
        "scipy": lambda: scipy.interpolate.RBFInterpolator(y, d, neighbors=60)(x),
        "ferreus": with_ferreus,
    }[who]
    job = f"{data}, {len(y)} points, {len(x)} queries"
    figure(f"{job}: {who} RMSE {rms(race(job, who, work, rounds=1), values[split:]):.5g}")


def global_fit_memory(who):
    points, values = cube(8000)
    CLASSES[who](points[:100], values[:100])
    return measured(lambda: CLASSES[who](points, values))[2]


@pytest.mark.slow
def test_memory_of_a_global_fit(figure):
    megabytes = {who: in_new_process(global_fit_memory, who) for who in CLASSES}
    figure("thin-plate fit, 8000 points: " + ", ".join(f"{who} {size:.0f} MB" for who, size in megabytes.items()))
    assert megabytes["rbfnet"] <= megabytes["scipy"]


def fit_and_evaluate_patches(count):
    (points, values), (queries, truth) = cube(count), cube(count, seed=1)
    rbfnet.RBFInterpolator(points[:1000], values[:1000], method="patches")
    found, seconds, megabytes = measured(lambda: rbfnet.RBFInterpolator(points, values, method="patches")(queries))
    return seconds, megabytes, rms(found, truth)


@pytest.mark.slow
def test_a_million_points(figure):
    runs = {count: in_new_process(fit_and_evaluate_patches, count) for count in (100_000, 1_000_000)}
    for count, (seconds, megabytes, error) in runs.items():
        figure(f"patches, {count:,} 3-D points and queries: {seconds:.2f} s, {megabytes:.0f} MB, RMSE {error:.2g}")
    figure(f"ten times the points take {runs[1_000_000][0] / runs[100_000][0]:.1f} times as long")
    assert runs[1_000_000][1] < 2000


def test_automatic_smoothing_on_soil_samples(figure):
    points, values = scattered("meuse_zinc")
    folds = np.arange(len(points)) % 10

    def error(make):
        found = np.empty_like(values)
        for fold in range(10):
            found[folds == fold] = make(points[folds != fold], values[folds != fold])(points[folds == fold])
        return rms(found, values)

    ours, theirs = error(lambda y, d: rbfnet.RBFInterpolator(y, d, smoothing="auto")), error(CLASSES["scipy"])
    figure(f"Meuse zinc, 10-fold RMSE: smoothing='auto' {ours:.1f}, SciPy's default {theirs:.1f}")
    assert ours < theirs
