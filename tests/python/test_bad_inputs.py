"""Every form that users' data takes: the right answer, or an error that names the cause."""

import datetime

import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal
from oracles import wave, wave_problem
from sklearn.exceptions import ConvergenceWarning
from subjects import each_subject, evaluate

import rbfnet
from rbfnet import matlab

X = np.random.default_rng(0).integers(50, size=(30, 2)).astype(float)
y = wave(X / 50)
FRAMES = [pd.DataFrame, pl.DataFrame]


def read_only(values):
    return np.frombuffer(values.tobytes()).reshape(values.shape)


def with_value(values, value):
    changed = values.copy()
    changed[[7, 20]] = value
    return changed


def columns(values, first=lambda column: column):
    return {"east": first(values[:, 0]), "north": values[:, 1]}


def as_categories(values):
    """Return an Arrow column or table of dictionaries, in which NaN is null."""
    if values.ndim == 2:
        return pa.table({name: as_categories(column) for name, column in columns(values).items()})
    whole = pa.array(values, from_pandas=True).dictionary_encode()
    return pa.chunked_array([whole[:10], whole[10:]])


ARROW = {
    "Arrow categories": as_categories,
    "Arrow batch": lambda v: (pa.array if v.ndim == 1 else lambda t: t.to_batches()[0])(
        as_categories(v).combine_chunks()
    ),
    "Arrow categories in pandas": lambda v: as_categories(v).to_pandas(types_mapper=pd.ArrowDtype),
    "Arrow categories in polars": lambda v: pl.from_arrow(as_categories(v)),
    "pandas categories": lambda v: as_categories(v).to_pandas(),
}
LAYOUTS = {
    **ARROW,
    "strided": lambda v: v.repeat(2, axis=-1)[..., ::2],
    "reversed": lambda v: np.flip(np.flip(v).copy()),
    "fortran": np.asfortranarray,
    "read-only": read_only,
    "unaligned": lambda v: np.frombuffer(b"\0" + v.tobytes(), offset=1).reshape(v.shape),
    "big-endian": lambda v: v.astype(">f8"),
    "long double": lambda v: v.astype(np.longdouble),
    "object": lambda v: v.astype(object),
    "list": lambda v: v.tolist(),
    "nothing masked": np.ma.array,
    "pandas": lambda v: pd.Series(v) if v.ndim == 1 else pd.DataFrame(columns(v, lambda c: pd.array(c, "Int64"))),
    "polars": lambda v: pl.Series(v) if v.ndim == 1 else pl.DataFrame(columns(v, lambda c: c.astype(np.int16))),
}
MISSING = {
    **{name: lambda v, convert=convert: convert(with_value(v, np.nan)) for name, convert in ARROW.items()},
    "NaN": lambda v: with_value(v, np.nan),
    "infinity": lambda v: with_value(v, -np.inf),
    "masked": lambda v: np.ma.masked_equal(with_value(v, -9999), -9999),
    "None": lambda v: with_value(v.astype(object), None),
    "pandas NA": lambda v: (pd.Series if v.ndim == 1 else pd.DataFrame)(with_value(v, np.nan)).astype("Float64"),
    "polars null": lambda v: (pl.Series if v.ndim == 1 else pl.DataFrame)(with_value(v, np.nan)).fill_nan(None),
}
UNCONVERTED = {
    "datetime64": (X.astype("datetime64[s]"), "dates"),
    "timedelta64": (X.astype("timedelta64[s]"), "dates"),
    "date objects": ([[datetime.date(2020, 1, 1), 1.0]] * 30, "dates"),
    "pandas dates": (pd.DataFrame(columns(X, lambda c: pd.to_datetime(c, unit="s", utc=True))), "'east'.*dates"),
    "polars dates": (pl.DataFrame(columns(X, lambda c: c.astype("datetime64[ms]"))), "'east'.*dates"),
    "complex": (X + 1j, "real and imaginary"),
    "huge integers": (X.astype(np.int64) + 2**60, r"2\*\*53"),
    "huge integers in a frame": (pd.DataFrame(columns(X, lambda c: c.astype(np.int64) + 2**60)), r"'east'.*2\*\*53"),
    "huge integers in a list": ([[2**60 + row, 0.5] for row in range(30)], r"2\*\*53"),
    "text": (X.astype(str), "text"),
    "masked rows in a list": (list(np.ma.masked_equal(with_value(X, -9999), -9999)), "row 7"),
}


@each_subject(without=["automatic"])
def test_every_layout_gives_the_clean_arrays_answer(subject):
    targets = subject.targets(y)
    wanted = evaluate(subject.fit_exactly(X, targets), X)
    for name, convert in LAYOUTS.items():
        rows = X if name in ARROW and "tables" in subject.traits else convert(X)  # else they would be categories
        assert_array_equal(evaluate(subject.fit_exactly(rows, convert(targets)), convert(X)), wanted, name)
    for dtype in (np.int64, np.uint8, bool):
        rows = X.astype(dtype)
        found, clean = (evaluate(subject.fit_exactly(r, targets), r) for r in (rows, rows.astype(float)))
        assert_array_equal(found, clean, str(dtype))


@each_subject("estimator")
def test_float32_gives_float32(subject):
    rows = X.astype(np.float32)
    found = evaluate(subject.fit(rows, y), rows)
    assert found.dtype == np.float32
    assert_allclose(found, evaluate(subject.fit(X, y), X), atol=1e-3)


@each_subject(without=["automatic"])
@pytest.mark.parametrize("kind", MISSING)
def test_a_missing_value_is_refused_by_argument_and_row(subject, kind):
    spoil, targets = MISSING[kind], subject.targets(y)
    x_name, y_name = subject.arguments
    if "tables" not in subject.traits or kind == "infinity":
        with pytest.raises(ValueError, match=rf"^{x_name}\W.*row 7\b"):
            subject.fit_exactly(spoil(X), targets)
        with pytest.raises(ValueError, match=r"^(X|`x`)\W.*row 7\b"):
            evaluate(subject.fit_exactly(X, targets), spoil(X))
    else:
        model, gaps = subject.fit_exactly(with_value(X, np.nan), targets), with_value(X, np.nan)
        assert_array_equal(evaluate(model, spoil(X)), evaluate(model, gaps))
    if "no y" not in subject.traits:
        with pytest.raises(ValueError, match=rf"^{y_name}\W.*row 7\b"):
            subject.fit_exactly(X, spoil(targets))
    if "weights" in subject.traits:
        with pytest.raises(ValueError, match=r"^sample_weight\b.*row 7\b"):
            subject.fit_exactly(X, targets, spoil(np.ones(30)))


@each_subject("weights", without=["no y", "automatic"])
@pytest.mark.parametrize("kind", MISSING)
def test_a_row_of_weight_zero_needs_no_target(subject, kind):
    targets, weights = subject.targets(y), with_value(np.ones(30), 0)
    model = subject.fit_exactly(X, MISSING[kind](targets), weights)
    kept = weights > 0
    assert_allclose(evaluate(model, X), evaluate(subject.fit_exactly(X[kept], targets[kept]), X), atol=1e-7)
    weights[20] = 1
    with pytest.raises(ValueError, match=r"^y\b.*row 20\b"):
        subject.fit_exactly(X, MISSING[kind](targets), weights)


@pytest.mark.parametrize(
    "options",
    [
        {"refine": None},
        *({"widths": 1.0, "solver": solver} for solver in ("cholesky", "qr", "svd", "cg", "lms")),
        {"widths": 1.0, "refine": "adam", "max_epochs": 2, "early_stopping": True},
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore", category=ConvergenceWarning)
def test_no_pass_over_more_rows_than_the_sample_reads_an_ignored_target(options):
    rows, targets = wave_problem(50_000, noise=0.1)
    weights = np.arange(50_000) % 4
    model = rbfnet.RBFRegressor(8, random_state=0, **options)
    wanted = model.fit(rows, targets, weights).predict(rows[:50])
    assert_array_equal(model.fit(rows, np.where(weights, targets, np.nan), weights).predict(rows[:50]), wanted)


@each_subject(without=["automatic"])
@pytest.mark.parametrize("name", ["nnz", "recordmask", "toarray", "columns", "type", "dtype", "collect"])
def test_a_column_or_row_may_have_any_name(subject, name):
    targets, index = subject.targets(y), [name, *map(str, range(29))]
    rows = pd.DataFrame(X, index, [name, "north"])
    found = evaluate(subject.fit_exactly(rows, pd.Series(targets, index)), rows)
    assert_array_equal(found, evaluate(subject.fit_exactly(X, targets), X))


@each_subject(without=["automatic"])
def test_lazy_frames_say_what_to_call(subject):
    model, targets = subject.fit(X, y), subject.targets(y)
    spread = dd.from_pandas(pd.DataFrame(columns(X)), 2)
    for rows, advice in [
        (spread, "rbfnet.dask.fit"),
        (spread.values, "rbfnet.dask.fit"),
        (pl.LazyFrame(columns(X)), r"collect\(\)"),
    ]:
        with pytest.raises(TypeError, match=advice):
            subject.fit(rows, y)
        with pytest.raises(TypeError, match=advice):
            evaluate(model, rows)
    if "no y" not in subject.traits:
        with pytest.raises(TypeError, match=f"^{subject.arguments[1]} is a Dask Series"):
            subject.fit_exactly(X, dd.from_pandas(pd.Series(targets), 2))
        with pytest.raises(TypeError, match=f"^{subject.arguments[1]} is a Dask Array"):
            subject.fit_exactly(X, dd.from_pandas(pd.Series(targets), 2).values)


@each_subject(without=["automatic"])
@pytest.mark.parametrize(("shape", "advice"), [((2,), r"reshape\(1, -1\)"), ((4, 3, 2), r"reshape\(-1, 2\)")])
def test_queries_of_another_shape_say_how_to_reshape(subject, shape, advice):
    with pytest.raises(ValueError, match=advice):
        evaluate(subject.fit(X, y), np.ones(shape))


@pytest.mark.parametrize("name", ["epsilon", "degree", "neighbors"])
def test_the_interpolator_refuses_several_numbers_for_one(name):
    with pytest.raises(
        ValueError, match=f"`{name}` must be one number" + ".*multiply the columns" * (name == "epsilon")
    ):
        rbfnet.RBFInterpolator(X, y, **{name: [1, 2]})


def test_one_by_one_arrays_are_numbers():
    P, T = X.T, y
    calls = [
        lambda n: matlab.sim(matlab.newrb(P, T, n(0.01), n(20), n(9.0), n(25)), P),
        lambda n: matlab.sim(matlab.newrbe(P, T, n(5.0)), P),
        lambda n: matlab.sim(matlab.newgrnn(P, T, n(5.0)), P),
        lambda n: matlab.sim(matlab.newpnn(P, matlab.ind2vec(1 + (T > 0), n(3.0)), n(5.0)), P),
        lambda n: rbfnet.Network(X, n(5.0), y, n(1.0)).predict(X),
        lambda n: rbfnet.RBFInterpolator(X, y, n(20), n(0.1), "gaussian", n(0.2), n(1))(X),
        lambda n: rbfnet.RBFRegressor(n(5), widths=n(1.0), alpha=n(0.1), random_state=0).fit(X, y, n(2)).predict(X),
        lambda n: rbfnet.RANRegressor(n(9), error_threshold=n(0.1)).fit(X, y).partial_fit(X, y).predict(X),
        lambda n: rbfnet.OnlineRBFRegressor(X[:5], n(9.0), alpha=n(0.1)).fit(X, y).predict(X),
    ]
    for call in calls:
        assert_array_equal(call(lambda number: np.array([[number]])), call(lambda number: number))


@each_subject(without=["automatic"])
@pytest.mark.parametrize("kind", UNCONVERTED)
def test_what_would_be_misread_is_refused(subject, kind):
    rows, message = UNCONVERTED[kind]
    if "tables" in subject.traits and message.endswith("dates"):
        message = "holds (times|durations).* but held numbers"
    elif "tables" in subject.traits and "masked" in kind:
        return  # Those are gaps.
    else:
        with pytest.raises(ValueError, match=message):
            subject.fit(rows, y)
    model = subject.fit(X, y)
    with pytest.raises(ValueError, match=message):
        evaluate(model, rows)


@each_subject(without=["tables"])
def test_sparse_rows_are_refused(subject):
    with pytest.raises(TypeError, match="toarray"):
        subject.fit(scipy.sparse.csr_array(X), y)


@each_subject("weights")
@pytest.mark.parametrize(
    ("weights", "message"), [(with_value(np.ones(30), -1), "row 7"), (np.zeros(30), "zero"), (np.ones(29), "29")]
)
def test_bad_weights_are_refused(subject, weights, message):
    with pytest.raises(ValueError, match=message):
        subject.fit(X, y, weights)


@each_subject(without=["automatic", "given"])
@pytest.mark.parametrize("frame", FRAMES)
def test_reordered_or_renamed_columns_are_refused_even_after_saving(subject, frame, tmp_path):
    rows = frame(columns(X))
    model = subject.fit(rows, y)
    model.save(tmp_path / "model.rbf")
    for copy in (model, rbfnet.load(tmp_path / "model.rbf")):
        assert_array_equal(evaluate(copy, rows), evaluate(model, X))
        with pytest.raises(ValueError, match="same order"):
            evaluate(copy, rows[["north", "east"]])
        with pytest.raises(ValueError, match="height"):
            evaluate(copy, frame({"east": X[:, 0], "height": X[:, 1]}))


@each_subject()
def test_the_model_owns_its_data(subject):
    rows, targets = X.copy(), subject.targets(y).copy()
    model = subject.fit_exactly(rows, targets)
    assert_array_equal(rows, X)
    before = evaluate(model, X)
    rows[:] = targets[:] = 0
    assert_array_equal(evaluate(model, X), before)


@each_subject("estimator")
def test_only_a_fit_that_succeeds_changes_the_model(subject):
    model = subject.fit(pd.DataFrame(columns(X)), y)
    before = evaluate(model, X)
    with pytest.raises(ValueError, match="row 7"):
        model.fit(with_value(np.ones((30, 3)), np.inf), np.arange(30) % 3)
    changes = {"basis": "cubic", "scaling": None, "normalize": True, "widths": 9.0, "n_centers": 2}
    model.set_params(**{key: value for key, value in changes.items() if key in model.get_params()})
    assert_array_equal(evaluate(model, X), before)
    assert model.feature_names_in_.tolist() == ["east", "north"]
    assert len(getattr(model, "classes_", [0, 1])) == 2


@each_subject("estimator")
def test_every_parameter_refuses_nonsense_by_name(subject):
    for name in sorted(set(subject.make().get_params()) - {"verbose"}):
        for value in ("nonsense", np.nan, -1.5, [-1, 2]):
            with pytest.raises(ValueError, match=name.removesuffix("s") if name == "periods" else name):
                subject.fit(X, y, **{name: value})


@pytest.mark.parametrize(
    ("name", "valid"),
    [("centers", "kmeans"), ("basis", "laplace"), ("widths", "nearest"), ("solver", "qr"), ("scaling", "minmax")],
)
def test_an_unknown_name_lists_the_valid_ones(name, valid):
    with pytest.raises(ValueError, match=f"{name} must be one of .*'{valid}'"):
        rbfnet.RBFRegressor(**{name: "nonsense"}).fit(X, y)


def test_text_that_looks_like_numbers_is_still_text():
    frame = pd.DataFrame({"size": [1.0, 2.0, 3.0], "code": ["007", "1e3", "2_0"]})
    with pytest.raises(ValueError, match=r"X\['code'\] holds text"):
        rbfnet.RBFFeatures().fit(frame)
    assert rbfnet.RBFRegressor().fit(frame, [1, 2, 3]).network_.columns[1].levels == ("007", "1e3", "2_0")
