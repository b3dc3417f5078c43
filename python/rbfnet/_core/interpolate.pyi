from typing import Any

from rbfnet._core import ModelFile, Network, _Doubles, _OnProgress
from rbfnet._data import Floats

def describe_kernel(kernel: str, /) -> tuple[int, bool]: ...

class Interpolator:
    points: _Doubles
    values: _Doubles
    smoothing: _Doubles
    kernel: str
    epsilon: float
    degree: int
    neighbors: int | None
    method: str
    feature_names: list[str]
    network: Network | None
    warnings: list[str]
    report: dict[str, Any]
    def __init__(
        self,
        points: Floats,
        values: Floats,
        kernel: str,
        epsilon: float | None,
        smoothing: float | Floats | None,
        degree: int | None,
        neighbors: int | None,
        method: str,
        feature_names: list[str],
        threads: int,
        on_progress: _OnProgress,
        /,
    ) -> None: ...
    def evaluate(
        self, x: Floats, gradients: bool, threads: int, on_progress: _OnProgress, /
    ) -> tuple[_Doubles, list[str]]: ...
    def leave_one_out(self, threads: int, /) -> _Doubles: ...
    def with_values(self, values: Floats, threads: int, on_progress: _OnProgress, /) -> Interpolator: ...
    def to_file(self) -> ModelFile: ...
    @staticmethod
    def from_file(file: ModelFile, threads: int, /) -> Interpolator: ...
