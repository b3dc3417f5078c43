"""Users' arrays, lists and frames as arrays that the core can view. The core checks the values."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
_Value = TypeVar("_Value")

_FLOAT32, _FLOAT64 = np.dtype(np.float32), np.dtype(np.float64)
_LARGEST_EXACT_INTEGER = 2**53
_TIME_TYPES = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, np.timedelta64)


@dataclass(frozen=True)
class Sparse:
    """The core's SparseRows."""

    values: NDArray[np.float64]
    columns: NDArray[np.int32]
    starts: NDArray[np.int64]
    width: int
    dtype = _FLOAT64

    @classmethod
    def of(cls, matrix: Any) -> Self:
        """Return the rows of a SciPy matrix or array of any format, which stays as it is."""
        if len(matrix.shape) != 2:
            raise ValueError(f"X must be 2-D, rows x features, but has shape {matrix.shape}")
        rows = matrix.tocsr()
        if not rows.has_canonical_format:
            rows = rows.copy()
            rows.sum_duplicates()
        values, columns = as_floats(rows.data, "X"), np.ascontiguousarray(rows.indices, np.int32)
        return cls(np.ascontiguousarray(values, _FLOAT64), columns, np.asarray(rows.indptr, np.int64), rows.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    def __len__(self) -> int:
        return len(self.starts) - 1


Rows = Floats | Sparse


class Training(NamedTuple):
    """The core's Dataset."""

    X: Rows
    y: Floats | None = None
    labels: NDArray[np.int32] | None = None
    n_classes: int = 0
    weights: NDArray[np.float64] | None = None
    groups: NDArray[np.int64] | None = None


def column_names(X: Any) -> list[Any] | None:
    """Return a pandas or polars frame's or an Arrow table's column names, else None."""
    # Here and below the type is asked, since a pandas object also answers to the names of its columns or rows.
    kind = type(X)
    if kind is list or kind is np.ndarray or kind is Sparse:
        return None
    attribute = "column_names" if hasattr(kind, "column_names") else "columns"
    if not (hasattr(kind, "shape") and hasattr(kind, attribute)):
        return None
    names = getattr(X, attribute)
    return list(np.asarray(names, object) if hasattr(kind, "iloc") else names)


def columns_of(frame: Any) -> Iterator[Any]:
    """Return the columns of whatever has `column_names`."""
    if hasattr(type(frame), "iloc"):
        return (column for _, column in frame.items())
    return (frame[key] for key in column_names(frame) or [])


def decoded(values: Any, name: str) -> Any:
    """Return a column that NumPy converts faithfully, and refuse what is still to be computed."""
    kind = type(values)
    # Computed one by one, arrays or columns from a shuffled frame can each come in another order.
    if hasattr(kind, "map_partitions") or hasattr(kind, "compute_chunk_sizes"):
        raise TypeError(
            f"{name} is a Dask {kind.__name__}: use rbfnet.dask.fit or rbfnet.dask.predict, or compute() the whole "
            "frame or array and then take its columns"
        )
    if hasattr(kind, "collect"):
        raise TypeError(f"{name} is a {kind.__name__}: collect() it first")
    if hasattr(getattr(values, "dtype", None), "pyarrow_dtype") and _is_dictionary(values.dtype.pyarrow_dtype):
        values = getattr(values, "array", values).__arrow_array__()
    # Arrow's conversion of a dictionary to NumPy can give a null the value of a category.
    if hasattr(type(values), "to_pylist") and _is_dictionary(getattr(values, "type", None)):
        return values.cast(values.type.value_type)
    return values


def as_scalar(value: _Value) -> _Value:
    """Return the one element of an array such as MATLAB's 1 x 1, and anything else as it is."""
    return value.item() if isinstance(value, np.ndarray) and value.size == 1 else value


def as_floats(values: Any, name: str, *, keep_integers: bool = False) -> Floats:
    """Return float32 or float64 values of any shape, without a copy if they are that already.

    `keep_integers` is for what goes straight to the core, which reads integers in place as float64.
    """
    if type(values) is not np.ndarray:
        values = _to_array(values, name)
    if (values.dtype is _FLOAT64 or values.dtype is _FLOAT32) and values.flags.aligned:
        return values  # type: ignore[no-any-return]
    kind = values.dtype.kind
    if kind == "O":
        return _from_objects(values, name)
    _refuse_kind(kind, name)
    if kind in "iu" and values.dtype.itemsize == 8 and values.size:
        require_exact(max(int(values.max()), -int(values.min())), name)
    if keep_integers and kind in "biu" and values.dtype.isnative and values.flags.aligned:
        return values.view({"b1": "u1", "u8": "i8"}.get(values.dtype.str[1:], values.dtype))  # type: ignore[no-any-return]
    return np.require(values, _FLOAT32 if kind == "f" and values.dtype.itemsize <= 4 else _FLOAT64, "A")


def as_rows(X: Any, name: str = "X", *, keep_integers: bool = False) -> Floats:
    """Return `X` as rows x features."""
    rows = as_floats(X, name, keep_integers=keep_integers)
    if rows.ndim != 2:
        raise ValueError(
            f"{name} must be 2-D, rows x features, but has shape {rows.shape}. {reshape_advice(rows.shape)}"
        )
    return rows


def reshape_advice(shape: tuple[int, ...]) -> str:
    """Return how to make rows of an array that is not 2-D."""
    if len(shape) > 2:
        return f"Reshape your data with reshape(-1, {shape[-1]}) if the last axis holds each point's coordinates."
    return "Reshape your data with reshape(-1, 1) if it is one feature, or reshape(1, -1) if it is one row."


def precision_of(rows: Floats) -> str:
    """Return the core's name for the precision in which these rows are computed."""
    return "float32" if rows.dtype == _FLOAT32 else "float64"


def as_weights(sample_weight: Any, rows: int) -> NDArray[np.float64] | None:
    """Return one contiguous weight a row, or None."""
    if sample_weight is None:
        return None
    weights = as_floats(sample_weight, "sample_weight")
    if weights.shape not in ((), (1, 1), (rows,)):
        raise ValueError(f"sample_weight must have shape ({rows},), not {weights.shape}")
    return np.ascontiguousarray(np.broadcast_to(weights.reshape(-1), rows), _FLOAT64)


def require_same_columns(X: Any, fitted: list[str]) -> None:
    """Refuse a frame whose columns are not those that the model was fitted on."""
    names = column_names(X) if fitted else None
    if names is None or (given := [str(name) for name in names]) == fitted:
        return
    if sorted(given) == sorted(fitted):
        raise ValueError(
            "The feature names should match those that were passed during fit.\n"
            f"Feature names must be in the same order as they were in fit.\nExpected {fitted}, got {given}."
        )
    # Columns numbered 0, 1, ... are those of a frame that was never given names.
    if [str(i) for i in range(len(given))] not in (given, fitted):
        unseen, missing = (sorted(set(a) - set(b)) for a, b in ((given, fitted), (fitted, given)))
        lists = {"unseen at fit time": unseen, "seen at fit time, yet now missing": missing}
        raise ValueError(
            "The feature names should match those that were passed during fit.\n"
            + "".join(
                f"Feature names {how}:\n" + "".join(f"- {n}\n" for n in which) for how, which in lists.items() if which
            )
        )


def require_unmasked(values: Any, name: str) -> None:
    """Refuse a masked array that hides anything."""
    if hasattr(type(values), "recordmask") and np.ma.is_masked(values):
        row = np.argwhere(np.atleast_1d(values.mask))[0, 0]
        raise ValueError(f"{name} has a masked value at row {row}: drop or fill the masked rows")


def _to_array(values: Any, name: str) -> NDArray[Any]:
    if hasattr(type(values), "nnz"):
        raise TypeError(f"{name} is sparse, and dense data is required: convert it with toarray()")
    if isinstance(values, (list, tuple)):
        return _from_list(values, name)
    require_unmasked(values, name)
    values = decoded(values, name)
    names = column_names(values)
    if not names or all(str(kind).lower() in ("float32", "float64") for kind in getattr(values, "dtypes", "?")):
        return np.asarray(values)
    # Column by column, since a whole frame's conversion turns times and huge integers into floats.
    columns = zip(names, columns_of(values), strict=True)
    return np.array([as_floats(column, f"{name}[{key!r}]") for key, column in columns]).T


def _is_dictionary(arrow_type: Any) -> bool:
    return hasattr(arrow_type, "index_type")


def _from_list(values: Sequence[Any], name: str) -> NDArray[Any]:
    if any(hasattr(kind, "recordmask") for kind in set(map(type, values))):
        require_unmasked(np.ma.stack(values), name)
    array = np.asarray(values)
    # Beside a float, NumPy rounds a huge integer without a word.
    suspect = array.dtype is _FLOAT64 and (abs(array) >= _LARGEST_EXACT_INTEGER).any()
    return np.asarray(values, object) if suspect else array


def _from_objects(values: NDArray[Any], name: str) -> Floats:
    types = set(map(type, values.flat))
    if any(issubclass(kind, _TIME_TYPES) for kind in types):
        _refuse_kind("M", name)
    if any(issubclass(kind, (complex, np.complexfloating)) for kind in types):
        _refuse_kind("c", name)
    if any(issubclass(kind, (str, bytes)) for kind in types):
        _refuse_kind("U", name)
    if any(issubclass(kind, Integral) for kind in types):
        require_exact(max(abs(int(value)) for value in values.flat if isinstance(value, Integral)), name)
    if any(kind.__name__ == "NAType" for kind in types):
        values = np.where(np.vectorize(lambda value: type(value).__name__ == "NAType")(values), np.nan, values)
    try:
        return values.astype(_FLOAT64)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must hold numbers: {error}") from None


def _refuse_kind(kind: str, name: str) -> None:
    if kind in "mM":
        raise ValueError(
            f"{name} holds dates or times: convert them to numbers, such as (t - start) / np.timedelta64(1, 's')"
        )
    if kind == "c":
        raise ValueError(f"Complex data not supported: convert {name} to separate real and imaginary columns")
    if kind not in "biuf":
        raise ValueError(f"{name} holds text or records: convert it to numbers, and encode any categories")


def require_exact(largest: float, name: str) -> None:
    """Refuse integers of this size if float64 would round them."""
    if largest > _LARGEST_EXACT_INTEGER:
        raise ValueError(
            f"{name} holds integers beyond 2**53, which float64 would round: subtract an offset, "
            "or convert them with astype(float) if the rounding does no harm"
        )
