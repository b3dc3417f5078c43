"""Scattered-data interpolation, with the interface of scipy.interpolate.RBFInterpolator."""

import math
import warnings
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from itertools import combinations_with_replacement
from types import GenericAlias
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rbfnet import _core, _runtime
from rbfnet._data import (
    Floats,
    as_floats,
    column_names,
    decoded,
    require_same_columns,
    require_unmasked,
    reshape_advice,
)
from rbfnet._files import Saveable
from rbfnet._network import Network
from rbfnet._report import Report


class _Layout(NamedTuple):
    """How one point's values map to the core's real columns."""

    shape: tuple[int, ...]
    is_complex: bool

    @property
    def columns(self) -> int:
        return math.prod(self.shape) * (2 if self.is_complex else 1)

    def restore(self, columns: NDArray[np.float64], *trailing: int) -> NDArray[Any]:
        if not self.is_complex:
            return columns.reshape(len(columns), *self.shape, *trailing)
        parts = columns.reshape(len(columns), *self.shape, 2, *trailing)
        return np.ascontiguousarray(np.moveaxis(parts, 1 + len(self.shape), -1)).view(np.complex128)[..., 0]


_ONE_REAL = _Layout((), is_complex=False)
_PER_AXIS = " For one an axis, multiply the columns of `y` and of the queries by them, and use epsilon=1."


class RBFInterpolator(Saveable):
    """A function through values at scattered points: a drop-in for SciPy's class of this name.

    It computes in float64, owns its data, and is immutable and thread-safe. Repeated points are
    merged, and points on a line or plane are fitted rather than refused. If a system is too
    ill-conditioned to meet its data, a ``scipy.linalg.LinAlgWarning`` says by how much.

    Parameters
    ----------
    y : array of shape (n_points, n_dims)
        The points.
    d : array of shape (n_points, ...)
        The values, real or complex.
    neighbors : int, optional
        Fit each query to this many nearest points. With ``method="patches"``, the points in a patch.
    smoothing : float, array of shape (n_points,) or "auto"
        0 passes through the data; large values approach the least-squares polynomial.
        "auto" takes the value with the least leave-one-out error.
    kernel : str
        "linear", "thin_plate_spline", "cubic", "quintic", "multiquadric", "inverse_multiquadric",
        "inverse_quadratic", "gaussian", "laplace", "matern32" or "matern52".
    epsilon : float or "auto", optional
        The kernel is a function of ``epsilon * distance``. The first four kernels default to 1;
        the others need a value, or "auto" for the one with the least leave-one-out error.
    degree : int, optional
        Of the polynomial tail; -1 is none. Defaults to the least that the kernel needs, and at least 0.
    method : "global" or "patches"
        "patches" blends local fits smoothly, in linear time and memory, in 1 to 3 dimensions.
    n_jobs : int, optional
        Threads; by default every core. The result does not depend on it.
    verbose : bool
        Show a progress bar.

    Attributes
    ----------
    report : Report
        The residual, a condition estimate, merged rows and more; docs/interpolation.md lists the fields.
    network : Network or None
        The interpolant, if it is one global system's.
    """

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(
        self,
        y: ArrayLike,
        d: ArrayLike,
        neighbors: float | None = None,
        smoothing: ArrayLike | Literal["auto"] = 0.0,
        kernel: str = "thin_plate_spline",
        epsilon: float | Literal["auto"] | None = None,
        degree: int | None = None,
        *,
        method: Literal["global", "patches"] = "global",
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        points = _as_points(y, "`y`")
        values, layout = _as_values(d, len(points))
        each_smoothing = _as_smoothing(smoothing, len(points))
        kernel = str(kernel).lower()
        least_degree, scale_invariant = _core.interpolate.describe_kernel(kernel)
        if epsilon is None and not scale_invariant:
            raise ValueError(f"`epsilon` must be specified if `kernel` is '{kernel}': give a number, or 'auto'.")
        # Clamped to what the core's integers hold; it refuses what is out of range.
        degree = None if degree is None else int(max(-2, min(_as_number(degree, "`degree`"), 2**30)))
        if degree is not None and -1 < degree < least_degree:
            warnings.warn(
                f"`degree` should not be below {least_degree} except -1 when `kernel` is '{kernel}': the system "
                "may be singular, and smoothing may not smooth.",
                UserWarning,
                stacklevel=2,
            )
        self._configure(layout, n_jobs, verbose)
        with _progress(verbose) as on_progress:
            self._core = _core.interpolate.Interpolator(
                points,
                values,
                kernel,
                None
                if epsilon is None or _is_auto(epsilon, "`epsilon`")
                else _as_number(epsilon, "`epsilon`", _PER_AXIS),
                each_smoothing,
                degree,
                None if neighbors is None else int(max(0, min(_as_number(neighbors, "`neighbors`"), 2**62))),
                str(method),
                [] if points is y else [str(name) for name in column_names(y) or []],
                self._threads,
                on_progress,
            )
        _warn(self._core.warnings)

    def _configure(self, layout: _Layout, n_jobs: int | None, verbose: bool) -> None:
        self._layout, self._n_jobs, self._verbose = layout, n_jobs, verbose
        self._threads = _runtime.thread_count(n_jobs)

    @cached_property
    def report(self) -> Report:
        return Report(**self._core.report)

    def __call__(self, x: ArrayLike) -> NDArray[Any]:
        """Return the values at `x`, of shape (n_queries, ...) for `x` of shape (n_queries, n_dims)."""
        return self._evaluate(x, gradients=False)

    def gradient(self, x: ArrayLike) -> NDArray[Any]:
        """Return the derivatives at `x`, of shape (n_queries, ..., n_dims)."""
        return self._evaluate(x, gradients=True)

    def _evaluate(self, x: ArrayLike, gradients: bool) -> NDArray[Any]:
        queries = _as_points(x, "`x`")
        if queries is not x:
            require_same_columns(x, self._core.feature_names)
        with _progress(self._verbose and self.report.method == "neighbors") as on_progress:
            columns, messages = self._core.evaluate(queries, gradients, self._threads, on_progress)
        _warn(messages, stacklevel=4)
        return self._layout.restore(columns, queries.shape[1]) if gradients else self._layout.restore(columns)

    def leave_one_out(self) -> NDArray[Any]:
        """Return each value less what the fit would give there without that point and its repeats.

        The shape is that of `d`. No refitting is needed.
        """
        return self._layout.restore(self._core.leave_one_out(self._threads))

    def with_values(self, d: ArrayLike) -> Self:
        """Return the interpolator of other values, of any trailing shape, on the same points and settings.

        A global interpolator reuses its factorisation, so this costs n_points**2 rather than n_points**3.
        """
        values, layout = _as_values(d, len(self.y))
        other = type(self).__new__(type(self))
        other._configure(layout, self._n_jobs, self._verbose)
        with _progress(self._verbose) as on_progress:
            other._core = self._core.with_values(values, self._threads, on_progress)
        _warn(other._core.warnings)
        return other

    @property
    def y(self) -> NDArray[np.float64]:
        """The points, read-only."""
        return self._core.points

    @property
    def d(self) -> NDArray[np.float64]:
        """The values as real columns, read-only."""
        return self._core.values

    @property
    def d_shape(self) -> tuple[int, ...]:
        return self._layout.shape

    @property
    def d_dtype(self) -> type:
        return np.complex128 if self._layout.is_complex else np.float64

    @property
    def neighbors(self) -> int | None:
        return None if self._core.neighbors is None else min(self._core.neighbors, len(self.y))

    @property
    def smoothing(self) -> NDArray[np.float64]:
        """One value a point, as given or as chosen."""
        return np.broadcast_to(self._core.smoothing[:, 0], len(self.y))

    @property
    def kernel(self) -> str:
        return self._core.kernel

    @property
    def epsilon(self) -> float:
        """As given or as chosen."""
        return self._core.epsilon

    @property
    def degree(self) -> int:
        return self._core.degree

    @property
    def powers(self) -> NDArray[np.int64]:
        """The exponents of the monomials that span the tail, of shape (n_monomials, n_dims)."""
        dims = self.y.shape[1]
        factors = (each for n in range(self.degree + 1) for each in combinations_with_replacement(range(dims), n))
        return np.array([[each.count(k) for k in range(dims)] for each in factors], np.int64).reshape(-1, dims)

    @property
    def method(self) -> str:
        return self._core.method

    @property
    def network(self) -> Network | None:
        core = self._core.network
        return None if core is None else Network._wrap(core, flat=not self.d_shape)

    def __repr__(self) -> str:
        return f"<RBFInterpolator: {len(self.y)} points in {self.y.shape[1]}-D, {self.kernel}, {self.report.method}>"

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        return self._core.to_file(), {**self._layout._asdict(), "n_jobs": self._n_jobs}

    def _read(self, file: _core.ModelFile, state: dict[str, Any]) -> None:
        core = _core.interpolate.Interpolator.from_file(file, _runtime.thread_count(state.get("n_jobs")))
        columns = core.values.shape[1]
        layout = _Layout(tuple(state.get("shape", [columns] if columns > 1 else [])), bool(state.get("is_complex")))
        if not all(type(size) is int and size > 0 for size in layout.shape) or layout.columns != columns:
            raise ValueError("the model file is inconsistent: its values do not have the shape that it states")
        self._configure(layout, state.get("n_jobs"), verbose=False)
        self._core = core

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        interpolator = cls.__new__(cls)
        interpolator._read(file, state)
        return interpolator

    def __getstate__(self) -> tuple[bytes, dict[str, Any]]:
        file, state = self._to_file()
        return file.to_bytes(), state

    def __setstate__(self, state: tuple[bytes, dict[str, Any]]) -> None:
        self._read(_core.ModelFile.from_bytes(state[0]), state[1])


_SILENT = nullcontext()


def _progress(verbose: bool) -> AbstractContextManager[_runtime.OnProgress | None]:
    # Interpolation calls no BLAS, so a silent call needs nothing around it.
    return _runtime.training(verbose) if verbose else _SILENT


def _as_points(given: Any, name: str) -> Floats:
    points = as_floats(given, name)
    if points.ndim != 2:
        raise ValueError(
            f"{name} must be a 2-dimensional array. Its shape is {points.shape}. {reshape_advice(points.shape)}"
        )
    return points


def _as_values(d: Any, rows: int) -> tuple[Floats, _Layout]:
    if type(d) is np.ndarray and d.shape == (rows,) and d.dtype.kind != "c":
        return as_floats(d, "`d`"), _ONE_REAL
    require_unmasked(d, "`d`")
    d = decoded(d, "`d`")
    is_complex = np.iscomplexobj(d)
    values: NDArray[Any] = np.array(d, np.complex128, order="C") if is_complex else as_floats(d, "`d`")
    if values.shape[:1] != (rows,):
        raise ValueError(f"Expected the first axis of `d` to have length {rows}.")
    columns = values.reshape(rows, math.prod(values.shape[1:]))
    return columns.view(np.float64) if is_complex else columns, _Layout(values.shape[1:], is_complex)


def _as_smoothing(smoothing: Any, rows: int) -> float | Floats | None:
    if isinstance(smoothing, (float, int)):
        return float(smoothing)
    if _is_auto(smoothing, "`smoothing`"):
        return None
    values = as_floats(smoothing, "`smoothing`")
    if values.shape not in ((), (1, 1), (rows,)):
        raise ValueError(f"Expected `smoothing` to be a scalar or have shape ({rows},).")
    return values.reshape(-1)


def _as_number(given: Any, name: str, advice: str = "") -> float:
    if type(given) in (float, int):
        return float(given)
    values = as_floats(given, name)
    if values.size != 1:
        raise ValueError(f"{name} must be one number, but has shape {values.shape}.{advice}")
    return float(values.item())


def _is_auto(value: Any, name: str) -> bool:
    if isinstance(value, str) and value != "auto":
        raise ValueError(f"{name} must be a number or 'auto', not {value!r}.")
    return isinstance(value, str)


def _warn(messages: list[str], stacklevel: int = 3) -> None:
    for message in messages:
        from scipy.linalg import LinAlgWarning

        warnings.warn(message, LinAlgWarning, stacklevel=stacklevel)
