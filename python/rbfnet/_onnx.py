"""Export to ONNX."""

import json
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Any

import numpy as np

from rbfnet import _core
from rbfnet._geometry import network_of
from rbfnet._network import Network
from rbfnet._onnx_cells import add_cells
from rbfnet._onnx_graph import Graph, Shape, Tally, declare, model_of
from rbfnet._onnx_layer import HiddenLayer
from rbfnet._onnx_tables import add_ensembles, coded, features_of, takes_text

if TYPE_CHECKING:
    import onnx

_OF_LAYERS = ("centers", "widths", "weights", "basis", "normalize", "scales", "mixing", "warp", "tail", "terms")


def to_onnx(model: Any) -> "onnx.ModelProto":
    """Return a fitted model as an ONNX model of standard operators.

    Its input is "X", of shape (n_rows, n_features), in the precision of the training rows. A model of a table with
    categories or times has an input for each column instead, of shape (n_rows, 1): text, or float64. Its output is
    "Y", as from `predict` or a transformer's `transform`. A classifier's outputs are "label" and "probabilities".
    """
    names = _input_names(network_of(model))
    # No name that the graph makes up can then be a column's.
    export = Export(model, prefix="_" * max(len(name) - len(name.lstrip("_")) + 1 for name in names))
    graph, network = export.graph, export.network
    precision = network.precision
    if export.by_column:
        types = [object if takes_text(column) else np.float64 for column in network.columns]
        inputs = [declare(name, kind, ["rows", 1]) for name, kind in zip(names, types, strict=True)]
        *labels, y = export.results(export.joined(names))
    else:
        inputs = [declare("X", precision, ["rows", network.n_features])]
        *labels, y = export.results(graph.cast("X", graph.dtype))

    if labels:
        classes = labels_of(model, network)
        shape: Shape = ["rows", network.n_outputs] if network.multilabel else ["rows"]
        outputs = [
            declare(graph("Identity", labels[0], name="label"), classes.dtype, shape),
            declare(graph.cast(y, precision, "probabilities"), precision, ["rows", len(classes)]),
        ]
    elif network._flat and not export.transforms:
        outputs = [declare(graph.cast(graph("Squeeze", y, [1]), precision, "Y"), precision, ["rows"])]
    else:
        columns = network.n_centers if export.transforms else network.n_outputs
        outputs = [declare(graph.cast(y, precision, "Y"), precision, ["rows", columns])]
    metadata = {"feature_names": json.dumps(network.feature_names)} if network.feature_names else {}
    return model_of(graph.finish(type(model).__name__, inputs, outputs), _core.version, metadata)


def _input_names(network: Network) -> list[str]:
    """Return the columns' names, with "_" after any that is empty, or is taken by an output or an earlier column."""
    taken = dict.fromkeys(("", "Y", "label", "probabilities"))
    for name in network.feature_names or (f"x{k}" for k in range(network.n_features)):
        taken[next(name + "_" * count for count in range(len(taken) + 1) if name + "_" * count not in taken)] = None
    return list(taken)[-network.n_features :]


class Export:
    """The nodes that compute a model, as part of any graph."""

    def __init__(self, model: Any, prefix: str) -> None:
        self._model = model
        self.network = network = network_of(model)
        self.transforms = hasattr(model, "transform") or network.n_outputs == 0
        self.by_column = any(column.kind not in ("number", "empty") for column in network.columns)
        self._encoder = encoder = network.encoder
        plain_columns = encoder is None or (not encoder.embeddings and encoder.projection is None)
        whole = plain_columns and not network.ensembles and not network.cells
        # The layers take features, and not the columns.
        self._layers = network if whole else Network(**{name: getattr(network, name) for name in _OF_LAYERS})
        plain = self.transforms or (whole and not (network.tail or network.terms or network.log_links))
        self._main = HiddenLayer(self._layers, self.transforms, network.precision, may_be_single=plain)
        self.graph = Graph(self._main.dtype, Tally(prefix))

    def joined(self, columns: list[str]) -> str:
        """Return the rows, from a column of text or of numbers for each of the table's."""
        if len(columns) != self.network.n_features:
            raise ValueError(
                f"The model has {self.network.n_features} columns, but there are inputs for {len(columns)}"
            )
        each = (coded(self.graph, *pair) for pair in zip(self.network.columns, columns, strict=True))
        return self.graph("Concat", *each, axis=1)

    def results(self, x: str) -> list[str]:
        """Return the outputs or the activations of the rows `x`, or a classifier's labels and probabilities."""
        graph, network = self.graph, self.network
        features = features_of(graph, self._encoder, x)
        y = self._main.results(graph, features)
        if self.transforms:
            return [y]
        y = add_cells(graph, network, features, _add_terms(graph, network, features, y))
        y = _add_tail(graph, network, features, graph("Add", y, network._core.bias))
        y = _apply_log_links(graph, network, add_ensembles(graph, network, x, features, y))
        return [y] if network.link is None else _classify(graph, network, y, labels_of(self._model, network))


def _add_terms(graph: Graph, network: Network, x: str, y: str) -> str:
    for term in network.terms:
        units = term._asdict()
        feature = units.pop("feature")
        layer = HiddenLayer(Network(**units), False, network.precision, may_be_single=False)
        y = graph("Add", y, layer.results(graph, x if feature is None else graph("Gather", x, [feature], axis=1)))
    return y


def _apply_log_links(graph: Graph, network: Network, y: str) -> str:
    if not network.log_links:
        return y
    linked, knees = np.zeros(network.n_outputs, bool), np.zeros(network.n_outputs)
    for output, knee in network.log_links:
        linked[output], knees[output] = True, knee
    below = graph("Min", y, knees)
    return graph("Where", linked, graph("Mul", graph("Exp", below), graph("Add", graph("Sub", y, below), 1.0)), y)


def _add_tail(graph: Graph, network: Network, x: str, y: str) -> str:
    if network.tail is None:
        return y
    top_degree, origin, axes, coefficients = network.tail
    t = graph("MatMul", graph("Sub", x, origin), axes.T)
    for degree in range(1, top_degree + 1):
        first, *others = np.array(list(combinations_with_replacement(range(len(axes)), degree))).T
        monomials = graph("Gather", t, first, axis=1)
        for variables in others:
            monomials = graph("Mul", monomials, graph("Gather", t, variables, axis=1))
        y = graph("Add", y, graph("MatMul", monomials, coefficients[: len(first)]))
        coefficients = coefficients[len(first) :]
    return y


def labels_of(model: Any, network: Network) -> Any:
    """Return the classes as numbers of their own type, or as the model file holds them."""
    if network.multilabel:
        return np.arange(network.n_outputs)
    labels = getattr(model, "classes_", np.array([], object))
    if labels.dtype.kind in "biuf":
        return labels.astype(labels.dtype.name)
    stored = network._core.classes
    return np.array(stored, object if isinstance(stored[0], str) else None)


def _classify(graph: Graph, network: Network, y: str, labels: Any) -> list[str]:
    assert network.link is not None
    knots, values = network.link

    # Up to a constant, the link is the sum of each segment's slope times the score clipped to it.
    def logits(scores: str) -> str:
        bounds = [-np.inf, *knots[1:-1], np.inf]
        segments = zip(bounds[:-1], bounds[1:], np.diff(values) / np.diff(knots), strict=True)
        return graph("Sum", *(graph("Mul", graph("Clip", scores, low, high), slope) for low, high, slope in segments))

    if network.multilabel:
        odds = graph("Exp", graph("Sub", logits(graph("Neg", y)), logits(y)))
        return [graph.cast(graph("Greater", y, 0.0), labels.dtype), graph("Reciprocal", graph("Add", odds, 1.0))]
    scores = graph("Mul", y, [-1.0, 1.0]) if network.n_outputs == 1 else y
    best = graph("Gather", graph.constant(labels), graph("ArgMax", scores, axis=1, keepdims=0))
    return [best, graph("Softmax", logits(scores), axis=1)]
