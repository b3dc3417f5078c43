"""What surrounds a call into the core: threads, BLAS and the progress bar."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache
from numbers import Integral
from typing import Any

from rbfnet import _core

OnProgress = Callable[[str, int, int, float | None], None]


def fit_into_process() -> None:
    """Adapt OpenMP to where it runs. This comes before any other call into the core."""
    if sys.platform == "darwin":
        # Each wheel brings its own libomp, and the second to start aborts without this. scikit-learn sets it too.
        os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "True")
    if sys.platform == "linux" and not os.environ.get("OMP_NUM_THREADS"):
        from joblib import cpu_count

        # OpenMP knows the affinity, and may already have narrowed this thread's to one core.
        if (cores := cpu_count()) < len(os.sched_getaffinity(0)):
            _core.set_cpu_quota(cores)


def thread_count(n_jobs: int | None) -> int:
    """Return the core's thread count for a scikit-learn `n_jobs`; 0 is every core."""
    if n_jobs is None:
        return 0
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None or an integer other than 0, not {n_jobs!r}")
    return min(int(n_jobs), 2**31 - 1) if n_jobs > 0 else max(1, _core.default_threads() + 1 + int(n_jobs))


@cache
def blas_controller() -> Any:
    """Hand SciPy's BLAS to the core, and return the controller of its threads."""
    from scipy.linalg import cython_blas, cython_lapack
    from threadpoolctl import ThreadpoolController

    controller = ThreadpoolController().select(user_api="blas")
    _core.load_blas(cython_blas.__pyx_capi__ | cython_lapack.__pyx_capi__, *_local_limit(controller))
    return controller


def _local_limit(controller: Any) -> tuple[int, int]:
    """Return the addresses of the functions that set and get a thread's own limit in MKL or Accelerate, or 0."""
    from scipy.linalg import cython_blas

    def address(library: ctypes.CDLL, name: str) -> int:
        return ctypes.cast(getattr(library, name, 0), ctypes.c_void_p).value or 0

    for library in controller.lib_controllers:
        if library.internal_api == "mkl":
            return address(library.dynlib, "MKL_Set_Num_Threads_Local"), 0
    # threadpoolctl cannot see Accelerate, which has these from macOS 15. A look-up covers a module's dependencies.
    scipy_blas = ctypes.CDLL(cython_blas.__file__)
    return address(scipy_blas, "BLASSetThreading"), address(scipy_blas, "BLASGetThreading")


@cache
def _blas_with_own_threads() -> list[Any]:
    # An OpenMP build of OpenBLAS shares the core's threads, and its limit would become the core's.
    # The core limits MKL. The copy inside NumPy's wheel is not the one that SciPy lends.
    return [
        library
        for library in blas_controller().lib_controllers
        if (library.internal_api, getattr(library, "threading_layer", None)) != ("openblas", "openmp")
        and library.internal_api != "mkl"
        and os.path.basename(os.path.dirname(library.filepath)) != "numpy.libs"
    ]


def _set_threads(library: Any, threads: int) -> None:
    # Recent threadpoolctl silently ignores all threads but the first to set a limit, until that one is cleared.
    clear = getattr(library, "clear_controlling_thread", lambda force: None)
    clear(force=True)
    library.set_num_threads(threads)
    clear(force=True)


class _SerialBlas:
    """Holds each BLAS whose limit is global to the process to one thread while any fit runs."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._limits: list[tuple[Any, int]] = []

    def __enter__(self) -> None:
        with self._lock:
            if self._holders == 0:
                self._limits = [(lib, lib.num_threads) for lib in _blas_with_own_threads()]
                for library, _ in self._limits:
                    _set_threads(library, 1)
            self._holders += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._holders -= 1
            if self._holders == 0:
                for library, threads in self._limits:
                    _set_threads(library, threads)


_serial_blas = _SerialBlas()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_serial_blas.reset)


class _ProgressBar:
    def __init__(self) -> None:
        from tqdm.auto import tqdm

        self._bar = tqdm(desc="fitting")
        self._stage = ""

    def __call__(self, stage: str, done: int, total: int, loss: float | None) -> None:
        if stage != self._stage or done < self._bar.n:
            self._stage = stage
            self._bar.set_description_str(stage, refresh=False)
            self._bar.reset()
        self._bar.total = total or None
        self._bar.n = done
        self._bar.set_postfix_str("" if loss is None else f"loss={loss:.4g}")

    def close(self) -> None:
        self._bar.close()


def training(verbose: bool = False) -> AbstractContextManager[OnProgress | None]:
    """Surround any call that may use BLAS. Entering gives the progress callback to pass to the core."""
    return _with_progress_bar() if verbose else _serial_blas


@contextmanager
def _with_progress_bar() -> Iterator[OnProgress]:
    with _serial_blas, closing(_ProgressBar()) as bar:
        yield bar
