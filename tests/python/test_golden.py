"""The model files of past releases, from Python and from C++, still load and give their recorded outputs."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from subjects import chances, evaluate

import rbfnet
from rbfnet._files import Saveable

GOLDEN = Path(__file__).parents[1] / "golden"
ROWS = np.loadtxt(GOLDEN / "rows.txt")
FILES = sorted(GOLDEN.glob("*.rbf"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_recorded_outputs(path):
    model = rbfnet.load(path)
    found = evaluate(model, ROWS)
    # Processors round differently, and large weights that cancel magnify that.
    rounding = 1e-15 * np.abs(getattr(model, "weights_", 0)).sum()
    assert_allclose(found, np.loadtxt(path.with_suffix(".txt")), rtol=0, atol=1e-9 + rounding)
    if (found := chances(model, ROWS)) is not None:
        assert_allclose(found, np.loadtxt(path.with_suffix(".chances.txt")), rtol=1e-8, atol=1e-9 + 100 * rounding)


def test_a_model_of_a_raw_table():
    model, rows = rbfnet.load(GOLDEN / "tables/shop.rbf"), pd.read_csv(GOLDEN / "tables/rows.csv")
    found = model.predict(rows.assign(wait=pd.to_timedelta(rows.wait, "s")), return_std=True)
    assert model.network_.ensembles
    assert_allclose(np.column_stack(found), np.loadtxt(GOLDEN / "tables/shop.txt"), atol=1e-8)


@pytest.mark.parametrize("name", ["regressor", "classifier"])
def test_an_estimator_of_format_1_has_todays_parameters_and_report(name):
    model = rbfnet.load(GOLDEN / f"{name}.rbf")
    assert model.recipe is model.recipe_ is model.report_.validation_log_loss is None
    assert model.report_.terms == model.report_.likelihood == ""
    assert model.report_.link == ("identity" if name == "regressor" else None)
    assert "basis" in repr(model.report_)
    rows = model.centers_
    assert model.set_params(warm_start=True).fit(rows, model.predict(rows)).n_features_in_ == 2
    assert clone(model).fit(rows, model.predict(rows)).recipe_ is not None


def test_every_saveable_class_has_a_file():
    public = (getattr(rbfnet, name) for name in rbfnet.__all__)
    saveable = {kind for kind in public if isinstance(kind, type) and issubclass(kind, Saveable)}
    assert {type(rbfnet.load(path)) for path in FILES} == saveable
