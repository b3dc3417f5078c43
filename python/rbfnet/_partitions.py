"""Dask arrays and frames cut into partitions of whole rows that line up.

Dask optimises each collection on its own. Columns of one frame may then be read in different numbers of
partitions, and each be shuffled anew, into another order. So frames are planned as one collection.
"""

import re
from itertools import pairwise
from typing import Any, NamedTuple

import dask
import dask.array as da
import numpy as np
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph

# The tasks that begin a frame's shuffle or join: on disk, between workers, in the graph, or by broadcast.
_SHUFFLE = re.compile(r"zpartd-|(shuffle|hash-join)-transfer-|group-.*shuffle-|inter-broadcastjoin-")


class _Cut(NamedTuple):
    """Partitions, delayed or in memory, and the number of rows in each."""

    parts: list[Any]
    lengths: list[int]


def is_frame(collection: Any) -> bool:
    """Return whether this is a Dask DataFrame or Series."""
    return dask.is_dask_collection(collection) and hasattr(collection, "map_partitions")


def by_rows(X: Any) -> Any:
    """Return the frame, or the array with each row in one block."""
    if not (is_frame(X) or isinstance(X, da.Array)):
        raise TypeError(f"X must be a Dask array or DataFrame, not {type(X).__name__}")
    if X.ndim != 2:
        raise ValueError(f"X must be 2-D, rows x features, but is {X.ndim}-D")
    return X if is_frame(X) else _with_whole_rows(X)


def partitions(collection: Any) -> list[Any]:
    """Return one delayed array or frame a partition."""
    if is_frame(collection):
        return list(collection.to_delayed())
    # Not optimised, since fusing would give each array its own copy of the tasks that it shares with others.
    return list(np.ravel(_with_whole_rows(collection).to_delayed(optimize_graph=False)))


def paired(X: Any, **others: Any) -> list[tuple[Any, ...]]:
    """Return each partition of `X` with the same rows of the others, which are lazy, in memory, scalars or None."""
    given = {"X": X} | {name: values for name, values in others.items() if not _is_constant(values)}
    cuts = _cut_frames({name: values for name, values in given.items() if is_frame(values)})
    cuts |= {name: _cut_array(values) for name, values in given.items() if name not in cuts}
    rows = cuts.pop("X")
    shuffles = _shuffles(rows)
    for name, cut in cuts.items():
        if sum(cut.lengths) != sum(rows.lengths):
            raise ValueError(f"X has {sum(rows.lengths)} rows, but {name} has {sum(cut.lengths)}")
        if _shuffles(cut) != shuffles:
            raise ValueError(
                f"X and {name} do not come from the same sort, merge or shuffle, and Dask may order its rows "
                "differently each time. Pass columns of one Dask frame as they are, or persist() that frame first."
            )
    columns = [
        _recut(cuts[name], rows.lengths) if name in cuts else [others[name]] * len(rows.parts) for name in others
    ]
    return list(zip(rows.parts, *columns, strict=True))


def _is_constant(values: Any) -> bool:
    return values is None or np.isscalar(values) or (isinstance(values, np.ndarray) and values.ndim == 0)


def _with_whole_rows(array: Any) -> Any:
    if array.npartitions == array.numblocks[0]:
        return array
    known = array.copy().compute_chunk_sizes() if np.isnan(array.size) else array
    return known.rechunk(dict.fromkeys(range(1, array.ndim), -1))


def _cut_array(values: Any) -> _Cut:
    if not dask.is_dask_collection(values):
        # A list stays one, since its tuples may be rows or labels.
        sliceable = hasattr(values, "shape") or hasattr(values, "to_pylist") or isinstance(values, list)
        values = values if sliceable else list(values)
        return _Cut([values], [len(values)])
    parts, lengths = partitions(values), values.chunks[0]
    return _Cut(parts, list(dask.compute(*map(dask.delayed(len), parts)) if np.isnan(lengths).any() else lengths))


def _cut_frames(frames: dict[str, Any]) -> dict[str, _Cut]:
    if not frames:
        return {}
    # The plan that dask.compute makes of several collections. Fusing would again give each its own tasks.
    plan = dask.base.collections_to_expr(list(frames.values())).optimize(fuse=False)
    graph = HighLevelGraph.from_collections(plan._name, plan.__dask_graph__())
    parts = [[Delayed(key, graph, layer=plan._name) for key in keys] for keys in plan.__dask_keys__()]
    (lengths,) = dask.compute([list(map(dask.delayed(len), each)) for each in parts])
    return dict(zip(frames, map(_Cut, parts, lengths), strict=True))


def _shuffles(cut: _Cut) -> set[str]:
    """Return the names of the shuffles that these partitions still have to go through."""
    if not dask.is_dask_collection(cut.parts[0]):
        return set()
    whole = dask.delayed(list)(cut.parts)
    names = {key[0] if isinstance(key, tuple) else key for key in whole.dask.cull({whole.key})}
    return set(filter(_SHUFFLE.match, map(str, names)))


def _recut(cut: _Cut, lengths: list[int]) -> list[Any]:
    """Return the same rows as delayed partitions of these lengths."""
    lazy = dask.is_dask_collection(cut.parts[0])
    if lazy and cut.lengths == lengths:
        return cut.parts
    bounds = np.cumsum([0, *lengths]).tolist()
    if not lazy:
        return [dask.delayed(_slice(cut.parts[0], *span), traverse=False) for span in pairwise(bounds)]
    starts = np.cumsum([0, *cut.lengths[:-1]])
    parts = []
    for first, end in pairwise(bounds):
        low = starts.searchsorted(first, "right") - 1
        sources = range(low, max(low + 1, starts.searchsorted(end)))
        pieces = [dask.delayed(_slice)(cut.parts[i], max(first - starts[i], 0), end - starts[i]) for i in sources]
        parts.append(dask.delayed(_join)(*pieces))
    return parts


# What follows runs on the workers.


def _slice(part: Any, first: int, end: int) -> Any:
    return (part.iloc if hasattr(type(part), "iloc") else part)[first:end]


def _join(*pieces: Any) -> Any:
    if isinstance(pieces[0], np.ndarray):
        return np.ma.concatenate(pieces)  # type: ignore[no-untyped-call]
    import pandas as pd

    return pd.concat([piece for piece in pieces if len(piece)] or pieces[:1])
