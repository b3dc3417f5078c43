"""Fits on a real cluster of two worker processes equal fits on one machine."""

import os
import signal
import sys

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from oracles import wave_problem
from subjects import run_python

import rbfnet
import rbfnet.dask

# More rows than the working sample holds, so that the workers' statistics decide the weights.
ROWS = 40_000
UNEVEN = (0, 7, 25_000, 0, 993, 14_000)
FIXED = {"n_centers": 20, "centers": "kmeans", "widths": 1.0, "alpha": 1e-3, "random_state": 0}

X, Y = wave_problem(ROWS, noise=0.1)
QUERIES = X[:200] + 0.01


def lazy(values, rows=UNEVEN):
    return da.from_array(values, (rows, *values.shape[1:]))


def assert_same(spread, local, method="predict", tolerance=1e-8):
    np.testing.assert_allclose(
        getattr(spread, method)(QUERIES), getattr(local, method)(QUERIES), atol=tolerance, rtol=0
    )


@pytest.mark.parametrize("solver", ["cholesky", "qr", "cg"])
def test_equals_the_fit_on_one_machine(on_cluster, solver):
    weights = np.random.default_rng(1).integers(0, 4, ROWS)
    targets = np.c_[Y, X[:, 0]]
    spread = rbfnet.dask.fit(rbfnet.RBFRegressor(solver=solver, **FIXED), lazy(X), lazy(targets, 9000), lazy(weights))
    local = rbfnet.RBFRegressor(solver=solver, **FIXED).fit(X, targets, weights)
    assert type(spread) is rbfnet.RBFRegressor
    np.testing.assert_allclose(spread.centers_, local.centers_, atol=1e-12)
    assert_same(spread, local, tolerance=1e-6 if solver == "cg" else 1e-8)


def test_automatic_choices_are_the_same():
    spread = rbfnet.dask.fit(rbfnet.RBFRegressor(30, refine=None, random_state=0), lazy(X), Y)
    assert_same(spread, rbfnet.RBFRegressor(30, refine=None, random_state=0).fit(X, Y), tolerance=1e-4)


def test_frames_with_classes_missing_from_partitions(on_cluster):
    frame = pd.DataFrame(
        {"a": X[:, 0], "b": X[:, 1], "label": np.array(["low", "mid", "top"])[np.digitize(Y, [0, 0.5])]}
    )
    frame = frame.sort_values("label", ignore_index=True)
    parts = dd.from_pandas(frame, npartitions=6)
    parts, frame = (
        parts.map_partitions(lambda part: part[part.index > 7000]),
        frame[frame.index > 7000],
    )  # empties the first partition
    options = {**FIXED, "class_weight": "balanced"}
    spread = rbfnet.dask.fit(rbfnet.RBFClassifier(**options), parts[["a", "b"]], parts["label"])
    local = rbfnet.RBFClassifier(**options).fit(frame[["a", "b"]], frame["label"])
    assert list(spread.classes_) == ["low", "mid", "top"]
    assert list(spread.feature_names_in_) == ["a", "b"]
    assert_same(spread, local, "predict_proba", 1e-6)
    np.testing.assert_array_equal(
        rbfnet.dask.predict(spread, parts[["a", "b"]]).compute(), spread.predict(frame[["a", "b"]])
    )
    with pytest.raises(ValueError, match="same order"):
        rbfnet.dask.predict(spread, parts[["b", "a"]])


def test_a_worker_killed_in_mid_fit(on_cluster, tmp_path):
    def fatal_on_third_read(block, block_id=None):
        if block_id[0] == 2:
            with open(tmp_path / "reads", "ab") as log:
                log.write(b".")
                reads = log.tell()
            if reads == 3:
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return block

    rows = lazy(X).map_blocks(fatal_on_third_read, meta=X[:0])
    before = set(on_cluster.run(os.getpid).values())
    spread = rbfnet.dask.fit(rbfnet.RBFRegressor(**FIXED), rows, lazy(Y))
    assert not before <= set(on_cluster.run(os.getpid, on_error="ignore").values())
    assert_same(spread, rbfnet.RBFRegressor(**FIXED).fit(X, Y))


def test_predictions_are_lazy_and_keep_their_model():
    model = rbfnet.RBFRegressor(**FIXED).fit(X[:500], np.c_[Y, -Y][:500])
    wanted = model.predict(X.astype(np.float32))
    result = rbfnet.dask.predict(model, da.from_array(X.astype(np.float32), (UNEVEN, 1)))
    model.fit(X[:500], Y[:500])
    assert (type(result), result.shape, result.dtype) == (da.Array, (ROWS, 2), np.float32)
    np.testing.assert_array_equal(result.compute(), wanted)


def test_unknown_chunk_sizes_and_lists():
    kept = X[:, 0] > 0.5
    labels = np.where(Y > 0.2, "yes", "no")[kept]
    spread = rbfnet.dask.fit(rbfnet.RBFClassifier(**FIXED), lazy(X)[lazy(kept)], labels.tolist())
    assert_same(spread, rbfnet.RBFClassifier(**FIXED).fit(X[kept], labels), "decision_function")


def test_infinity_is_located_and_the_model_kept():
    bad = X.copy()
    bad[25_010, 1] = np.inf
    model = rbfnet.RBFRegressor(**FIXED).fit(X[:500], Y[:500])
    network = model.network_
    with pytest.raises(ValueError, match="partition 4: X contains infinity at row 3, column 1"):
        rbfnet.dask.fit(model, lazy(bad), lazy(Y))
    with pytest.raises(ValueError, match="partition 4: X contains infinity at row 3"):
        rbfnet.dask.predict(model, lazy(bad)).compute()
    assert model.network_ is network


@pytest.mark.parametrize(
    ("options", "rows", "targets", "error", "message"),
    [
        ({}, lazy(X), Y[1:], ValueError, "40000 rows, but y has 39999"),
        ({}, X, Y, TypeError, "Dask array or DataFrame"),
        ({"centers": "all"}, lazy(X), Y, ValueError, "every row in one process"),
        ({"refine": "adam"}, lazy(X), Y, ValueError, "every row in one process"),
        ({}, lazy(X)[:0], Y[:0], ValueError, "no rows"),
    ],
)
def test_refusals(options, rows, targets, error, message):
    with pytest.raises(error, match=message):
        rbfnet.dask.fit(rbfnet.RBFRegressor(**options), rows, targets)


def test_a_rare_class_and_skewed_weights_give_the_same_sample():
    labels = np.where(np.arange(ROWS) % 9000 == 5, 2, Y > 0)
    weights = np.exp(3 * np.random.default_rng(0).normal(size=ROWS))
    spread = rbfnet.dask.fit(rbfnet.RBFClassifier(**FIXED), lazy(X), labels, weights)
    assert_same(spread, rbfnet.RBFClassifier(**FIXED).fit(X, labels, weights), "decision_function")


def test_one_weight_for_all_rows_and_lazy_intervals():
    model = rbfnet.dask.fit(rbfnet.RBFRegressor(**FIXED), lazy(X), Y, 2.0)
    assert_same(model, rbfnet.RBFRegressor(**FIXED).fit(X, Y, 2.0))
    bounds = rbfnet.dask.predict(model, lazy(QUERIES, (100, 0, 100)), method="predict_interval")
    np.testing.assert_allclose(dask.compute(*bounds), model.predict_interval(QUERIES))


@pytest.mark.parametrize("kind", [rbfnet.RBFRegressor, rbfnet.RBFClassifier])
def test_rows_of_weight_zero_need_no_target(kind):
    weights = np.arange(ROWS) % 3 * (np.arange(ROWS) >= 7)  # the first partition with rows has none of any weight
    targets = 1.0 * (Y > 0)
    spread = rbfnet.dask.fit(kind(**FIXED), lazy(X), lazy(np.where(weights, targets, np.nan), 9000), lazy(weights))
    method = "predict" if kind is rbfnet.RBFRegressor else "decision_function"
    assert_same(spread, kind(**FIXED).fit(X, targets, weights), method)


def test_arrays_share_the_tasks_that_they_come_from():
    table = lazy(np.c_[X, Y], 10_000).map_blocks(lambda block: np.random.default_rng().permutation(block))
    model = rbfnet.dask.fit(rbfnet.RBFRegressor(**FIXED), table[:, :2], table[:, 2])
    assert model.score(X, Y) > 0.9


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_each_task_of_a_prediction_uses_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    code = """
        import os, dask.array as da, numpy as np, rbfnet, rbfnet.dask

        X = np.random.default_rng(0).random((40_000, 2))
        few, y = X[:200], X[:200, 0]
        regressor = rbfnet.RBFRegressor(centers=few, widths=0.1, alpha=1.0, n_jobs=1).fit(few, y)
        regressor.set_params(n_jobs=None)
        interpolator = rbfnet.RBFInterpolator(few[:40], y[:40])
        before = len(os.listdir("/proc/self/task"))
        for model, method in [(regressor, "predict"), (regressor.network_, "predict"), (interpolator, "__call__")]:
            rbfnet.dask.predict(model, da.from_array(X, (20_000, 2)), method=method).compute(scheduler="sync")
        print(len(os.listdir("/proc/self/task")) - before)
        regressor.predict(X)
        print(len(os.listdir("/proc/self/task")) - before)
    """
    assert run_python(code).split() == ["0", "3"]
