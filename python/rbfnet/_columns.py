"""One column of a pandas, polars, Arrow or NumPy table, as numbers or as its distinct values."""

import datetime
import re
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rbfnet._data import Floats, as_floats, require_exact

_EPOCH = datetime.datetime(1970, 1, 1)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]|$)")
_ARROW_TEXT = ("string", "large_string")
_GAP_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")


class Value(NamedTuple):
    """`kind` is "number", "time", "instant", "duration", "text", or "empty" for a gap. Times are in seconds."""

    kind: str
    content: Any


GAP = Value("empty", np.nan)


def is_categorical(column: Any) -> bool:
    """Return whether its type says so."""
    kind = _type_of(_unwrapped(column))
    return hasattr(kind, "index_type") or type(kind).__name__ in ("CategoricalDtype", "Categorical", "Enum")


def typed_numbers(column: Any, label: str) -> tuple[str, Floats] | None:
    """Return the kind and the values, with NaN for gaps, if the column's type is one of numbers or of times."""
    values, zoned = _typed_array(_unwrapped(column))
    if values is None or values.dtype.kind not in "biufcmM":
        return None
    if values.dtype.kind not in "mM":
        if values.dtype.kind == "f" and "int" in str(_type_of(column)).lower():  # beside a gap
            require_exact(np.nanmax(abs(values), initial=0) + 2, label)
        return "number", as_floats(values, label)
    if values.dtype.kind == "M":
        if np.datetime_data(values.dtype)[0] in ("Y", "M"):
            values = values.astype("M8[D]")
        return "instant" if zoned else "time", (values - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    return "duration", values / np.timedelta64(1, "s")


def distinct_values(column: Any, label: str) -> tuple[list[Any], NDArray[Any]]:
    """Return the values that occur, and each row's position among them. -1 is a gap, though gaps may be listed too."""
    column = _unwrapped(column)
    kind = type(column)
    try:
        if hasattr(kind, "factorize"):
            codes, distinct = column.array.factorize()
            return np.asarray(distinct, object).tolist(), codes
        if (
            hasattr(kind, "dictionary_encode")
            and str(getattr(column.type, "value_type", column.type)) in _ARROW_TEXT
            and not hasattr(column.type, "value_field")
        ):
            encoded = column.cast("large_string").dictionary_encode()
            encoded = encoded.combine_chunks() if hasattr(encoded, "chunks") else encoded
            return encoded.dictionary.to_pylist(), np.asarray(encoded.indices.fill_null(-1))
        if kind is np.ndarray and column.dtype.kind != "O":
            distinct, codes = np.unique(column, return_inverse=True)
            return list(distinct), codes
        values = next(getattr(column, name) for name in ("to_pylist", "to_list", "tolist") if hasattr(kind, name))()
        positions = {value: position for position, value in enumerate(dict.fromkeys(values))}
    except TypeError as error:
        raise TypeError(f"{label} has an {error}: each argument must be a string, a number or a time") from None
    return list(positions), np.fromiter(map(positions.__getitem__, values), np.intp, len(values))


def value_of(given: Any, label: str) -> Value:
    """Return what one object in a column stands for. Blank text is a gap."""
    if isinstance(given, bytes):
        given = given.decode(errors="backslashreplace")
    if isinstance(given, str):
        return Value("text", given.encode(errors="backslashreplace").decode()) if given.strip() else GAP
    if type(given).__name__ in _GAP_TYPES or (isinstance(given, np.generic | Real | Decimal) and given != given):  # noqa: PLR0124
        return GAP
    if isinstance(given, np.datetime64 | np.timedelta64):
        typed = typed_numbers(np.array([given]), label)
        assert typed is not None
        return Value(typed[0], float(typed[1][0]))
    if isinstance(given, Real | Decimal | np.bool_):
        return Value("number", int(given) if isinstance(given, Integral | np.bool_) else float(given))
    return _time_of(given.to_timestamp() if hasattr(given, "to_timestamp") else given, label)


def as_time(value: Value) -> Value:
    """Return the time that ISO 8601 text stands for, and any other value as it is."""
    if value.kind == "text" and _ISO_DATE.match(value.content):
        try:
            return _time_of(datetime.datetime.fromisoformat(value.content), "")
        except ValueError:
            pass
    return value


def level_of(value: Value) -> str:
    """Return a category's value as text. Equal numbers give the same, whatever their types."""
    if value.kind == "text":
        return str(value.content)
    if value.content % 1 == 0:
        return str(int(value.content))
    single = np.float32(value.content)  # whose 0.1 is not float64's
    return repr(float(str(single)) if float(single) == value.content else float(f"{value.content:.15g}"))


def _time_of(given: Any, label: str) -> Value:
    if isinstance(given, datetime.timedelta):
        return Value("duration", given.total_seconds())
    if isinstance(given, datetime.time):
        return Value("duration", 3600 * given.hour + 60 * given.minute + given.second + given.microsecond / 1e6)
    if isinstance(given, datetime.datetime):
        zoned = given.utcoffset() is not None
        return Value("instant", given.timestamp()) if zoned else Value("time", (given - _EPOCH).total_seconds())
    if isinstance(given, datetime.date):
        return Value("time", (given - _EPOCH.date()).total_seconds())
    if isinstance(given, complex | np.complexfloating):
        as_floats(np.array([given]), label)  # refuses it
    if type(given).__name__ in ("Interval", "UUID") or isinstance(given, Enum):  # pandas.cut gives the first
        return Value("text", str(given))
    raise TypeError(f"{label} holds a {type(given).__name__}: each argument must be a string, a number or a time")


def _type_of(column: Any) -> Any:
    return column.dtype if hasattr(type(column), "dtype") else column.type


def _unwrapped(column: Any) -> Any:
    """Return the Arrow array in a pandas column of an Arrow type, and any other column as it is."""
    return column.array.__arrow_array__() if hasattr(getattr(column, "dtype", None), "pyarrow_dtype") else column


def _typed_array(column: Any) -> tuple[NDArray[Any] | None, bool]:
    """Return the column as NumPy holds it, unless that would take objects, and whether it had a time zone."""
    if isinstance(column, np.ma.MaskedArray):
        if column.dtype.kind not in "biufmM":
            return None, False
        times = column.dtype.kind in "mM"
        return np.where(np.ma.getmaskarray(column), column.dtype.type("NaT") if times else np.nan, column.data), False
    kind = _type_of(column)
    if isinstance(kind, np.dtype):
        if kind.kind == "O":
            return None, False
        return (column.to_numpy() if hasattr(type(column), "iloc") else np.asarray(column)), False
    if hasattr(type(column), "iloc"):
        if getattr(kind, "tz", None) is not None:
            return np.asarray(column.dt.tz_convert(None)), True
        if kind.kind not in "biuf":
            return None, False
        return (column.to_numpy(np.float64, na_value=np.nan) if column.hasnans else np.asarray(column)), False
    if "128" in str(kind) or not str(kind).lower().startswith(
        ("int", "uint", "float", "double", "half", "date", "timestamp", "duration")
    ):
        return None, False
    return np.asarray(column), bool(getattr(kind, "tz", None) or getattr(kind, "time_zone", None))
