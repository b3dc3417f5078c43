"""The groups of a network's parameters. Each mirrors a struct in cpp/include/rbfnet/network.hpp."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from rbfnet._data import Floats, as_floats

GivenGroup = Mapping[str, Any] | Sequence[Any] | None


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


GROUPS: dict[str, Any] = {"warp": Warp, "tail": Tail, "link": Link, "error_bars": ErrorBars}


def group_for_core(name: str, given: GivenGroup) -> dict[str, Any]:
    """Return the fields of a group, given by name or in order, under the core's keys."""
    if given is None:
        return {}
    kind = GROUPS[name]
    try:
        group = kind(**given) if isinstance(given, Mapping) else kind(*given)
    except TypeError:
        raise ValueError(f"{name} must be a dict or tuple of {', '.join(kind._fields)}") from None
    fields = {}
    for field, value in group._asdict().items():
        key = f"{name}.{field}"
        if value is None:
            raise ValueError(f"{key} must not be None")
        fields[key] = value if kind.__annotations__[field] in (int, float) else np.atleast_1d(as_floats(value, key))
    return fields


def group_of(core: object, name: str) -> Any:
    """Return a copy of a core network's group."""
    return GROUPS[name]._make(getattr(core, f"{name}.{field}") for field in GROUPS[name]._fields)


def as_plain(value: Any) -> Any:
    """Return a parameter as dicts, lists, numbers and text."""
    if hasattr(value, "_asdict"):
        return {field: as_plain(part) for field, part in value._asdict().items()}
    return value.tolist() if isinstance(value, np.ndarray) else value
