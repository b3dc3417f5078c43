"""Behaviour within a process: threads, forks, Ctrl-C and memory."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from oracles import wave_problem
from subjects import SUBJECTS, TEXTBOOK, each_subject, evaluate, run_python
from threadpoolctl import threadpool_info, threadpool_limits

from rbfnet import RBFRegressor
from rbfnet._runtime import training

X, y = wave_problem(100, noise=0.05)


def blas_threads():
    return [library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"]


@each_subject()
def test_one_and_two_threads_give_the_same_model(subject):
    def outputs(threads):
        with threadpool_limits(threads):
            return evaluate(subject.fit(*wave_problem(400, noise=0.05)), X)

    assert_array_equal(outputs(1), outputs(2))


@pytest.mark.parametrize("solver", ["auto", "cholesky", "qr", "cg"])
def test_large_fits_ignore_n_jobs(solver):
    rows, targets = wave_problem(40_000, features=5, noise=0.05)
    options = TEXTBOOK | {"n_centers": 60, "solver": solver, "random_state": 0}
    one, two = (RBFRegressor(**options, n_jobs=n_jobs).fit(rows, targets) for n_jobs in (1, 2))
    assert_array_equal(one.predict(rows), two.predict(rows))


def test_eight_threads_predict_while_others_fit():
    rows = [wave_problem(3000, seed=1)[0].astype(dtype) for dtype in (np.float32, np.float64)]
    wanted = [[evaluate(model, r) for r in rows] for model in (subject.fit(X, y) for subject in SUBJECTS)]
    models = [subject.fit(X, y) for subject in SUBJECTS]  # unused so far, so the threads race to any lazy state
    threads_before, start, fitted = blas_threads(), threading.Barrier(10), threading.Event()

    def predict(which):
        start.wait()
        while True:
            for model, outputs in zip(models, wanted, strict=True):
                assert_array_equal(evaluate(model, rows[which % 2]), outputs[which % 2])
            if fitted.wait(0.05):
                return

    def fit():
        start.wait()
        for subject, outputs in zip(SUBJECTS, wanted, strict=True):
            assert_array_equal(evaluate(subject.fit(X, y), rows[1]), outputs[1])

    with ThreadPoolExecutor(10) as pool:
        predicting = [pool.submit(predict, which) for which in range(8)]
        try:
            for job in [pool.submit(fit) for _ in range(2)]:
                job.result()
        finally:
            fitted.set()
        for job in predicting:
            job.result()
    assert blas_threads() == threads_before


def test_blas_is_held_to_one_thread_and_restored_whichever_threads_start_and_finish():
    before, first = blas_threads(), training()
    with training():
        inside = blas_threads()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(first.__enter__).result()
        with training():
            pool.submit(first.__exit__, None, None, None).result()
            assert blas_threads() == inside
        assert blas_threads() == before


def test_a_failed_fit_restores_blas_threads():
    before = blas_threads()
    with pytest.raises(ValueError, match="alpha"):
        RBFRegressor(alpha=-1).fit(X, y)
    assert blas_threads() == before


@pytest.mark.skipif(sys.platform != "linux", reason="forking after threads is safe only on Linux")
def test_a_forked_child_can_fit():
    code = """
        import os, signal, numpy as np, rbfnet
        X = np.random.default_rng(0).random((20_000, 4))
        def fit():
            model = rbfnet.RBFRegressor(100, widths="nearest", alpha=0.1, random_state=0, n_jobs=2)
            return model.fit(X, X[:, 0]).predict(X)
        wanted = fit()
        if os.fork() == 0:
            signal.alarm(120)
            os._exit(0 if np.array_equal(fit(), wanted) else 1)
        print(os.wait()[1], np.array_equal(fit(), wanted))
    """
    assert run_python(code) == "0 True"


@pytest.mark.skipif(sys.platform != "linux", reason="forking after threads is safe only on Linux")
@pytest.mark.parametrize("imported", ["before", "after"])
def test_a_child_can_predict_and_fork_after_another_library_used_openmp(imported):
    runtimes = [library["filepath"] for library in threadpool_info() if library["prefix"] == "libgomp"]
    code = """
        import ctypes, os, signal, sys, numpy as np
        region = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda data: None)
        runtimes = [ctypes.CDLL(path) for path in sys.argv[2:]]
        if sys.argv[1] == "before":
            import rbfnet
        for runtime in runtimes:
            runtime.GOMP_parallel(region, None, 2, 0)

        def in_child(generations):
            if os.fork() == 0:
                signal.alarm(60)
                from rbfnet import RBFInterpolator
                X = np.random.default_rng(0).random((20_000, 2))
                one, two = (RBFInterpolator(X[:999], X[:999], n_jobs=n_jobs)(X) for n_jobs in (1, 2))
                os._exit(0 if np.array_equal(one, two) and (generations == 1 or in_child(generations - 1) == 0) else 1)
            return os.wait()[1]
        print(in_child(2))
    """
    assert run_python(code, imported, *runtimes) == "0"


def test_python_exits_cleanly_while_daemon_threads_are_in_the_core(tmp_path):
    code = """
        import sys, threading, time, numpy as np
        from rbfnet import Network, RBFInterpolator, RBFRegressor, load
        X = np.random.default_rng(0).random((200_000, 2))
        network = Network(X[:5000], 1, X[:5000, 0])
        network.save(sys.argv[1])
        def fit(verbose):
            RBFRegressor(centers=X[:1500], widths=0.02, alpha=1.0, verbose=verbose).fit(X, X[:, 0])
        jobs = [lambda: network.predict(X[:1]), lambda: network.predict(X), lambda: load(sys.argv[1])]
        jobs += [lambda: fit(False), lambda: fit(True), lambda: RBFInterpolator(X, X, method="patches")]
        def repeat(job):
            while True:
                job()
        for job in jobs:
            threading.Thread(target=repeat, args=[job], daemon=True).start()
        time.sleep(1)
        print("leaving")
    """
    assert run_python(code, tmp_path / "model.rbf") == "leaving"


@pytest.mark.skipif(os.name != "posix", reason="needs setitimer")
@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (12_000, {"centers": "all"}),
        (400_000, {"n_centers": 3000, "centers": "kmeans"}),
        (400_000, {"n_centers": 2000, "centers": "sample", "solver": "qr"}),
        (400_000, {"n_centers": 2000, "centers": "sample", "solver": "lms"}),
    ],
    ids=["kernel system", "k-means", "qr", "lms"],
)
def test_ctrl_c_stops_a_long_fit_and_keeps_the_old_model(rows, options):
    import signal

    model = RBFRegressor(**TEXTBOOK).fit(X, y)
    before, data = model.predict(X), wave_problem(rows, features=6)
    model.set_params(n_centers="auto", widths=1.0).set_params(**options)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            model.fit(*data)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
    assert_array_equal(model.predict(X), before)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_prediction_of_over_2_to_the_31_pairs_needs_little_memory():
    code = """
        import numpy as np, rbfnet
        X = np.full((1_100_000, 2), 0.5, np.float32)
        network = rbfnet.Network(np.random.default_rng(0).random((2000, 2)), 0.1, np.arange(2000) % 3 - 1)
        before = peak_bytes()
        outputs = network.predict(X)
        print(peak_bytes() - before - outputs.nbytes < 50e6, (outputs == outputs[0]).all())
    """
    assert run_python(code) == "True True"


@pytest.mark.parametrize("options", [{"centers": "all"}, {"n_centers": 1_000_000}], ids=str)
def test_a_fit_too_large_for_memory_is_refused_with_its_size_and_a_way_out(options):
    rows = np.arange(1e6)[:, None]
    with pytest.raises(MemoryError, match=r"needs [\d.]+ GB.*Use .*n_centers"):
        RBFRegressor(**options).fit(rows, rows[:, 0])
