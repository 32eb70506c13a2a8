"""Shares out a preset's size: the network and the labels come first, and words fill the rest."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, prod
from typing import NamedTuple

from soda.data.dataset import Note
from soda.features.tokens import tokenize
from soda.features.word_codes import FEWEST_ENTRIES, WordCodes, entry_bytes
from soda.model.architecture import Architecture
from soda.runtime.synonyms import ENTRY_SIZE

_FILE_OVERHEAD = 900  # bytes of headers and alignment
_ROW_BLOCK = 16  # a .soda file rounds a layer's outputs up to this
_STARVED = 1000  # words; with fewer, most words of a new sentence have no code
_ROOM_PAST_THE_SIZE = 0.4  # of the preset's size
_ROOM_FOR_A_GUARD = 2.5  # times its own size. Without words it would not work, and nor would the rest.
_ROOM_FOR_LISTS = 0.05  # of the preset's size
_CURE = "Choose a larger preset, or raise kilobytes with --set."


class Room(NamedTuple):
    size: int  # bytes
    notes: list[Note]
    holds_guard: bool = False


def stored_size(shapes: Iterable[tuple[int, ...]]) -> int:
    """Of weights of these shapes in a .soda file, which has a byte for a weight and four for a bias."""
    return sum(
        prod(inputs) * -(-outputs // _ROW_BLOCK) * _ROW_BLOCK * (1 if inputs else 4) for *inputs, outputs in shapes
    )


def lists_that_fit(architecture: Architecture, values: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The listed values that the file holds: those of several words, of the shortest lists.

    The network learns single words well enough, but not where a long name ends.
    """
    left = int(architecture.kilobytes * 1000 * _ROOM_FOR_LISTS) // ENTRY_SIZE
    long_values = {slot: sorted(text for text in texts if len(tokenize(text)) > 1) for slot, texts in values.items()}
    fitting = {}
    for slot, texts in sorted(long_values.items(), key=lambda item: (len(item[1]), item[0])):
        if 0 < len(texts) <= left:
            fitting[slot] = texts
            left -= len(texts)
    return fitting


def room_for_words(architecture: Architecture, taken: int, codes: WordCodes, needs_words: bool, guard: int) -> Room:
    """`taken` is the bytes of the network and the labels. `guard` is those of a guard, if the model is to have one.

    A model `needs_words` if it has most of what it knows from its encoder, and not from its own sentences.
    """
    room = _room_beside(architecture, taken, codes, needs_words)
    if not guard:
        return room
    if room.size < _ROOM_FOR_A_GUARD * guard:
        cause = "The model has no room for a guard, so it may act on negations, questions and joined commands."
        return Room(room.size, [*room.notes, Note("the model has no guard", f"{cause} {_CURE}")])
    return Room(room.size - guard, room.notes, holds_guard=True)


def _room_beside(architecture: Architecture, taken: int, codes: WordCodes, needs_words: bool) -> Room:
    size = architecture.kilobytes * 1000
    left = size - taken - _FILE_OVERHEAD
    entry = entry_bytes(architecture.word_bits, codes.depth)
    least = FEWEST_ENTRIES * entry if architecture.word_bits else 0
    if size and left < least:
        # The size is lost anyway, and an encoder is of little use without its words.
        room = int(size * _ROOM_PAST_THE_SIZE) if needs_words else left
        total = ceil((size - left + max(room, least)) / 1000)
        cause = f"With these labels and synonyms it takes about {total:,} KB, not {architecture.kilobytes:,}."
        return Room(room, [Note("the model is past its size", f"{cause} {_CURE}")])
    if architecture.word_bits and left / entry < min(_STARVED, len(codes.entries)):
        cause = f"The labels and synonyms leave room for only {int(left / entry):,} words, which costs accuracy."
        return Room(left, [Note("the model knows few words", f"{cause} {_CURE}")])
    return Room(left, [])
