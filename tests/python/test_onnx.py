"""Exported models, run by ONNX Runtime."""

import json
import sys

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest
import whole_model
from file_format import altered
from numpy.testing import assert_allclose, assert_array_equal
from oracles import BASES, activations, wave_problem
from sklearn.exceptions import NotFittedError
from subjects import TEXTBOOK, each_subject, evaluate, run_python

from rbfnet import Network, RBFClassifier, RBFInterpolator, RBFRegressor, to_onnx

X, y = wave_problem(80, features=3, noise=0.05)
WEIGHTS = np.random.default_rng(1).standard_normal((20, 2))
both_precisions = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def run(model, rows):
    exported = to_onnx(model)
    onnx.checker.check_model(exported, full_check=True)
    assert [opset.domain for opset in exported.opset_import] == [""]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    outputs = onnxruntime.InferenceSession(exported.SerializeToString(), options).run(None, {"X": rows})
    return outputs if len(outputs) > 1 else outputs[0]


def assert_close(found, wanted, dtype):
    assert (found.dtype, found.shape) == (dtype, wanted.shape)
    assert_allclose(found, wanted, rtol=0, atol=(5e-5 if dtype == np.float32 else 1e-9) * abs(wanted).max())


@both_precisions
@pytest.mark.parametrize("normalize", [False, True])
@pytest.mark.parametrize("basis", BASES)
def test_every_basis(basis, normalize, dtype):
    rows, widths = X.astype(dtype), np.linspace(0.1, 0.3, 20)
    network = Network(rows[:20], widths, WEIGHTS, [1, 2], basis, normalize=normalize)
    wanted = activations(rows, rows[:20], widths, basis, normalize=normalize) @ WEIGHTS + [1, 2]
    assert_close(run(network, rows), wanted, dtype)


@both_precisions
@each_subject(without=["local"])
def test_every_class(subject, dtype):
    rows = X.astype(np.float64 if "float64" in subject.traits else dtype)
    model = subject.fit(rows, y)
    if "labels" in subject.traits:
        labels, probabilities = run(model, rows)
        assert_array_equal(labels, model.predict(rows), strict=True)
        assert_close(probabilities, model.predict_proba(rows), rows.dtype)
    else:
        assert_close(run(model, rows), evaluate(model, rows), rows.dtype)


@both_precisions
@pytest.mark.parametrize(
    "records",
    [
        {"scales": [2.0, 0.0, 0.5], "mixing": [[1.0, 2, 3], [0, -1, 1]]},
        {"warp.origins": [100.5001, 0.0, 99.0], "warp.reaches": [0.3, 0.0, 2.0]},
        {"warp.origins": [100.5, 0.0, 99.0], "warp.reaches": [0.3, 0.0, 2.0]},
        {"tail.degree": [3], "tail.origin": [100.0] * 3, "tail.axes": X[:2], "tail.coefficients": WEIGHTS[:9]},
    ],
    ids=["mixing", "warp", "round warp", "tail"],
)
def test_every_part_of_a_network(records, dtype, tmp_path):
    rows = (X + 100).astype(dtype)
    network = altered(Network(rows[:20], 0.5, WEIGHTS), tmp_path / "model.rbf", records)
    assert_close(run(network, rows), network.predict(rows.astype(float)), dtype)


@both_precisions
@pytest.mark.parametrize("dropped", ["nothing", "weights", "terms", "log_links"])
def test_terms_and_log_links(dropped, dtype):
    changes = {"weights": {"weights": np.zeros((12, 3))}, "terms": {"terms": []}, "log_links": {"log_links": []}}
    given = whole_model.arguments() | changes.get(dropped, {})
    rows = np.vstack([3 * X[:, :2] - 1, given["centers"], [[300, -200]]]).astype(dtype)
    found, wanted = run(Network(**given, precision=np.dtype(dtype).name), rows), whole_model.outputs(given, rows)
    assert_close(found[:-1], wanted[:-1], dtype)
    assert_close(found[-1], wanted[-1], dtype)


def test_a_link_of_several_segments(tmp_path):
    records = {"classes": [3, 5], "link.scores": [-1.0, -0.2, 0.1, 0.5], "link.logits": [-2.0, 0, 3, 3.5]}
    network = altered(Network(X[:20], 0.3, WEIGHTS), tmp_path / "model.rbf", records)
    labels, probabilities = run(network, X)
    assert_array_equal(labels, network.classify(X))
    assert_close(probabilities, network.predict_proba(X), float)


@pytest.mark.parametrize("basis", ["gaussian", "laplace"])
@pytest.mark.parametrize(("dtype", "far"), [(np.float32, 1e4), (np.float64, 1.7e9)])
def test_offsets_and_far_apart_groups(basis, dtype, far):
    for shift in (far, min(far, 1e5) * (np.arange(80) % 2)[:, None]):
        rows = (X + shift).astype(dtype)
        wanted = activations(rows, rows[:20], 0.3, basis) @ WEIGHTS
        assert_close(run(Network(rows[:20], 0.3, WEIGHTS, basis=basis), rows), wanted, dtype)


@both_precisions
@pytest.mark.parametrize("basis", ["gaussian", "laplace", "matern52"])
def test_a_normalised_network_far_from_its_centers(basis, dtype):
    network = Network(np.array([0, 1], dtype), 0.01, [3, 7], basis=basis, normalize=True)
    assert_close(run(network, np.array([[-500], [0.2], [500]], dtype)), np.array([3, 3, 7]), dtype)


def test_huge_weights_that_cancel():
    rows = X.astype(np.float32)
    model = RBFRegressor(40, widths=8.0, alpha=0, random_state=0).fit(rows, y)
    assert abs(model.weights_).max() > 1e3
    assert_close(run(model, rows), model.predict(rows), np.float32)


def test_a_well_conditioned_float32_model_uses_no_float64():
    exported = to_onnx(Network(X[:20].astype(np.float32), 0.5, WEIGHTS))
    assert onnx.TensorProto.DOUBLE not in {constant.data_type for constant in exported.graph.initializer}


@pytest.mark.parametrize("count", [0, 1, 261, 262, 263, 1000])
def test_any_number_of_rows(count):
    centers, weights = wave_problem(2000)
    network, rows = Network(centers, 0.3, weights), wave_problem(count, seed=1)[0]
    assert_allclose(run(network, rows), network.predict(rows), atol=1e-9, strict=True)


@pytest.mark.parametrize("classes", [["b", "żółw", "a"], [30, 10, 20], [False, True, True], np.float32([1, 2, 3])])
def test_labels_and_feature_names(classes):
    frame, labels = pd.DataFrame(X, columns=list("abc")), np.array(classes)[np.digitize(y, [0, 0.4])]
    model = RBFClassifier(**TEXTBOOK, random_state=0).fit(frame, labels)
    assert run(model, X)[0].tolist() == model.predict(X).tolist()
    assert {item.key: json.loads(item.value) for item in to_onnx(model).metadata_props} == {"feature_names": [*"abc"]}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow_with_rows_times_centers():
    code = """
        import numpy as np, onnxruntime
        from rbfnet import Network, to_onnx
        X = np.random.default_rng(0).random((50_000, 2), np.float32)
        session = onnxruntime.InferenceSession(to_onnx(Network(X[:2000], 0.3, X[:2000, 0] - 0.5)).SerializeToString())
        before = peak_bytes()
        session.run(None, {"X": X})
        print(peak_bytes() - before < 50e6)
    """
    assert run_python(code) == "True"


def test_what_cannot_be_exported_is_refused():
    with pytest.raises(NotFittedError):
        to_onnx(RBFRegressor())
    with pytest.raises(TypeError, match="not one network"):
        to_onnx(RBFInterpolator(X, y, neighbors=10))
    with pytest.raises(TypeError, match="not str"):
        to_onnx("model.rbf")


def test_a_model_too_large_for_the_format_is_refused(monkeypatch):
    monkeypatch.setattr(onnx.checker, "MAXIMUM_PROTOBUF", 2**22)
    # The centers and the weights take 2 MiB each, and 1 MiB is left for the nodes.
    centers = np.random.default_rng(0).random((2048, 128))
    assert to_onnx(Network(centers, 3.0, centers[:, 0])).ByteSize() < 2**22
    with pytest.raises(ValueError, match=r"less than 2 GiB.*fewer centers"):
        to_onnx(Network(centers, 3.0, centers))
