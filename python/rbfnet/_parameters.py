"""The groups of a network's parameters. Each mirrors a struct in cpp/include/rbfnet."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args, get_origin

import numpy as np

from rbfnet._data import Floats, as_floats

GivenGroup = Mapping[str, Any] | Sequence[Any] | None
_ALL_FEATURES = -1


class Warp(NamedTuple):
    """For each feature whose reach is above 0, rows and centers become ``reach * asinh((x - origin) / reach)``."""

    origins: Floats
    reaches: Floats


class Tail(NamedTuple):
    """The monomials of degrees 1 to `degree` in ``t = axes @ (x - origin)``, added to the outputs.

    `coefficients` is monomials x outputs. They are ordered by degree, then by their factors'
    indices: t0, t1, t0 t0, t0 t1, t1 t1.
    """

    degree: int
    origin: Floats
    axes: Floats
    coefficients: Floats


class Link(NamedTuple):
    """Probabilities are proportional to ``exp(g(score))``, with g linear between and beyond these points."""

    scores: Floats
    logits: Floats


class ErrorBars(NamedTuple):
    """The standard deviation is the norm of ``(noise, growth * d, ignorance * max(d / reach - 1, 0))``.

    d is the least distance / width over the units. `quantiles` is levels x outputs: ``|error| / deviation``
    is below row i with probability ``(i + 1) / (levels + 1)``. If it is empty, errors are normal.
    """

    noise: Floats
    growth: Floats
    ignorance: Floats
    reach: float
    quantiles: Floats


class Term(NamedTuple):
    """A further group of units, whose fields are those of `Network`. `weights` is centers x outputs.

    With a `feature`, the units see that feature alone, and have one coordinate.
    """

    centers: Floats
    widths: Floats
    weights: Floats
    basis: str = "gaussian"
    normalize: bool = False
    scales: Floats | None = None
    mixing: Floats | None = None
    warp: Warp | None = None
    feature: int | None = None


class RadialKernel(NamedTuple):
    """``variance * basis(distance / width)``, which becomes a unit on every center. Distance is as in `Network`."""

    basis: str
    width: float
    variance: float
    scales: Floats | None = None
    mixing: Floats | None = None
    warp: Warp | None = None


class Cells(NamedTuple):
    """Overlapping cells of centers, each with weights of its own, whose blend is added to the `outputs`.

    `members` has an equally long run of positions in `centers` for each of the `seeds`, and `weights` a row for each
    member. No `centers` means the network's. docs/mathematics.md gives each cell's share.
    """

    outputs: tuple[int, ...]
    radial: tuple[RadialKernel, ...]
    gains: Floats
    seeds: Floats
    overlap: float
    members: list[int]
    weights: Floats
    centers: Floats | None = None


class LogLink(NamedTuple):
    """This output is ``exp(F)`` up to ``F = knee``, and follows the tangent beyond."""

    output: int
    knee: float


class Uncertainty(NamedTuple):
    """How far the targets of one part of a recipe fall from the outputs.

    An output's variance is ``exp(spread(x)) * (noise * (output / level)**power + gain * g**2 * v(x))``. g is the
    link's slope, and v the variance of the part's kernel given the nearby `anchors`, whose own variances are
    `anchor_noise`. No anchors means the network's centers. The `spread` curves' feature after the last is the
    output before any link. `quantiles` is levels x the part's outputs: ``error / deviation`` is below row i
    with probability ``(i + 1) / (levels + 1)``. If `non_negative`, quantiles stop at 0, or at a lower output.
    """

    anchor_noise: Floats
    noise: Floats
    gain: Floats
    quantiles: Floats
    anchors: Floats | None = None
    spread: tuple[Term, ...] = ()
    non_negative: bool = False


class Column(NamedTuple):
    """`kind` is "number", "time", "instant" (a time with a zone), "duration", "empty", or that of a category.

    A category's values were "text", "code" for numbers, or "mixed". Its `levels` are those values as text, in order.
    """

    kind: str = "number"
    levels: tuple[str, ...] = ()
    period: float = 0.0


class Embedding(NamedTuple):
    """A few coordinates as a function of one column or of a pair.

    `lookup` is "identity", "curve", "levels" or "wave". docs/mathematics.md gives each one's formula.
    """

    lookup: str
    column: int
    other: int | None = None
    factor: float = 1.0
    period: float = 0.0
    knots: Floats | None = None
    values: Floats | None = None


class Encoder(NamedTuple):
    """Makes the features that the layers see: the `embeddings`' coordinates, or ``x @ projection``.

    With neither, they are the columns. Without embeddings, a gap counts as the `typical` value. `unseen_variances`,
    columns x outputs, widen the error bars for an unseen level, or for a gap among numbers.
    """

    typical: Floats
    embeddings: tuple[Embedding, ...] = ()
    projection: Floats | None = None
    unseen_variances: Floats | None = None


class Member(NamedTuple):
    """16 groups of inverse quadratic units, each on a point of its own from ``coordinates @ mixing``."""

    mixing: Floats
    centers: Floats
    weights: Floats


class Ensemble(NamedTuple):
    """Small networks on learned embeddings of the columns, whose sum is added to the `outputs`.

    Each input has four coordinates for each member. `slopes` go with how far each feature is beyond `low` or `high`.
    """

    outputs: tuple[int, ...]
    inputs: tuple[Embedding, ...]
    members: tuple[Member, ...]
    slopes: Floats | None = None
    low: Floats | None = None
    high: Floats | None = None


# Below, `kind` is the annotation of a parameter or of a field.


def to_core(kind: Any, given: Any, name: str) -> Any:
    """Return a parameter as the core reads it. A group is given by name or in order, and becomes a dict."""
    kind = _without_none(kind)
    if get_origin(kind) is tuple:
        if not isinstance(given, list | tuple | np.ndarray) or hasattr(given, "_fields"):
            raise ValueError(f"{name} must be a list, not a {type(given).__name__}")
        return [to_core(get_args(kind)[0], item, f"{name}[{i}]") for i, item in enumerate(given)]
    if not hasattr(kind, "_fields"):
        return np.atleast_1d(as_floats(given, name)) if kind == Floats else given
    try:
        group = kind(**given) if isinstance(given, Mapping) else kind(*given)
    except TypeError:
        raise ValueError(f"{name} must be a dict or tuple of {', '.join(kind._fields)}") from None
    members = {}
    for field, value in group._asdict().items():
        own = kind.__annotations__[field]
        if value is not None:
            members[field] = to_core(own, value, f"{name}.{field}")
        elif _without_none(own) is own:
            raise ValueError(f"{name}.{field} must not be None")
    if kind is Term and members["widths"].size == 1:
        members["widths"] = np.repeat(members["widths"], len(members["centers"]))
    return members


def from_core(kind: Any, value: Any) -> Any:
    """Undo `to_core`. If `kind` allows it, whatever is empty becomes None."""
    if (required := _without_none(kind)) is not kind:
        return None if _is_empty(value) else from_core(required, value)
    if get_origin(kind) is tuple:
        return tuple(from_core(get_args(kind)[0], item) for item in value)
    if hasattr(kind, "_fields"):
        return kind(**{field: from_core(kind.__annotations__[field], member) for field, member in value.items()})
    return value


def as_plain(value: Any) -> Any:
    """Return a parameter as dicts, lists, numbers and text."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "_asdict"):
        return {field: as_plain(part) for field, part in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(as_plain, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


def _without_none(kind: Any) -> Any:
    return get_args(kind)[0] if type(None) in get_args(kind) else kind


def _is_empty(value: Any) -> bool:
    if isinstance(value, dict):
        return all(member.size == 0 for member in value.values() if isinstance(member, np.ndarray))
    return bool(value.size == 0 if isinstance(value, np.ndarray) else value == _ALL_FEATURES)
