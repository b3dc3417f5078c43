"""Networks with cells: against their formula, a dense solve and finite differences, and through every output."""

import pickle
from functools import cache

import numpy as np
import pytest
from fits import classify, coverage, fit, rmse
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import brentq

import rbfnet
from rbfnet import Network


def ripples(rows, features=2, noise=0.0, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((rows, features))
    means = np.abs(np.sin(9 * X[:, 0] + 5 * X[:, -1] ** 2)) * np.cos(7 * X[:, 1:].sum(1) / features) + 2 * X[:, 0]
    return X, means + noise * rng.normal(size=rows)


X, Y = ripples(3000)
Q, TRUTH = ripples(400, seed=1)


@cache
def fitted(name):
    if name == "plain":
        return fit(X, Y)
    if name == "warped":
        return fit(np.exp(3 * X), np.column_stack([Y, 1 - 2 * Y]), centers="cells", metric="warped_full")
    if name == "counts":
        return fit(X, np.random.default_rng(0).poisson(np.exp(Y + 2)), centers="cells", link="log")
    return classify(X, np.digitize(Y, [0.7, 1.5]), centers="cells")


def queries(name):
    return np.exp(3 * Q) if name == "warped" else Q


def by_formula(network, x):
    """The outputs at one row, from docs/mathematics.md."""
    (cells,) = network.cells

    def units(term, centers, basis):
        metric = {"scales": term.scales, "mixing": term.mixing, "warp": term.warp}
        return Network(centers, term.width, np.zeros(len(centers)), basis=basis, **metric).activations(x[None])[0]

    v = sum(
        (gain * units(term, cells.seeds, "linear")) ** 2 for term, gain in zip(cells.radial, cells.gains, strict=True)
    )
    z = np.log(v.min() / v) / cells.overlap
    shares = np.maximum(brentq(lambda t: (np.maximum(t + z, 0) ** 3).sum() - 1, 0, 1.001, xtol=1e-15) + z, 0) ** 3
    members, weights = np.reshape(cells.members, (len(v), -1)), np.split(cells.weights, len(v))
    local = [
        sum(term.variance * units(term, network.centers[members[c]], term.basis) @ weights[c] for term in cells.radial)
        for c in np.flatnonzero(shares)
    ]
    rest = Network(
        network.centers[:1], 1.0, 0 * network._core.weights[:1], network.bias, tail=network.tail, terms=network.terms
    )
    return shares[shares > 0] @ np.array(local) + rest.predict(x[None])[0]


@pytest.mark.parametrize("name", ["plain", "warped"])
def test_outputs_follow_the_formula(name):
    network = Network(**fitted(name).network_.to_dict() | {"ensembles": []})
    rows = np.vstack([queries(name)[:20], [[-3, 40]]])
    assert_allclose(network.predict(rows).reshape(21, -1), [by_formula(network, x) for x in rows], atol=1e-7, rtol=1e-7)


def test_detail_keeps_every_row_and_the_report_says_so():
    model = fitted("plain")
    assert (model.report_.centers, model.report_.n_centers) == ("cells", len(X))
    assert "training rows are its centers" in model.report_.terms
    assert 0.5 < model.report_.validation_error / rmse(model.predict(Q), TRUTH) < 2
    assert_allclose(model.report_.training_rmse, rmse(model.predict(X), Y), rtol=0.05, atol=1e-7)


@pytest.mark.parametrize(("features", "noise"), [(2, 0.0), (5, 0.02)])
def test_as_good_as_the_dense_solve(features, noise):
    rows, targets = ripples(3500, features, noise)
    new, truth = ripples(2000, features, seed=1)
    model = fit(rows, targets, centers="cells")
    dense = fit(rows, targets, centers="all", recipe=model.recipe_, alpha=model.report_.alpha)
    assert rmse(model.predict(new), truth) < 1.05 * rmse(dense.predict(new), truth)
    assert 0.85 < coverage(model, *ripples(2000, features, noise, seed=2)) < 0.95


@pytest.mark.parametrize("lines", [8, 30])
def test_gaps_between_dense_lines_are_bridged(lines):
    rng = np.random.default_rng(0)
    rows = np.column_stack([np.linspace(0, 1, lines).repeat(12_000 // lines), rng.random(12_000)])
    field = lambda P: np.sin(4 * P[:, 0]) * np.cos(3 * P[:, 1])  # noqa: E731
    assert rmse(fit(rows, field(rows), centers="cells").predict(Q), field(Q)) < 0.02


@pytest.mark.parametrize("name", ["plain", "warped", "counts"])
def test_gradients_are_those_of_the_outputs(name):
    network = Network(**fitted(name).network_.to_dict() | {"ensembles": []})
    rows, step = queries(name)[:100], 1e-5 * np.eye(2)
    expected = np.stack([network.predict(rows + own) - network.predict(rows - own) for own in step], -1) / 2e-5
    assert_allclose(network.gradient(rows), expected, atol=2e-4 * abs(expected).max())


def test_no_jump_where_cells_meet():
    """A jump in the value or in the slope would not shrink with the step."""
    network = Network(**fitted("counts").network_.to_dict() | {"ensembles": []})

    def largest_steps(count):
        path = np.linspace([0.02, 0.1], [0.97, 0.9], count)
        return np.array([abs(np.diff(method(path), axis=0)).max() for method in (network.predict, network.gradient)])

    assert (largest_steps(16_000) < 0.3 * largest_steps(4000)).all()


@pytest.mark.parametrize("name", ["plain", "classes"])
def test_a_row_depends_on_no_other_row_or_thread(name):
    model = fitted(name)
    for method in (model.network_.predict, model.network_.gradient):
        assert_array_equal(np.concatenate([method(row[None]) for row in Q[:40]]), method(Q)[:40])
    if name == "plain":
        assert_array_equal(fit(X[::-1], Y[::-1], n_jobs=1).predict(Q), model.predict(Q))


def test_gaps_and_bad_rows():
    model = fitted("plain")
    assert_allclose(model.predict([[np.nan, 0.3]]), model.predict([[model.network_.encoder.typical[0], 0.3]]))
    with pytest.raises(ValueError, match="infinity at row 2"):
        model.predict([[0, 0], [0, 0], [np.inf, 0]])
    assert np.isfinite(model.predict([[1e150, -1e150]], return_std=True)).all()
    assert model.predict(Q.astype(np.float32)).dtype == np.float32
    assert_allclose(model.explain(Q[:5]).sum(1) + model.base_value_, model.predict(Q[:5]))


@pytest.mark.parametrize("name", ["plain", "warped", "classes"])
def test_saved_and_pickled(name, tmp_path):
    model = fitted(name)
    model.save(tmp_path / "model.rbf")
    assert (tmp_path / "model.rbf").read_bytes()[8] == 4
    for copy in (rbfnet.load(tmp_path / "model.rbf"), pickle.loads(pickle.dumps(model))):
        assert_array_equal(copy.network_.predict(queries(name)), model.network_.predict(queries(name)))


@pytest.mark.parametrize("name", ["plain", "warped", "counts", "classes"])
def test_onnx(name):
    runtime = pytest.importorskip("onnxruntime")
    model, rows = fitted(name), queries(name)
    session = runtime.InferenceSession(rbfnet.to_onnx(model).SerializeToString())
    for some in (rows, rows[:1]):
        expected = model.predict_proba(some) if name == "classes" else model.predict(some)
        assert_allclose(session.run(None, {"X": some})[-1], expected, rtol=1e-6, atol=1e-6)


def test_an_online_learner_keeps_the_cells():
    model = fitted("plain")
    learner = rbfnet.OnlineRBFRegressor(model, update="lms").partial_fit(Q[:1], model.predict(Q[:1]))
    assert_allclose(learner.predict(Q), model.predict(Q), atol=1e-6)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda cells: {"members": [*cells["members"][:-1], len(X)]}, "members must increase, from 0 to at most 2999"),
        (lambda cells: {"members": cells["members"][1:], "weights": cells["weights"][1:]}, "as many members"),
        (lambda cells: {"weights": cells["weights"][1:]}, "weights must be"),
        (lambda cells: {"gains": [0.0] * len(cells["gains"])}, "a width over its gain"),
        (lambda cells: {"overlap": 0}, "overlap"),
        (lambda cells: {"outputs": [1]}, "outputs must increase"),
        (lambda cells: {"seeds": [[0.0]]}, "seeds must be"),
    ],
)
def test_inconsistent_cells_are_refused(change, message):
    given = fitted("plain").network_.to_dict()
    with pytest.raises(ValueError, match=rf"cells\[0\]: .*{message}"):
        Network(**given | {"cells": [given["cells"][0] | change(given["cells"][0])]})


def test_dask_solves_the_cells_on_its_workers(monkeypatch):
    array = pytest.importorskip("dask.array")
    from rbfnet import dask

    tasks, solve = [], dask._solve_cells
    monkeypatch.setattr(dask, "_solve_cells", lambda *task: tasks.append(task) or solve(*task))
    model = dask.fit(rbfnet.RBFRegressor(random_state=0), array.from_array(X, (700, -1)), Y)
    assert tasks
    assert_allclose(model.predict(Q), fitted("plain").predict(Q), atol=1e-6)
