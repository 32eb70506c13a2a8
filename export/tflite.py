"""Writes a .tflite file: built-in operators only, and no state between calls."""

import io
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout

from soda.export.graph import affine, sentence_function
from soda.export.precision import Precision
from soda.framework import silenced, tf
from soda.model.folding import Layer
from soda.runtime.manifest import MAGIC, FileType, Manifest, seal

_CHUNK = 64  # tokens


def write(layers: Sequence[Layer], manifest: Manifest, precision: Precision) -> bytes:
    holder = tf.Module()
    holder.run = sentence_function(layers, manifest.projection_width, manifest.character_width, _bilstm)
    converter = tf.lite.TFLiteConverter.from_concrete_functions([holder.run.get_concrete_function()], holder)
    if precision is not Precision.FLOAT32:
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if precision is Precision.FLOAT16:
        converter.target_spec.supported_types = [tf.float16]
    # A scale for each row would need FULLY_CONNECTED version 12, which TensorFlow Lite 2.16 lacks.
    converter._experimental_disable_per_channel_quantization_for_dense_layers = True
    with silenced(), redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        graph = converter.convert()
    return seal(_tidy(graph), manifest.to_bytes(), FileType.TFLITE)


def _bilstm(layer: Layer, values: tf.Tensor) -> tf.Tensor:
    """The fused LSTM operators keep state, so this is a loop that holds only the recurrence of both directions.

    Each turn of a loop copies all that it has written. So it writes only a chunk, and an outer loop joins those.
    """
    from tensorflow.compiler.tf2xla.python.xla import dynamic_update_slice

    units = layer.size
    forward, backward = (affine(values, *each) for each in zip(layer.kernels, layer.biases, strict=True))
    inputs = tf.stack([forward, tf.reverse(backward, [0])], 1)  # [T, 2, 4 * units]
    tokens = tf.shape(inputs)[0]

    def add_chunk(first: tf.Tensor, cell: tf.Tensor, hidden: tf.Tensor, outputs: tf.Tensor) -> tuple[tf.Tensor, ...]:
        given = inputs[first : first + _CHUNK]
        count = tf.shape(given)[0]

        def step(t: tf.Tensor, cell: tf.Tensor, hidden: tf.Tensor, chunk: tf.Tensor) -> tuple[tf.Tensor, ...]:
            cell, hidden = _lstm_step(layer, tf.gather(given, t), cell, hidden)
            written = dynamic_update_slice(chunk, tf.reshape(hidden, (1, 2, units)), t * tf.constant([1, 0, 0]))
            return t + 1, cell, hidden, tf.ensure_shape(written, chunk.shape)

        _, cell, hidden, chunk = tf.while_loop(lambda t, *_: t < count, step, (0, cell, hidden, given[:, :, :units]))
        return first + _CHUNK, cell, hidden, tf.concat([outputs, chunk], 0)

    zeros = tf.zeros((2, units))
    start = (
        tf.constant(0),
        zeros,
        zeros,
        zeros[None],
    )  # runtimes differ on empty tensors, so the outputs get a spare row
    shapes = *(each.shape for each in start[:3]), tf.TensorShape((None, 2, units))
    outputs = tf.while_loop(lambda first, *_: first < tokens, add_chunk, start, shapes)[3][1:]
    forward, backward = tf.split(tf.reshape(outputs, (-1, 2 * units)), 2, 1)
    return tf.concat([forward, tf.reverse(backward, [0])], 1)


def _lstm_step(layer: Layer, given: tf.Tensor, cell: tf.Tensor, hidden: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """`given` [2, 4 * units] is the inputs' part of the gates. `cell` and `hidden` are [2, units]."""
    recurrent = [tf.matmul(*each) for each in zip(tf.split(hidden, 2), layer.recurrent, strict=True)]
    enter, forget, candidate, leave = tf.split(given + tf.concat(recurrent, 0), 4, 1)
    cell = tf.sigmoid(forget) * cell + tf.sigmoid(enter) * tf.tanh(candidate)
    return cell, tf.sigmoid(leave) * tf.tanh(cell)


def _tidy(graph: bytes) -> bytes:
    """Names the inputs and outputs as the signature does, drops the other names, and marks the file as ours."""
    from tensorflow.lite.python import schema_py_generated as schema
    from tensorflow.lite.tools import flatbuffer_utils

    model = flatbuffer_utils.convert_bytearray_to_object(bytearray(graph))
    for subgraph in model.subgraphs:
        for tensor in subgraph.tensors:
            tensor.name = b""
    signature = model.signatureDefs[0]
    for end in (*signature.inputs, *signature.outputs):
        model.subgraphs[signature.subgraphIndex].tensors[end.tensorIndex].name = end.name
    mark = schema.MetadataT()
    mark.name = MAGIC  # metadata lies at the start of the file
    model.metadata.append(mark)
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))
