"""A small builder of ONNX graphs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

try:
    import onnx
    from onnx import helper, numpy_helper
except ImportError as error:
    raise ImportError("to_onnx needs the onnx package: install it, or rbfnet's extra 'onnx'") from error

OPSET = 17
DOMAINS = {"": OPSET, "ai.onnx.ml": 2}
_ROOM_FOR_NODES = 2**20
Shape = Sequence[int | str | None]


def declare(name: str, dtype: DTypeLike, shape: Shape | None) -> onnx.ValueInfoProto:
    """Describe a graph's input or output."""
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)


@dataclass
class Tally:
    """What a graph and those inside it hold so far. The names that it makes up start with `prefix`."""

    prefix: str = ""
    names: int = 0
    constant_bytes: int = 0


class Graph:
    """``graph("Add", x, 1.0)`` adds a node and returns its output's name.

    An input that is not a name becomes a constant, in the graph's precision if it is floating.
    """

    def __init__(self, dtype: DTypeLike, tally: Tally | None = None) -> None:
        self.dtype = np.dtype(dtype)
        self._tally = tally or Tally()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def __call__(self, operator: str, *inputs: Any, name: str | None = None, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._number(np.asarray(value)) for value in inputs]
        name = name or self._fresh(operator)
        self._nodes.append(helper.make_node(operator, names, [name], self._fresh(operator), **attributes))
        return name

    def constant(self, values: Any) -> str:
        """Add an array as it is, unless the model would then be too large to serialise."""
        self._tally.constant_bytes += values.nbytes
        if (size := self._tally.constant_bytes + _ROOM_FOR_NODES) > onnx.checker.MAXIMUM_PROTOBUF:
            raise ValueError(
                f"The ONNX model would take at least {size / 2**30:.2f} GiB, and the format holds less than 2 GiB. "
                "Use fewer centers, features or outputs, or save() the model and run it with the C++ library."
            )
        self._constants.append(numpy_helper.from_array(values, self._fresh("constant")))
        return str(self._constants[-1].name)

    def cast(self, value: str, dtype: DTypeLike, name: str | None = None) -> str:
        return self("Cast", value, name=name, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def in_blocks(self, rows: str, widths: tuple[int, int], most_rows: int, step: Callable[["Graph", str], str]) -> str:
        """Apply `step` to equal blocks of at most `most_rows` rows. `widths` are the columns before and after."""
        total = self("Shape", rows, end=1)
        blocks = self("Add", self("Div", total, [most_rows]), [1])
        size = self("Max", self("Div", self("Add", total, self("Sub", blocks, [1])), blocks), [1])
        spare = self("Sub", self("Mul", blocks, size), total)
        padded = self("Pad", rows, self("Concat", [0, 0], spare, [0], axis=0))
        stacked = self("Reshape", padded, self("Concat", blocks, size, [widths[0]], axis=0))

        body, block = Graph(self.dtype, self._tally), self._fresh("block")
        result = step(body, block)
        ends = declare(block, self.dtype, [None, widths[0]]), declare(result, self.dtype, [None, widths[1]])
        results = self("Scan", stacked, body=body.finish("block", ends[:1], ends[1:]), num_scan_inputs=1)
        return self("Slice", self("Reshape", results, [-1, widths[1]]), [0], total, [0])

    def fold(self, start: str, sequences: dict[str, DTypeLike], step: Callable[..., str]) -> str:
        """Return the state after ``state = step(graph, state, *items)`` along the first axis of typed `sequences`."""
        body = Graph(self.dtype, self._tally)
        names = [self._fresh("item") for _ in range(1 + len(sequences))]
        inputs = [
            declare(name, kind, None) for name, kind in zip(names, (self.dtype, *sequences.values()), strict=True)
        ]
        output = declare(step(body, *names), self.dtype, None)
        return self(
            "Scan", start, *sequences, body=body.finish("fold", inputs, [output]), num_scan_inputs=len(sequences)
        )

    def finish(
        self, title: str, inputs: Sequence[onnx.ValueInfoProto], outputs: Sequence[onnx.ValueInfoProto]
    ) -> onnx.GraphProto:
        return helper.make_graph(self._nodes, title, inputs, outputs, self._constants)

    def _number(self, values: Any) -> str:
        return self.constant(values.astype({"f": self.dtype, "i": np.int64}.get(values.dtype.kind, values.dtype)))

    def _fresh(self, kind: str) -> str:
        self._tally.names += 1
        return f"{self._tally.prefix}{kind.lower()}_{self._tally.names}"


def model_of(graph: onnx.GraphProto, version: str, metadata: dict[str, str]) -> onnx.ModelProto:
    """Wrap a graph in the oldest format that holds it, so that the most runtimes read it."""
    opsets = [helper.make_opsetid(name, DOMAINS[name]) for name in sorted({node.domain for node in graph.node})]
    model = helper.make_model_gen_version(graph, opset_imports=opsets, producer_name="rbfnet", producer_version=version)
    helper.set_model_props(model, metadata)
    return model
