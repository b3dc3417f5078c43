"""Rows keep their targets, weights and predictions, whatever Dask's planner does with a frame."""

import datetime

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import rbfnet
import rbfnet.dask

ROWS = 800
FEATURES = ["a", "b"]
RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(RNG.random((ROWS, 7)), columns=list("abcdefg")).assign(
    day=RNG.integers(20, size=ROWS),
    w=RNG.integers(4, size=ROWS),
    t=lambda table: 2 * table.a + RNG.normal(0, 0.1, ROWS),
)
DAYS = pd.DataFrame({"day": range(20), "rain": 0.5})
# The units are given, so the fit does not depend on the order of the rows.
GIVEN = {"centers": RNG.random((8, 2)), "widths": 0.5, "scaling": None, "alpha": 1e-3}
REGRESSOR = rbfnet.RBFRegressor(**GIVEN).fit(TABLE[FEATURES], TABLE.t, TABLE.w)

REORDERINGS = {
    "set_index": lambda frame: frame.set_index("day"),
    "sort_values": lambda frame: frame.sort_values("day"),
    "merge": lambda frame: frame.merge(dd.from_pandas(DAYS, 3), on="day", broadcast=False),
    "broadcast": lambda frame: frame.merge(dd.from_pandas(DAYS, 3), on="day", broadcast=True),
    "shuffle": lambda frame: frame.shuffle("day"),
    "shuffle by tasks": lambda frame: frame.shuffle("day", shuffle_method="tasks"),
}
PLANS = {
    **REORDERINGS,
    "as read": lambda frame: frame,
    "repartition": lambda frame: frame.repartition(partition_size="20kB"),
    "filter after set_index": lambda frame: frame.set_index("day").query("c >= 0").dropna().reset_index(),
}


@pytest.fixture(params=["threads", "cluster"])
def scheduler(request):
    if request.param == "cluster":
        request.getfixturevalue("on_cluster")


@pytest.fixture(scope="module")
def parquet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parquet")
    dd.from_pandas(TABLE, 8).to_parquet(folder)
    return dd.read_parquet(folder)


def assert_fits(X, y, weights):
    model = rbfnet.dask.fit(clone(REGRESSOR), X, y, weights)
    assert_allclose(model.weights_, REGRESSOR.weights_, atol=1e-7)


@pytest.mark.usefixtures("scheduler")
@pytest.mark.parametrize("plan", PLANS)
def test_fit_and_predict_keep_rows_together(parquet, plan):
    frame = PLANS[plan](parquet)
    assert_fits(frame[FEATURES], frame.t, frame.w)
    found = frame.assign(p=rbfnet.dask.predict(REGRESSOR, frame[FEATURES]))[[*FEATURES, "p"]].compute()
    assert len(found) == ROWS
    assert_array_equal(found.p, REGRESSOR.predict(found[FEATURES]))


@pytest.mark.usefixtures("scheduler")
def test_columns_of_a_shuffled_frame_may_be_transformed_and_cut_differently():
    frame = dd.from_pandas(TABLE, 5).set_index("day")
    assert_fits(frame[FEATURES].repartition(npartitions=2), 2 * frame.t - frame.t, frame.w.astype(float))


@pytest.mark.usefixtures("scheduler")
def test_rows_filtered_after_a_sort(parquet):
    frame, table = parquet.set_index("day"), TABLE[TABLE.c > 0.3]
    frame = frame[frame.c > 0.3]
    model = rbfnet.dask.fit(clone(REGRESSOR), frame[FEATURES], frame.t)
    assert_allclose(model.weights_, clone(REGRESSOR).fit(table[FEATURES], table.t).weights_, atol=1e-7)
    found = rbfnet.dask.predict(model, frame[FEATURES]).compute()
    assert_array_equal(np.sort(found), np.sort(model.predict(table[FEATURES])))


def test_frames_share_the_tasks_that_they_come_from():
    frame = dd.from_pandas(TABLE, 4).map_partitions(lambda part: part.sample(frac=1))
    assert_fits(frame[FEATURES], frame.t, frame.w)


@pytest.mark.parametrize("labels", [["dry", "wet"], [datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)]])
def test_a_classifier_on_a_shuffled_frame(labels):
    table = TABLE.assign(label=pd.Series(np.array(labels)[1 * (TABLE.t > 1)]).where(TABLE.w > 0))
    with dask.config.set({"dataframe.convert-string": False}):
        frame = dd.from_pandas(table, 5).shuffle("day")
    local = rbfnet.RBFClassifier(**GIVEN, class_weight="balanced").fit(table[FEATURES], table.label, table.w)
    model = rbfnet.dask.fit(clone(local), frame[FEATURES], frame.label, frame.w)
    assert_allclose(model.weights_, local.weights_, atol=1e-7)
    chances = rbfnet.dask.predict(model, frame[FEATURES], method="predict_proba")
    found = frame.assign(best=rbfnet.dask.predict(model, frame[FEATURES]), second=chances[1]).compute()
    assert found.best.tolist() == model.predict(found[FEATURES]).tolist()
    assert_array_equal(found.second, model.predict_proba(found[FEATURES])[:, 1])


FORMS = {
    "frame": lambda lazy, known: lazy,
    "values": lambda lazy, known: lazy.values,
    "another frame": lambda lazy, known: dd.from_pandas(known, 5),
    "array": lambda lazy, known: da.from_array(known.to_numpy(), ((0, 500, 0, 300), *known.shape[1:])),
    "memory": lambda lazy, known: known,
}


@pytest.mark.parametrize("x_form", list(FORMS)[:-1])
@pytest.mark.parametrize("y_form", FORMS)
def test_frames_arrays_and_memory_pair_by_position(parquet, x_form, y_form):
    X = FORMS[x_form](parquet[FEATURES], TABLE[FEATURES])
    assert_fits(X, FORMS[y_form](parquet.t, TABLE.t), parquet.w)


@pytest.mark.usefixtures("scheduler")
@pytest.mark.parametrize("plan", REORDERINGS)
def test_rows_that_were_shuffled_apart_are_refused_until_persisted(plan):
    def mixtures(frame):
        X = frame[FEATURES]
        return [(X.values, frame.t.values), (X, frame.t.values), (X, frame.t.compute())]

    frame = REORDERINGS[plan](dd.from_pandas(TABLE, 4))
    for X, y in mixtures(frame):
        with pytest.raises(ValueError, match=r"X and y do not come from the same.*persist\(\)"):
            rbfnet.dask.fit(clone(REGRESSOR), X, y)
    frame = frame.persist()
    assert_fits(*mixtures(frame)[1], frame.w.compute())


@pytest.mark.usefixtures("scheduler")
def test_one_array_of_a_shuffled_frame():
    table = dd.from_pandas(TABLE, 4).shuffle("day")[[*FEATURES, "t", "w"]].values
    assert_fits(table[:, :2], table[:, 2], table[:, 3])


def test_results_of_every_shape(parquet):
    rows = TABLE[FEATURES]
    model = clone(REGRESSOR).fit(rows, TABLE[["t", "c"]])
    bounds = dask.compute(*rbfnet.dask.predict(model, parquet[FEATURES], method="predict_interval"))
    for found, wanted in zip(bounds, model.predict_interval(rows), strict=True):
        pd.testing.assert_frame_equal(found, pd.DataFrame(wanted), check_index_type=False)
    slopes = rbfnet.dask.predict(model, parquet[FEATURES], method="gradient")
    assert_array_equal(slopes.compute(), model.gradient(rows))


def test_a_null_category_is_found_in_any_partitioning():
    column = pa.array([None if row == 450 else row % 3 for row in range(ROWS)]).dictionary_encode()
    spoiled = dd.from_pandas(TABLE.assign(b=pd.arrays.ArrowExtensionArray(column)), 8)
    clean = dd.from_pandas(TABLE, 2)
    with pytest.raises(ValueError, match="partition 1: y contains NaN at row 50"):
        rbfnet.dask.fit(clone(REGRESSOR), clean[FEATURES], spoiled.b)
    wanted = REGRESSOR.predict(TABLE[FEATURES].assign(b=np.array(column.to_pylist(), float)))
    assert_array_equal(rbfnet.dask.predict(REGRESSOR, spoiled[FEATURES]).compute(), wanted)
