"""`categorical_features` and `periods`, and the schema that they give a table."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from rbfnet._data import Sparse, column_names
from rbfnet._parameters import Column
from rbfnet._schema import Contents, Schema, column_for, contents_of, label_of, plain_rows

Survey = Callable[[Any, Sequence[bool]], list[Contents]]


def schema_for(table: Any, categorical_features: Any, periods: Any, survey: Survey = contents_of) -> Schema:
    """Return the schema of a table, whose `survey` is only needed if it holds more than plain numbers."""
    names, count = column_names(table), table.shape[1]
    declared = _declared(categorical_features, names, count)
    lengths = _periods(periods, names, count)
    plain = None if any(declared) else plain_rows(table)
    if plain is None and isinstance(table, Sparse):
        raise ValueError("X is sparse, so categorical_features must be 'auto'")
    # A column can only be empty if its first value is a gap.
    if plain is not None and (isinstance(plain, Sparse) or not np.isnan(plain[:1]).any()):
        columns = [Column("number", period=period) for period in lengths] if any(lengths) else []
    else:
        each = enumerate(zip(survey(table, declared), lengths, strict=True))
        columns = [column_for(contents, label_of(names, k), period) for k, (contents, period) in each]
    return Schema(columns if set(columns) - {Column("number")} else ())


def _position(key: Any, names: list[Any] | None, count: int, option: str) -> int:
    if isinstance(key, Integral) and not isinstance(key, bool):
        if not -count <= int(key) < count:
            raise ValueError(f"{option} has the position {key}, but X has {count} columns")
        return int(key) % count
    if not isinstance(key, str) or key not in (known := [str(name) for name in names or []]):
        raise ValueError(f"{option} has {key!r}, which is neither the name nor the position of a column of X")
    return known.index(key)


def _declared(given: Any, names: list[Any] | None, count: int) -> list[bool]:
    if given is None or (isinstance(given, str) and given == "auto"):
        return [False] * count
    if isinstance(given, str | Mapping) or not hasattr(given, "__len__"):
        raise ValueError(f"categorical_features must be 'auto', or a list of names, positions or flags, not {given!r}")
    keys = list(given)
    if keys and all(isinstance(key, bool | np.bool_) for key in keys):
        if len(keys) != count:
            raise ValueError(f"categorical_features has {len(keys)} flags, but X has {count} columns")
        return [bool(key) for key in keys]
    positions = {_position(key, names, count, "categorical_features") for key in keys}
    return [position in positions for position in range(count)]


def _periods(given: Any, names: list[Any] | None, count: int) -> list[float]:
    """Return each column's, or 0."""
    if given is None:
        return [0.0] * count
    if isinstance(given, Mapping):
        by_position = {_position(key, names, count, "periods"): period for key, period in given.items()}
        given = [by_position.get(position) for position in range(count)]
    if isinstance(given, str) or not hasattr(given, "__len__") or len(given) != count:
        raise ValueError(f"periods must be a dict, or have a period or None for each of the {count} columns of X")
    return [0.0 if period is None else _length(period, label_of(names, k)) for k, period in enumerate(given)]


def in_seconds(period: Any) -> Any:
    """Return a duration as a number, and anything else as it is."""
    if isinstance(period, np.timedelta64):
        return float(period / np.timedelta64(1, "s"))
    return period.total_seconds() if isinstance(period, datetime.timedelta) else period


def _length(period: Any, label: str) -> float:
    length = in_seconds(period)
    if not isinstance(length, Real) or not 0 < float(length) < np.inf:
        raise ValueError(f"the period of {label} must be finite and above 0, not {period!r}")
    return float(length)
