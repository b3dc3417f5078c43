"""A container's CPU quota, `ulimit`, and the limits of BLAS and LAPACK."""

import re
import sys

import numpy as np
import pytest
from subjects import run_python

from rbfnet import RBFRegressor

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

# A host of 16 cores, as Python sees it, and a quota as joblib reports it.
IN_A_CONTAINER = """
    import os, sys, joblib, numpy as np
    os.environ.pop("OMP_NUM_THREADS", None)
    os.environ.update(setting.split("=") for setting in sys.argv[2:])
    os.sched_getaffinity, joblib.cpu_count = lambda pid: set(range(16)), lambda: int(sys.argv[1])
    import rbfnet, threadpoolctl
    X = np.random.default_rng(0).random((30_000, 2))
    def team(work):
        before = set(os.listdir("/proc/self/task"))
        work()
        return 1 + len(set(os.listdir("/proc/self/task")) - before)
    def predict():
        rbfnet.Network(X[:999], 1, X[:999, 0]).predict(X)
"""


@linux_only
@pytest.mark.parametrize("work", ["predict", "lambda: rbfnet.RBFInterpolator(X[:999], X[:999], n_jobs=16)(X)"])
def test_threads_keep_to_a_cpu_quota(work):
    code = f"""
    threadpoolctl.threadpool_limits(16, "openmp")
    print(team({work}), rbfnet._runtime.thread_count(-2))
    """
    assert run_python(IN_A_CONTAINER + code, 3) == "3 2"


@linux_only
def test_omp_num_threads_overrides_the_quota():
    assert run_python(IN_A_CONTAINER + "    print(team(predict))", 1, "OMP_NUM_THREADS=4") == "4"


UNDER_ULIMIT = """
    import os, resource, sys, numpy as np
    os.environ["OMP_NUM_THREADS"] = "2"
    from rbfnet import RBFInterpolator, RBFRegressor
    X = np.random.default_rng(0).random((12_000, 2))
    def fit(rows, **options):
        return RBFRegressor(widths=0.01, alpha=1.0, n_jobs=2, **options).fit(X[:rows], X[:rows, 0])
    def attempt(work):
        try:
            work()
            print("done")
        except MemoryError as error:
            print(error)
    small = fit(3000, centers=X[:300])
    kind, field = {"-d": (resource.RLIMIT_DATA, "VmData:"), "-v": (resource.RLIMIT_AS, "VmSize:")}[sys.argv[1]]
    held = 1024 * int(open("/proc/self/status").read().partition(field)[2].split()[0])
    resource.setrlimit(kind, (held + 200_000_000, resource.getrlimit(kind)[1]))
"""


@linux_only
@pytest.mark.parametrize("flag", ["-d", "-v"])
def test_refusals_follow_ulimit(flag):
    code = """
    attempt(lambda: RBFInterpolator(X, X[:, 0]))
    attempt(lambda: fit(12_000, centers="all"))
    attempt(lambda: fit(3000, centers=X[:2000], solver="svd"))
    attempt(lambda: small.network_.predict_std(np.broadcast_to(0.5, (10**8, 2))))
    attempt(lambda: fit(3000, centers=X[:1800]))
    """
    interpolator, every_row, svd, matrix, cholesky = run_python(UNDER_ULIMIT + code, flag).splitlines()
    limit = rf"of memory, and \d+ MB is left of the [\d.]+ [MG]B that `ulimit {flag}` allows\. Use"
    assert re.search(rf"needs 1\.2 GB {limit} method='patches'", interpolator)
    assert re.search(rf"needs 1\.2 GB {limit} centers='kmeans'", every_row)
    assert re.search(rf"needs 256 MB {limit} solver='qr'", svd)
    assert re.search(rf"needs 800 MB {limit} fewer rows", matrix)
    assert cholesky == "done"


@linux_only
def test_a_unit_on_too_many_rows_is_refused_with_the_way_out():
    code = """
    many = np.broadcast_to(np.arange(1_000_000.0)[:, None], (1_000_000, 8))
    attempt(lambda: RBFRegressor(centers="cells").fit(many, many[:, 0]))
    """
    assert re.search(r"1000000 rows.* needs 1\.5 GB .*centers='inducing'", run_python(UNDER_ULIMIT + code, "-d"))


@linux_only
def test_room_is_asked_for_the_threads_buffers():
    code = """
    attempt(lambda: fit(3000, centers=X[:2700]))
    """
    assert re.search(r"on 2 threads needs 271 MB.*n_jobs", run_python(UNDER_ULIMIT + code, "-d"))


@linux_only
def test_any_other_failed_allocation_names_the_limit():
    code = """
    from rbfnet import Network
    network = Network([0.0], 1, [1.0], classes=[0, 1])
    attempt(lambda: network.classify(np.broadcast_to(0.5, (10**8, 1))))
    """
    assert re.search(r"needs more memory .* `ulimit -d` allows\. Use fewer", run_python(UNDER_ULIMIT + code, "-d"))


@linux_only
def test_an_svd_stays_within_what_its_guard_allows():
    code = """
        import numpy as np, rbfnet
        X = np.random.default_rng(0).random((1300, 2))
        def fit(centers):
            options = {"widths": 0.01, "alpha": 1.0, "penalty": "smoothness", "solver": "svd", "n_jobs": 1}
            rbfnet.RBFRegressor(centers=X[:centers], **options).fit(X, X[:, 0])
        fit(300)
        before = peak_bytes()
        fit(1200)
        print((peak_bytes() - before) / 1200**2)
    """
    assert 24 < float(run_python(code)) < 64


def test_an_svd_beyond_lapacks_integers_is_refused():
    rows = np.arange(27_000.0)[:, None]
    with pytest.raises(ValueError, match=r"at most 26000 centers.*solver='qr'"):
        RBFRegressor(centers=rows, solver="svd").fit(rows, rows[:, 0])


@pytest.mark.parametrize("library", ["mkl", "accelerate"])
def test_a_blas_with_a_limit_for_each_thread_is_limited_on_every_thread_and_restored(library):
    code = """
        import ctypes, sys, threading, types
        from concurrent.futures import ThreadPoolExecutor
        import numpy as np, scipy.linalg, threadpoolctl
        from rbfnet import RBFRegressor

        limits, lowered = {}, set()
        def get():
            return limits.get(threading.get_ident(), 0)
        def swap(limit):
            old, limits[threading.get_ident()] = get(), limit
            lowered.update([threading.get_ident()] if limit == 1 else [])
            return old
        setter, getter = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int), ctypes.CFUNCTYPE(ctypes.c_int)
        limits[threading.get_ident()] = 5
        found = threadpoolctl.ThreadpoolController().select(user_api="none")
        if sys.argv[1] == "mkl":
            functions = types.SimpleNamespace(MKL_Set_Num_Threads_Local=setter(swap))
            found.lib_controllers = [types.SimpleNamespace(internal_api="mkl", dynlib=functions)]
        else:
            functions = types.SimpleNamespace(BLASGetThreading=getter(get))
            functions.BLASSetThreading = setter(lambda limit: 0 * swap(limit))  # it returns a status
            ctypes.CDLL = lambda path: functions
        threadpoolctl.ThreadpoolController = lambda: types.SimpleNamespace(select=lambda user_api: found)

        X = np.random.default_rng(0).random((3000, 2))
        def fit():
            return RBFRegressor(centers=X[:300], widths=0.3, alpha=1.0, n_jobs=2).fit(X, X[:, 0]).score(X, X[:, 0])
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(fit)
            assert min(fit(), other.result()) > 0.9
        print(len(lowered) >= 2, limits.pop(threading.get_ident()), set(limits.values()))
    """
    assert run_python(code, library) == "True 5 {0}"


@linux_only
def test_a_second_libomp_is_allowed_on_macos():
    code = """
        import os, sys, numpy
        os.environ.pop("KMP_DUPLICATE_LIB_OK", None)
        sys.platform = "darwin"
        import rbfnet
        print(os.environ["KMP_DUPLICATE_LIB_OK"], "sklearn" in sys.modules)
    """
    assert run_python(code) == "True False"
