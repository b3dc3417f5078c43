"""Importing this registers rbfnet's estimators with skl2onnx, so that a Pipeline exports. Needs that extra."""

from typing import Any

import numpy as np

try:
    from skl2onnx import update_registered_converter
    from skl2onnx.common import data_types
except ImportError as error:
    raise ImportError("rbfnet.skl2onnx needs skl2onnx: install it, or rbfnet's extra 'skl2onnx'") from error

import rbfnet
from rbfnet._onnx import Export, labels_of
from rbfnet._onnx_graph import DOMAINS, OPSET


def _shapes(operator: Any) -> None:
    model = operator.raw_operator
    network, rows = model._fitted(), operator.inputs[0].get_first_dimension()
    double = any(isinstance(given.type, data_types.DoubleTensorType) for given in operator.inputs)
    real = data_types.DoubleTensorType if double else data_types.FloatTensorType
    if len(operator.outputs) == 1:
        operator.outputs[0].type = real([rows, network.n_centers if hasattr(model, "transform") else network.n_outputs])
        return
    text = labels_of(model, network).dtype.kind == "O"
    shape = [rows, network.n_outputs] if network.multilabel else [rows]
    operator.outputs[0].type = (data_types.StringTensorType if text else data_types.Int64TensorType)(shape)
    operator.outputs[1].type = real([rows, len(model.classes_)])


def _convert(scope: Any, operator: Any, container: Any) -> None:
    if container.target_opset < OPSET:
        raise ValueError(f"rbfnet's models need a target_opset of at least {OPSET}, not {container.target_opset}")
    export = Export(operator.raw_operator, prefix=scope.get_unique_operator_name("rbfnet") + "_")
    graph, given = export.graph, operator.inputs
    if export.by_column:
        widths = [(one.onnx_name, one.type.shape[1] or export.network.n_features) for one in given]
        x = export.joined([graph("Gather", name, [k], axis=1) for name, width in widths for k in range(width)])
    else:
        x = graph("Concat", *(graph.cast(one.onnx_name, graph.dtype) for one in given), axis=1)
    for result, output in zip(export.results(x), operator.outputs, strict=True):
        if isinstance(output.type, data_types.StringTensorType):
            graph("Identity", result, name=output.onnx_name)
        else:
            kinds = {data_types.Int64TensorType: np.int64, data_types.DoubleTensorType: np.float64}
            graph.cast(result, kinds.get(type(output.type), np.float32), output.onnx_name)
    built = graph.finish("rbfnet", [], [])
    container.nodes.extend(built.node)
    container.initializers.extend(built.initializer)
    container.node_domain_version_pair_sets.update((node.domain, DOMAINS[node.domain]) for node in built.node)


for _name in ("RBFRegressor", "OnlineRBFRegressor", "RANRegressor", "RBFFeatures", "RBFAutoencoder"):
    update_registered_converter(getattr(rbfnet, _name), f"Rbfnet{_name}", _shapes, _convert)
for _name in ("RBFClassifier", "RANClassifier"):
    _options = {"zipmap": [True, False, "columns"], "output_class_labels": [False, True], "nocl": [True, False]}
    update_registered_converter(getattr(rbfnet, _name), f"Rbfnet{_name}", _shapes, _convert, options=_options)
