"""Writes a trained AWTE-BERT as an ONNX graph for one sentence, in standard operators.

A converter would turn Keras's einsums into operators whose weights ONNX Runtime cannot pack ahead of time.
"""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from soda.model.crf import ILLEGAL
from soda.teacher.network import AwteBert

_OPSET, _IR_VERSION = 20, 9  # the first with Gelu


class _Graph:
    def __init__(self) -> None:
        self.model = helper.make_model(
            helper.make_graph([], "awte_bert", [], []),
            opset_imports=[helper.make_opsetid("", _OPSET)],
            ir_version=_IR_VERSION,
        )
        self._graph = self.model.graph

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node. An input is an earlier node's name, or a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def input(self, name: str, length: str) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, TensorProto.INT64, [length]))
        return name

    def output(self, name: str, node: str, shape: list[str]) -> None:
        self._graph.node.append(helper.make_node("Identity", [node], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))

    def dense(self, rows: str, kernel: Any, bias: Any) -> str:
        bias = np.asarray(bias).ravel()
        return self("Gemm", rows, np.asarray(kernel).reshape(-1, bias.size), bias)

    def _constant(self, value: Any) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def write_graph(network: AwteBert) -> bytes:
    """From the fields of `Pieces` to tag_scores [T, tags], intent_scores [1, intents] and attention [T, P]."""
    node = _Graph()
    ids, starts, ends = node.input("ids", "P"), node.input("starts", "T"), node.input("ends", "T")
    places = node("Range", 0, node("Size", ids), 1)  # [P]
    states = _encode(node, network.backbone, ids, places)  # [P, width]
    sentence = node("Gather", states, [0])  # [1, width]

    starts, ends = node("Unsqueeze", starts, [1]), node("Unsqueeze", ends, [1])  # [T, 1]
    if network.settings.wordpiece_attention:
        own = node("And", node("LessOrEqual", starts, places), node("Less", places, ends))  # [T, P]
        energies = node(
            "MatMul", node("Tanh", node("MatMul", states, network.attention_kernel)), network.attention_query
        )
        attention = node("Softmax", node("Where", own, node("Transpose", energies), np.float32(ILLEGAL)))
    else:
        attention = node("Cast", node("Equal", starts, places), to=TensorProto.FLOAT)
    words = node("MatMul", attention, states)  # [T, width]
    inside = node("Cast", node("Unsqueeze", node.input("inside", "T"), [1]), to=TensorProto.FLOAT)  # [T, 1]
    tag_scores = node(
        "Sum",
        node.dense(words, network.slot_kernel, network.slot_bias),
        node("MatMul", sentence, network.feature_kernel),
        node("Mul", inside, network.inside_bias),
    )
    node.output("tag_scores", tag_scores, ["T", "tags"])
    node.output("intent_scores", node.dense(sentence, network.intent_kernel, network.intent_bias), ["one", "intents"])
    node.output("attention", attention, ["T", "P"])
    file: bytes = node.model.SerializeToString()
    return file


def _encode(node: _Graph, backbone: Any, ids: str, places: str) -> str:
    weights = {weight.path: weight for weight in backbone.weights}
    heads, width = backbone.num_heads, backbone.hidden_dim

    def dense(rows: str, layer: str) -> str:
        return node.dense(rows, weights[f"{layer}/kernel"], weights[f"{layer}/bias"])

    def add_and_normalize(left: str, right: str, layer: str) -> str:
        gamma, beta = weights[f"{layer}/gamma"], weights[f"{layer}/beta"]
        return node("LayerNormalization", node("Add", left, right), gamma, beta, epsilon=1e-12)

    def by_head(rows: str, order: tuple[int, int, int]) -> str:
        return node("Transpose", node("Reshape", rows, [-1, heads, width // heads]), perm=order)

    # One sentence is all in the first segment.
    positions = weights["position_embedding/embeddings"].numpy() + weights["segment_embedding/embeddings"].numpy()[0]
    pieces = node("Gather", weights["token_embedding/embeddings"], ids)
    states = add_and_normalize(pieces, node("Gather", positions, places), "embeddings_layer_norm")  # [P, width]
    for index in range(backbone.num_layers):
        attention, forward = (f"transformer_layer_{index}/{part}" for part in ("self_attention_layer", "feedforward"))
        queries = by_head(dense(states, f"{attention}/query"), (1, 0, 2))  # [heads, P, size]
        keys = by_head(dense(states, f"{attention}/key"), (1, 2, 0))  # [heads, size, P]
        values = by_head(dense(states, f"{attention}/value"), (1, 0, 2))  # [heads, P, size]
        shares = node("Softmax", node("Mul", node("MatMul", queries, keys), np.float32((width // heads) ** -0.5)))
        mixed = node("Reshape", node("Transpose", node("MatMul", shares, values), perm=(1, 0, 2)), [-1, width])
        states = add_and_normalize(states, dense(mixed, f"{attention}/attention_output"), f"{attention}_norm")
        wide = node("Gelu", dense(states, f"{forward}_intermediate_dense"), approximate="tanh")
        states = add_and_normalize(states, dense(wide, f"{forward}_output_dense"), f"{forward}_layer_norm")
    return states
