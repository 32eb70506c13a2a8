"""Weights as int8, with one scale for each matrix: the form that the oldest runtimes that we support can load."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray


class Precision(StrEnum):
    INT8 = "int8"
    FLOAT16 = "float16"
    FLOAT32 = "float32"


def quantize(matrix: NDArray[np.float32], reach: float = 0.0) -> tuple[NDArray[np.int8], float]:
    """Values in ±127, and the scale that gives the weights back. 127 stands for `reach` or more."""
    scale = max(float(np.abs(matrix).max()), reach) / 127 or 1.0
    return np.round(matrix / scale).astype(np.int8), scale
