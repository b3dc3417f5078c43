"""The estimators among scikit-learn's tools, joblib and data frames."""

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import wave_problem
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks
from subjects import TEXTBOOK, each_subject, evaluate

from rbfnet import RBFClassifier, RBFFeatures, RBFRegressor

X, y = wave_problem(80, noise=0.05)


def expected_failures(estimator):
    reason = "To the automatic model, a row's copies are further observations, and its weight is how much it matters."
    checks = (f"check_sample_weight_equivalence_on_{kind}_data" for kind in ("dense", "sparse"))
    return {} if isinstance(estimator, RBFFeatures) else dict.fromkeys(checks, reason)


@parametrize_with_checks([RBFRegressor(), RBFClassifier(), RBFFeatures()], expected_failed_checks=expected_failures)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [RBFRegressor(**TEXTBOOK), RBFClassifier(**TEXTBOOK), RBFFeatures()], ids=repr)
def test_scikit_learns_check_of_column_names(estimator):
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.parametrize("kind", [RBFRegressor, RBFClassifier])
@pytest.mark.parametrize("options", [{}, {"n_centers": 6}, {"n_centers": 40, "widths": 3.0, "alpha": 1e-3}], ids=str)
def test_selectors_pick_the_features_that_matter(kind, options):
    rows = np.random.default_rng(0).standard_normal((200, 6))
    signal = rows[:, 1] - rows[:, 4]
    model = kind(**options, random_state=0)
    for selector in (SelectFromModel(model), RFE(model, n_features_to_select=2, step=2)):
        selector.fit(rows, signal if kind is RBFRegressor else signal > 0)
        assert selector.get_support(indices=True).tolist() == [1, 4]


@each_subject("estimator", without=["no y", "automatic"])
def test_weights_are_not_taken_for_coefficients_of_features(subject):
    model = subject.fit(X, y)
    assert not hasattr(model, "coef_")
    assert_array_equal(model.weights_, model.network_.weights, strict=True)


def test_features_in_a_pipeline():
    pipeline = make_pipeline(RBFFeatures(20, random_state=0), RidgeClassifier(0.1))
    assert cross_val_score(pipeline, *load_iris(return_X_y=True)).mean() > 0.9


def test_grid_search_finds_the_sound_width():
    pipeline = make_pipeline(StandardScaler(), RBFRegressor(20, alpha=1e-3, random_state=0))
    search = GridSearchCV(pipeline, {"rbfregressor__widths": [0.02, 1.0, 200.0]}, cv=3).fit(X, y)
    assert search.best_params_ == {"rbfregressor__widths": 1.0}
    assert search.best_score_ > 0.9


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_joblibs_workers_give_the_same_predictions(backend):
    model = RBFRegressor(**TEXTBOOK, random_state=0)
    with joblib.parallel_config(backend):
        found = cross_val_predict(model, X, y, n_jobs=2)
    assert_allclose(found, cross_val_predict(model, X, y), atol=1e-12)


@each_subject()
def test_joblib_dump_and_memory_mapped_input(subject, tmp_path):
    joblib.dump(X, tmp_path / "rows")
    model = subject.fit(joblib.load(tmp_path / "rows", mmap_mode="r"), y)
    joblib.dump(model, tmp_path / "model")
    assert_array_equal(evaluate(joblib.load(tmp_path / "model", mmap_mode="r"), X), evaluate(model, X))


@pytest.mark.parametrize(("output", "frame"), [("pandas", pd.DataFrame), ("polars", pl.DataFrame)])
def test_features_as_a_frame(output, frame):
    features = RBFFeatures(3, random_state=0).set_output(transform=output)
    found = features.fit_transform(frame({"a": X[:, 0], "b": X[:, 1]}))
    assert isinstance(found, frame)
    assert list(found.columns) == ["rbffeatures0", "rbffeatures1", "rbffeatures2"]
    assert features.feature_names_in_.tolist() == ["a", "b"]


@pytest.mark.parametrize("source", [np.random.RandomState, np.random.default_rng])
def test_random_state_may_be_a_generator(source):
    first, second = (RBFFeatures(5, random_state=source(3)).fit(X).centers_ for _ in range(2))
    assert_array_equal(first, second)


def test_only_verbose_fits_print(capsys):
    model = RBFRegressor(**TEXTBOOK).fit(X, y)
    assert capsys.readouterr() == ("", "")
    clone(model).set_params(verbose=True).fit(X, y)
    assert capsys.readouterr().err
