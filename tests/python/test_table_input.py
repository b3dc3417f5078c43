"""However a table is held, it gives the same model, or a message that names the column."""

import datetime
import io

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from tables import ODD, OPTIONS, QUERIES, X, Y, fitted

from rbfnet import Network, OnlineRBFRegressor, RBFInterpolator, RBFRegressor, load

SMALL, TARGETS = X[:50], Y[:50]


def fit(table, **options):
    return RBFRegressor(**OPTIONS | options).fit(table, TARGETS)


def through_csv(frame):
    return pd.read_csv(io.StringIO(frame.to_csv(index=False))).assign(wait=frame.wait.to_numpy())


HOLDERS = {
    "polars": pl.from_pandas,
    "polars enum": lambda frame: pl.from_pandas(frame).with_columns(
        pl.col("kind").cast(pl.String).cast(pl.Enum(["unused", "tea", "café", "$5 $deal"]))
    ),
    "arrow": pa.Table.from_pandas,
    "arrow in chunks": lambda frame: pa.concat_tables(map(pa.Table.from_pandas, (frame[:7], frame[7:]))),
    "arrow batch": pa.RecordBatch.from_pandas,
    "pandas on arrow": lambda frame: pa.Table.from_pandas(frame).to_pandas(types_mapper=pd.ArrowDtype),
    "nullable": lambda frame: frame.convert_dtypes(),
    "objects": lambda frame: frame.astype(object),
    "other codes": lambda frame: frame.assign(kind=frame.kind.cat.set_categories(["z", "tea", "$5 $deal", "café"])),
    "other units": lambda frame: frame.astype({"when": "M8[s]", "wait": "m8[ms]", "zone": float}),
    "blank text": lambda frame: frame.assign(kind=frame.kind.astype(object).fillna(" ")),
    "csv": through_csv,
}


@pytest.mark.parametrize("held", HOLDERS.values(), ids=HOLDERS)
def test_every_holder_gives_the_same_model_and_predictions(held):
    wanted, model = fit(SMALL), fit(held(SMALL))
    assert model.network_.columns == wanted.network_.columns
    assert_allclose(model.predict(ODD), wanted.predict(ODD), atol=1e-7)
    assert_allclose(fitted("regressor").predict(held(ODD)), fitted("regressor").predict(ODD), atol=1e-9)


@pytest.mark.parametrize("held", [lambda frame: frame.to_numpy(), lambda frame: frame.to_numpy().tolist()])
def test_arrays_and_lists_of_objects(held):
    model = fit(held(SMALL), categorical_features=[3], periods=[None] * 6 + [360, None])
    assert_allclose(model.predict(held(ODD)), fit(SMALL).predict(ODD), atol=1e-9)


def test_columns_are_described():
    columns = dict(zip(X, fitted("regressor").network_.columns, strict=True))
    kinds = ["number", "text", "text", "code", "time", "duration", "number", "number"]
    assert [column.kind for column in columns.values()] == kinds
    assert columns["kind"].levels == ("$5 $deal", "café", "tea")
    assert columns["zone"].levels == ("0", "10", "20", "30")
    assert columns["heading"].period == 360


@pytest.mark.parametrize("declared", [[3], [-5], np.arange(8) == 3, pd.Index(["zone"]), ("zone", "store")])
def test_ways_to_declare_a_category(declared):
    model = fit(SMALL, categorical_features=declared)
    assert_array_equal(model.predict(ODD), fit(SMALL).predict(ODD))
    model.save(file := io.BytesIO())
    assert list(load(io.BytesIO(file.getvalue())).categorical_features) == list(declared)


def test_a_row_is_predicted_alike_alone_and_after_set_params():
    model = fit(SMALL)
    wanted = model.predict(ODD)
    model.set_params(categorical_features="auto", periods=None)
    assert_array_equal([model.predict(ODD[i : i + 1])[0] for i in range(len(ODD))], wanted)


def test_one_instant_is_the_same_in_any_zone():
    zoned = SMALL.assign(when=SMALL.when.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"))
    model = fit(zoned)
    elsewhere = zoned.assign(when=zoned.when.dt.tz_convert("America/Lima"))
    for table in (elsewhere, pl.from_pandas(elsewhere), pa.Table.from_pandas(elsewhere), through_csv(elsewhere)):
        assert_array_equal(model.predict(table), model.predict(zoned))
    with pytest.raises(ValueError, match="'when' holds times without a zone, but held times with a zone"):
        model.predict(SMALL)


def test_dates_and_times_of_day_as_objects():
    table = SMALL.assign(when=SMALL.when.dt.date, wait=SMALL.when.dt.time)
    plain = SMALL.assign(when=SMALL.when.dt.floor("D"), wait=SMALL.when - SMALL.when.dt.floor("D"))
    periods = {"wait": datetime.timedelta(days=1)}
    assert_array_equal(fit(table, periods=periods).predict(table), fit(plain, periods={"wait": 86400}).predict(plain))


def test_huge_identifiers_stay_distinct():
    table = SMALL.assign(zone=2**60 + SMALL.zone // 10)
    assert_array_equal(fit(table).predict(table), fit(SMALL).predict(SMALL))


def test_levels_match_across_precisions():
    model = fit(SMALL.assign(zone=(SMALL.zone / 100).astype(np.float32)))
    assert_array_equal(*(model.predict(SMALL.assign(zone=zone)) for zone in (np.float32(0.3), 3 * 0.1)))
    assert model.network_.columns[3].levels == ("0", "0.1", "0.2", "0.3")


@pytest.mark.parametrize("options", [{}, {"n_centers": 9}])
def test_a_warm_start_refuses_a_column_that_was_empty(options):
    model = fit(SMALL.assign(size=np.nan), warm_start=True, **options)
    with pytest.raises(ValueError, match="'size' was empty"):
        model.fit(SMALL, TARGETS)


NUMBERS = np.random.default_rng(0).random((50, 2))
HIDDEN = NUMBERS < 0.1


@pytest.mark.parametrize(
    "table",
    [
        np.ma.array(np.where(HIDDEN, -9999, NUMBERS), mask=HIDDEN),
        np.where(HIDDEN, None, NUMBERS).tolist(),
        pd.DataFrame(np.where(HIDDEN, pd.NA, NUMBERS)),
        pa.table({str(k): pa.array(NUMBERS[:, k], mask=HIDDEN[:, k]) for k in range(2)}),
    ],
    ids=["masked", "None", "NA", "null"],
)
def test_every_kind_of_gap_is_nan(table):
    gaps = np.where(HIDDEN, np.nan, NUMBERS)
    assert_array_equal(RBFRegressor(random_state=0).fit(table, TARGETS).predict(table), fit_plain(gaps).predict(gaps))


def fit_plain(table):
    return RBFRegressor(random_state=0).fit(table, TARGETS)


@pytest.mark.parametrize("empty", [np.nan, None, pd.NaT, ""])
def test_an_empty_column_is_ignored(empty):
    model = fit(SMALL.assign(note=empty))
    assert_array_equal(model.predict(QUERIES.assign(note="now filled")), fit(SMALL).predict(QUERIES))
    assert model.feature_importances_[-1] == 0


BAD_COLUMNS = {
    "holds numbers written as text: convert it": [f"{k},000" for k in range(50)],
    "mixes numbers and text": [1.5, "n/a"] * 25,
    "holds numbers written as text: convert": ["1.5", "2"] * 25,
    r"holds numbers written as text, mixed with '\?'": ["1", "?"] * 25,
    "holds numbers written as text, mixed with 'broken'": [*map(str, range(49)), "broken"],
    "holds dates written as text, mixed with 'N/A'": ["2020-01-01", "N/A"] * 25,
}


@pytest.mark.parametrize(("message", "values"), BAD_COLUMNS.items())
def test_unclear_columns_are_named_unless_declared(message, values):
    table = SMALL.assign(odd=values)
    with pytest.raises(ValueError, match=f"X's column 'odd' {message}"):
        fit(table)
    assert len(fit(table, categorical_features=["odd"]).network_.columns[-1].levels) == len(set(values))


def test_text_that_includes_numbers_is_a_category():
    assert fit(SMALL.assign(years=["<1", "1", "2", "3", ">3"] * 10)).network_.columns[-1].kind == "text"


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("size", "large", "holds text, but held numbers"),
        ("size", "1.5", "holds text, but held numbers"),
        ("store", 3, "holds numbers, but held text"),
        ("zone", "10", "holds text, but held numbers"),
        ("when", 1.6e9, "holds numbers, but held times without a zone"),
        ("heading", pd.Timestamp(0), "holds times without a zone, but held numbers"),
    ],
)
def test_a_changed_type_is_named(name, value, message):
    with pytest.raises(ValueError, match=f"X's column '{name}' {message}"):
        fitted("regressor").predict(QUERIES.assign(**{name: value}))


def test_infinity_is_refused_by_name():
    bad = SMALL.assign(size=np.where(np.arange(50) == 7, np.inf, SMALL["size"]))
    for call in (fit, fitted("regressor").predict, fitted("regressor").explain):
        with pytest.raises(ValueError, match="infinity at row 7, column 'size'"):
            call(bad)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"categorical_features": ["zones"]}, "'zones', which is neither"),
        ({"categorical_features": [8]}, "position 8, but X has 8 columns"),
        ({"categorical_features": [True]}, "1 flags"),
        ({"categorical_features": "zone"}, "must be 'auto', or a list"),
        ({"periods": {"heading": 0}}, "period of X's column 'heading' must be finite and above 0"),
        ({"periods": {"store": 7}}, "'store' is a category"),
        ({"periods": [360]}, "each of the 8 columns"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        fit(SMALL, **options)


def test_what_still_refuses_gaps_and_tables():
    gaps = np.where(HIDDEN, np.nan, NUMBERS)
    for call in (Network(NUMBERS, 1, TARGETS).predict, RBFInterpolator(NUMBERS, TARGETS)):
        with pytest.raises(ValueError, match="NaN at row"):
            call(gaps)
    with pytest.raises(ValueError, match="an online learner takes plain numbers"):
        OnlineRBFRegressor(fit_plain(gaps)).fit(NUMBERS, TARGETS)
