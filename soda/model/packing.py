"""Packs layers as int8, for the core's engine. docs/file-formats.md describes the bytes."""

import struct
from collections.abc import Sequence

import numpy as np

from soda.model.folding import Layer
from soda.model.weights import Floats, quantize

_ROW_BLOCK, _COLUMN_BLOCK, _ALIGNMENT = 16, 4, 64
_ACTIVATION_STEP = 1 / 127


def packed(layers: Sequence[Layer]) -> bytes:
    network = bytearray()
    for layer in layers:
        network += struct.pack("<5I", layer.type, layer.reads.start, len(layer.reads), layer.size, layer.detail)
        step = _ACTIVATION_STEP
        if layer.embeddings is not None:
            embeddings, step = quantize(layer.embeddings)
            network += embeddings.tobytes()
        for way, (kernel, bias) in enumerate(zip(layer.kernels, layer.biases, strict=True)):
            network += np.pad(bias, (0, -len(bias) % _ROW_BLOCK)).astype("<f4").tobytes()
            _add_matrix(network, kernel, step)
            if layer.recurrent:
                _add_matrix(network, layer.recurrent[way], step)
    return bytes(network)


def _add_matrix(network: bytearray, kernel: Floats, input_step: float) -> None:
    weights, scale = quantize(kernel.T)  # [outputs, inputs]
    weights = np.pad(weights, [(0, -len(weights) % _ROW_BLOCK), (0, 0)])
    network += struct.pack("<f", scale * input_step)
    network += bytes(-len(network) % _ALIGNMENT)
    network += weights.reshape(len(weights) // _ROW_BLOCK, _ROW_BLOCK, -1, _COLUMN_BLOCK).swapaxes(1, 2).tobytes()
