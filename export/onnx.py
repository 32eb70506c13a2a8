"""Writes an .onnx file, through tf2onnx. Only an int8 one uses operators of ONNX Runtime's own."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from soda.export.graph import INPUTS, OUTPUTS, sentence_function
from soda.export.onnx_weights import to_float16, to_int8
from soda.export.precision import Precision
from soda.extras import needs_extra
from soda.framework import silenced, tf
from soda.model.folding import Layer
from soda.runtime.manifest import MAGIC, FileType, Manifest, seal, sealed_size

with needs_extra("train", "Exporting"):
    import onnx
    import tf2onnx

_OPSET, _IR_VERSION = 13, 7
# The manifest and footer are a field of this number, which ONNX does not define, so readers skip it.
_FIELD_TAG = bytes([0xFA, 0xFF, 0x07])


def write(layers: Sequence[Layer], manifest: Manifest, precision: Precision) -> bytes:
    lstms: dict[str, Layer] = {}

    def stand_in(layer: Layer, values: tf.Tensor) -> tf.Tensor:
        """TensorFlow has no op for a whole BiLSTM. This one, which nothing else uses, holds the place of ONNX's."""
        held = tf.raw_ops.Cumprod(x=tf.reshape(values, (-1, 1, len(layer.reads))), axis=0)
        lstms[held.op.name] = layer
        return tf.reshape(held, (-1, 2 * layer.size))

    def put_lstm(graph: Any, node: Any, *_: Any) -> None:
        _become_lstm(graph, node, lstms[node.name])

    function = sentence_function(layers, manifest.projection_width, manifest.character_width, stand_in)
    logging.getLogger("tf2onnx").setLevel(logging.ERROR)
    with silenced():
        model, _ = tf2onnx.convert.from_function(
            function, function.input_signature, _OPSET, custom_op_handlers={"Cumprod": (put_lstm, [])}
        )
    if precision is not Precision.FLOAT32:
        (to_int8 if precision is Precision.INT8 else to_float16)(model)
    _tidy(model)
    start, sections = model.SerializeToString() + _FIELD_TAG, manifest.to_bytes()
    length = sealed_size(len(start) + 5, sections) - len(start) - 5
    varint = bytes((length >> 7 * place & 0x7F) | (0x80 if place < 4 else 0) for place in range(5))
    return seal(start + varint, sections, FileType.ONNX)


def _become_lstm(graph: Any, node: Any, layer: Layer) -> None:
    def constant(name: str, ways: Sequence[Any]) -> str:
        """[2, 4 * size, ...], with the gates in ONNX's order: input, output, forget, candidate."""
        stacked = np.stack([way.T for way in ways])
        ordered = stacked.reshape(2, 4, layer.size, -1)[:, [0, 3, 1, 2]].reshape(stacked.shape)
        values = np.pad(ordered, [(0, 0), (0, 4 * layer.size)]) if name == "B" else ordered
        return str(graph.make_const(f"{node.name}/{name}", values).output[0])

    weights = constant("W", layer.kernels), constant("R", layer.recurrent), constant("B", layer.biases)
    inputs, outputs = [node.input[0], *weights], node.output
    graph.remove_node(node.name)
    attributes = {"direction": "bidirectional", "hidden_size": layer.size}
    shapes, types = [[-1, 2, 1, layer.size]], [onnx.TensorProto.FLOAT]
    graph.make_node("LSTM", inputs, attributes, outputs=outputs, shapes=shapes, dtypes=types)


def _tidy(model: Any) -> None:
    """Gives short names, drops unused weights, and marks the file as ours."""
    graph = model.graph
    names = {name: name for name in ("", *INPUTS, *OUTPUTS)}
    for node in graph.node:
        node.name = ""
        for ends in (node.input, node.output):
            ends[:] = [names.setdefault(name, f"t{len(names)}") for name in ends]
    for unused in [each for each in graph.initializer if each.name not in names]:
        graph.initializer.remove(unused)
    for each in graph.initializer:
        each.name = names[each.name]
    for end in (*graph.input, *graph.output):
        dimensions = end.type.tensor_type.shape.dim
        dimensions[0].dim_value = 1
        if len(dimensions) == 3:
            dimensions[1].dim_param = "T"
    used = {node.domain for node in graph.node}
    for unused in [each for each in model.opset_import if each.domain not in used]:
        model.opset_import.remove(unused)
    del graph.value_info[:]
    graph.doc_string = model.producer_version = ""
    model.producer_name, model.ir_version = MAGIC.decode(), _IR_VERSION
