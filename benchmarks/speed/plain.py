"""The plain conversions: a trained network as stock Keras layers, through each stock converter with its default
dynamic-range quantization, and nothing else."""

import io
import logging
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

# First, so that TensorFlow starts quietly and ONNX Runtime without its telemetry.
import soda.offline_onnxruntime  # noqa: F401
from soda.framework import keras, silenced, tf

# isort: split
import numpy as np
import onnx
import tf2onnx
from onnxruntime.quantization import quantize_dynamic  # noqa: TID251
from tensorflow.lite.tools import flatbuffer_utils
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

from soda.export.graph import INPUTS, OUTPUTS
from soda.model.weights import BOTTLENECK_GAIN
from soda.training.trained import Trained

layers, ops = keras.layers, keras.ops
logging.disable(logging.WARNING)  # the converters' and the quantizer's advice


def _with(layer: Any, weights: list[Any], *inputs: Any) -> Any:
    output = layer(*inputs)
    layer.set_weights(weights)
    return output


def keras_model(trained: Trained) -> Any:
    """For sentences of any one length, without masks."""
    s, w = trained.settings, trained.weights

    def dense(name: str, values: Any) -> Any:
        return _with(layers.Dense(len(w[f"{name}/bias"])), [w[f"{name}/kernel"], w[f"{name}/bias"]], values)

    projection = keras.Input((None, trained.manifest.projection_width))
    characters = keras.Input((None, s.character_width), dtype="int32")
    shapes = [_character_cnn(trained, characters)] if s.character_filters else []
    if s.conditioning == "bottleneck":
        outputs = [ops.tanh(dense("conditioning", ops.concatenate([projection, *shapes], -1)) * BOTTLENECK_GAIN)]
    elif s.conditioning == "dense":
        outputs = [ops.concatenate([dense("conditioning", projection), *shapes], -1)]
    else:
        outputs = [ops.concatenate([projection * w["conditioning/gain"] + w["conditioning/bias"], *shapes], -1)]
    for depth in range(s.lstm_layers):
        weights = []
        for way in (f"lstm_{depth}/forward", f"lstm_{depth}/backward"):
            weights += [*np.split(w[f"{way}_kernel"], [-s.lstm_units]), w[f"{way}_bias"]]
        lstm = layers.Bidirectional(layers.LSTM(s.lstm_units, return_sequences=True))
        outputs.append(_with(lstm, weights, outputs[-1]))
    seen = outputs if s.conditioning == "bottleneck" else outputs[-1:]
    if s.attention_size:
        seen.append(_attention(dense("attention/projections", outputs[-1]), s.attention_size, s.attention_heads))
    states = ops.concatenate(seen, -1)
    pooled = ops.concatenate([ops.max(states, 1), ops.mean(states, 1)], -1)
    return keras.Model([projection, characters], [dense("tags", states), dense("intents", pooled)])


def _character_cnn(trained: Trained, characters: Any) -> Any:
    s, w = trained.settings, trained.weights
    embedded = _with(
        layers.Embedding(256, s.character_size), [np.pad(w["cnn/embeddings"], [(1, 0), (0, 0)])], characters
    )
    filters = [w["cnn/filters/kernel"].reshape(1, 3, s.character_size, -1), w["cnn/filters/bias"]]
    return ops.tanh(ops.max(_with(layers.Conv2D(s.character_filters, (1, 3), padding="same"), filters, embedded), 2))


def _attention(projected: Any, size: int, heads: int) -> Any:
    """Keras's own layer has an output projection, which SoDA's lacks."""
    by_head = layers.Reshape((-1, heads, size // heads))
    queries, keys, contents = (ops.transpose(by_head(part), (0, 2, 1, 3)) for part in ops.split(projected, 3, -1))
    shares = ops.softmax(ops.matmul(queries, ops.transpose(keys, (0, 1, 3, 2))) * (size // heads) ** -0.5)
    return ops.tanh(layers.Reshape((-1, size))(ops.transpose(ops.matmul(shares, contents), (0, 2, 1, 3))))


def convert(trained: Trained) -> dict[str, bytes]:
    """The .tflite and .onnx files, by suffix."""
    model = keras_model(trained)

    def run(projection: Any, characters: Any) -> dict[str, Any]:
        return dict(zip(OUTPUTS, model([projection, characters]), strict=True))

    def function(batch: int | None) -> Any:
        names = zip(model.inputs, INPUTS, strict=True)
        signature = [tf.TensorSpec((batch, *given.shape[1:]), given.dtype, name) for given, name in names]
        return tf.function(run, input_signature=signature)

    # Each gets the batch that suits it. TFLite needs a fixed one, but with that tf2onnx would leave a slow Loop.
    fixed, open_ended = function(1), function(None)
    with silenced(), redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        frozen = convert_variables_to_constants_v2(fixed.get_concrete_function())
        converter = tf.lite.TFLiteConverter.from_concrete_functions([frozen])
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        graph, _ = tf2onnx.convert.from_function(open_ended, open_ended.input_signature)
        if any(node.op_type == "Loop" for node in graph.graph.node):
            raise RuntimeError(
                "tf2onnx did not recognize Keras's LSTM, so the plain conversion would be unfairly slow."
            )
        return {"tflite": _named(converter.convert()), "onnx": quantized(graph)}


def _named(graph: bytes) -> bytes:
    """A frozen function loses its outputs' names, but keeps them sorted."""
    model = flatbuffer_utils.convert_bytearray_to_object(bytearray(graph))
    main = model.subgraphs[0]
    for index, name in zip(main.outputs, sorted(OUTPUTS), strict=True):
        main.tensors[index].name = name.encode()
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))


def quantized(model: onnx.ModelProto) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        quantize_dynamic(model, Path(folder, "int8.onnx"))
        return Path(folder, "int8.onnx").read_bytes()
