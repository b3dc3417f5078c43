"""Network, against the long-double direct sum."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import BASES, activations, wave_problem
from subjects import each_subject, run_python

import rbfnet
from rbfnet import Network


def parts(rows=70, centers=53, features=5, outputs=3, dtype=np.float64):
    rng = np.random.default_rng(0)
    X, C = (rng.standard_normal((count, features)).astype(dtype) for count in (rows, centers))
    return X, C, np.sqrt(features) * rng.uniform(0.5, 1.5, centers), rng.standard_normal((centers, outputs))


@pytest.mark.usefixtures("instruction_set")
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("basis", BASES)
def test_matches_the_direct_sum(basis, dtype):
    X, C, widths, weights = parts(dtype=dtype)
    X[0] = C[0]
    network = Network(C, widths, weights, [1, 2, 3], basis)
    wanted = activations(X, C, widths, basis)
    tolerance = 200 * np.finfo(dtype).eps
    assert network.predict(X).dtype == network.activations(X).dtype == network.gradient(X).dtype == dtype
    assert_allclose(network.activations(X), wanted, rtol=tolerance, atol=tolerance)
    assert (abs(network.predict(X) - wanted @ weights - [1, 2, 3]) < tolerance * (abs(wanted) @ abs(weights))).all()


@pytest.mark.parametrize("normalize", [False, True])
def test_gradient_matches_differences(normalize):
    X, C, widths, weights = parts()
    steps = 1e-5 * np.eye(X.shape[1])
    above, below = (
        np.stack([activations(X + step, C, widths, normalize=normalize) @ weights for step in way], axis=2)
        for way in (steps, -steps)
    )
    assert_allclose(Network(C, widths, weights, normalize=normalize).gradient(X), (above - below) / 2e-5, atol=1e-8)


def test_shapes_follow_the_weights():
    X, C, widths, weights = parts()
    assert Network(C, widths, weights[:, 0]).predict(X).shape == (70,)
    assert Network(C, widths, weights[:, :1]).predict(X).shape == (70, 1)
    assert Network(C, widths, weights[:, 0]).gradient(X).shape == (70, 5)
    assert Network(C, widths, weights).predict(X[:0]).shape == (0, 3)
    assert Network(C, widths, weights).gradient(X[:0]).shape == (0, 3, 5)
    assert_allclose(Network([0.0], 2.0, [3.0], 1.0).predict([0.0, 2.0]), [4, 1 + 3 * np.exp(-0.5)])


def test_huge_weights_that_cancel_keep_their_accuracy_in_float32():
    X = np.linspace(0, 1, 50, dtype=np.float32)[:, None]
    C, weights = np.array([[0.5], [0.50001], [0.1]]), np.array([1e5, -1e5, 1])
    assert_allclose(Network(C, 0.3, weights).predict(X), activations(X, C, 0.3) @ weights, atol=1e-5)


def test_given_parameters_follow_their_formulas():
    X, C, widths, weights = parts(features=2, outputs=1)
    scales, mixing, axes = np.array([2, 0.5]), np.array([[1, 2], [0, 1], [3, -1]]), np.array([[1, 1], [0, 2]])
    tail = {"degree": 2, "origin": [1, -1], "axes": axes, "coefficients": [1, 2, 3, 4, 5]}
    network = Network(C, widths, weights[:, 0], 7, scales=scales, mixing=mixing, warp=([1, 0], [3, 0]), tail=tail)

    def mapped(rows):
        return (np.c_[3 * np.arcsinh((rows[:, 0] - 1) / 3), rows[:, 1]] * scales) @ mixing.T

    s, t = axes @ (X - [1, -1]).T
    polynomial = 7 + s + 2 * t + 3 * s * s + 4 * s * t + 5 * t * t
    assert_allclose(network.predict(X), activations(mapped(X), mapped(C), widths) @ weights[:, 0] + polynomial)

    classifier = Network([0.0], 1, [1.0], classes=["no", "yes"], link=([0, 1], [0, 3]))
    assert_allclose(classifier.predict_proba([0.0])[0, 1], 1 / (1 + np.exp(-6)))
    assert classifier.classify([0.0]).tolist() == ["yes"]
    assert_allclose(Network([0.0], 1, [1.0], error_bars=(3, 2, 0, 9, [])).predict_std([2.0]), [5])


def assert_rebuilt_from_json(network, X):
    numbers = json.loads(json.dumps(network.to_dict()))
    rebuilt = Network(**numbers)
    assert rebuilt.to_dict() == numbers
    methods = ["predict", "activations", "gradient"]
    methods += ["predict_proba", "classify"] if network.classes is not None else []
    methods += ["predict_std", "predict_interval"] if network.error_bars or network.uncertainties else []
    for method in methods:
        assert_array_equal(getattr(rebuilt, method)(X), getattr(network, method)(X), strict=True)
    return rebuilt


@each_subject(without=["local"])
def test_any_models_network_is_rebuilt_from_json(subject):
    X, y = wave_problem(80, noise=0.05)
    model = subject.fit(X, y)
    assert_rebuilt_from_json(getattr(model, "network_", getattr(model, "network", model)), X + 0.01)


def test_no_parameter_is_lost_on_the_way_through_json():
    X, C, widths, weights = parts(features=2, outputs=2, dtype=np.float32)
    given = {
        "basis": "cubic",
        "scales": [2, 3],
        "mixing": [[1, 2]],
        "warp": {"origins": [1, 2], "reaches": [3, 4]},
        "tail": {"degree": 1, "origin": [1, 2], "axes": [[3, 4]], "coefficients": [[5, 6]]},
        "link": {"scores": [0, 1, 2], "logits": [0, 3, 4]},
        "error_bars": {"noise": [1, 2], "growth": [3, 4], "ignorance": [5, 6], "reach": 7, "quantiles": [[8, 9]]},
        "classes": ["1", "2"],
        "feature_names": ["a", "b"],
    }
    network = Network(C, widths, weights, [1, 2], **given)
    assert network.to_dict() | given | {"precision": "float32"} == network.to_dict()
    assert assert_rebuilt_from_json(network, X).__getstate__() == network.__getstate__()


def test_parameters_are_copies():
    X, C, widths, weights = parts()
    network = Network(C, widths, weights)
    before = network.predict(X)
    for values in (C, widths, weights, network.centers, network.widths, network.weights, network.bias):
        values[...] += 1
    assert_array_equal(network.predict(X), before)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"centers": np.zeros((0, 2))}, "centers"),
        ({"centers": np.zeros((2, 2, 2))}, "centers"),
        ({"widths": [1, 2, 3]}, "widths"),
        ({"widths": -1}, "widths"),
        ({"weights": [1, 2, 3]}, "weights"),
        ({"bias": [1, 2]}, "bias"),
        ({"basis": "gauss"}, "'gaussian', 'laplace'"),
        ({"scales": np.eye(2)}, "scales must be 1-D"),
        ({"mixing": np.eye(3)}, "mixing"),
        ({"warp": ([0, 0], [1, -1])}, "reaches"),
        ({"tail": {"degree": 1}}, "degree, origin, axes, coefficients"),
        ({"tail": (1.5, [0, 0], np.eye(2), [1, 2])}, "tail.degree must be an integer"),
        ({"tail": (2, [0, 0], np.eye(2), [1, 2])}, r"each monomial of degree 1 to 2 \(5\)"),
        ({"tail": (0, [0, 0], np.eye(2), [1, 2])}, "degree 0"),
        ({"link": ([0, 1], [1, 0])}, "increasing"),
        ({"error_bars": (1, 0, 0, None, [])}, "error_bars.reach"),
        ({"classes": ["a", 1]}, "classes"),
        ({"classes": [1, 2, 3]}, "3 classes"),
        ({"feature_names": "ab"}, "feature_names"),
        ({"precision": "half"}, "'float64'"),
    ],
)
def test_bad_parameters_are_named(change, message):
    with pytest.raises(ValueError, match=message):
        Network(**{"centers": np.eye(2), "widths": 1, "weights": [1, 2]} | change)


def test_rows_of_the_wrong_shape_are_refused():
    network = Network(np.eye(2), 1, [1, 2])
    with pytest.raises(ValueError, match="3 features"):
        network.predict(np.eye(3))
    with pytest.raises(ValueError, match="Reshape"):
        network.predict([1.0, 2.0])


def test_a_network_needs_neither_scikit_learn_nor_scipy(tmp_path):
    code = """
        import sys, rbfnet
        rbfnet.Network([0.0], 1, [1.0]).save(sys.argv[1])
        rbfnet.load(sys.argv[1]).predict([1.0])
        print({"sklearn", "scipy"} & set(sys.modules))
    """
    assert run_python(code, tmp_path / "model.rbf") == "set()"


def test_show_config_names_the_instruction_set(instruction_set, capsys):
    rbfnet.show_config()
    assert f"SIMD: {instruction_set} " in capsys.readouterr().out


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("outputs", [1, 3])
def test_few_rows_on_a_large_layer_equal_a_batch(dtype, outputs):
    """They share the centers among the threads instead of the rows."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((200, 100)).astype(dtype)
    network = Network(rng.standard_normal((5000, 100)), 8.0, rng.standard_normal((5000, outputs)))
    for rows in (1, 20):
        assert_array_equal(network.predict(X[:rows]), network.predict(X)[:rows])
