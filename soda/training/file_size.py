"""How many bytes of a preset's size a network takes."""

from collections.abc import Iterable
from math import prod

FILE_OVERHEAD = 900  # bytes of headers and alignment
_ROW_BLOCK = 16  # a .soda file rounds a layer's outputs up to this


def stored_size(shapes: Iterable[tuple[int, ...]]) -> int:
    """Of weights of these shapes in a .soda file, which has a byte for a weight and four for a bias."""
    return sum(
        prod(inputs) * -(-outputs // _ROW_BLOCK) * _ROW_BLOCK * (1 if inputs else 4) for *inputs, outputs in shapes
    )
