"""A model of a raw table in files, derivatives, explanations, exports, plots and on Dask."""

import json
import pickle

import dask.dataframe as dd
import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest
from fits import fit, rmse
from matplotlib import pyplot as plt
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier
from tables import FITS, MEANS, ODD, QUERIES, START, X, Y, fitted, shop

import rbfnet
from rbfnet import Network, RBFClassifier, RBFRegressor

each_model = pytest.mark.parametrize("name", FITS)


@each_model
def test_files_pickles_and_dicts_hold_everything(name, tmp_path):
    model = fitted(name)
    model.save(tmp_path / "model.rbf")
    for copy in (rbfnet.load(tmp_path / "model.rbf"), pickle.loads(pickle.dumps(model))):
        assert_array_equal(copy.predict(ODD), model.predict(ODD), strict=True)
        assert copy.get_params() == model.get_params()
        assert copy.network_.to_dict() == model.network_.to_dict()
    rebuilt = Network(**json.loads(json.dumps(model.network_.to_dict())))
    assert_array_equal(rebuilt.predict(ODD), model.network_.predict(ODD))


@each_model
def test_gradients_match_finite_differences(name):
    network, rows = fitted(name).network_, QUERIES[:30].assign(when=lambda t: t.when + pd.Timedelta("7min"))
    slopes = np.moveaxis(network.gradient(rows), -1, 0)
    for column, step in {"size": 1e-5, "heading": 1e-3, "when": pd.Timedelta("1s")}.items():
        above, below = (network.predict(rows.assign(**{column: rows[column] + sign * step})) for sign in (1, -1))
        wanted = (above - below) / 2 / (1 if column == "when" else step)
        assert_allclose(slopes[X.columns.get_loc(column)], wanted, atol=1e-4 * abs(wanted).max())
    assert not slopes[1:4].any()


@each_model
def test_explanations_sum_to_the_outputs(name):
    model = fitted(name)
    shares = model.explain(ODD)
    assert shares.shape[-1] == len(model.feature_importances_) == X.shape[1]
    assert_allclose(shares.sum(-1) + model.base_value_, model.network_.predict(ODD), atol=1e-9)


def test_explanations_and_importances_find_each_columns_part():
    model = fitted("regressor")
    shares = pd.DataFrame(model.explain(QUERIES), columns=X.columns)
    parts = {"heading": np.cos(np.radians(QUERIES.heading)), "when": np.sin(2 * np.pi * QUERIES.when.dt.hour / 24)}
    for column, part in (parts | {"zone": QUERIES.zone == 20}).items():
        assert (shares[column] - part).std() < 0.3 * part.std()
    importances = pd.Series(model.feature_importances_, X.columns)
    assert importances.idxmax() == "store"
    assert max(importances.member, shares.member.std()) < 0.06


def test_an_additive_function_is_explained_by_its_terms():
    rows = np.random.default_rng(0).normal(size=(201, 3))
    terms = np.column_stack([2 * rows[:, 0], np.sin(rows[:, 1]), 0 * rows[:, 2]])
    middle = np.median(rows, axis=0)
    assert_allclose(fit(rows, terms.sum(1)).explain(rows), terms - [2 * middle[0], np.sin(middle[1]), 0], atol=0.02)
    with pytest.raises(ValueError, match="no typical row"):
        Network(rows, 1, terms).explain(rows)


def feed(table, session):
    """Text with "" for gaps, and numbers, with times in seconds."""
    columns = {}
    for declared, (_, column) in zip(session.get_inputs(), table.items(), strict=True):
        if column.dtype.kind in "mM":
            column = (column - (pd.Timestamp(0) if column.dtype.kind == "M" else pd.Timedelta(0))).dt.total_seconds()  # noqa: PLW2901
        text = "string" in declared.type
        columns[declared.name] = (column.astype(object).fillna("") if text else column.astype(float)).to_numpy()[
            :, None
        ]
    return columns


def session_of(exported):
    onnx.checker.check_model(exported, full_check=True)
    return onnxruntime.InferenceSession(exported.SerializeToString())


@each_model
def test_onnx_takes_text_and_gaps(name):
    model, rows = fitted(name), pd.concat([ODD, QUERIES[40:90]])
    session = session_of(rbfnet.to_onnx(model))
    assert [declared.name for declared in session.get_inputs()] == list(X)
    found = session.run(None, feed(rows, session))
    assert_allclose(found[-1], (model.predict_proba if is_classifier(model) else model.predict)(rows), atol=1e-7)
    if is_classifier(model):
        assert_array_equal(found[0], model.predict(rows))


def test_onnx_with_pairs_and_awkward_names():
    rng = np.random.default_rng(0)
    a, b, c = rng.integers(35, size=(3, 4000))
    start = rng.uniform(0, 1000, 4000)
    table = pd.DataFrame({"label": a.astype(str), "Y": b / 2, "_add_1": start, "": start + c / 30})
    effects = rng.normal(size=35)[(a + b) % 35]  # Neither column tells anything alone.
    y = effects + (c > 15) + 0.1 * rng.normal(size=4000)
    model = fit(table, y, categorical_features=[0, 1])
    pairs = {embedding.lookup for embedding in model.network_.ensembles[0].inputs if embedding.other is not None}
    assert pairs == {"levels", "curve"}
    session = session_of(rbfnet.to_onnx(model))
    assert_allclose(session.run(None, feed(table[:99], session))[0], model.predict(table[:99]), atol=1e-6)
    assert_allclose(model.explain(table[:9]).sum(1) + model.base_value_, model.predict(table[:9]), atol=1e-9)


def test_onnx_of_plain_numbers_fills_a_gap():
    rows = np.random.default_rng(0).normal(size=(50, 2))
    model = fit(rows, rows.sum(1))
    rows[::2, 0] = np.nan
    assert_allclose(session_of(rbfnet.to_onnx(model)).run(None, {"X": rows})[0], model.predict(rows), atol=1e-8)


def test_pipelines_export_through_skl2onnx():
    from skl2onnx import to_onnx
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    import rbfnet.skl2onnx

    rows = np.random.default_rng(0).normal(size=(100, 3))
    y = np.sin(rows[:, 0]) + rows[:, 1]
    for last in (
        [RBFRegressor(random_state=0)],
        [rbfnet.RBFFeatures(9, normalize=True), rbfnet.RBFFeatures(5), Ridge()],
    ):
        pipeline = make_pipeline(StandardScaler(), *last).fit(rows, y)
        (found,) = session_of(to_onnx(pipeline, rows[:1])).run(None, {"X": rows})
        assert_allclose(found[:, 0], pipeline.predict(rows), atol=1e-6)

    table = pd.DataFrame({"store": X.store.astype(object), "size": X["size"]})
    pipeline = make_pipeline(RBFClassifier(random_state=0)).fit(table, np.where(Y > 1.5, "high", "low"))
    session = session_of(to_onnx(pipeline, table[:1], options={"zipmap": False}))
    labels, probabilities = session.run(None, feed(table, session))
    assert_array_equal(labels, pipeline.predict(table))
    assert_allclose(probabilities, pipeline.predict_proba(table), atol=1e-7)


def test_plots_name_levels_dates_and_columns():
    kinds, when = X[["kind"]][:200], X[["kind", "when"]][:200]
    ax = rbfnet.plot.curve(fit(kinds, Y[:200]), kinds, Y[:200])
    assert [label.get_text() for label in ax.get_xticklabels()] == [r"\$5 \$deal", "café", "tea"]
    assert len(set(ax.lines[0].get_ydata())) == 3
    ax = rbfnet.plot.surface(fit(when, Y[:200]), when)
    assert "Feb" in [label.get_text() for label in ax.get_yticklabels()]
    assert ax.get_ylim()[0] < START.timestamp() + 86400
    ax = rbfnet.plot.relevance(fitted("regressor"))
    assert {label.get_text() for label in ax.get_yticklabels()} == set(X)
    with pytest.raises(ValueError, match="give X"):
        rbfnet.plot.curve(fit(kinds, Y[:200]))
    plt.close("all")


def test_dask_gives_the_local_model_though_partitions_differ_in_levels():
    table = X.assign(y=Y).sort_values("store", ignore_index=True)
    frame = dd.from_pandas(table, 5)
    model = rbfnet.dask.fit(clone(fitted("regressor")), frame[list(X)], frame.y)
    wanted = fitted("regressor").predict(QUERIES)
    assert_allclose(rbfnet.dask.predict(model, dd.from_pandas(QUERIES, 3)).compute(), wanted, atol=1e-6)
    with pytest.raises(ValueError, match=r"partition \d: X contains infinity at row \d+, column 'size'"):
        rbfnet.dask.fit(clone(model), frame[list(X)].assign(size=np.inf), frame.y)


def test_dask_encodes_on_the_workers_beyond_the_sample():
    table, _, y = shop(34_000)
    columns = ["size", "kind", "heading"]
    model = RBFRegressor(20, centers="kmeans", periods={"heading": 360}, random_state=0)
    frame = dd.from_pandas(table.assign(y=y), 4)
    wanted = clone(model).fit(table[columns], y).predict(QUERIES[columns])
    assert_allclose(rbfnet.dask.fit(model, frame[columns], frame.y).predict(QUERIES[columns]), wanted, atol=1e-6)
    assert rmse(wanted, MEANS) < 0.9 * MEANS.std()
