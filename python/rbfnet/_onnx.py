"""Export to ONNX."""

import json
from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING, Any

import numpy as np

from rbfnet import _core
from rbfnet._data import Floats
from rbfnet._geometry import network_of, stretched, warped
from rbfnet._network import Network
from rbfnet._onnx_graph import Graph, Shape, Tally, declare, model_of
from rbfnet._onnx_tables import add_ensembles, coded, features_of, takes_text

if TYPE_CHECKING:
    import onnx

_BLOCK_ELEMENTS = 2**19
_TOLERANCE = {"float32": 1e-5, "float64": 1e-10}
_OF_LAYERS = ("centers", "widths", "weights", "basis", "normalize", "scales", "mixing", "warp", "tail", "terms")
_CUSPED = ("laplace", "linear")

# Each basis as (factor, exponent) in factor * exp(exponent), from v = (distance / width)^2.
_Parts = tuple[str | None, str | None]
_BASES: dict[str, Callable[[Graph, str], _Parts]] = {
    "gaussian": lambda g, v: (None, g("Mul", v, -0.5)),
    "laplace": lambda g, v: (None, g("Neg", g("Sqrt", v))),
    "matern32": lambda g, v: (g("Sub", 1.0, a := g("Mul", g("Sqrt", v), -(3**0.5))), a),
    "matern52": lambda g, v: (g("Add", g("Sub", 1.0, a := g("Mul", g("Sqrt", v), -(5**0.5))), g("Mul", v, 5 / 3)), a),
    "inverse_multiquadric": lambda g, v: (g("Reciprocal", g("Sqrt", g("Add", v, 1.0))), None),
    "inverse_quadratic": lambda g, v: (g("Reciprocal", g("Add", v, 1.0)), None),
    "multiquadric": lambda g, v: (g("Sqrt", g("Add", v, 1.0)), None),
    "linear": lambda g, v: (g("Sqrt", v), None),
    "cubic": lambda g, v: (g("Mul", v, g("Sqrt", v)), None),
    "quintic": lambda g, v: (g("Mul", g("Mul", v, v), g("Sqrt", v)), None),
    "thin_plate_spline": lambda g, v: (g("Mul", g("Mul", v, 0.5), g("Log", g("Max", v, 1e-30))), None),
}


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
        whole = not network.ensembles and (encoder is None or (not encoder.embeddings and encoder.projection is None))
        # The layers take features, and not the columns.
        self._layers = network if whole else Network(**{name: getattr(network, name) for name in _OF_LAYERS})
        plain = self.transforms or (whole and not (network.tail or network.terms or network.log_links))
        self._main = _HiddenLayer(self._layers, self.transforms, network.precision, may_be_single=plain)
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
        y = _add_terms(graph, network, features, y)
        y = _add_tail(graph, network, features, graph("Add", y, network._core.bias))
        y = _apply_log_links(graph, network, add_ensembles(graph, network, x, features, y))
        return [y] if network.link is None else _classify(graph, network, y, labels_of(self._model, network))


class _HiddenLayer:
    """The activations, by the cheapest arithmetic that keeps the outputs accurate.

    Distances come from |z|^2 - 2 z.c + |c|^2 in the model's precision, else from that in float64,
    else from differences in float64.
    """

    def __init__(self, network: Network, transforms: bool, wanted: str, *, may_be_single: bool) -> None:
        """The layer is `network`'s main one, and its results are to be good to the precision `wanted`."""
        self._network, self._transforms = network, transforms
        centers = warped(network, network.centers)
        self._origin = centers[0] + (centers - centers[0]).mean(0)
        radii = np.linalg.norm(stretched(network, centers - self._origin), axis=1) / network.widths

        def expansion_suffices(precision: str) -> bool:
            errors, tolerance = _expansion_errors(network, radii, precision), _TOLERANCE[wanted]
            if transforms:
                return bool(errors.max() <= tolerance)
            probes = network.centers[:: 1 + len(centers) // 256]
            sums = network.activations(probes) @ network._core.weights if network.log_links else network.predict(probes)
            spread = np.ptp(sums, axis=0)
            return bool((np.linalg.norm(errors[:, None] * network._core.weights, axis=0) <= tolerance * spread).all())

        single = wanted == "float32" and may_be_single and expansion_suffices("float32")
        self.dtype = np.dtype(np.float32 if single else np.float64)
        differences_gain_little = network.basis not in _CUSPED and radii.max() < 10
        self._expand = differences_gain_little or expansion_suffices("float64")

        # The graph subtracts the origin as it holds it, so the centers must too.
        self._origin = self._origin.astype(self.dtype)
        self._unit = 2.0 ** -np.round(np.log2(np.median(network.widths)))  # keeps the squares within range
        self._centers = self._unit * stretched(network, centers - self._origin)

    def results(self, graph: Graph, x: str) -> str:
        """Return the activations of a transformer, and otherwise their weighted sums."""
        weights = self._network._core.weights
        if not (self._transforms or weights.any()):
            return graph("MatMul", x, np.zeros((self._network.n_features, weights.shape[1])))

        def step(body: Graph, z: str) -> str:
            activations = self._activations(body, z)
            return activations if self._transforms else body("MatMul", activations, weights)

        count, dims = self._centers.shape
        block_rows = max(1, _BLOCK_ELEMENTS // (count if self._expand else count * dims))
        columns = count if self._transforms else weights.shape[1]
        return graph.in_blocks(self._coordinates(graph, x), (dims, columns), block_rows, step)

    def _coordinates(self, graph: Graph, x: str) -> str:
        network = self._network
        if network.warp is not None:
            origins, reaches = network.warp
            t = graph("Div", graph("Sub", x, origins), np.where(reaches > 0, reaches, 1))
            x = graph("Where", reaches > 0, graph("Mul", _asinh(graph, t), reaches), x)
        z = graph("Mul", graph("Sub", x, self._origin), self._unit * network.scales)
        return z if network.mixing is None else graph("MatMul", z, network.mixing.T)

    def _activations(self, graph: Graph, z: str) -> str:
        factor, exponent = _BASES[self._network.basis](graph, self._squared_radii(graph, z))
        if exponent is not None:
            if self._network.normalize:  # so that a far row's nearest unit does not underflow
                exponent = graph(
                    "Sub", exponent, graph("GatherElements", exponent, graph("ArgMax", exponent, axis=1), axis=1)
                )
            decay = graph("Exp", exponent)
            factor = decay if factor is None else graph("Mul", factor, decay)
        assert factor is not None
        return graph("Div", factor, graph("ReduceSum", factor, [1])) if self._network.normalize else factor

    def _squared_radii(self, graph: Graph, z: str) -> str:
        centers, sharpness = self._centers, (self._unit * self._network.widths) ** -2
        if not self._expand:
            differences = graph("Sub", graph("Unsqueeze", z, [2]), centers.T)
            return graph("Mul", graph("Squeeze", _sum_squares(graph, differences), [1]), sharpness)
        # One product gives all three terms.
        ones = graph("Expand", 1.0, graph("Shape", norms := _sum_squares(graph, z)))
        terms = np.column_stack([-2 * centers, np.ones(len(centers)), (centers**2).sum(1)]).T * sharpness
        v = graph("MatMul", graph("Concat", z, norms, ones, axis=1), terms)
        return v if self._network.basis == "gaussian" else graph("Max", v, 0.0)


def _expansion_errors(network: Network, radii: Floats, precision: str) -> Floats:
    """Estimate each activation's error near its center, which lies `radii` widths from the origin."""
    epsilon = float(np.finfo(precision).eps)
    errors: Floats = epsilon + (np.sqrt(epsilon) * radii if network.basis in _CUSPED else epsilon * radii**2)
    if network.warp is not None:
        origins, reaches = network.warp
        rounding = np.where(reaches > 0, origins - origins.astype(precision), 0)
        errors += np.linalg.norm(stretched(network, rounding)) / network.widths
    return errors


def _sum_squares(graph: Graph, values: str) -> str:
    return graph("ReduceSum", graph("Mul", values, values), [1])


def _asinh(graph: Graph, t: str) -> str:
    if graph.dtype == np.float32:
        return graph("Asinh", t)
    # ONNX Runtime has no Asinh in float64.
    root = graph("Sqrt", graph("Add", graph("Mul", t, t), 1.0))
    return graph("Mul", graph("Sign", t), graph("Log", graph("Add", graph("Abs", t), root)))


def _add_terms(graph: Graph, network: Network, x: str, y: str) -> str:
    for term in network.terms:
        units = term._asdict()
        feature = units.pop("feature")
        layer = _HiddenLayer(Network(**units), False, network.precision, may_be_single=False)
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
