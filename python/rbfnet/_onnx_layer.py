"""The part of an ONNX graph that computes one layer of units."""

from collections.abc import Callable

import numpy as np

from rbfnet._data import Floats
from rbfnet._geometry import stretched, warped
from rbfnet._network import Network
from rbfnet._onnx_graph import Graph

BLOCK_ELEMENTS = 2**19
_TOLERANCE = {"float32": 1e-5, "float64": 1e-10}
_CUSPED = ("laplace", "linear")

# Each basis as (factor, exponent) in factor * exp(exponent), from v = (distance / width)^2.
_Parts = tuple[str | None, str | None]
BASES: dict[str, Callable[[Graph, str], _Parts]] = {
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


class HiddenLayer:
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
            if transforms or not network._core.weights.any():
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
        self._unit = 2.0 ** -round(float(np.log2(np.median(network.widths))))  # keeps the squares within range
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
        block_rows = max(1, BLOCK_ELEMENTS // (count if self._expand else count * dims))
        columns = count if self._transforms else weights.shape[1]
        return graph.in_blocks(
            coordinates(graph, self._network, x, self._origin, self._unit), (dims, columns), block_rows, step
        )

    def _activations(self, graph: Graph, z: str) -> str:
        factor, exponent = BASES[self._network.basis](graph, self._squared_radii(graph, z))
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


def coordinates(graph: Graph, network: Network, x: str, origin: Floats, unit: float) -> str:
    """Return the rows' offsets from a warped `origin`, in the space where widths are measured, times `unit`."""
    if network.warp is not None:
        origins, reaches = network.warp
        t = graph("Div", graph("Sub", x, origins), np.where(reaches > 0, reaches, 1))
        x = graph("Where", reaches > 0, graph("Mul", _asinh(graph, t), reaches), x)
    z = graph("Mul", graph("Sub", x, origin), unit * network.scales)
    return z if network.mixing is None else graph("MatMul", z, network.mixing.T)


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
