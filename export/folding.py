"""Describes a trained network as the short list of layers from which every format is written.

The layers share one table of features, with a row for each token. The projection fills its first columns. Each layer
reads a range of columns, and appends its output.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from soda.model.network import BOTTLENECK_GAIN, Weights
from soda.model.settings import Settings

Floats = NDArray[np.float32]


class LayerType(IntEnum):
    """As the core's soda_layer_type."""

    CHARACTER_CNN = 1
    DENSE = 2
    BILSTM = 3
    ATTENTION = 4
    TAGS = 5
    INTENTS = 6


@dataclass(frozen=True)
class Layer:
    type: LayerType
    reads: range  # columns
    size: int
    kernels: tuple[Floats, ...]  # [inputs, outputs]; a BiLSTM has one for each direction
    biases: tuple[Floats, ...]  # [outputs]
    recurrent: tuple[Floats, ...] = ()  # a BiLSTM's [size, 4 * size], for each direction
    embeddings: Floats | None = None  # the character CNN's [256, detail]
    detail: int = 0  # the size of a character's embedding, or the attention's heads

    @property
    def appended(self) -> int:
        return {LayerType.BILSTM: 2 * self.size, LayerType.TAGS: 0, LayerType.INTENTS: 0}.get(self.type, self.size)


def fold(settings: Settings, weights: Weights) -> list[Layer]:
    s, layers = settings, list[Layer]()
    signs = s.projection_bits + s.word_bits

    def add(layer: Layer, end: int) -> range:
        layers.append(layer)
        return range(end, end + layer.appended)

    def affine(name: str, gain: Floats | float = 1.0) -> tuple[tuple[Floats], tuple[Floats]]:
        return (weights[f"{name}/kernel"] * gain,), (weights[f"{name}/bias"] * gain,)

    last = range(signs + s.character_filters)
    if s.character_filters:
        table = np.pad(weights["cnn/embeddings"], [(1, 0), (0, 0)])
        cnn = LayerType.CHARACTER_CNN
        add(Layer(cnn, range(0), s.character_filters, *affine("cnn/filters"), (), table, s.character_size), signs)
    bottleneck = s.conditioning == "bottleneck"
    if bottleneck:
        last = add(Layer(LayerType.DENSE, last, s.embedding_size, *affine("conditioning", BOTTLENECK_GAIN)), last.stop)
    embedding = last
    for depth in range(s.lstm_layers):
        last = add(_bilstm(settings, weights, depth, last), last.stop)
    first_seen = embedding.start if bottleneck else last.start
    if s.attention_size:
        gains = np.repeat([(s.attention_size // s.attention_heads) ** -0.5, 1, 1], s.attention_size).astype(np.float32)
        projections = affine("attention/projections", gains)
        last = add(
            Layer(LayerType.ATTENTION, last, s.attention_size, *projections, detail=s.attention_heads), last.stop
        )
    for head in (LayerType.TAGS, LayerType.INTENTS):
        if size := len(weights[f"{head.name.lower()}/bias"]):
            layers.append(Layer(head, range(first_seen, last.stop), size, *affine(head.name.lower())))
    return layers


def _bilstm(settings: Settings, weights: Weights, depth: int, reads: range) -> Layer:
    units = settings.lstm_units
    kernels, biases, recurrent = [], [], []
    for way in ("forward", "backward"):
        whole, bias = weights[f"lstm_{depth}/{way}_kernel"], weights[f"lstm_{depth}/{way}_bias"]
        kernel = whole[:-units]
        if depth == 0 and settings.conditioning != "bottleneck":
            # The paper's conditioning is linear, so it folds exactly into the weights that read it.
            dense = settings.conditioning == "dense"
            conditioning = weights["conditioning/kernel"] if dense else np.diag(weights["conditioning/gain"])
            conditioned, rest = np.split(kernel, [conditioning.shape[1]])
            kernel = np.concatenate([conditioning @ conditioned, rest])
            bias = bias + weights["conditioning/bias"] @ conditioned
        kernels.append(kernel)
        biases.append(bias)
        recurrent.append(whole[-units:])
    return Layer(LayerType.BILSTM, reads, units, tuple(kernels), tuple(biases), tuple(recurrent))
