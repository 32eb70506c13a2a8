"""A BERT's layers as an int8 ONNX graph, which reads a corpus about twice as fast as float32 would."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

_RUNTIME_DOMAIN = "com.microsoft"
_OPSET, _IR_VERSION = 17, 8
_EPSILON = 1e-12  # BERT's own, where a configuration names none
# An x86 processor without VNNI adds two products in 16 bits, which weights of 7 bits cannot overflow.
_LARGEST_WEIGHT = 63


def bert_graph(weights: Mapping[str, Any], config: Mapping[str, Any]) -> bytes:
    """From `embedded` [B, P, width], the summed embeddings of sentences of one length, to `states` [B, P, width]."""
    graph = _Graph(weights, config.get("layer_norm_eps", _EPSILON))
    states = graph.normalized("embeddings.LayerNorm", "embedded")
    for depth in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{depth}"
        projections = [graph.dense(f"{layer}.attention.self.{part}", states) for part in ("query", "key", "value")]
        context = graph.node("MultiHeadAttention", projections, num_heads=config["num_attention_heads"])
        attended = graph.dense(f"{layer}.attention.output.dense", context)
        states = graph.normalized(f"{layer}.attention.output.LayerNorm", graph.node("Add", [states, attended], ""))
        inner = graph.node("Gelu", [graph.dense(f"{layer}.intermediate.dense", states)])
        outer = graph.dense(f"{layer}.output.dense", inner)
        states = graph.normalized(f"{layer}.output.LayerNorm", graph.node("Add", [states, outer], ""))
    return graph.finish(states)


class _Graph:
    def __init__(self, weights: Mapping[str, Any], epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def node(self, operator: str, inputs: list[str], domain: str = _RUNTIME_DOMAIN, **attributes: Any) -> str:
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def dense(self, name: str, values: str) -> str:
        kernel = self._weights[f"{name}.weight"].T  # [inputs, outputs]
        scales = np.maximum(np.abs(kernel).max(0), 1e-9) / _LARGEST_WEIGHT  # [outputs]
        rounded = np.round(kernel / scales).astype(np.int8)
        zero_points = np.zeros(len(scales), np.int8)
        constants = map(self._constant, [rounded, scales, zero_points, self._weights[f"{name}.bias"]])
        return self.node("DynamicQuantizeMatMul", [values, *constants])

    def normalized(self, name: str, values: str) -> str:
        gain, bias = (self._constant(self._weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self.node("LayerNormalization", [values, gain, bias], "", epsilon=self._epsilon)

    def finish(self, output: str) -> bytes:
        self._nodes.append(helper.make_node("Identity", [output], ["states"]))
        given, found = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("embedded", "states"))
        graph = helper.make_graph(self._nodes, "bert", [given], [found], self._constants)
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION).SerializeToString())

    def _constant(self, values: Any) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name
