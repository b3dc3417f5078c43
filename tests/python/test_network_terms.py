"""A Network with terms, log links, a recipe and uncertainties, against its formulas."""

import contextlib
import functools
import json
import operator

import numpy as np
import pytest
import whole_model
from file_format import decode, encode, version_of
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm

import rbfnet
from rbfnet import Network

GIVEN = whole_model.arguments()
NETWORK = Network(**GIVEN)
X = np.random.default_rng(1).uniform(-1, 2, (150, 2))


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, 1e-5), (np.float64, 1e-12)])
def test_outputs_and_gradients_follow_the_formula(dtype, tolerance):
    rows, network = X.astype(dtype), Network(**GIVEN)
    wanted = whole_model.outputs(GIVEN, rows)
    assert 0.1 < (wanted[:, 1] > np.exp(-0.2)).mean() < 0.9  # on both sides of the knee
    assert network.predict(rows).dtype == network.gradient(rows).dtype == dtype
    assert_allclose(network.predict(rows), wanted, rtol=tolerance, atol=tolerance)
    rises = [whole_model.outputs(GIVEN, rows + h) - whole_model.outputs(GIVEN, rows - h) for h in 1e-6 * np.eye(2)]
    assert_allclose(network.gradient(rows), np.stack(rises, 2) / 2e-6, atol=1e-7 + 10 * tolerance)


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("method", ["predict", "gradient"])
def test_one_row_equals_its_place_in_a_batch(method, dtype):
    rows, use = X.astype(dtype), getattr(Network(**GIVEN), method)
    assert_array_equal(np.concatenate([use(row[None]) for row in rows]), use(rows), strict=True)
    assert_array_equal(use(np.asfortranarray(rows)), use(rows))


def test_a_normalised_term_may_be_too_narrow_for_float32():
    steps = {"centers": [0, 1], "widths": 1e-25, "weights": [3, 7], "normalize": True, "feature": 0}
    network = Network([0, 1], 1, [0, 0], terms=[steps])
    assert network.predict(np.float32([0.3, 0.8])).tolist() == [3, 7]


def test_deviations_and_quantiles_follow_the_formula():
    means, deviations = whole_model.outputs(GIVEN, X), whole_model.deviations(GIVEN, X)
    assert_allclose(NETWORK.predict_std(X), deviations, rtol=1e-9)
    assert_allclose(NETWORK.predict_std(X[:1]), deviations[:1], rtol=1e-9)
    # On a row of the table, between two, and beyond the last.
    levels, factors = [1 / 6, 7 / 12, 0.99], np.array([-1, 0.25, 1.5 * norm.ppf(0.99) / norm.ppf(5 / 6)])
    wanted = means[..., None] + (deviations * [1.1, 1, 1])[..., None] * factors
    wanted[:, 1] = wanted[:, 1].clip(0)
    assert_allclose(NETWORK.predict_quantiles(X, levels), wanted, rtol=1e-9, atol=1e-9)
    assert_allclose(np.stack(NETWORK.predict_interval(X, 0.8), 2), NETWORK.predict_quantiles(X, [0.1, 0.9]))


def test_the_shapes_of_quantiles():
    flat = Network([0.0], 1, [1.0], error_bars=(2, 0, 0, 9, []))
    assert_allclose(flat.predict_quantiles([0.0], [0.1, 0.5]), [norm.ppf([0.1, 0.5], 1, 2)], strict=True)
    assert flat.predict_quantiles(np.float32([0, 1, 2]), 0.3).shape == (3,)
    assert flat.predict_quantiles(np.float32([0]), [0.3]).dtype == np.float32
    assert NETWORK.predict_quantiles(X, 0.3).shape == (150, 3)
    assert NETWORK.predict_quantiles(X[:0], [0.3]).shape == (0, 3, 1)
    for wrong in (0, 1, [0.5, 90], np.nan, [], [[0.5]]):
        with pytest.raises(ValueError, match=r"between 0 and 1|q must be"):
            flat.predict_quantiles([0.0], wrong)
    with pytest.raises(ValueError, match="no error bars"):
        Network([0.0], 1, [1.0]).predict_quantiles([0.0], 0.5)


def test_no_parameter_is_lost_in_json_or_in_a_file(tmp_path):
    plain = json.loads(json.dumps(GIVEN, default=np.ndarray.tolist))
    numbers = json.loads(json.dumps(NETWORK.to_dict()))
    assert numbers | plain == numbers
    NETWORK.save(tmp_path / "model.rbf")
    as_tuples = {name: getattr(NETWORK, name) for name in numbers}
    for other in (Network(**numbers), Network(**as_tuples), rbfnet.load(tmp_path / "model.rbf")):
        assert other.to_dict() == numbers
        assert_array_equal(other.predict_interval(X), NETWORK.predict_interval(X))


def test_a_file_holds_points_once_and_has_the_lowest_version_that_it_can():
    data = NETWORK.__getstate__()[0]
    records = decode(data)
    assert records["network.terms.0.centers"] == ["network.centers"]
    assert records["network.uncertainties.1.anchors"] == ["network.terms.1.centers"]
    assert data.count(GIVEN["centers"].tobytes()) == data.count(GIVEN["terms"][1]["centers"].tobytes()) == 1
    later = ("terms", "log_links", "recipe", "uncertainties")
    for kept in (None, *later[:3]):
        network = Network(**{name: value for name, value in GIVEN.items() if name not in later or name == kept})
        assert version_of(network.__getstate__()[0]) == (2 if kept else 1)


PART = ("recipe", "parts", 0)


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (("terms",), {"centers": [0]}, "terms must be a list"),
        (("terms", 0), [1], r"terms\[0\] must be a dict or tuple of centers"),
        (("terms", 0, "feature"), 0, r"terms\[0\]: centers must be 12 x 1"),
        (("terms", 2, "feature"), 2, r"terms\[2\]: feature must be from 0 to 1"),
        (("terms", 2, "feature"), -2, "feature must be from 0 to 1"),
        (("terms", 2, "feature"), 0.5, r"terms\[2\].feature must be an integer"),
        (("terms", 1, "weights"), np.ones((7, 2)), r"terms\[1\]: weights must be 7 x 3"),
        (("terms", 1, "widths"), 0, "widths must be finite and above 0"),
        (("terms", 1, "scales"), [1], "scales must have one value for each feature"),
        (("log_links",), [(3, 0)], "output must be from 0 to 2"),
        (("log_links",), [(1, 0), (1, 0)], "has a log link already"),
        (("log_links",), [(1, np.nan)], "knee must be finite"),
        (("classes",), [1, 2, 3], "with classes cannot have log_links"),
        (("recipe",), None, "one of the uncertainties for each part"),
        (("recipe",), "auto", "recipe must be None"),
        (("recipe", "parts"), [], "at least one part"),
        (("recipe", "n_features"), 3, "for each feature"),
        (("recipe", "classes"), [1, 2, 3], "cannot have 3 classes"),
        (("recipe", "feature_names"), ["a"], "one for each feature"),
        ((*PART, "outputs"), [0, 1], "exactly one part"),
        ((*PART, "outputs"), [0, 3], "exactly one part"),
        ((*PART, "outputs"), [0, 2, 3], "4 outputs and 0 classes, but the network has 2, 3 and 0"),
        ((*PART, "outputs"), [], "outputs is empty"),
        ((*PART, "alpha"), -1, "alpha"),
        ((*PART, "likelihood", "family"), "gamma", "one output of a regression"),
        ((*PART, "likelihood", "family"), "softmax", "needs classes"),
        ((*PART, "likelihood", "level"), 0, "level"),
        ((*PART, "likelihood", "noise", 0, "feature"), 2, r"noise\[0\]: feature must be from 0 to 1"),
        ((*PART, "kernel", "radial"), [], "at least one radial term"),
        ((*PART, "kernel", "radial", 0, "basis"), "cubic", "must decay"),
        ((*PART, "kernel", "radial", 1, "mixing"), np.eye(3), r"radial\[1\]: mixing"),
        ((*PART, "kernel", "origin"), None, "origin"),
        ((*PART, "kernel", "slopes"), [1, -1], "slopes"),
        ((*PART, "kernel", "curves", 0, "feature"), None, "feature must be from 0 to 1"),
        (("uncertainties", 0, "anchor_noise"), np.ones(7), r"each anchor \(12\)"),
        (("uncertainties", 1, "anchors"), np.ones((7, 3)), "anchors must be 7 x 2"),
        (("uncertainties", 0, "noise"), [1], "noise must have one value"),
        (("uncertainties", 0, "gain"), [1, -1], "gain"),
        (("uncertainties", 0, "quantiles"), np.ones((2, 2)), "at least 3 rows"),
        (("uncertainties", 0, "quantiles"), np.ones((3, 1)), "quantiles must be 3 x 2"),
        (("uncertainties", 0, "spread", 0, "feature"), 3, "feature must be from 0 to 2"),
        (("uncertainties", 0, "spread", 0, "weights"), np.ones((5, 2)), "weights must be 5 x 1"),
    ],
)
def test_bad_parameters_are_named(place, value, message):
    given = NETWORK.to_dict()
    functools.reduce(operator.getitem, place[:-1], given)[place[-1]] = value
    with pytest.raises(ValueError, match=message):
        Network(**given)


@pytest.mark.parametrize("anchors", [7, 600])
def test_any_one_record_missing_cut_or_extreme_is_refused_or_safe(anchors, tmp_path):
    given, path = NETWORK.to_dict(), tmp_path / "model.rbf"
    given["uncertainties"][1] |= {"anchors": np.resize(X, (anchors, 2)), "anchor_noise": np.ones(anchors)}
    records = decode(Network(**given).__getstate__()[0])
    for name, value in records.items():
        if anchors > 7 and ".parts.1." not in name and ".uncertainties.1." not in name:
            continue
        changes = [["network.weights"], [name]]
        if isinstance(value, np.ndarray):
            extremes = [0, 1e308, 5e-324] if value.dtype.kind == "f" else [-1, 2, 2**32 - 1]
            changes += [value[1:], *(np.full_like(value, extreme) for extreme in extremes)]
        rest = {key: record for key, record in records.items() if key != name}
        for changed in [rest, *(rest | {name: change} for change in changes)]:
            path.write_bytes(encode(changed, 2))
            with contextlib.suppress(ValueError):
                network = rbfnet.load(path)
                assert network.gradient(X[:3]).shape == (3, 3, 2)
                assert network.predict_quantiles(X[:3], 0.99).shape == (3, 3)
