"""Fit and predict on Dask arrays and frames, with whichever scheduler is active. Needs the `dask` extra.

The fit is the one that runs on one machine. Each time it needs a statistic of the rows, the
workers compute it for their partitions and add the results up.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from typing import Any, TypeVar

import dask
import dask.array as da
import numpy as np
from numpy.typing import NDArray

from rbfnet import _core, _labels
from rbfnet._classifier import RBFClassifier
from rbfnet._data import Training, as_rows, as_weights
from rbfnet._estimator import as_targets, names_as_text, require_y
from rbfnet._groups import distinct_and_codes, sorted_and_codes
from rbfnet._network import Network
from rbfnet._partitions import by_rows, is_frame, paired, partitions
from rbfnet._regressor import RBFRegressor
from rbfnet._runtime import thread_count, training
from rbfnet._schema import Contents, Schema, as_table, contents_of
from rbfnet._table_options import schema_for

__all__ = ["fit", "predict"]

_Estimator = TypeVar("_Estimator", bound=RBFRegressor | RBFClassifier)
_FAN_IN = 4


def fit(estimator: _Estimator, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> _Estimator:
    """Fit an `RBFRegressor` or `RBFClassifier` to a Dask array or DataFrame, and return it.

    `y`, `sample_weight` and `groups` may be lazy or in memory, and partitioned in any way. After a sort, merge
    or shuffle they must be columns of the same frame as `X`, unless that is persisted. The fit passes
    over the data several times, so persist data that is costly to compute. Only a sample of
    bounded size, the levels of categories and the distinct groups reach this process, unless the model needs
    every row as a center. Each task uses one thread, unless `n_jobs` is set.
    """
    if not isinstance(estimator, RBFRegressor | RBFClassifier):
        raise TypeError(f"the estimator must be an RBFRegressor or RBFClassifier, not {type(estimator).__name__}")
    require_y(y)
    X = by_rows(X)
    names, text_names = names_as_text(X._meta)
    parts = paired(X, y=y, sample_weight=sample_weight, groups=groups)
    if groups is not None:
        parts = _with_group_codes(parts)
    schema = _schema_of(estimator, X, parts)
    classes = None
    prepare = partial(_with_targets, schema)
    multilabel = isinstance(estimator, RBFClassifier) and np.ndim(y) == 2 and np.shape(y)[1] > 1
    if not isinstance(estimator, RBFClassifier):
        options = estimator._options(X._meta, schema)
    elif multilabel:
        classes, options = np.arange(np.shape(y)[1]), estimator._multilabel_options(X._meta, schema)
    else:
        classes, factors = _weighted_classes(estimator, parts)
        options = estimator._classifier_options(X._meta, schema, classes)
        prepare = partial(_labelled, schema, classes, factors)
    _refuse_gathering(options)

    threads = 1 if estimator.n_jobs is None else thread_count(estimator.n_jobs)
    answer = dask.delayed(partial(_answer, prepare, threads))

    def ask(question: bytes) -> bytes:
        shared = dask.delayed(question)
        return bytes(_merged([answer(shared, position, *part) for position, part in enumerate(parts)], _merge_answers))

    def share_out(tasks: list[bytes]) -> list[bytes]:
        return list(dask.compute(*(dask.delayed(_solve_cells)(threads, dask.delayed(task)) for task in tasks)))

    with training(estimator.verbose) as on_progress:
        core, report = _core.shards.fit(ask, share_out, options, thread_count(estimator.n_jobs), on_progress)
    report["feature_names"] = names
    estimator._adopt(Network._wrap(core, classes is not None or np.ndim(y) == 1), report, text_names)
    if isinstance(estimator, RBFClassifier) and classes is not None:
        estimator.classes_ = classes
        estimator._indicator_type = "int64" if multilabel else None
    estimator._warn()
    return estimator


def predict(model: Any, X: Any, *, method: str = "predict") -> Any:
    """Return a fitted model's predictions, or the results of another `method` such as "predict_proba", lazily.

    An array gives an array. A frame gives a Series or DataFrame with its index, which stays with its rows when
    it is assigned to that frame. "predict_interval" gives a pair. Each task uses one thread, unless the
    model's `n_jobs` is set.
    """
    X = by_rows(X)
    model = copy.copy(model)  # so that a later refit does not change the result
    example = tuple(one[:0] for one in _as_arrays(getattr(model, method)(_probe(model, X))))
    shared = dask.delayed(model, traverse=False)
    if is_frame(X) and example[0].ndim <= 2:
        # Finds any sort's divisions now. On Python 3.11, Dask can deadlock if it first needs them in map_partitions.
        X.optimize()
        table = X.map_partitions(_predict_table, shared, method, meta=_as_table(example, X._meta.index))
        results = [table[i].rename(None) if one.ndim == 1 else _columns(table, i, one) for i, one in enumerate(example)]
    else:
        parts = [dask.delayed(_predict)(shared, method, position, part) for position, part in enumerate(partitions(X))]
        lengths = [np.nan] * len(parts) if is_frame(X) else X.chunks[0]
        results = [_stacked([part[i] for part in parts], lengths, one) for i, one in enumerate(example)]
    return tuple(results) if len(results) > 1 else results[0]


def _probe(model: Any, X: Any) -> Any:
    """Return one row, which shows a result's type and shape, and finds a mismatch before any work."""
    network = getattr(model, "network_", model)
    if getattr(network, "_takes_tables", False) and network.columns:
        return X._meta.reset_index(drop=True).reindex([0]) if is_frame(X) else np.full((1, X.shape[1]), np.nan)
    probe = np.zeros((1, X.shape[1]), as_rows(X._meta if is_frame(X) else X._meta.reshape(0, 0)).dtype)
    return type(X._meta)(probe, columns=X.columns) if is_frame(X) else probe


def _schema_of(estimator: RBFRegressor | RBFClassifier, X: Any, parts: list[tuple[Any, ...]]) -> Schema:
    def survey(_: Any, declared: Sequence[bool]) -> list[Contents]:
        each = [dask.delayed(_contents_in)(position, part[0], declared) for position, part in enumerate(parts)]
        return list(_merged(each, _merge_contents))

    meta = X._meta if is_frame(X) else np.empty((0, X.shape[1]), X.dtype)
    return estimator._kept_schema(meta) or schema_for(meta, estimator.categorical_features, estimator.periods, survey)


def _columns(table: Any, position: int, example: NDArray[Any]) -> Any:
    """Return one of the equally wide results that lie side by side in `table`."""
    width = example.shape[1]
    names = {position * width + column: column for column in range(width)}
    return table[list(names)].rename(columns=names)


def _stacked(parts: list[Any], lengths: Any, example: NDArray[Any]) -> da.Array:
    blocks = [
        da.from_delayed(part, (rows, *example.shape[1:]), example.dtype)
        for part, rows in zip(parts, lengths, strict=True)
    ]
    return da.concatenate(blocks, allow_unknown_chunksizes=True)


def _refuse_gathering(options: dict[str, Any]) -> None:
    for key, values in {"centers": ("all",), "solver": ("lms",), "refine": ("gd", "adam", "lbfgs")}.items():
        if options.get(key) in values:
            raise ValueError(f"{key}={options[key]!r} needs every row in one process: leave it on 'auto', or call fit")


def _merged(parts: list[Any], merge: Callable[..., Any]) -> Any:
    """Compute the parts and merge them, in order, in a tree on the workers."""
    while len(parts) > 1:
        parts = [dask.delayed(merge)(*parts[first : first + _FAN_IN]) for first in range(0, len(parts), _FAN_IN)]
    return parts[0].compute()


def _weighted_classes(estimator: RBFClassifier, parts: list[tuple[Any, ...]]) -> tuple[NDArray[Any], Any]:
    """Return the classes of all partitions, and the weight of each if there are class weights."""
    each = [dask.delayed(_class_totals)(position, y, weights) for position, (_, y, weights, _) in enumerate(parts)]
    labels, totals = _merged(each, _merge_totals)
    return labels, None if estimator.class_weight is None else estimator._class_factors(labels, totals)


def _with_group_codes(parts: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Return the partitions with each row's position among the groups of all of them."""
    each = [dask.delayed(_groups_in)(position, *part[1:]) for position, part in enumerate(parts)]
    distinct = dask.delayed(_merged(each, _merge_groups), traverse=False)
    return [(*part[:-1], dask.delayed(_group_codes)(distinct, *part[1:])) for part in parts]


# What follows runs on the workers.


@contextmanager
def _naming_partition(position: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"in partition {position}: {error}") from None


def _contents_in(position: int, X: Any, declared: Sequence[bool]) -> list[Contents]:
    with _naming_partition(position):
        return contents_of(as_table(X), declared)


def _merge_contents(*parts: list[Contents]) -> list[Contents]:
    return [reduce(Contents.merged, column) for column in zip(*parts, strict=True)]


def _dense_rows(schema: Schema, X: Any) -> Any:
    return schema.rows(as_table(X.toarray() if hasattr(type(X), "nnz") else X))


def _class_totals(position: int, y: Any, sample_weight: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    with _naming_partition(position):
        classes, codes, weights = _labels.encode_rows(y, sample_weight, len(y))
        # A bad weight is refused later, by its row.
        totals = np.bincount(codes, None if weights is None else np.nan_to_num(weights, posinf=0).clip(0))
        return classes, totals[: len(classes)]


def _merge_totals(*parts: tuple[NDArray[Any], NDArray[Any]]) -> tuple[NDArray[Any], NDArray[Any]]:
    labels, totals = zip(*([part for part in parts if len(part[0])] or parts), strict=True)
    classes, codes = _labels.encode(_labels.as_labels(np.concatenate(labels)))
    return classes, np.bincount(codes, np.concatenate(totals))


def _groups_in(position: int, y: Any, sample_weight: Any, groups: Any) -> NDArray[Any]:
    with _naming_partition(position):
        return distinct_and_codes(groups, len(y), as_weights(sample_weight, len(y)))[0]


def _merge_groups(*parts: NDArray[Any]) -> NDArray[Any]:
    parts = tuple(part for part in parts if len(part)) or parts
    # NumPy would turn numbers beside text into text, and round large integers beside floats.
    alike = len({part.dtype.kind for part in parts}) == 1
    return sorted_and_codes(np.concatenate(parts, dtype=None if alike else object))[0]


def _group_codes(distinct: NDArray[Any], y: Any, sample_weight: Any, groups: Any) -> NDArray[np.int64]:
    own, codes = distinct_and_codes(groups, len(y), as_weights(sample_weight, len(y)))
    if len(own) == 0:
        return codes
    places = _labels.positions(own, distinct) if distinct.dtype.kind == "O" else distinct.searchsorted(own)
    return np.asarray(places, np.int64)[codes]


def _with_targets(schema: Schema, X: Any, y: Any, sample_weight: Any, groups: Any) -> Training:
    rows = _dense_rows(schema, X)
    return Training(rows, as_targets(y), weights=as_weights(sample_weight, len(rows)), groups=groups)


def _labelled(
    schema: Schema, classes: NDArray[Any], factors: Any, X: Any, y: Any, sample_weight: Any, groups: Any
) -> Training:
    rows = _dense_rows(schema, X)
    present, codes, weights = _labels.encode_rows(y, sample_weight, len(rows))
    if len(present):
        codes = _labels.positions(present, classes)[codes]
    if factors is not None:
        weights = factors[codes] * (1.0 if weights is None else weights)
    return Training(rows, None, codes, len(classes), weights, groups)


def _answer(prepare: Callable[..., Training], threads: int, question: bytes, position: int, *partition: Any) -> bytes:
    with _naming_partition(position), training():
        return _core.shards.answer(question, prepare(*partition), position, threads)


def _solve_cells(threads: int, task: bytes) -> bytes:
    with training():
        return _core.shards.solve_cells(task, threads)


def _merge_answers(*answers: bytes) -> bytes:
    with training():
        return reduce(_core.shards.merge, answers)


def _predict(model: Any, method: str, position: int, X: Any) -> tuple[NDArray[Any], ...]:
    before = _core.shards.exchange_default_threads(1)
    try:
        with _naming_partition(position):
            return _as_arrays(getattr(model, method)(X))
    finally:
        _core.shards.exchange_default_threads(before)


def _as_arrays(result: Any) -> tuple[NDArray[Any], ...]:
    return tuple(map(np.asarray, result if isinstance(result, tuple) else [result]))


def _predict_table(X: Any, model: Any, method: str, partition_info: Any = None) -> Any:
    return _as_table(_predict(model, method, partition_info["number"], X), X.index)


def _as_table(results: tuple[NDArray[Any], ...], index: Any) -> Any:
    import pandas as pd

    values = np.column_stack(results)
    # pandas would infer a type for objects, which could differ between partitions.
    return pd.DataFrame(values, index, dtype=object if values.dtype.kind in "OSU" else None)
