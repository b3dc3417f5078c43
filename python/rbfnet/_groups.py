"""The `groups` of a fit, from labels of any hashable type to the core's codes."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbfnet._labels import as_array, find_missing


def encode_groups(groups: Any, rows: int, weights: NDArray[np.float64] | None) -> NDArray[np.int64] | None:
    """Return each row's position among the sorted groups, so that the rows' order does not matter."""
    return None if groups is None else distinct_and_codes(groups, rows, weights)[1]


def distinct_and_codes(
    groups: Any, rows: int, weights: NDArray[np.float64] | None
) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """Return the sorted groups, and each row's position. A row of weight 0 needs no group, and then has code 0."""
    # A tuple in a list is one label, not a row of a table.
    labels = (
        np.fromiter(groups, object, len(groups)) if isinstance(groups, list | tuple) else as_array(groups, "groups")
    )
    if labels.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"groups must have one label for each row of X, so shape ({rows},), not {labels.shape}")
    labels = (labels.astype(object) if labels.dtype.kind == "T" else labels).ravel()
    missing = find_missing(labels, groups)
    if (needed := missing if weights is None else missing & (weights != 0)).any():
        raise ValueError(f"groups has no label at row {needed.argmax()}: it is NaN, infinity or missing")
    codes = np.zeros(rows, np.int64)
    distinct, codes[~missing] = sorted_and_codes(labels[~missing])
    return distinct, codes


def sorted_and_codes(labels: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return the distinct labels in order, and each one's position. Those that have no order go by their `repr`."""
    if labels.dtype.kind != "O":
        return np.unique(labels, return_inverse=True)
    try:
        distinct = sorted(set(labels), key=repr)
    except TypeError as error:
        raise ValueError(f"groups must hold hashable labels, such as numbers, text or tuples: {error}") from None
    with suppress(TypeError):
        distinct = sorted(distinct)
    position = {label: code for code, label in enumerate(distinct)}
    codes = np.fromiter(map(position.__getitem__, labels), np.int64, len(labels))
    return np.fromiter(distinct, object, len(distinct)), codes
