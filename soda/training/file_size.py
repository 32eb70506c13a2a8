"""Shares out a preset's size: the network and the labels come first, and words fill the rest."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from soda.data.dataset import Note
from soda.features.word_codes import FEWEST_ENTRIES, WordCodes, entry_bytes
from soda.model.architecture import Architecture

_FILE_OVERHEAD = 900  # bytes of headers and alignment
_ROW_BLOCK = 16  # a .soda file rounds a layer's outputs up to this
_STARVED = 1000  # words; with fewer, most words of a new sentence have no code
_ROOM_PAST_THE_SIZE = 0.4  # of the preset's size


class Room(NamedTuple):
    size: int  # bytes
    notes: list[Note]


def stored_size(shapes: Iterable[tuple[int, ...]]) -> int:
    """Of weights of these shapes in a .soda file, which has a byte for a weight and four for a bias."""
    return sum(
        prod(inputs) * -(-outputs // _ROW_BLOCK) * _ROW_BLOCK * (1 if inputs else 4) for *inputs, outputs in shapes
    )


def room_for_words(architecture: Architecture, taken: int, codes: WordCodes, is_pretrained: bool) -> Room:
    """`taken` is the bytes of the network and the labels."""
    size = architecture.kilobytes * 1000
    left = size - taken - _FILE_OVERHEAD
    entry = entry_bytes(architecture.word_bits, codes.depth)
    least = FEWEST_ENTRIES * entry if architecture.word_bits else 0
    cure = "Choose a larger preset, or raise kilobytes with --set."
    if size and left < least:
        # The size is lost anyway, and an encoder is of little use without its words.
        room = int(size * _ROOM_PAST_THE_SIZE) if is_pretrained else left
        total = (size - left + max(room, least)) / 1000
        cause = f"With these labels and synonyms it takes about {total:,.0f} KB, not {architecture.kilobytes:,}."
        return Room(room, [Note("the model is past its size", f"{cause} {cure}")])
    if architecture.word_bits and left / entry < min(_STARVED, len(codes.entries)):
        cause = f"The labels and synonyms leave room for only {int(left / entry):,} words, which costs accuracy."
        return Room(left, [Note("the model knows few words", f"{cause} {cure}")])
    return Room(left, [])
