"""A ranker as an ONNX file: for each head, the sigmoid of a weighted sum."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .table import Floats

OPSET = 17


def write_ranker(heads: dict[str, Floats], path: Path) -> None:
    """The last of a head's weights is its bias."""
    nodes, inputs, outputs, constants = [], [], [], []
    for head, weights in heads.items():
        nodes += [
            helper.make_node("Gemm", [head, f"{head}_weights", f"{head}_bias"], [f"{head}_logits"]),
            helper.make_node("Sigmoid", [f"{head}_logits"], [f"{head}_chances"]),
        ]
        inputs.append(helper.make_tensor_value_info(head, TensorProto.FLOAT, [head, len(weights) - 1]))
        outputs.append(helper.make_tensor_value_info(f"{head}_chances", TensorProto.FLOAT, [head, 1]))
        constants += [
            numpy_helper.from_array(weights[:-1, None].astype(np.float32), f"{head}_weights"),
            numpy_helper.from_array(weights[-1:].astype(np.float32), f"{head}_bias"),
        ]
    graph = helper.make_graph(nodes, "ranker", inputs, outputs, constants)
    onnx.save(helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", OPSET)]), path)


def read_weights(path: Path, head: str) -> Floats:
    constants = {each.name: numpy_helper.to_array(each) for each in onnx.load(path).graph.initializer}
    return np.append(constants[f"{head}_weights"], constants[f"{head}_bias"]).astype(np.float64)
