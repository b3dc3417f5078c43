"""Class labels of every type, class weights and probabilities."""

import datetime
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax
from subjects import TEXTBOOK, each_subject

import rbfnet
from rbfnet import RBFClassifier

CODES = np.arange(60) % 3
X = 4.0 * np.eye(3)[CODES] + 0.2 * np.random.default_rng(0).standard_normal((60, 3))
WORDS = np.array(["żółw", "a b", ""])[CODES]
DAYS = [datetime.date(2020, month, 1) for month in np.array([7, 1, 12])[CODES]]
ZONED = pd.Series(pd.to_datetime(DAYS)).dt.tz_localize("Europe/Warsaw")
LABELS = {
    "date objects": DAYS,
    "datetime objects": [datetime.datetime(2020, 1, 1, hour) for hour in CODES],
    "time objects": [datetime.time(hour) for hour in CODES],
    "pandas dates": pd.Series(DAYS),
    "pandas zoned": ZONED,
    "pandas Arrow zoned": ZONED.convert_dtypes(dtype_backend="pyarrow"),
    "polars zoned": pl.from_pandas(ZONED),
    "Arrow zoned": pa.array(ZONED),
    "Arrow category": pa.chunked_array([pa.array(WORDS).dictionary_encode()]),
    "tens": np.array([30, 10, 20])[CODES],
    "negative int8": np.array([-1, 0, 1], np.int8)[CODES],
    "huge int64": np.array([2**62, 2**62 + 1, -(2**63)])[CODES],
    "huge uint64": np.array([2**64 - 1, 2**63, 0], np.uint64)[CODES],
    "big-endian": CODES.astype(">i4"),
    "whole float32": CODES.astype(np.float32),
    "bool": CODES == 1,
    "text": WORDS,
    "bytes": np.array([b"\xff", b"a", b"bc"])[CODES],
    "object text": WORDS.astype(object),
    "object integers": CODES.astype(object),
    "list of text": WORDS.tolist(),
    "list of integers": CODES.tolist(),
    "dates": np.array(["2020-01-01", "1960-05-05", "2021-01-01"], "datetime64[D]")[CODES],
    "durations": np.array([1, 5, 9], "timedelta64[s]")[CODES],
    "pandas text": pd.Series(WORDS, dtype="string"),
    "pandas category": pd.Series(WORDS, dtype="category"),
    "pandas Int64": pd.Series(CODES, dtype="Int64"),
    "polars text": pl.Series(WORDS),
    "polars category": pl.Series(WORDS, dtype=pl.Categorical),
}


@each_subject("labels", without=["automatic"])
@pytest.mark.parametrize("kind", LABELS)
def test_labels_come_back_as_given_even_from_a_file(subject, kind, tmp_path):
    model = subject.fit_exactly(X, LABELS[kind])
    wanted = ZONED.tolist() if "zoned" in kind else np.asarray(LABELS[kind]).tolist()
    model.save(tmp_path / "model.rbf")
    for copy in (model, rbfnet.load(tmp_path / "model.rbf"), pickle.loads(pickle.dumps(model))):
        assert copy.predict(X).tolist() == wanted
        assert copy.score(X, LABELS[kind]) == 1
        assert copy.classes_.tolist() == sorted(set(wanted))
        assert copy.classes_.dtype.kind == model.classes_.dtype.kind
        assert_array_equal(copy.predict_proba(X), model.predict_proba(X))


@each_subject("labels", without=["automatic"])
@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (CODES + 0.5, "continuous"),
        ([*WORDS[:7], None, *WORDS[8:]], "row 7"),
        ([*WORDS[:7], np.nan, *WORDS[8:]], "row 7"),
        (pd.Series([*CODES[:7], None, *CODES[8:]], dtype="Int64"), "row 7"),
        (pl.Series([*WORDS[:7], None, *WORDS[8:]]), "row 7"),
        (pa.chunked_array([pa.array([*WORDS[:7], None, *WORDS[8:]]).dictionary_encode()]), "row 7"),
        (ZONED.mask(np.arange(60) == 7), "row 7"),
        ([*DAYS[:7], None, *DAYS[8:]], "row 7"),
        ([*ZONED[:7], datetime.datetime(2020, 1, 1), *ZONED[8:]], "with and without a time zone"),
        (ZONED + pd.Timedelta(1, "ns"), "nanoseconds"),
        ([*WORDS[:7], 3, *WORDS[8:]], "all text or all integers"),
        (np.zeros(60), "1 class|2 classes"),
        (CODES[:59], "59"),
        (2 * np.eye(3)[CODES], "1d array|0 or 1"),
    ],
)
def test_bad_labels_are_refused(subject, labels, message):
    with pytest.raises(ValueError, match=message):
        subject.fit_exactly(X, labels)


@pytest.mark.parametrize("column", [list, pa.array, pl.Series, lambda labels: pd.Series(labels, dtype="Int64")])
def test_a_missing_label_of_weight_zero_leaves_the_others_as_they_are(column):
    labels, weights = column([None, *(2**60 + CODES[1:]).tolist()]), np.arange(60) > 0
    model = RBFClassifier(**TEXTBOOK, class_weight="balanced", random_state=0).fit(X, labels, weights)
    assert model.predict(X).tolist() == (2**60 + CODES).tolist()
    assert model.score(X, labels, weights) == 1


@pytest.mark.filterwarnings("ignore:A column-vector y")
def test_a_table_of_one_column_is_read_as_that_column():
    column = pa.array([*WORDS[:7], None, *WORDS[8:]]).dictionary_encode()
    with pytest.raises(ValueError, match="row 7"):
        RBFClassifier(**TEXTBOOK).fit(X, pa.table({"label": column}))


@pytest.mark.parametrize("labels", [DAYS, WORDS])
def test_the_score_is_the_weighted_share_of_right_labels(labels):
    model = RBFClassifier(**TEXTBOOK, random_state=0).fit(X, labels)
    assert model.score(X[:3], [labels[0], labels[0], labels[2]], [1, 5, 2]) == 3 / 8


@pytest.mark.parametrize(("class_weight", "factors"), [({0: 3, 2: 0.5}, [3, 1, 0.5]), ("balanced", [0.5, 2, 2])])
def test_class_weights_are_sample_weights(class_weight, factors, tmp_path):
    labels = np.repeat([0, 1, 2], [40, 10, 10])
    model = RBFClassifier(**TEXTBOOK, class_weight=class_weight, random_state=0).fit(X, labels)
    oracle = RBFClassifier(**TEXTBOOK, random_state=0).fit(X, labels, np.array(factors)[labels])
    assert_allclose(model.predict_proba(X), oracle.predict_proba(X), atol=1e-9)
    model.save(tmp_path / "model.rbf")
    assert rbfnet.load(tmp_path / "model.rbf").class_weight == class_weight


@pytest.mark.parametrize(
    "classes",
    [
        [datetime.date(2020, 1, day) for day in (1, 2, 3)],
        [datetime.time(hour) for hour in (1, 2, 3)],
        list(pd.date_range("2020", periods=3, tz="Europe/Warsaw")),
        list(pd.date_range("2020", periods=3)),
        *(list(np.arange(3).astype(kind)) for kind in ("datetime64[D]", "datetime64[ns]", "timedelta64[h]", "S1")),
    ],
    ids=lambda classes: repr(classes[0]),
)
def test_class_weights_are_saved_whatever_their_keys(classes, tmp_path):
    labels, class_weight = [classes[code] for code in CODES], {classes[0]: 3, classes[2]: 0.5}
    model = RBFClassifier(**TEXTBOOK, class_weight=class_weight, random_state=0).fit(X, labels)
    model.save(tmp_path / "model.rbf")
    loaded = rbfnet.load(tmp_path / "model.rbf")
    assert loaded.class_weight == class_weight
    oracle = RBFClassifier(**TEXTBOOK, random_state=0).fit(X, CODES, np.array([3, 1, 0.5])[CODES])
    assert_allclose(loaded.fit(X, labels).predict_proba(X), oracle.predict_proba(X), atol=1e-9)


@pytest.mark.parametrize("class_weight", ["even", {0: -1}, {0: np.nan}, {"0": 2}])
def test_bad_class_weights_are_refused(class_weight):
    with pytest.raises(ValueError, match="class_weight"):
        RBFClassifier(**TEXTBOOK, class_weight=class_weight).fit(X, CODES)


@pytest.mark.parametrize("n_classes", [2, 4])
def test_probabilities_are_near_the_true_ones(n_classes):
    rng = np.random.default_rng(0)
    means = 1.5 * np.array([[0, 0], [1, 1], [-1, 1], [1, -1]])[:n_classes]
    labels = rng.integers(n_classes, size=6000)
    rows = means[labels] + rng.standard_normal((6000, 2))
    truth = softmax(rows @ means.T - (means**2).sum(1) / 2, axis=1)
    model = RBFClassifier(20, widths=1.0, alpha=0.1, random_state=0).fit(rows[:4000], labels[:4000])
    found = model.predict_proba(rows[4000:])
    assert_allclose(found.sum(1), 1)
    assert_array_equal(found.argmax(1), model.predict(rows[4000:]))
    assert abs(found - truth[4000:]).mean() < 0.03
