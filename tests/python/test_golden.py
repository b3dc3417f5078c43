"""The model files of past releases, from Python and from C++, still load and give their recorded outputs."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from subjects import evaluate

import rbfnet
from rbfnet._files import Saveable

GOLDEN = Path(__file__).parents[1] / "golden"
FILES = sorted(GOLDEN.glob("*.rbf"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_recorded_outputs(path):
    model = rbfnet.load(path)
    found = evaluate(model, np.loadtxt(GOLDEN / "rows.txt"))
    # Processors round differently, and large weights that cancel magnify that.
    rounding = 1e-15 * np.abs(getattr(model, "weights_", 0)).sum()
    assert_allclose(found, np.loadtxt(path.with_suffix(".txt")), rtol=0, atol=1e-9 + rounding)


def test_every_saveable_class_has_a_file():
    public = (getattr(rbfnet, name) for name in rbfnet.__all__)
    saveable = {kind for kind in public if isinstance(kind, type) and issubclass(kind, Saveable)}
    assert {type(rbfnet.load(path)) for path in FILES} == saveable
