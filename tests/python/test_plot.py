"""What the plots draw."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from file_format import altered
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose
from oracles import wave_problem
from sklearn.exceptions import NotFittedError
from subjects import TEXTBOOK

from rbfnet import Network, RBFClassifier, RBFInterpolator, RBFRegressor, plot

X, y = wave_problem(80, noise=0.05)
FRAME = pd.DataFrame(X, columns=["east", "north"])


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_curve_shows_the_fit_its_interval_and_its_units():
    model = RBFRegressor(**TEXTBOOK, random_state=0).fit(FRAME[["east"]], X)
    given = plt.subplots()[1]
    ax = plot.curve(model, FRAME[["east"]], X, output=1, coverage=0.8, ax=given)
    line, fitted = ax.lines[0].get_data()
    assert ax is given
    assert_allclose(fitted, model.predict(line[:, None])[:, 1])
    assert legend(ax) == ["data", "fit", "80% interval", "units"]
    assert (len(ax.lines), ax.get_xlabel()) == (1 + 12, "east")


def test_curve_of_the_automatic_model_has_its_interval_and_no_idle_units():
    rows = X[:40, :1]
    model = RBFRegressor(random_state=0).fit(rows, 3 * rows[:, 0] + np.random.default_rng(0).normal(0, 0.1, 40))
    assert not model.weights_.any()
    ax = plot.curve(model, rows)
    line, fitted = ax.lines[0].get_data()
    assert legend(ax) == ["fit", "90% interval"]
    assert_allclose(fitted, 3 * line, atol=0.1)


def test_curve_of_a_bare_network_with_one_unit():
    ax = plot.curve(Network([5.0], 2.0, [1.0]), units=False)
    assert legend(ax) == ["fit"]
    assert_allclose(ax.get_xlim(), [-1.96, 11.96])


@pytest.mark.parametrize(
    "records",
    [{"scales": [2.0, 1.0], "mixing": [[1.0, 0.5], [0, 1]]}, {"warp.origins": [0.2, 0.0], "warp.reaches": [0.1, 0.0]}],
    ids=["mixing", "warp"],
)
def test_surface_outlines_each_unit_at_one_width(records, tmp_path):
    network = altered(Network(X[:3], [0.1, 0.2, 0.3], y[:3]), tmp_path / "model.rbf", records)
    (outlines,) = (drawn for drawn in plot.surface(network, X).collections if isinstance(drawn, LineCollection))
    for unit, points in enumerate(outlines.get_segments()):
        assert_allclose(network.activations(points)[:, unit], np.exp(-0.5))


def test_surface_copes_with_an_ignored_feature():
    rows = X * [1, 0]
    plot.surface(RBFRegressor(**TEXTBOOK).fit(rows, y), rows).figure.canvas.draw()


def test_regions_color_each_side_by_its_class():
    labels = np.where(X[:, 1] > 0.5, "upper", "lower")
    ax = plot.regions(RBFClassifier(**TEXTBOOK, random_state=0).fit(FRAME, labels), FRAME, labels)
    image = ax.images[0].get_array()
    assert_allclose([image[100, 200, :3], image[300, 200, :3]], [to_rgb("C0"), to_rgb("C1")])
    assert (legend(ax), ax.get_ylabel()) == (["lower", "upper"], "north")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_learning_curve():
    model = RBFRegressor(**TEXTBOOK, solver="lms", max_epochs=9, random_state=0).fit(X, y)
    assert_allclose(plot.learning_curve(model).lines[0].get_ydata(), model.loss_curve_)


def test_relevance_puts_the_largest_on_top():
    ax = plot.relevance(RBFRegressor(**TEXTBOOK, random_state=0).fit(FRAME, X[:, 0]))
    assert [label.get_text() for label in ax.get_yticklabels()] == ["north", "east"]


def test_curve_of_a_classifier_shows_probabilities():
    labels = np.array(["a", "b", "c"])[np.digitize(X[:, 0], [0.3, 0.6])]
    model = RBFClassifier(**TEXTBOOK, random_state=0).fit(X[:, :1], labels)
    ax = plot.curve(model, X[:, :1], labels, units=False)
    line = ax.lines[0].get_xdata()[:, None]
    assert_allclose(np.transpose([drawn.get_ydata() for drawn in ax.lines]), model.predict_proba(line))
    assert legend(ax) == ["P(a)", "P(b)", "P(c)"]


@pytest.mark.parametrize("method", [{"neighbors": 10}, {"neighbors": 25, "method": "patches"}])
def test_local_interpolators_are_drawn(method):
    fit = RBFInterpolator(X[:, :1], y, **method)
    line, fitted = plot.curve(fit).lines[0].get_data()
    assert_allclose(fitted, fit(line[:, None]))
    assert plot.surface(RBFInterpolator(FRAME, y, **method), FRAME).get_xlabel() == "east"


def test_the_margin_does_not_set_the_scale():
    spike = Network([[1.05, 0.5], [0.5, 0.5]], [0.005, 0.2], [100, 1])
    assert plot.surface(spike, [[0, 0], [1, 1]]).collections[0].levels.max() < 1.1
    assert plot.curve(Network([1.05, 0.5], [0.005, 0.2], [100, 1]), [0, 1]).get_ylim()[1] < 1.5


def test_names_and_labels_are_literal_text():
    frame, labels = FRAME.set_axis(["$a^$", "_b"], axis=1), np.where(y > 0.3, "$1_$", "_low")
    model = RBFClassifier(**TEXTBOOK, random_state=0).fit(frame, labels)
    regions, relevance = plot.regions(model, frame, labels), plot.relevance(model)
    for ax in (regions, relevance):
        ax.figure.canvas.draw()  # as formulas they would not parse
    assert legend(regions) == [r"\$1_\$", "_low"]


def test_mistakes_are_named():
    model = RBFRegressor(**TEXTBOOK).fit(FRAME, y)
    for draw, message in [
        (lambda: plot.curve(model), "1 feature"),
        (lambda: plot.surface(model, output=1), "output is 1"),
        (lambda: plot.surface(model, FRAME[["north", "east"]]), "same order"),
        (lambda: plot.regions(model), "no classes"),
        (lambda: plot.learning_curve(model), "no learning curve"),
        (lambda: plot.relevance(model.network_), "feature_importances_"),
    ]:
        with pytest.raises(ValueError, match=message):
            draw()
    with pytest.raises(NotFittedError):
        plot.surface(RBFRegressor())
    assert plt.get_fignums() == []
