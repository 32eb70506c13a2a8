"""A network's weights as plain arrays, and what it takes to read them. No TensorFlow, which is slow to start."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Weights = dict[str, Floats]  # by names such as "tags/kernel", with each head as one Dense

# Hundreds of inputs of ±1 move together under Adam, and would drive tanh to its ends.
BOTTLENECK_GAIN = 0.3


def quantize(matrix: Floats, reach: float = 0.0) -> tuple[NDArray[np.int8], float]:
    """Values in ±127, and the scale that gives the weights back. 127 stands for `reach` or more.

    One scale for a matrix is the form that the oldest runtimes that we support can load.
    """
    scale = max(float(np.abs(matrix).max()), reach) / 127 or 1.0
    return np.round(matrix / scale).astype(np.int8), scale


def quantized_transitions(transitions: Floats) -> tuple[bytes, float]:
    """The CRF's transitions as int8, and their scale."""
    scale = float(np.abs(transitions).max()) / 127
    return np.round(transitions / (scale or 1)).astype(np.int8).tobytes(), scale
