"""Saving and loading. What only Python needs goes in one JSON record beside the network."""

import io
import json
from os import PathLike
from typing import IO, Any, Self

import numpy as np

import rbfnet
from rbfnet import _core

Path = str | PathLike[str] | IO[bytes]
_RECORD = "python"


class Saveable:
    """A public class whose objects can be written to a model file."""

    def _to_file(self) -> tuple[_core.ModelFile, dict[str, Any]]:
        """Return the core's records, and what else `_from_file` needs as plain data."""
        raise NotImplementedError

    @classmethod
    def _from_file(cls, file: _core.ModelFile, state: dict[str, Any]) -> Self:
        raise NotImplementedError

    def _public_class(self) -> type:
        """Return the class that `load` will give: a user's subclass cannot be imported safely."""
        public = (kind for kind in type(self).__mro__ if getattr(rbfnet, kind.__name__, None) == kind)
        return next(public)

    def save(self, path: Path) -> None:
        """Write a model file that `rbfnet.load` and the C++ library read, to a path or a binary file object.

        At a path, a failure leaves any old file whole. Its owner and permissions are kept; if read-only, it is refused.
        """
        self._save(path, *self._to_file())

    def _save(self, path: Path, file: _core.ModelFile, state: dict[str, Any]) -> None:
        file.set_text(_RECORD, json.dumps({"class": self._public_class().__name__, **state}, default=_plain))
        _write(file, path)


def load(path: Path) -> Any:
    """Return the kind of object that was saved at `path`; a `Network` or `RBFInterpolator` if C++ saved it.

    A binary file object is read from its position to its end.
    Loading runs nothing from the file. A damaged or newer file raises ValueError.
    """
    file = _read(path)
    try:
        from_cpp = {"class": "RBFInterpolator" if "interpolator.points" in file else "Network"}
        state = json.loads(file.text(_RECORD)) if _RECORD in file else from_cpp
        kind = getattr(rbfnet, state["class"]) if state["class"] in rbfnet.__all__ else None
        if not (isinstance(kind, type) and issubclass(kind, Saveable)):
            raise ValueError(f"the model file holds a {state['class']!r}, which this release does not have")
        return kind._from_file(file, state)
    except (AttributeError, LookupError, TypeError, RecursionError, json.JSONDecodeError) as error:
        raise ValueError(f"the model file is inconsistent: {error!r}") from error


def _write(file: _core.ModelFile, path: Path) -> None:
    if isinstance(path, str | bytes | PathLike):
        file.write(path)
        return
    _require_binary(path, "write")
    data = file.to_bytes()
    if not isinstance(path, io.RawIOBase):
        path.write(data)
        return
    rest = memoryview(data)
    while rest:  # an unbuffered file may take only a part
        written = path.write(rest)
        if not written:
            raise BlockingIOError("the file took only a part of the model: open it in blocking mode")
        rest = rest[written:]


def _read(path: Path) -> _core.ModelFile:
    if isinstance(path, str | bytes | PathLike):
        return _core.ModelFile.read(path)
    _require_binary(path, "read")
    return _core.ModelFile.from_bytes(bytes(path.read()))


def _require_binary(stream: object, method: str) -> None:
    # A named temporary file holds the true one in `file`.
    if not hasattr(stream, method) or isinstance(getattr(stream, "file", stream), io.TextIOBase):
        raise TypeError(f"path must be a path, or a file opened with '{method[0]}b', not {type(stream).__name__}")


def _plain(value: Any) -> Any:
    if isinstance(value, np.random.RandomState | np.random.Generator):
        return None
    if not hasattr(value, "__array__"):
        raise TypeError(f"a model file cannot hold {value!r}")
    return np.asarray(value).tolist()
