"""The part of an ONNX graph that blends cells. It is always in float64."""

from typing import NamedTuple

import numpy as np

from rbfnet._data import Floats
from rbfnet._geometry import stretched, warped
from rbfnet._network import Network
from rbfnet._onnx_graph import Graph
from rbfnet._onnx_layer import BASES, BLOCK_ELEMENTS, coordinates
from rbfnet._parameters import Cells

_NEWTON_STEPS = 10
_MOST_ROWS = 2048
_LEAST, _MOST = 1e-290, 1e290


class _Space(NamedTuple):
    """The terms' coordinates side by side, each in units of its width. `owners` is coordinates x terms, of 0 and 1."""

    rows: str
    centers: Floats
    seeds: Floats
    owners: Floats


def add_cells(graph: Graph, network: Network, x: str, y: str) -> str:
    for cells in network.cells:
        places = np.eye(network.n_outputs)[list(cells.outputs)]
        y = graph("Add", y, graph("MatMul", _sums(graph, cells, _space_of(graph, cells, network, x)), places))
    return y


def _space_of(graph: Graph, cells: Cells, network: Network, x: str) -> _Space:
    points = network.centers if cells.centers is None else cells.centers
    rows, centers, seeds = [], [], []
    for term in cells.radial:
        metric = Network(points[:1], term.width, [0.0], scales=term.scales, mixing=term.mixing, warp=term.warp)
        origin = warped(metric, points[0])
        rows.append(coordinates(graph, metric, x, origin, 1 / term.width))
        centers.append(stretched(metric, warped(metric, points) - origin) / term.width)
        seeds.append(stretched(metric, warped(metric, cells.seeds) - origin) / term.width)
    owners = np.eye(len(seeds)).repeat([own.shape[1] for own in seeds], axis=0)
    return _Space(graph("Concat", *rows, axis=1), np.hstack(centers), np.hstack(seeds), owners)


def _squared_offsets(graph: Graph, rows: str, points: str | Floats) -> str:
    """Return rows x points x coordinates."""
    offsets = graph("Sub", graph("Unsqueeze", rows, [1]), points)
    return graph("Mul", offsets, offsets)


def _shares(graph: Graph, cells: Cells, space: _Space, rows: str) -> str:
    """Return rows x cells."""
    v = graph("MatMul", _squared_offsets(graph, rows, space.seeds), (space.owners @ cells.gains**2)[:, None])
    logs = graph("Log", graph("Min", graph("Max", graph("Squeeze", v, [2]), _LEAST), _MOST))
    roots = graph("Sub", 1.0, graph("Div", graph("Sub", logs, graph("ReduceMin", logs, axes=[1])), cells.overlap))
    for _ in range(_NEWTON_STEPS):
        roots = graph("Max", roots, 0.0)
        squares = graph("Mul", roots, roots)
        cubes = graph("ReduceSum", graph("Mul", squares, roots), [1])
        excess = graph("Sub", cubes, graph("Pow", cubes, 2 / 3))
        roots = graph("Sub", roots, graph("Div", graph("Max", excess, 0.0), graph("ReduceSum", squares, [1])))
    return graph("Pow", graph("Max", roots, 0.0), 3.0)


def _sums(graph: Graph, cells: Cells, space: _Space) -> str:
    (count, dims), outputs = space.seeds.shape, len(cells.outputs)
    centers = graph.constant(space.centers)
    members = graph.constant(np.array(cells.members, np.int64).reshape(count, -1))
    weights = graph.constant(cells.weights.reshape(count, -1, outputs))

    def of_block(block: Graph, rows: str) -> str:
        def add_cell(body: Graph, sums: str, shares: str, own_members: str, own_weights: str) -> str:
            chosen = body("Reshape", body("NonZero", body("Greater", shares, 0.0)), [-1, 1])
            squares = _squared_offsets(body, body("GatherND", rows, chosen), body("Gather", centers, own_members))
            values = []
            for term, owned in zip(cells.radial, space.owners.T, strict=True):
                v = body("ReduceSum", body("Mul", squares, owned), [2], keepdims=0)
                factor, exponent = BASES[term.basis](body, v)
                value = body("Mul", factor or 1.0, term.variance)
                values.append(value if exponent is None else body("Mul", value, body("Exp", exponent)))
            own = body("MatMul", body("Sum", *values), own_weights)
            return body("ScatterND", sums, chosen, body("Mul", own, body("Gather", shares, chosen)), reduction="add")

        zeros = block("MatMul", rows, np.zeros((dims, outputs)))
        shares = block("Transpose", _shares(block, cells, space, rows))
        return block.fold(zeros, {shares: np.float64, members: np.int64, weights: np.float64}, add_cell)

    most_rows = min(_MOST_ROWS, max(1, 16 * BLOCK_ELEMENTS // (count * dims)))
    return graph.in_blocks(space.rows, (dims, outputs), most_rows, of_block)
