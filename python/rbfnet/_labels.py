"""Class labels of any type, to and from the codes and the three label types of the core."""

import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbfnet._data import as_floats, as_weights, column_names, columns_of, decoded

# Labels that stay objects. The core holds them as ISO 8601 text. A datetime is also a date, so it comes first.
_TIMES: dict[str, Any] = {"datetime": datetime.datetime, "date": datetime.date, "time": datetime.time}


def as_labels(y: Any) -> NDArray[Any]:
    """Return `y` as a 1-D array of one type, refusing missing and continuous values."""
    labels, missing = _read(y)
    if missing is not None:
        _require_present(missing)
    return labels


def as_indicators(y: Any) -> NDArray[Any] | None:
    """Return a `y` that has a column of 0 and 1 for each of several labels, or None if it has one label a row."""
    shape = np.asarray(y, object).shape if isinstance(y, list | tuple) else getattr(y, "shape", ())
    if len(shape) != 2 or shape[1] < 2:
        return None
    given = y.toarray() if hasattr(type(y), "nnz") else y
    try:
        values = as_floats(given, "y")
    except (TypeError, ValueError):
        values = np.full(shape, 2.0)
    if not ((values == 0) | (values == 1) | np.isnan(values)).all():
        raise ValueError(
            f"y has {shape[1]} columns, so each must be a label that is 0 or 1. For several targets with other "
            "classes, use MultiOutputClassifier"
        )
    own = np.asarray(given)
    return own if own.dtype.kind in "biuf" else values


def indicator_type(name: str) -> str:
    """Return the name of a type that labels of 0 and 1 can have, as a file gives it."""
    if np.dtype(name).kind not in "biuf":
        raise ValueError(f"{name} is not a type of label")
    return name


def encode_rows(
    y: Any, sample_weight: Any, rows: int
) -> tuple[NDArray[Any], NDArray[np.int32], NDArray[np.float64] | None]:
    """Return the classes, and the rows' codes and weights. A row of weight 0 needs no label, and then has code 0."""
    labels, missing = _read(y)
    if (given := len(labels if missing is None else missing)) != rows:
        raise ValueError(f"X has {rows} rows, but y has {given}")
    weights = as_weights(sample_weight, rows)
    if missing is None:
        return *encode(labels), weights
    _require_present(missing if weights is None else missing & (weights != 0))
    codes = np.zeros(rows, np.int32)
    classes, codes[~missing] = encode(labels)
    return classes, codes, weights


def encode(labels: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.int32]]:
    """Return the sorted classes, and each label's position among them."""
    if labels.dtype.kind != "O":
        classes, codes = np.unique(labels, return_inverse=True)
        return classes, codes.astype(np.int32)
    position = {label: code for code, label in enumerate(sorted(set(labels)))}
    return np.array(list(position), object), np.fromiter(map(position.__getitem__, labels), np.int32, len(labels))


def positions(labels: NDArray[Any], classes: NDArray[Any]) -> NDArray[np.int32]:
    """Return each label's position among the classes, or -1."""
    if labels.dtype.kind == classes.dtype.kind and labels.dtype.kind in "mM":  # whose units may differ
        unit = np.promote_types(labels.dtype, classes.dtype)
        labels, classes = labels.astype(unit), classes.astype(unit)
    position = {label: code for code, label in enumerate(classes.tolist())}
    return np.array([position.get(label, -1) for label in labels.tolist()], np.int32)


def to_core(classes: NDArray[Any]) -> list[Any]:
    """Return the classes as integers, floats or text."""
    if classes.dtype.kind == "S":
        return [label.decode("latin-1") for label in classes]
    if _time_name(classes):
        return [label.isoformat() for label in classes]
    stored = {"f": np.float64, "U": str, "O": object}.get(classes.dtype.kind, np.int64)
    return list(classes.astype(stored).tolist())


def type_name(classes: NDArray[Any]) -> str:
    """Return what `from_core` needs to undo `to_core`."""
    return _time_name(classes) or (classes.dtype.kind if classes.dtype.kind in "SU" else str(classes.dtype.name))


def from_core(stored: list[Any], name: str) -> NDArray[Any]:
    """Return the classes in their own type."""
    if name == "S":
        return np.array([label.encode("latin-1") for label in stored])
    if name in _TIMES:
        return np.array([_TIMES[name].fromisoformat(label) for label in stored], object)
    dtype = np.dtype(name)
    if dtype.itemsize > 16:
        raise ValueError(f"{name} is not a type of label")
    return np.array(stored, object if dtype.kind == "O" else None).astype(dtype)


def key_to_file(label: Any) -> list[Any]:
    """Return one label as JSON holds it, followed by the name of its type if JSON lacks that."""
    if isinstance(label, datetime.timedelta) or bool(getattr(label, "nanosecond", False)):
        label = label.to_numpy() if hasattr(label, "to_numpy") else np.timedelta64(label)
    if not isinstance(label, bytes | datetime.date | datetime.time | np.datetime64 | np.timedelta64):
        return [label]
    labels = np.array([label])
    return [*to_core(labels), type_name(labels)]


def key_from_file(stored: Any, name: str | None = None) -> Any:
    """Undo `key_to_file`."""
    return stored if name is None else from_core([stored], name)[0]


def _read(y: Any) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """Return the labels that are present, in one type, and which rows have none, if the type allows that."""
    if type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuSU":
        return y, None
    from sklearn.utils import column_or_1d

    labels = as_array(y)
    if labels.dtype.kind == "c":
        raise ValueError("Complex data not supported: y must hold class labels")
    if labels.ndim != 1:
        labels = column_or_1d(labels, warn=True)
    if labels.dtype.kind == "T":
        labels = labels.astype(object)
    missing = find_missing(labels, y)
    if missing.any():
        labels = labels[~missing]
    if labels.dtype.kind == "O":
        labels = _from_objects(labels)
    if labels.dtype.kind == "f" and (labels != np.floor(labels)).any():
        raise ValueError("Unknown label type: continuous. y must hold classes: use a regressor, or convert y to text")
    return labels, missing


def as_array(y: Any, name: str = "y") -> NDArray[Any]:
    """Return labels as an array that keeps each one's value."""
    if isinstance(y, (list, tuple)):
        return np.asarray(y, object)  # NumPy would turn a NaN or a number among strings into text
    y = decoded(y, name)
    if len(column_names(y) or []) == 1:
        return as_array(next(columns_of(y)), name)[:, None]
    labels = np.asarray(y)
    # A column's conversion turns integers beside a null into floats, and polars' and Arrow's drop a time zone.
    if labels.dtype.kind == "f":
        lossy = np.isnan(labels).any()
    else:
        kind = getattr(y, "type", getattr(y, "dtype", None)) if labels.dtype.kind == "M" else None
        lossy = getattr(kind, "tz", None) or getattr(kind, "time_zone", None)
    to_list = getattr(type(y), "to_pylist", getattr(type(y), "to_list", None))
    return np.asarray(to_list(y), object) if lossy and to_list else labels


def find_missing(labels: NDArray[Any], given: Any) -> NDArray[np.bool_]:
    """Return which labels are NaN, infinity or a null, or are masked in what was `given`."""
    missing = _missing(labels)
    return missing | np.ma.getmaskarray(given).ravel() if isinstance(given, np.ma.MaskedArray) else missing


def _missing(labels: NDArray[Any]) -> NDArray[np.bool_]:
    if labels.dtype.kind in "fmM":
        return np.asarray(~np.isfinite(labels))
    if labels.dtype.kind != "O" or _is_text(labels):
        return np.zeros(len(labels), bool)
    return np.fromiter(map(_is_missing, labels), bool, len(labels))


def _is_missing(label: Any) -> bool:
    if isinstance(label, (float, np.floating, np.datetime64, np.timedelta64)):
        return not np.isfinite(label)
    return label is None or type(label).__name__ in ("NAType", "NaTType", "MaskedConstant")


def _is_text(labels: NDArray[Any]) -> bool:
    if labels.dtype.kind != "O":
        return labels.dtype.kind == "U"
    return all(issubclass(kind, str) for kind in set(map(type, labels)))


def _time_name(labels: NDArray[Any]) -> str | None:
    """Return the name in `_TIMES` of the one type that all these labels have, if there is one."""
    types = set(map(type, labels)) if labels.dtype.kind == "O" else set()
    names = {next((name for name, base in _TIMES.items() if issubclass(kind, base)), None) for kind in types}
    return names.pop() if len(names) == 1 else None


def _from_objects(labels: NDArray[Any]) -> NDArray[Any]:
    if _is_text(labels):
        return labels
    if _time_name(labels):
        distinct = set(labels)
        if len({getattr(label, "tzinfo", None) is None for label in distinct}) > 1:
            raise ValueError("y holds times with and without a time zone: give one to all or to none")
        if any(getattr(label, "nanosecond", 0) for label in distinct):
            raise ValueError("y holds nanoseconds, which a label cannot keep: round the times to microseconds")
        return labels
    typed = np.array(labels.tolist())
    if typed.dtype.kind in "OUc" or typed.ndim != 1:
        found = ", ".join(sorted(kind.__name__ for kind in set(map(type, labels))))
        raise ValueError(f"Unknown label type: y holds {found}. Convert the labels to all text or all integers")
    return typed


def _require_present(missing: NDArray[np.bool_]) -> None:
    if missing.any():
        raise ValueError(f"y has no label at row {missing.argmax()}: it is NaN, infinity or missing")
