"""What a plot over one or two features needs of a model, with nothing of matplotlib."""

from typing import Any

import numpy as np

from rbfnet import _core
from rbfnet._data import Floats, as_floats, as_rows, require_same_columns
from rbfnet._geometry import network_of, stretched, warped
from rbfnet._interpolator import RBFInterpolator
from rbfnet._network import Network
from rbfnet._parameters import Column
from rbfnet._schema import Coded

_MOST_UNITS_UNASKED = 50


class Scene:
    """A grid of `steps` points along each feature that spans the rows `X`, or the centers, with a margin.

    Attributes
    ----------
    network : Network, or None for an interpolator with neighbors or patches
    columns : the kind of each feature
    rows : `X` as numbers, or None
    sides : the grid's coordinates along each feature
    grid : its points, the first feature changing fastest
    inside : which of them are not in the margin
    """

    def __init__(self, model: Any, X: Any, features: int, steps: int) -> None:
        self._model = model
        self.network = model.network if isinstance(model, RBFInterpolator) else network_of(model)
        count = model.y.shape[1] if self.network is None else self.network.n_features
        if count != features:
            raise ValueError(f"this plot needs a model of {features} feature(s), and this one has {count}")
        names = (self.network or model)._core.feature_names
        self.names = feature_names(names, features)
        self.columns = (self.network and self.network.columns) or (Column(),) * features
        encoder = self.network.encoder if self.network else None
        self._centers_are_rows = encoder is None or not encoder.embeddings
        self.rows = None if X is None else self._as_numbers(X, names)

        if self.rows is not None and len(self.rows):
            points = self.rows
        elif self._centers_are_rows:
            points = model.y if self.network is None else self.network.centers
        else:
            raise ValueError("give X: this model's centers lie among the features that it makes of a table's columns")
        low, high = (np.nan_to_num(extreme.reduce(points)) for extreme in (np.fmin, np.fmax))
        reach = np.where(high > low, 0, 3 * self._one_width())
        low, high = low - reach, high + reach
        levels = np.array([len(column.levels) for column in self.columns])
        low, high = np.where(levels, -0.499, low), np.where(levels, levels - 0.501, high)
        margin = np.where(levels, 0, 0.08 * (high - low))
        self.sides = list(np.linspace(low - margin, high + margin, steps).T)
        grid = np.column_stack([coordinate.ravel() for coordinate in np.meshgrid(*self.sides)])
        self.inside = ((low <= grid) & (grid <= high)).all(1)
        self.grid: Any = Coded(np.where(levels, grid.round(), grid))

    def _as_numbers(self, X: Any, names: list[str]) -> Floats:
        if self.network is not None:
            rows: Floats = np.asarray(self.network._rows(X), np.float64)
        else:
            require_same_columns(X, names)
            rows = as_floats(X, "X")
            rows = as_rows(rows[:, None] if rows.ndim == len(self.names) == 1 else rows).astype(np.float64)
        self._outputs(Coded(rows))  # refuses bad rows by name
        return rows

    def values(self, output: int) -> Floats:
        """Return an output on the grid, or for a bare hidden layer that unit's activation."""
        return column(self._outputs(self.grid), output)

    def classes(self) -> list[Any]:
        """Return a classifier's classes, else none."""
        classes = getattr(self._model, "classes_", getattr(self.network, "classes", None))
        return [] if classes is None else list(classes)

    def interval(self, coverage: float | None, output: int) -> list[Floats]:
        """Return the low and high bounds on the grid, or nothing if the model has none."""
        if coverage is None or self.network is None or not (self.network.error_bars or self.network.uncertainties):
            return []
        return [column(bound, output) for bound in self.network.predict_interval(self.grid, coverage)]

    def shows_units(self, asked: bool | None) -> bool:
        if asked and not self._centers_are_rows:
            raise ValueError("this model's units lie among the features that it makes of a table's columns")
        if asked is not None or not self._centers_are_rows:
            return bool(asked)
        # A power of distance has no width to show, and units without weight have no part in the outputs.
        return (
            self.network is not None
            and self.network.n_centers <= _MOST_UNITS_UNASKED
            and (self.network.n_outputs == 0 or bool(self.network.weights.any()))
            and not _core.interpolate.describe_kernel(self.network.basis)[1]
        )

    def require_network(self) -> Network:
        """Return the network, or refuse a model that has none."""
        return network_of(self._model)

    def outlines(self) -> Floats:
        """Return, for each center, the points at one width from it: shape (n_centers, n_points, 2)."""
        network = self.require_network()
        angles = np.linspace(0, 2 * np.pi, 241)
        spans = np.ptp(warped(network, np.column_stack(self.sides)), axis=0)
        directions = spans * np.column_stack([np.cos(angles), np.sin(angles)])
        lengths = np.linalg.norm(stretched(network, directions), axis=1)
        # Along an ignored feature the outline has no end, so it stops outside the picture.
        steps = network.widths[:, None] / np.maximum(lengths, network.widths[:, None] / 3)
        return warped(network, warped(network, network.centers)[:, None] + steps[..., None] * directions, inverse=True)

    def _outputs(self, points: Any) -> Any:
        if self.network is None:
            return self._model(points.rows).view(np.float64)
        return self.network.predict(points) if self.network.n_outputs else self.network.activations(points)

    def _one_width(self) -> Any:
        if self.network is None:
            return np.ptp(self._model.y, axis=0).max() / 3
        if not self._centers_are_rows:
            return 1.0
        return self.network.widths.max() / np.where(self.network.scales > 0, self.network.scales, 1)


def feature_names(names: list[str] | None, count: int) -> list[str]:
    return names or [f"x{k}" for k in range(count)]


def column(values: Floats, output: int) -> Floats:
    columns = values.reshape(len(values), -1)
    if not 0 <= output < columns.shape[1]:
        raise ValueError(f"output is {output}, but there are {columns.shape[1]} outputs")
    return columns[:, output]
