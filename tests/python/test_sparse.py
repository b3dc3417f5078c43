"""Sparse matrices, and wide data that standard scaling would spoil."""

import numpy as np
import onnxruntime
import pytest
from fits import classify, fit, rmse
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, sparse
from sklearn.datasets import load_digits
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import rbfnet


def documents(rows, words, topics=3):
    """TF-IDF of 40 words each, from topics that tilt Zipf's law."""
    rng = np.random.default_rng(0)
    chances = np.exp(0.6 * rng.normal(size=(topics, 3000))) / np.arange(1, 3001)
    labels = rng.integers(topics, size=rows)
    drawn = np.array([rng.choice(3000, 40, p=chances[label] / chances[label].sum()) for label in labels])
    counts = sparse.csr_array((np.ones(drawn.size), (np.arange(rows).repeat(40), drawn.ravel())), (rows, words))
    return TfidfTransformer().fit_transform(counts), labels


TEXT, TOPICS = documents(1600, 3000)
MODEL = classify(TEXT[:600], TOPICS[:600])


def test_text_is_as_good_as_logistic_regression():
    peer = LogisticRegression().fit(TEXT[:600], TOPICS[:600])
    assert MODEL.score(TEXT[600:], TOPICS[600:]) > peer.score(TEXT[600:], TOPICS[600:]) - 0.013
    assert log_loss(TOPICS[600:], MODEL.predict_proba(TEXT[600:])) < log_loss(
        TOPICS[600:], peer.predict_proba(TEXT[600:])
    )
    assert abs(MODEL.report_.validation_error - 1 + MODEL.score(TEXT[600:], TOPICS[600:])) < 0.05


@pytest.mark.parametrize("held", [sparse.csc_matrix, sparse.coo_array, sparse.lil_array, lambda rows: rows.toarray()])
def test_every_format_gives_the_same_model(held):
    model = classify(held(TEXT[:600]), TOPICS[:600])
    assert_array_equal(model.predict_proba(held(TEXT[600:700])), MODEL.predict_proba(TEXT[600:700]))


def test_columns_that_could_never_be_dense():
    wide, topics = documents(1600, 2_000_000)
    assert_allclose(
        classify(wide[:600], topics[:600]).predict_proba(wide[600:]), MODEL.predict_proba(TEXT[600:]), atol=0.02
    )


def test_a_narrow_matrix_is_fitted_as_the_dense_one_and_left_as_it_is():
    rng = np.random.default_rng(1)
    rows = rng.normal(size=(200, 5)) * (rng.random((200, 5)) < 0.5)
    y, plain = np.sin(rows).sum(1), sparse.csr_array(rows)
    halves = sparse.csr_array((plain.data.repeat(2) / 2, plain.indices.repeat(2), 2 * plain.indptr), rows.shape)
    assert_allclose(
        fit(halves, y).predict(halves, return_std=True), fit(rows, y).predict(rows, return_std=True), atol=1e-7
    )
    assert halves.nnz == 2 * plain.nnz


def test_a_sparse_regression_with_a_column_in_other_units():
    rng = np.random.default_rng(2)
    rows = sparse.hstack([sparse.random(3000, 600, 0.02, random_state=0), 1e5 * rng.random((3000, 1))]).tocsr()
    means = rows @ np.r_[rng.normal(size=600), 2e-5] + 50
    y = means + 0.2 * rng.normal(size=3000)
    model = fit(rows[:2000], y[:2000])
    assert rmse(model.predict(rows[2000:]), means[2000:]) < 0.25
    low, high = model.predict_interval(rows[2000:])
    assert 0.85 < np.mean((low < y[2000:]) & (y[2000:] < high)) < 0.97
    assert model.feature_importances_.argmax() == 600
    assert_allclose(model.explain(rows[:5]).sum(1) + model.base_value_, model.predict(rows[:5]))
    nudged = rows[:5].toarray() + 1e-6 * np.eye(601)[3]
    assert_allclose(model.gradient(rows[:5])[:, 3], (model.predict(nudged) - model.predict(rows[:5])) / 1e-6, atol=1e-3)


@pytest.mark.parametrize("levels", [260, 700])
def test_numbers_with_gaps_beside_many_one_hot_columns(levels):
    rng = np.random.default_rng(4)
    x = rng.random((2200, 2))
    means = np.sin(6 * x[:, 0]) * np.cos(4 * x[:, 1])
    rows = np.column_stack([50 + x * [1000, 1], np.eye(levels)[rng.integers(levels, size=2200)]])
    model = fit(rows[:1700], means[:1700] + 0.05 * rng.normal(size=1700))
    assert rmse(model.predict(rows[1700:]), means[1700:]) < 0.05
    rows[:, 1] = np.nan
    assert abs(model.predict(rows)).max() < 1.5


@pytest.mark.parametrize("margin", [1, 8], ids=["dense", "mostly zeros"])
def test_pixels_are_not_spoilt_by_scaling(margin):
    digits, rng = load_digits(), np.random.default_rng(3)
    images = np.pad(ndimage.zoom(digits.images, (1, 1.5, 1.5), order=1), ((0, 0), (margin, margin), (margin, margin)))
    pixels = (images + (rng.random(images.shape) < 0.01) * rng.random(images.shape)).reshape(len(images), -1)
    known, new = np.split(rng.permutation(len(pixels)), [600])
    scores = [
        classify(pixels[known], digits.target[known], scaling=scaling).score(pixels[new], digits.target[new])
        for scaling in ("auto", None)
    ]
    assert scores[0] > max(scores[1] - 0.025, 0.96)


def test_files_exports_and_recipes(tmp_path):
    MODEL.save(tmp_path / "model.rbf")
    wanted = MODEL.predict_proba(TEXT[600:650])
    assert_array_equal(rbfnet.load(tmp_path / "model.rbf").predict_proba(TEXT[600:650]), wanted)
    session = onnxruntime.InferenceSession(rbfnet.to_onnx(MODEL).SerializeToString())
    assert_allclose(session.run(None, {"X": TEXT[600:650].toarray()})[1], wanted, atol=1e-8)
    more = classify(TEXT[:1200], TOPICS[:1200], recipe=MODEL.recipe_)
    assert more.score(TEXT[1200:], TOPICS[1200:]) > MODEL.score(TEXT[1200:], TOPICS[1200:]) - 0.01


def test_bad_sparse_input():
    bad = TEXT[:600].tolil()
    bad[5, 17] = np.inf
    for call in (lambda: classify(bad, TOPICS[:600]), lambda: MODEL.predict(bad)):
        with pytest.raises(ValueError, match="infinity at row 5, column 17"):
            call()
    with pytest.raises(ValueError, match="X has 600 rows, but y has 5"):
        fit(TEXT[:600], TOPICS[:5])
    with pytest.raises(ValueError, match="X is sparse, so categorical_features"):
        classify(TEXT, TOPICS, categorical_features=[0])
