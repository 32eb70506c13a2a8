"""The folded layers as a TensorFlow function for one sentence, from which the converters start.

It has no masks, and no arithmetic on shapes: every reshape has a constant shape with one -1.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from soda.framework import tf
from soda.model.folding import Layer, LayerType
from soda.model.weights import Floats

INPUTS = "projection", "characters"
OUTPUTS = "tag_scores", "intent_scores"
RunBiLSTM = Callable[[Layer, tf.Tensor], tf.Tensor]  # from [T, inputs] to [T, 2 * size]


def affine(values: tf.Tensor, kernel: Floats, bias: Floats) -> tf.Tensor:
    return tf.nn.bias_add(tf.matmul(values, kernel), bias)


def sentence_function(layers: Sequence[Layer], width: int, character_width: int, run_bilstm: RunBiLSTM) -> Any:
    """Takes `projection` [1, T, d] and `characters` [1, T, C]. Each runtime has its own best form of an LSTM."""

    def run(projection: tf.Tensor, characters: tf.Tensor) -> dict[str, tf.Tensor]:
        parts = {0: tf.reshape(projection, (-1, width))}  # by first column
        joined: dict[range, tf.Tensor] = {}
        scores, end = {}, width
        for layer in layers:
            if layer.reads and layer.reads not in joined:
                joined[layer.reads] = tf.concat([part for first, part in parts.items() if first in layer.reads], 1)
            values = joined.get(layer.reads)
            if layer.type is LayerType.TAGS:
                tag_scores = affine(values, layer.kernels[0], layer.biases[0])
                scores["tag_scores"] = tf.reshape(tag_scores, (1, -1, layer.size))
                # Runtimes differ on empty tensors, so a model without intents gives one column that means nothing.
                scores["intent_scores"] = tag_scores[:1, :1]
            elif layer.type is LayerType.INTENTS:
                pooled = tf.concat([tf.reduce_max(values, 0, True), tf.reduce_mean(values, 0, True)], 1)
                scores["intent_scores"] = affine(pooled, layer.kernels[0], layer.biases[0])
            elif layer.type is LayerType.CHARACTER_CNN:
                parts[end] = _character_cnn(layer, tf.reshape(characters, (-1, character_width)))
            elif layer.type is LayerType.DENSE:
                parts[end] = tf.tanh(affine(values, layer.kernels[0], layer.biases[0]))
            else:
                parts[end] = (run_bilstm if layer.type is LayerType.BILSTM else _attention)(layer, values)
            end += layer.appended
        return scores

    signature = (
        tf.TensorSpec((1, None, width), tf.float32, INPUTS[0]),
        tf.TensorSpec((1, None, character_width), tf.int32, INPUTS[1]),
    )
    return tf.function(run, input_signature=signature, autograph=False)


def _character_cnn(layer: Layer, characters: tf.Tensor) -> tf.Tensor:
    width = characters.shape[1]
    places = (np.arange(width)[:, None] + np.arange(3)).ravel().astype(np.int32)
    windows = tf.gather(tf.pad(characters, [(0, 0), (1, 1)]), places, axis=1)  # [T, C * 3]
    embedded = tf.reshape(tf.gather(layer.embeddings, windows), (-1, 3 * layer.detail))  # [T * C, 3 * detail]
    responses = tf.reshape(affine(embedded, layer.kernels[0], layer.biases[0]), (-1, width, layer.size))
    return tf.tanh(tf.reduce_max(responses, 1))


def _attention(layer: Layer, values: tf.Tensor) -> tf.Tensor:
    heads = layer.detail
    projected = tf.reshape(affine(values, layer.kernels[0], layer.biases[0]), (-1, 3 * heads, layer.size // heads))
    queries, keys, contents = tf.split(tf.transpose(projected, (1, 0, 2)), 3)  # [heads, T, depth] each
    context = tf.matmul(tf.nn.softmax(tf.matmul(queries, keys, transpose_b=True)), contents)
    return tf.tanh(tf.reshape(tf.transpose(context, (1, 0, 2)), (-1, layer.size)))
