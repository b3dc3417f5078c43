"""What kind each column of a table is, and its rows as the numbers that the core reads."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rbfnet._columns import GAP, Value, as_time, distinct_values, is_categorical, level_of, typed_numbers, value_of
from rbfnet._data import Floats, Rows, Sparse, as_floats, as_rows, column_names, columns_of, decoded, reshape_advice
from rbfnet._parameters import Column

CATEGORIES = ("text", "code", "mixed")
_UNSEEN_LEVEL = -1.0
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*", re.IGNORECASE)
_FORMATTED_NUMBER = re.compile(r"\s*[-+]?[$€£]?\s*\d[\d,]*(\.\d+)?\s*[%€]?\s*")
_PLACEHOLDERS = frozenset(("?", "-", "--", ".", "na", "n/a", "#n/a", "nan", "null", "none", "missing", "inf", "-inf"))
_MANY_VALUES = 32
_FEW_WORDS = 3
_WORDS = {
    "number": "numbers",
    "code": "numbers",
    "text": "text",
    "mixed": "numbers and text",
    "time": "times without a zone",
    "instant": "times with a zone",
    "duration": "durations",
}


class Contents(NamedTuple):
    """What some rows of a column hold. `values` has the text among them, and everything else if it is `declared`."""

    kinds: frozenset[str]
    values: frozenset[Value] = frozenset()
    declared: bool = False

    def merged(self, other: "Contents") -> "Contents":
        return Contents(self.kinds | other.kinds, self.values | other.values, self.declared or other.declared)


class Coded(NamedTuple):
    """Rows that are already as the core reads them."""

    rows: Floats


def as_table(X: Any) -> Any:
    """Return a frame as it is, sparse rows as the core reads them, and anything else as a 2-D array."""
    if hasattr(type(X), "nnz"):
        return Sparse.of(X)
    if column_names(X := decoded(X, "X")):
        return X
    table = X if isinstance(X, np.ndarray) else _as_array(X)
    if table.ndim != 2:
        raise ValueError(f"X must be 2-D, rows x features, but has shape {table.shape}. {reshape_advice(table.shape)}")
    return np.asarray(table) if isinstance(table, np.matrix) else table


def plain_rows(table: Any) -> Rows | None:
    """Return a table that is one array of numbers already, else None."""
    if isinstance(table, Sparse):
        return table
    if isinstance(table, np.ndarray):
        plain = table.dtype.kind not in "OSUTmM" and not isinstance(table, np.ma.MaskedArray)
    else:
        types = set(getattr(table, "dtypes", "?"))
        if all(isinstance(kind, np.dtype) and kind.kind in "biuf" and kind.itemsize <= 8 for kind in types):
            return _numeric_frame(table, types)
        kinds = set(map(str, types))
        plain = kinds <= {"Float32", "Float64"} and not hasattr(type(table), "iloc")
    return as_rows(np.asarray(table), keep_integers=True) if plain else None


def contents_of(table: Any, declared: Sequence[bool]) -> list[Contents]:
    """Return those of each column. The `declared` ones are categories, whatever they hold."""
    return [_contents(*labelled, own) for labelled, own in zip(_labelled_columns(table), declared, strict=True)]


def column_for(contents: Contents, label: str, period: float) -> Column:
    """Return the column that has these contents, or refuse them if that is not clear."""
    kinds = contents.kinds
    if not kinds:
        return Column("empty")
    if not contents.declared and "text" in kinds:
        kinds = (kinds - {"text"}) | {as_time(value).kind for value in contents.values}
        if "text" in kinds and contents.kinds == {"text"}:
            _refuse_numbers_as_text(contents.values, label)
            kinds = contents.kinds
    if len(kinds) > 1 and not contents.declared:
        raise ValueError(
            f"{label} mixes {' and '.join(sorted(_WORDS[kind] for kind in kinds))}: convert it to one type, with NaN "
            "or None for missing values, or list it in categorical_features"
        )
    if not contents.declared and kinds != {"text"}:
        return Column(next(iter(kinds)), period=period)
    if period:
        raise ValueError(f"{label} is a category, so it cannot have a period")
    kind = "code" if "text" not in kinds else "text" if len(kinds) == 1 else "mixed"
    return Column(kind, tuple(sorted(set(map(level_of, contents.values)))))


def label_of(names: Sequence[Any] | None, position: int) -> str:
    """Return what messages call a column."""
    return f"X's column {str(names[position])!r}" if names else f"X's column {position}"


class Schema:
    """The columns of a fit, or none if all were plain numbers."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = tuple(columns)

    @cached_property
    def _codes(self) -> list[dict[str, float]]:
        return [{level: float(code) for code, level in enumerate(column.levels)} for column in self.columns]

    def rows(self, table: Any) -> Rows:
        """Return the rows of a table that has as many columns. Levels are matched by value, and NaN is a gap."""
        if all(column.kind in ("number", "empty") for column in self.columns):
            if (plain := plain_rows(table)) is not None:
                return plain
        elif isinstance(table, Sparse):
            raise ValueError("X is sparse, and so cannot have categories or times")
        each = [self._numbers(position, *labelled) for position, labelled in enumerate(_labelled_columns(table))]
        return np.array(each).T

    def _numbers(self, position: int, column: Any, label: str) -> Floats:
        kind = self.columns[position].kind if self.columns else "number"
        if kind == "empty":
            return np.full(len(column), np.nan, np.float32)
        if kind not in CATEGORIES and (typed := typed_numbers(column, label)):
            if typed[0] != kind and not np.isnan(typed[1]).all():
                raise _changed(label, typed[0], kind)
            return typed[1]
        distinct, positions = distinct_values(column, label)
        if kind in CATEGORIES:
            numbers = [self._code(position, given, label) for given in distinct]
        else:
            values = [as_time(value_of(given, label)) for given in distinct]
            if others := {value.kind for value in values} - {kind, GAP.kind}:
                raise _changed(label, min(others), kind)
            numbers = as_floats([value.content for value in values], label).tolist()
        return np.array([*numbers, np.nan])[positions]  # type: ignore[no-any-return]

    def _code(self, position: int, given: Any, label: str) -> float:
        kind, codes = self.columns[position].kind, self._codes[position]
        if kind == "text" and given in codes:
            return codes[given]
        value = value_of(given, label)
        if value is GAP:
            return np.nan
        if kind != "mixed" and (kind == "text") != (value.kind == "text"):
            raise _changed(label, value.kind, kind)
        return codes.get(level_of(value), _UNSEEN_LEVEL)


def _numeric_frame(frame: Any, types: set[Any]) -> Floats | None:
    """Return a pandas frame of NumPy's numbers as one array, unless that might round an integer."""
    single = all(kind.kind == "f" and kind.itemsize <= 4 for kind in types)
    rows = as_rows(frame.to_numpy(np.float32 if single else np.float64))
    exact = all(kind.kind == "f" for kind in types) or np.fmax.reduce(abs(rows), None, initial=0) < 2**53
    return rows if exact else None


def _as_array(X: Any) -> Any:
    if not isinstance(X, list | tuple):
        return np.asarray(X)
    if any(isinstance(row, np.ma.MaskedArray) for row in X):
        return np.ma.stack(X)
    array = np.asarray(X)
    # NumPy turns the numbers beside text into text, and rounds a huge integer beside a float.
    lossy = array.dtype.kind in "SU" or (array.dtype == np.float64 and (abs(array) >= 2**53).any())
    return np.asarray(X, object) if lossy else array


def _labelled_columns(table: Any) -> list[tuple[Any, str]]:
    names = column_names(table)
    return [(column, label_of(names, k)) for k, column in enumerate(columns_of(table) if names else table.T)]


def _contents(column: Any, label: str, declared: bool) -> Contents:
    declared = declared or is_categorical(column)
    if not declared and (typed := typed_numbers(column, label)):
        return Contents(frozenset() if np.isnan(typed[1]).all() else frozenset([typed[0]]))
    values = {value_of(given, label) for given in distinct_values(column, label)[0]} - {GAP}
    kept = frozenset(value for value in values if declared or value.kind == "text")
    return Contents(frozenset(value.kind for value in values), kept, declared)


def _refuse_numbers_as_text(values: frozenset[Value], label: str) -> None:
    """Text such as "1", "2", ">20" is a category, but a measurement with a word or two among its values is not."""
    patterns = (_NUMBER, _FORMATTED_NUMBER) if len(values) > _MANY_VALUES else (_NUMBER,)
    words = sorted(
        value.content
        for value in values
        if as_time(value) is value and not any(one.fullmatch(value.content) for one in patterns)
    )
    others = len(values) - len(words)
    stray = len(words) <= _FEW_WORDS and others > _MANY_VALUES
    if others and (stray or all(word.strip().lower() in _PLACEHOLDERS for word in words)):
        what = "numbers" if all(as_time(value) is value for value in values) else "dates"
        beside = f", mixed with {', '.join(map(repr, words))}" if words else ""
        raise ValueError(
            f"{label} holds {what} written as text{beside}: convert it to {what}, with NaN or None for missing values, "
            "or list it in categorical_features"
        )


def _changed(label: str, found: str, fitted: str) -> ValueError:
    return ValueError(f"{label} holds {_WORDS[found]}, but held {_WORDS[fitted]} in the fit: convert it to that type")
