"""The default fit as the rows grow: its error, its time beside CatBoost's, and its memory.

The folder named by RBFNET_DATA has large/kin40k.csv.gz, large/keggdirected.csv.gz and tables/protein.csv.gz, whose
first column is a fold and whose last is the target, and scattered/jacksboro_dem.csv.gz, which has x, y and the height.
"""

import os
import time
from pathlib import Path

import numpy as np
import pytest
from peers import rms
from test_scale import in_new_process, measured

from rbfnet import RBFRegressor

needs_data = pytest.mark.skipif("RBFNET_DATA" not in os.environ, reason="RBFNET_DATA names no folder of tables")
FILES = {"kin40k": "large", "keggdirected": "large", "protein": "tables", "jacksboro_dem": "scattered"}


def split(name):
    """Shuffled training rows, their targets, test rows and theirs."""
    rng = np.random.default_rng(0)
    if name == "noisy":
        X = rng.normal(size=(220_000, 10))
        rows = np.column_stack([X, np.sin(2 * X[:, 0]) * X[:, 1] + np.abs(X[:, 2]) + rng.normal(size=len(X))])
    else:
        rows = np.loadtxt(Path(os.environ["RBFNET_DATA"], FILES[name], f"{name}.csv.gz"), delimiter=",", skiprows=1)
    rows = rng.permutation(rows)
    if name in ("noisy", "jacksboro_dem"):
        train, test = rows[:-20_000], rows[-20_000:]
    else:
        train, test = rows[rows[:, 0] != 0, 1:], rows[rows[:, 0] == 0, 1:]
    return train[:, :-1], train[:, -1], test[:, :-1], test[:, -1]


@needs_data
@pytest.mark.parametrize("name", ["jacksboro_dem", "kin40k", "noisy"])
def test_more_rows_give_a_better_model(name, figure):
    X, y, Q, truth = split(name)
    sizes = [1000, 2048, 2049, 4000, 8000, 16_000, 20_000, 20_001, 32_000, 65_536, 65_537, 130_000]
    errors, steps = [], []
    for rows in [*(size for size in sizes if size < len(X)), len(X)]:
        model = RBFRegressor(random_state=0).fit(X[:rows], y[:rows])
        errors.append(rms(model.predict(Q), truth))
        steps.append(f"{rows:,}: {errors[-1]:.4g} ({model.report_.n_centers} {model.report_.centers})")
    rise = max(errors / np.minimum.accumulate(errors)) - 1
    figure(f"{name}: the error is at most {rise:.1%} above that of fewer rows. {'; '.join(steps)}")


@needs_data
@pytest.mark.parametrize("name", FILES)
def test_beside_catboost(name, figure):
    from catboost import CatBoostRegressor

    X, y, Q, truth = split(name)
    X, y = X[:60_000], y[:60_000]
    results = []
    for model in (RBFRegressor(random_state=0), CatBoostRegressor(verbose=0, allow_writing_files=False)):
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            error = rms(model.fit(X, y).predict(Q), truth)
            seconds.append(time.perf_counter() - start)
        results.append((error, min(seconds)))
    (error, seconds), (peer_error, peer_seconds) = results
    figure(
        f"| {name} | {len(X):,} x {X.shape[1]} | {error:.4g} | {peer_error:.4g} | {seconds:.2f} | {peer_seconds:.2f} "
        f"| {peer_seconds / seconds:.2f} |"
    )


def fit_many(rows, noise):
    rng = np.random.default_rng(0)
    X = rng.random((rows + 10_000, 8))
    if noise:
        means = np.sin(6 * X[:, 0]) * X[:, 1] + X[:, 2] ** 2
    else:
        means = np.sin(6 * X[:, :4].sum(1)) * np.cos(5 * X[:, 4] * X[:, 5])
        means += np.sin(9 * X[:, 6] * X[:, 7] + 3 * X[:, 0])
    y = means[:rows] + noise * rng.normal(size=rows)
    model = RBFRegressor(random_state=0)
    _, seconds, memory = measured(lambda: model.fit(X[:rows], y))
    return (
        f"{rows:,} x 8, noise {noise}: {seconds:.1f} s, {memory:.0f} MB, {model.report_.n_centers} "
        f"{model.report_.centers}, error against the mean {rms(model.predict(X[rows:]), means[rows:]):.2g}"
    )


@pytest.mark.slow
@pytest.mark.parametrize("rows", [10**5, 10**6])
@pytest.mark.parametrize("noise", [0, 0.3])
def test_many_rows(rows, noise, figure):
    figure(in_new_process(fit_many, rows, noise))
