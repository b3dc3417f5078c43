"""Recipes, the link, and giving a report's choices back."""

import copy
import json
import pickle

import numpy as np
import pandas as pd
import pytest
import whole_model
from numpy.testing import assert_allclose, assert_array_equal
from oracles import wave, wave_problem
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from subjects import TEXTBOOK

import rbfnet
from rbfnet import RBFClassifier, RBFRegressor, Recipe

X, y = wave_problem(120, noise=0.05)
FRAME = pd.DataFrame(X, columns=["east", "north"])
LABELS = np.where(y > 0.3, "high", "low")
COUNTS = np.random.default_rng(0).poisson(np.exp(1 + 2 * wave(X)))
CHOICES = ("centers", "n_centers", "basis", "metric", "penalty", "solver", "refine", "loss", "link", "alpha")


@pytest.fixture(scope="module")
def regressor():
    return RBFRegressor(random_state=0).fit(FRAME, y)


@pytest.fixture(scope="module")
def classifier():
    return RBFClassifier(random_state=0).fit(FRAME, LABELS)


def test_a_given_recipe_is_a_gaussian_process_with_that_kernel():
    kernel = whole_model.arguments()["recipe"]["parts"][0]["kernel"] | {"intercept": False}
    recipe = Recipe(2, [{"outputs": [0], "kernel": kernel, "alpha": 0.05}])
    rows, queries = np.random.default_rng(0).permutation(np.mgrid[:7, :7].reshape(2, -1).T / 6), X[:20]
    weights = np.linalg.solve(whole_model.covariance(kernel, rows, rows) + 0.05 * np.eye(49), wave(rows))
    model = RBFRegressor(recipe=recipe, loss="squared_error").fit(rows, wave(rows))
    assert_allclose(model.predict(queries), whole_model.covariance(kernel, queries, rows) @ weights, atol=1e-8)
    assert model.recipe_ == recipe


def test_a_recipe_repeats_its_fit_and_serves_other_rows(regressor, classifier):
    again = RBFRegressor(recipe=regressor.recipe_, random_state=0).fit(FRAME, y)
    assert_allclose(again.predict(X), regressor.predict(X), atol=1e-9)
    again = RBFClassifier(recipe=classifier.recipe_, random_state=0).fit(FRAME, LABELS)
    assert_allclose(again.predict_proba(X), classifier.predict_proba(X), atol=1e-9)
    assert cross_val_score(RBFRegressor(recipe=regressor.recipe_), *wave_problem(90, noise=0.05, seed=1)).min() > 0.9


@pytest.mark.parametrize("form", [lambda recipe: recipe, Recipe.to_dict], ids=["itself", "dict"])
def test_the_parameter_survives_cloning_pickling_and_saving(regressor, form, tmp_path):
    given = form(regressor.recipe_)
    model = RBFRegressor(recipe=given, random_state=0).fit(FRAME[:60], y[:60])
    model.save(tmp_path / "model.rbf")
    for other in (clone(model), pickle.loads(pickle.dumps(model)), rbfnet.load(tmp_path / "model.rbf")):
        assert other.get_params()["recipe"] == given
        assert_array_equal(other.fit(FRAME[:60], y[:60]).predict(X), model.predict(X))


def test_a_recipe_is_an_immutable_value(regressor, classifier):
    recipe = classifier.recipe_
    for other in (Recipe(**json.loads(json.dumps(recipe.to_dict()))), copy.copy(recipe), copy.deepcopy(recipe)):
        assert other == recipe != regressor.recipe_
        assert hash(other) == hash(recipe)
    recipe.classes.clear()
    recipe.feature_names.clear()
    assert (recipe.classes, recipe.feature_names) == (["high", "low"], ["east", "north"])
    for name in ("parts", "other"):
        with pytest.raises(AttributeError):
            setattr(recipe, name, ())
    assert classifier.report_.likelihood in repr(recipe)
    assert "linear in x0" in repr(Recipe(**whole_model.arguments()["recipe"]))


def test_only_the_automatic_model_has_or_takes_a_recipe(regressor):
    assert RBFRegressor(**TEXTBOOK).fit(X, y).recipe_ is None
    with pytest.raises(NotFittedError):
        _ = RBFRegressor().recipe_
    with pytest.raises(ValueError, match="a recipe describes the automatic model"):
        RBFRegressor(**TEXTBOOK, recipe=regressor.recipe_).fit(X, y)


def test_a_recipe_for_other_data_is_refused(regressor, classifier):
    cases = [
        (RBFRegressor, regressor.recipe_, FRAME[["north", "east"]], y, "(?s)recipe.*same order"),
        (RBFRegressor, regressor.recipe_, FRAME.rename(columns={"east": "west"}), y, "(?s)recipe.*west"),
        (RBFRegressor, regressor.recipe_, X[:, :1], y, "recipe is for 2 features, but X has 1"),
        (RBFRegressor, regressor.recipe_, X, X, "1 outputs, but y has 0 and 2"),
        (RBFRegressor, classifier.recipe_, X, y, "recipe is for 2 classes"),
        (RBFClassifier, regressor.recipe_, X, LABELS, "recipe is for a regression"),
        (RBFClassifier, classifier.recipe_, X, y > 0.3, r"\['high', 'low'\], but y has the classes \[0, 1\]"),
        (RBFRegressor, regressor, X, y, "recipe_ or its to_dict.*RBFRegressor"),
    ]
    for kind, recipe, rows, targets, message in cases:
        with pytest.raises(ValueError, match=message):
            kind(recipe=recipe).fit(rows, targets)


def test_the_link_is_as_given():
    linked, plain = (RBFRegressor(link=link, random_state=0).fit(X, COUNTS) for link in ("log", "identity"))
    assert (linked.report_.link, plain.report_.link) == ("log", "identity")
    assert (len(linked.network_.log_links), len(plain.network_.log_links)) == (1, 0)
    assert linked.predict(20 * X - 10).min() > 0
    assert_allclose(linked.predict(X).mean(), COUNTS.mean(), rtol=1e-6)
    assert_allclose(linked.predict_quantiles(X, [0.05, 0.95]), np.column_stack(linked.predict_interval(X)))
    with pytest.raises(ValueError, match="'identity', 'log', not 'logit'"):
        RBFRegressor(link="logit").fit(X, COUNTS)
    with pytest.raises(ValueError, match="targets of 0 or more"):
        RBFRegressor(link="log").fit(X, y)


@pytest.mark.parametrize(
    ("model", "rows", "targets"),
    [
        (RBFRegressor(), X, y),
        (RBFRegressor(link="log"), X, COUNTS),
        (RBFRegressor(metric="warped"), np.exp(5 * X), y),
        (RBFRegressor(metric="warped_full"), np.exp(5 * X), y),
        (RBFRegressor(8), X, y),
        (RBFRegressor(**TEXTBOOK), X, y),
        (RBFRegressor(**TEXTBOOK, refine="lbfgs", max_epochs=5), X, y),
        (RBFClassifier(), X, LABELS),
        (RBFClassifier(**TEXTBOOK), X, LABELS),
    ],
    ids=lambda value: repr(value) if hasattr(value, "fit") else "",
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_reports_choices_are_accepted_back(model, rows, targets):
    report = model.set_params(random_state=0).fit(rows, targets).report_
    choices = {name: value for name in CHOICES if (value := getattr(report, name)) is not None}
    again = clone(model).set_params(**choices).fit(rows, targets).report_
    assert {name: getattr(again, name) for name in choices} == pytest.approx(choices)


def test_given_is_accepted_back_where_the_network_still_holds_what_was_given():
    model = RBFRegressor(**TEXTBOOK, warm_start=True).fit(X, y).fit(X, y)
    centers = model.centers_
    model.set_params(centers=model.report_.centers, metric=model.report_.metric)
    assert model.centers == model.metric == "given"
    assert_array_equal(model.fit(X, -y).centers_, centers)
    with pytest.raises(ValueError, match="give the centers again"):
        clone(model).fit(X, y)


def test_a_report_wraps_long_text_and_keeps_names_as_text():
    terms = "linear in <b>a-b</b>, " + " + ".join(["a curve in some_long_name"] * 6)
    report = rbfnet.Report(terms=terms, likelihood="Gaussian")
    *lines, last = repr(report).splitlines()
    assert last == "likelihood  Gaussian"
    assert max(map(len, lines)) < 90
    assert " ".join(line[12:] for line in lines) == terms
    assert "&lt;b&gt;a-b" in report._repr_html_()
