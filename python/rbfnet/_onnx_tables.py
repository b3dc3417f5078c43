"""The part of an ONNX graph that reads a table: its columns, its encoder and its ensembles."""

from typing import Any

import numpy as np

from rbfnet._data import Floats
from rbfnet._network import Network
from rbfnet._onnx_graph import Graph
from rbfnet._parameters import Column, Embedding, Encoder, Ensemble, Member

_KEY_BASE = 2.0**26
_GROUPS, _COORDINATES = 16, 4


def takes_text(column: Column) -> bool:
    return column.kind in ("text", "mixed")


def coded(graph: Graph, column: Column, values: str) -> str:
    """Return a column of shape (rows, 1) as the core reads it: a category's codes, with -1 for an unseen level."""
    if takes_text(column):
        keys = [*column.levels, ""]
        table: dict[str, Any] = {
            "keys_strings": keys,
            "values_int64s": list(range(len(keys))),
            "default_int64": len(keys),
        }
        positions = graph("LabelEncoder", values, domain="ai.onnx.ml", **table)
        return graph("Gather", np.array([*range(len(column.levels)), np.nan, -1.0]), positions)
    x = graph.cast(values, graph.dtype)
    if column.kind != "code":
        return x
    numbers = np.array([float(level) for level in column.levels])
    if (numbers % 1).any() and len(np.unique(single := numbers.astype(np.float32))) == len(numbers):
        numbers, x = single.astype(float), graph.cast(graph.cast(x, np.float32), graph.dtype)  # so that both match
    knots, codes = np.unique(numbers, return_index=True)
    return _unless_gap(graph, x, graph("Gather", np.array([*codes, -1.0]), _position_of(graph, knots, x)), np.nan)


def features_of(graph: Graph, encoder: Encoder | None, x: str) -> str:
    """Return what the layers see."""
    if encoder is None:
        return x
    if encoder.embeddings:
        return graph("Concat", *(_embedded(graph, embedding, x) for embedding in encoder.embeddings), axis=1)
    filled = _unless_gap(graph, x, x, encoder.typical)
    return filled if encoder.projection is None else graph("MatMul", filled, encoder.projection)


def add_ensembles(graph: Graph, network: Network, x: str, features: str, y: str) -> str:
    for ensemble in network.ensembles:
        places = np.eye(network.n_outputs)[list(ensemble.outputs)]
        y = graph("Add", y, graph("MatMul", _ensemble_sums(graph, ensemble, x, features), places))
    return y


def _ensemble_sums(graph: Graph, ensemble: Ensemble, x: str, features: str) -> str:
    coordinates = graph("Concat", *(_embedded(graph, embedding, x) for embedding in ensemble.inputs), axis=1)
    positions = np.arange(len(ensemble.inputs) * len(ensemble.members) * _COORDINATES)
    of_members = positions.reshape(len(ensemble.inputs), len(ensemble.members), _COORDINATES).swapaxes(0, 1)
    sums = [
        _member_sums(graph, member, graph("Gather", coordinates, own.ravel(), axis=1))
        for member, own in zip(ensemble.members, of_members, strict=True)
    ]
    if ensemble.slopes is not None:
        excess = graph("Sub", features, graph("Min", graph("Max", features, ensemble.low), ensemble.high))
        sums.append(graph("MatMul", excess, ensemble.slopes))
    return graph("Sum", *sums)


def _member_sums(graph: Graph, member: Member, coordinates: str) -> str:
    units, dims = len(member.centers), member.centers.shape[1] // _GROUPS
    points = graph("MatMul", coordinates, member.mixing)
    offsets = graph("Sub", graph("Reshape", points, [-1, 1, dims, _GROUPS]), member.centers.reshape(units, dims, -1))
    responses = graph("Reciprocal", graph("Add", graph("ReduceSum", graph("Mul", offsets, offsets), [2]), 1.0))
    return graph("MatMul", graph("Concat", graph("Flatten", responses), points, axis=1), member.weights.T)


def _embedded(graph: Graph, embedding: Embedding, x: str) -> str:
    u, knots, values = _input_of(graph, embedding, x), embedding.knots, embedding.values
    if embedding.lookup == "wave":  # ONNX Runtime has no Cos in float64.
        angles = graph("Add", graph("Mul", u, 2 * np.pi / embedding.period), [np.pi / 2, 0.0])
        return _unless_gap(graph, u, graph("Sin", angles), 0.0)
    assert values is not None
    if knots is None:
        return _unless_gap(graph, u, u, values[0])
    if embedding.lookup == "levels":
        return graph("Gather", values, graph("Squeeze", _position_of(graph, knots, u), [1]))
    below = _knot_below(graph, knots, u)
    row = graph("Squeeze", below, [1])
    beyond = graph("Sub", graph("Min", graph("Max", u, knots[0]), knots[-1]), graph("Gather", knots, below))
    slopes = np.diff(values, axis=0) / np.diff(knots, append=np.inf)[:, None]
    curve = graph("Add", graph("Gather", values, row), graph("Mul", beyond, graph("Gather", slopes, row)))
    return _unless_gap(graph, u, curve, values[-1])


def _input_of(graph: Graph, embedding: Embedding, x: str) -> str:
    own, *other = (graph("Gather", x, [k], axis=1) for k in (embedding.column, embedding.other) if k is not None)
    if embedding.lookup == "levels":
        own, *other = (_unless_gap(graph, codes, graph("Add", codes, 2.0), 0.0) for codes in (own, *other))
        return graph("Add", own, graph("Mul", other[0], _KEY_BASE)) if other else own
    u = graph("Sub", own, graph("Mul", other[0], embedding.factor)) if other else own
    if not embedding.period:
        return u
    phase = graph("Mod", u, embedding.period, fmod=1)
    return graph("Where", graph("Less", phase, 0.0), graph("Add", phase, embedding.period), phase)


def _unless_gap(graph: Graph, u: str, result: str, otherwise: Floats | float) -> str:
    return graph("Where", graph("Equal", u, u), result, otherwise)


def _knot_below(graph: Graph, knots: Floats, u: str) -> str:
    """Return the position of the last knot that is not above `u`, or 0, by bisection."""
    table, length = graph.constant(knots), len(knots)
    first = graph("Expand", 0, graph("Shape", u))
    while length > 1:
        middle = graph("Add", first, length // 2)
        first = graph("Where", graph("Greater", graph("Gather", table, middle), u), first, middle)
        length -= length // 2
    return first


def _position_of(graph: Graph, knots: Floats, u: str) -> str:
    """Return the position of the knot that equals `u`, or their count."""
    below = _knot_below(graph, knots, u)
    return graph("Where", graph("Equal", graph("Gather", knots, below), u), below, len(knots))
