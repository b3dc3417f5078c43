from collections.abc import Callable
from typing import Any

from rbfnet._core import _Fitted, _OnProgress
from rbfnet._data import Training

def fit(
    ask: Callable[[bytes], bytes],
    share_out: Callable[[list[bytes]], list[bytes]],
    options: dict[str, Any],
    threads: int,
    on_progress: _OnProgress,
    /,
) -> _Fitted: ...
def answer(question: bytes, data: Training, position: int, threads: int, /) -> bytes: ...
def solve_cells(task: bytes, threads: int, /) -> bytes: ...
def merge(earlier: bytes, later: bytes, /) -> bytes: ...
def exchange_default_threads(threads: int, /) -> int: ...
