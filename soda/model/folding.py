"""Describes a trained network as the short list of layers from which every format is written.

The layers share one table of features, with a row for each token. The projection fills its first columns. Each layer
reads a range of columns, and appends its output.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from soda.model.architecture import EncoderShape
from soda.model.weights import BOTTLENECK_GAIN, Floats, Weights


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


def fold(architecture: EncoderShape, weights: Weights) -> list[Layer]:
    layers: list[Layer] = []
    width = architecture.projection_bits + architecture.word_bits  # of the table so far

    def append(layer: Layer) -> range:
        """Gives the columns of its output."""
        nonlocal width
        layers.append(layer)
        width += layer.appended
        return range(width - layer.appended, width)

    def affine(kind: LayerType, reads: range, name: str, gain: Floats | float = 1.0) -> Layer:
        kernel, bias = weights[f"{name}/kernel"] * gain, weights[f"{name}/bias"] * gain
        return Layer(kind, reads, len(bias), (kernel,), (bias,))

    if architecture.character_filters:
        embeddings = np.pad(weights["cnn/embeddings"], [(1, 0), (0, 0)])  # row 0 is padding
        filters = affine(LayerType.CHARACTER_CNN, range(0), "cnn/filters")
        append(replace(filters, embeddings=embeddings, detail=architecture.character_size))
    last = range(width)
    has_bottleneck = architecture.conditioning == "bottleneck"
    if has_bottleneck:
        last = append(affine(LayerType.DENSE, last, "conditioning", BOTTLENECK_GAIN))
    for depth in range(architecture.lstm_layers):
        last = append(_bilstm(architecture, weights, depth, last))
    if size := architecture.attention_size:
        heads = architecture.attention_heads
        gains = np.repeat([(size // heads) ** -0.5, 1, 1], size).astype(np.float32)  # queries, keys, values
        projections = affine(LayerType.ATTENTION, last, "attention/projections", gains)
        append(replace(projections, size=size, detail=heads))
    states = range(width - architecture.state_size, width)
    append(affine(LayerType.TAGS, states, "tags"))
    if len(weights.get("intents/bias", ())):
        append(affine(LayerType.INTENTS, states, "intents"))
    return layers


def _bilstm(architecture: EncoderShape, weights: Weights, depth: int, reads: range) -> Layer:
    units = architecture.lstm_units
    kernels, biases, recurrent = [], [], []
    for way in ("forward", "backward"):
        whole, bias = weights[f"lstm_{depth}/{way}_kernel"], weights[f"lstm_{depth}/{way}_bias"]
        kernel = whole[:-units]
        if depth == 0 and architecture.conditioning != "bottleneck":
            # The paper's conditioning is linear, so it folds exactly into the weights that read it.
            dense = architecture.conditioning == "dense"
            conditioning = weights["conditioning/kernel"] if dense else np.diag(weights["conditioning/gain"])
            conditioned, rest = np.split(kernel, [conditioning.shape[1]])
            kernel = np.concatenate([conditioning @ conditioned, rest])
            bias = bias + weights["conditioning/bias"] @ conditioned
        kernels.append(kernel)
        biases.append(bias)
        recurrent.append(whole[-units:])
    return Layer(LayerType.BILSTM, reads, units, tuple(kernels), tuple(biases), tuple(recurrent))
