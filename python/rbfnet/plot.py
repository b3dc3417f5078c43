"""Pictures of fitted models. Each function draws on `ax`, or on a new figure, and returns the axes."""

from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rbfnet import _labels
from rbfnet._data import Floats, as_floats
from rbfnet._geometry import network_of
from rbfnet._scene import Scene, column, feature_names

try:
    from matplotlib import dates
    from matplotlib import pyplot as plt
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection
    from matplotlib.colors import to_rgba_array
    from matplotlib.patches import Patch
    from matplotlib.ticker import MaxNLocator
except ImportError as error:
    raise ImportError("rbfnet.plot needs matplotlib: install it, or rbfnet's extra 'plot'") from error

__all__ = ["curve", "learning_curve", "regions", "relevance", "surface"]

_MOST_CLASSES_INSIDE = 8
_MOST_LEVELS_NAMED = 12


def curve(
    model: Any,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    output: int = 0,
    coverage: float | None = 0.9,
    units: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a fit to one feature, over the range of `X` or of the centers, with the points (`X`, `y`).

    A fitted regressor also shows its interval of this `coverage`, and a classifier shows each class's
    probability. `units` shows each unit's activation along the bottom; by default, if there are at most 50.
    """
    scene = Scene(model, X, 1, 500)
    activations = scene.require_network().activations(scene.grid) if scene.shows_units(units) else None
    ax = _probabilities(scene, y, ax) if scene.classes() else _regression(scene, y, output, coverage, ax)
    if activations is not None:
        # In a strip of their own: weighted, they often dwarf the fit, since they cancel.
        bottom, top = ax.get_ylim()
        strip = 0.17 * (top - bottom)
        heights = bottom + strip * ((activations - activations.min()) / (np.ptp(activations) or 1) - 1)
        ax.plot(scene.sides[0], heights, color="0.55", linewidth=0.8, alpha=0.7)[0].set_label("units")
        ax.set_ylim(bottom - 1.1 * strip, top)
    _label_axes(ax, scene)
    _legend(ax, *ax.get_legend_handles_labels())
    return ax


def _regression(scene: Scene, y: Any, output: int, coverage: float | None, ax: Axes | None) -> Axes:
    (line,), fitted, bounds = scene.sides, scene.values(output), scene.interval(coverage, output)
    targets = [] if scene.rows is None or y is None else [column(as_floats(y, "y"), output)]
    ax = ax or _new_axes()
    shown = list(ax.get_ylim()) if ax.has_data() else []
    if scene.rows is not None and targets:
        size = 9 if len(scene.rows) > 50 else 25
        ax.scatter(scene.rows[:, 0], targets[0], s=size, color="0.35", linewidths=0, label="data")
    (drawn,) = ax.plot(line, fitted, linewidth=2, label="fit")
    if coverage is not None and bounds:
        label = f"{100 * coverage:g}% interval"
        ax.fill_between(line, bounds[0], bounds[1], color=drawn.get_color(), alpha=0.2, linewidth=0, label=label)
    # What the fit does in the margin must not flatten the rest.
    low, high = _span(np.concatenate([*targets, *(values[scene.inside] for values in (fitted, *bounds))]))
    least, most = _span(np.concatenate([*targets, fitted, *bounds]))
    room = 0.05 * (high - low)
    shown += [max(least, low - 3 * room) - room, min(most, high + 3 * room) + room]
    ax.set_ylim(min(shown), max(shown))
    return ax


def _probabilities(scene: Scene, y: Any, ax: Axes | None) -> Axes:
    classes, probabilities = scene.classes(), scene.require_network().predict_proba(scene.grid)
    colors = _class_colors(len(classes))
    positions = None if y is None else _positions(y, classes)
    ax = ax or _new_axes()
    for name, color, values in zip(classes, colors, probabilities.T, strict=True):
        ax.plot(scene.sides[0], values, linewidth=2, color=color, label=f"P({name})")
    if scene.rows is not None and positions is not None:
        heights = 1.05 + 0.1 * np.array(positions) / len(classes)
        ax.scatter(scene.rows[:, 0], heights, s=20, color=colors[positions], marker="|", linewidths=0.8)
    ax.set_ylabel("probability")
    return ax


def surface(
    model: Any,
    X: ArrayLike | None = None,
    *,
    output: int = 0,
    units: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw an output over two features as filled contours, over the range of `X` or of the centers.

    `units` marks each center and outlines its width; by default, if there are at most 50.
    """
    scene = Scene(model, X, 2, 200)
    values = scene.values(output)
    outlines = scene.outlines() if scene.shows_units(units) else None
    ax = ax or _new_axes()
    # The colors go to the values over the data, whatever the fit does in the margin.
    levels = MaxNLocator(20).tick_values(*_span(values[scene.inside]))
    filled = ax.contourf(*scene.sides, values.reshape(len(scene.sides[1]), -1), levels=levels, extend="both")
    ax.figure.colorbar(filled, ax=ax)
    if scene.rows is not None:
        ax.scatter(scene.rows[:, 0], scene.rows[:, 1], s=4, color="black", alpha=0.5, linewidths=0)
    _finish_map(ax, scene, outlines, "white")
    return ax


def regions(
    model: Any,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    units: bool | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a classifier's decisions over two features, paler where it is less sure, with the rows `X` of classes `y`.

    `units` is as for `surface`.
    """
    scene = Scene(model, X, 2, 400)
    rows, sides, classes = scene.rows, scene.sides, scene.classes()
    probabilities = scene.require_network().predict_proba(scene.grid)
    colors = _class_colors(len(classes))
    faces = "0.35" if y is None else colors[_positions(y, classes)]
    image = colors[probabilities.argmax(1)]
    runner_up, best = np.sort(probabilities)[:, -2:].T
    image[:, 3] = 0.08 + 0.37 * (best - runner_up)
    ax = ax or _new_axes()
    extent = (sides[0][0], sides[0][-1], sides[1][0], sides[1][-1])
    ax.imshow(image.reshape(len(sides[1]), -1, 4), extent=extent, origin="lower", aspect="auto")
    if rows is not None:
        ax.scatter(rows[:, 0], rows[:, 1], s=14, color=faces, edgecolors="white", linewidths=0.3)
    _legend(ax, [Patch(color=color) for color in colors], [str(name) for name in classes])
    _finish_map(ax, scene, scene.outlines() if scene.shows_units(units) else None, "black")
    return ax


def learning_curve(model: Any, *, ax: Axes | None = None) -> Axes:
    """Draw the training loss by epoch, and the validation loss if rows were held out."""
    network_of(model)
    report = getattr(model, "report_", None)
    curves = {"training": getattr(report, "loss_curve", []), "validation": getattr(report, "validation_curve", [])}
    if len(curves["training"]) == 0:
        raise ValueError("this model has no learning curve: only iterative training, such as refine='adam', has one")
    ax = ax or _new_axes()
    for label, losses in curves.items():
        if len(losses) > 0:
            ax.plot(np.arange(1, len(losses) + 1), losses, marker="o" if len(losses) == 1 else "", label=label)
    ax.set(xlabel="epoch", ylabel="loss", yscale="log" if min(curves["training"]) > 0 else "linear")
    ax.xaxis.set_major_locator(MaxNLocator(nbins="auto", integer=True))
    ax.legend()
    return ax


def relevance(model: Any, *, most: int = 20, ax: Axes | None = None) -> Axes:
    """Draw the `most` largest of a regressor's or classifier's `feature_importances_` as bars."""
    network = network_of(model)
    names = feature_names(network.feature_names, network.n_features)
    shares = np.asarray(getattr(model, "feature_importances_", []))
    if len(shares) == 0:
        raise ValueError(f"this {type(model).__name__} has no feature_importances_")
    if most < 1:
        raise ValueError(f"most must be at least 1, not {most}")
    order = np.argsort(-shares, kind="stable")[:most][::-1]
    ax = ax or _new_axes()
    ax.barh(range(len(order)), shares[order])
    ax.set_yticks(range(len(order)), [_literal(names[k]) for k in order])
    ax.set_xlabel("importance")
    return ax


def _finish_map(ax: Axes, scene: Scene, outlines: Floats | None, color: str) -> None:
    if outlines is not None:
        ax.add_collection(LineCollection(list(outlines), colors=color, linewidths=0.8, alpha=0.5))
        centers = scene.require_network().centers
        ax.scatter(centers[:, 0], centers[:, 1], s=30, color=color, marker="+", linewidths=1)
    _label_axes(ax, scene)


def _label_axes(ax: Axes, scene: Scene) -> None:
    for axis, name, side in zip("xy", scene.names, scene.sides, strict=False):
        ax.set(**{f"{axis}label": _literal(name), f"{axis}lim": side[[0, -1]]})
    for ruler, own, side in zip((ax.xaxis, ax.yaxis), scene.columns, scene.sides, strict=False):
        if own.levels:
            shown = range(0, len(own.levels), 1 + (len(own.levels) - 1) // _MOST_LEVELS_NAMED)
            ruler.set_ticks(shown, [_literal(own.levels[code]) for code in shown])
        elif own.kind in ("time", "instant"):
            ruler.set_ticks(*_date_ticks(side[0], side[-1]))
    if abs(scene.sides[0]).max() >= 1e4 and scene.columns[0].kind == "number" and ax.get_xscale() == "linear":
        ax.locator_params("x", nbins=4)  # long numbers, such as map coordinates, would overlap


def _date_ticks(first: float, last: float) -> tuple[list[float], list[str]]:
    """Return round times between these, which are in seconds since 1970, and their labels."""
    calendar: Any = dates
    locator = calendar.AutoDateLocator(UTC, maxticks=8)
    days = locator.tick_values(*(datetime.fromtimestamp(0, UTC) + timedelta(seconds=at) for at in (first, last)))
    days = [day for day in days if first <= calendar.num2date(day, UTC).timestamp() <= last]
    labels = calendar.ConciseDateFormatter(locator, UTC).format_ticks(days)
    return [calendar.num2date(day, UTC).timestamp() for day in days], labels


def _legend(ax: Axes, handles: list[Any], labels: list[str]) -> None:
    beside: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "fontsize": "small"}
    crowded = len(labels) > _MOST_CLASSES_INSIDE
    legend = ax.legend(handles, ["label"] * len(labels), ncols=1 + (len(labels) - 1) // 15, **beside if crowded else {})
    # Set afterwards, since some releases of matplotlib drop a label that starts with an underscore.
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(_literal(label))


def _literal(text: str) -> str:
    """Return what matplotlib draws as `text`, rather than as a formula."""
    return text.replace("$", r"\$") if plt.rcParams["text.parse_math"] else text


def _span(values: Floats) -> tuple[float, float]:
    """Return the least and the greatest, moved apart if only rounding separates them."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    room = 0 if high - low > 1e-12 * abs(high) else 0.05 * abs(high) or 0.05
    return low - room, high + room


def _class_colors(count: int) -> Floats:
    colors = to_rgba_array([f"C{k}" for k in range(count)])
    distinct = len(np.unique(colors, axis=0)) == count
    return np.asarray(colors if distinct else plt.get_cmap("turbo")(np.linspace(0, 1, count)))


def _positions(y: ArrayLike, classes: list[Any]) -> list[int]:
    labels = _labels.as_labels(y)
    positions: list[int] = _labels.positions(labels, np.array(classes)).tolist()
    if unknown := {str(label) for label, position in zip(labels, positions, strict=True) if position < 0}:
        raise ValueError(f"y holds {sorted(unknown)}, but the model's classes are {[str(c) for c in classes]}")
    return positions


def _new_axes() -> Axes:
    return plt.subplots(layout="constrained")[1]
