"""`groups` in a fit: its labels, scikit-learn's routing, and Dask."""

import datetime
import enum

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import rbfnet
from rbfnet import RBFClassifier, RBFRegressor

# Each of 12 subjects has its own place and its own offset, which nothing predicts for a new one.
rng = np.random.default_rng(0)
GROUPS = rng.permutation(np.repeat(np.arange(12), 6))
X = rng.random((12, 2))[GROUPS] + 0.01 * rng.standard_normal((72, 2))
y = X[:, 0] + rng.standard_normal(12)[GROUPS] + 0.05 * rng.standard_normal(72)
Subject = enum.Enum("Subject", list("abcdefghijkl"))
both_kinds = pytest.mark.parametrize(("kind", "targets"), [(RBFRegressor, y), (RBFClassifier, y > np.median(y))])


def error(groups, rows=slice(None), **more):
    return RBFRegressor(random_state=0).fit(X[rows], y[rows], groups=groups, **more).report_.validation_error


def test_the_validation_error_is_that_of_leaving_groups_out():
    model = RBFRegressor(centers=X[:5], widths=1.0, alpha=0.1, scaling=None).fit(X, y, groups=GROUPS % 3)
    design = np.column_stack([np.ones(72), model.network_.activations(X)])
    errors = []
    for held in (group == GROUPS % 3 for group in range(3)):
        gram = design[~held].T @ design[~held] + 0.1 * np.diag([0, 1, 1, 1, 1, 1])
        errors += list(design[held] @ np.linalg.solve(gram, design[~held].T @ y[~held]) - y[held])
    assert_allclose(model.report_.validation_error, np.sqrt(np.mean(np.square(errors))), rtol=1e-6)


@pytest.mark.parametrize(
    "groups",
    [
        GROUPS.tolist(),
        GROUPS / 7,
        GROUPS[:, None],
        [2**70 + int(g) for g in GROUPS],
        [f"{g:02}" for g in GROUPS],
        [(g // 4, f"visit {g % 4}") for g in GROUPS],
        [list(Subject)[g] for g in GROUPS],
        [datetime.date(2020, 1, 1 + g) for g in GROUPS],
        GROUPS.astype("datetime64[D]"),
        pd.Series(GROUPS, dtype="category"),
        pd.DataFrame({"site": GROUPS}),
        pd.MultiIndex.from_arrays([GROUPS // 4, GROUPS % 4]),
        pl.Series([f"{g:02}" for g in GROUPS]),
    ],
    ids=lambda groups: type(groups).__name__,
)
def test_labels_of_any_type_count_by_their_order(groups):
    assert error(groups) == error(GROUPS)


def test_labels_without_an_order_do_not_take_one_from_the_rows():
    mixed = [[int(g), str(g), frozenset({int(g)})][g % 3] for g in GROUPS]
    assert error(mixed[::-1], slice(None, None, -1)) == pytest.approx(error(mixed), rel=1e-6)


@both_kinds
@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (GROUPS[1:], r"shape \(72,\), not \(71,\)"),
        (X, r"not \(72, 2\)"),
        ("site", r"not \(\)"),
        (np.where(np.arange(72) == 5, np.nan, GROUPS), "no label at row 5"),
        (["a"] * 7 + [None] + ["b"] * 64, "no label at row 7"),
        (pd.array([1, pd.NA] * 36), "no label at row 1"),
        (np.ma.masked_array(GROUPS, np.arange(72) == 3), "no label at row 3"),
        ([[g] for g in GROUPS], "hashable"),
        (np.zeros(72), "at least 2 distinct"),
    ],
)
def test_bad_groups_are_named(kind, targets, groups, message):
    with pytest.raises(ValueError, match=f"groups.*{message}"):
        kind().fit(X, targets, groups=groups)


def test_a_row_of_weight_0_needs_no_group():
    kept = np.arange(72) > 2
    assert error(np.where(kept, GROUPS, np.nan), sample_weight=kept) == pytest.approx(error(GROUPS[kept], kept))


@both_kinds
def test_scikit_learn_routes_groups_to_the_splitter_and_the_fit(kind, targets):
    def by_hand(rows):
        scaled = StandardScaler().fit_transform(X[rows])
        return kind(random_state=0).fit(scaled, targets[rows], groups=GROUPS[rows]).report_

    pipeline, folds = make_pipeline(StandardScaler(), kind(random_state=0)), GroupKFold(2)
    with sklearn.config_context(enable_metadata_routing=True):
        found = cross_validate(
            pipeline, X, targets, cv=folds, params={"groups": GROUPS}, return_estimator=True, return_indices=True
        )
        for fitted, rows in zip(found["estimator"], found["indices"]["train"], strict=True):
            assert fitted[-1].report_ == by_hand(rows)
        search = GridSearchCV(pipeline, {"standardscaler__copy": [True]}, cv=folds).fit(X, targets, groups=GROUPS)
        assert search.best_estimator_[-1].report_ == by_hand(slice(None))
        pipeline[-1].set_fit_request(groups=False)
        search.fit(X, targets, groups=GROUPS)
        assert search.best_estimator_[-1].report_ != by_hand(slice(None))


@both_kinds
@pytest.mark.parametrize("form", ["array", "column", "tuples"])
def test_dask_gives_groups_the_same_codes_in_every_partition(kind, targets, form):
    # Each partition has other groups, and one group lies in two.
    order = np.argsort(-GROUPS, kind="stable")
    rows, targets, groups = X[order], targets[order], GROUPS[order]
    frame = dd.from_pandas(pd.DataFrame(rows).assign(site=[f"{g:02}" for g in groups]), 5)
    lazy = {"array": da.from_array(groups, 31), "column": frame.site, "tuples": [divmod(g, 4) for g in groups]}
    spread = rbfnet.dask.fit(kind(random_state=0), da.from_array(rows, ((20, 0, 52), 2)), targets, groups=lazy[form])
    local = kind(random_state=0).fit(rows, targets, groups=groups)
    assert spread.report_.validation_error == pytest.approx(local.report_.validation_error, rel=1e-4)
    assert_array_equal(spread.centers_, local.centers_)


def test_dask_names_the_partition_of_a_missing_group():
    groups = np.where(np.arange(72) == 40, np.nan, GROUPS)
    with pytest.raises(ValueError, match="partition 1: groups has no label at row 4"):
        rbfnet.dask.fit(RBFRegressor(), da.from_array(X, (36, 2)), y, groups=groups)
    with pytest.raises(ValueError, match="72 rows, but groups has 71"):
        rbfnet.dask.fit(RBFRegressor(), da.from_array(X, (36, 2)), y, groups=GROUPS[1:])
