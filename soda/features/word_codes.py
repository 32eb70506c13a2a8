"""What words mean, as short codes: similar words have similar codes. A model holds a table of those that fit in it."""

import struct
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from soda.core import _native

GOES_ON = "##"  # marks a piece that does not start a word
MOST_PIECES, LONGEST_PIECE = 4, 24  # as in the core's word_table.c
MOST_ENTRIES = 65_535  # a table's starts have 16 bits
FEWEST_ENTRIES = 200
_ENTRIES_IN_A_BUCKET = 8
_CHUNK = 512  # words whose distances to all others are held at once


def entry_bytes(size: int, depth: int) -> float:
    """What an entry of `size` values of `depth` bits takes in a table, with its check and its share of a bucket."""
    return size * depth / 8 + 2 + 2 / _ENTRIES_IN_A_BUCKET


def into_buckets(keys: NDArray[np.uint64], bucket_count: int) -> tuple[NDArray[np.intp], bytes]:
    """The order in which a table of the core holds these keys, and its u16 starts [bucket_count + 1]."""
    buckets = (keys >> np.uint64(32)) * np.uint64(bucket_count) >> np.uint64(32)
    order = np.argsort(buckets, kind="stable")
    return order, np.searchsorted(buckets[order], np.arange(bucket_count + 1)).astype("<u2").tobytes()


def cut(word: str, entries: Container[str]) -> list[str]:
    """The entries whose mean stands for `word`: itself, or else the longest pieces from its start. As the core does."""
    if word in entries:
        return [word]
    pieces: list[str] = []
    start = 0
    while start < len(word) and len(pieces) < MOST_PIECES:
        mark = GOES_ON if start else ""
        ends = range(min(len(word), start + LONGEST_PIECE), start, -1)
        end = next((end for end in ends if mark + word[start:end] in entries), None)
        if end is None:
            break
        pieces.append(mark + word[start:end])
        start = end
    return pieces


@dataclass(frozen=True)
class WordCodes:
    entries: Sequence[str]  # folded words and pieces, roughly from the most frequent to the least
    levels: NDArray[np.uint8]  # [entries, size]: 0 stands for -1, and 2 ** depth - 1 for 1
    depth: int = 1  # bits for a value: 1, 2 or 4
    in_pieces: bool = False  # a word that is no entry is cut into pieces
    _nearest: dict[tuple[str, int], list[str]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {entry: row for row, entry in enumerate(self.entries)}

    @cached_property
    def common_words(self) -> list[str]:
        return [entry for entry in self.entries if entry.isalnum() or not (entry.isascii() or GOES_ON in entry)]

    def packed(self, rows: Sequence[int] | slice, size: int) -> NDArray[np.uint8]:
        """[rows, size * depth / 8]: the first `size` values, the earliest in a byte's lowest bits."""
        levels = self.levels[rows, :size]
        bits = np.unpackbits(levels[..., None], axis=2, count=self.depth, bitorder="little")
        return np.packbits(bits.reshape(len(levels), -1), axis=1, bitorder="little")

    @classmethod
    def unpacked(cls, entries: Sequence[str], packed: NDArray[np.uint8], depth: int, in_pieces: bool) -> "WordCodes":
        bits = np.unpackbits(packed, axis=1, bitorder="little").reshape(len(entries), -1, depth)
        levels = bits @ (1 << np.arange(depth, dtype=np.uint8))
        return cls(entries, levels, depth, in_pieces)

    def similar_words(self, words: Iterable[str], count: int) -> dict[str, list[str]]:
        """For each of `words` that has a code, the `count` other words whose codes are nearest, in order."""
        listed = self.common_words
        count = min(count, len(listed) - 2)
        known = sorted(set(listed).intersection(words)) if count > 0 else []
        if new := [word for word in known if (word, count) not in self._nearest]:
            self._find_nearest(new, count)
        return {word: self._nearest[word, count] for word in known}

    def _find_nearest(self, words: Sequence[str], count: int) -> None:
        listed = self.common_words
        others = self._vectors(listed)  # [listed, size]
        tie_breaker = np.arange(len(listed), dtype=np.float32) / len(listed)
        for start in range(0, len(words), _CHUNK):
            chunk = words[start : start + _CHUNK]
            distances = tie_breaker - self._vectors(chunk) @ others.T  # [chunk, listed]
            nearest = np.argpartition(distances, count + 1)[:, : count + 1]
            for word, row, indices in zip(chunk, distances, nearest, strict=True):
                in_order = [listed[index] for index in indices[np.argsort(row[indices])]]
                self._nearest[word, count] = [other for other in in_order if other != word][:count]

    def _vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        """[words, size], each as long as a vector of ±1."""
        values = self.levels[[self._rows[word] for word in words]] * np.float32(2) - (2**self.depth - 1)
        vectors: NDArray[np.float32] = values / np.sqrt(np.square(values).mean(1, keepdims=True))
        return vectors

    def table(self, training_words: Counter[str], size: int, room: int) -> bytes:
        """The core's word table, with `size` values an entry, in `room` bytes. It keeps the likeliest entries."""
        if not size:
            return b""
        chosen = self._likeliest(training_words, max(FEWEST_ENTRIES, int(room / entry_bytes(size, self.depth))))
        keys = np.array(list(map(_key, chosen)), np.uint64)
        bucket_count = -(-len(chosen) // _ENTRIES_IN_A_BUCKET)
        order, starts = into_buckets(keys, bucket_count)
        codes = self.packed([self._rows[entry] for entry in chosen], size)
        head = struct.pack("<H2BI", size, self.depth - 1, self.in_pieces, bucket_count)
        return head + starts + keys[order].astype("<u2").tobytes() + codes[order].tobytes()

    def _likeliest(self, training_words: Counter[str], count: int) -> Sequence[str]:
        if count >= len(self.entries):
            return self.entries
        # An entry's chance has three parts: its rank in the language, its count in training, and its likeness to
        # words there. The constants were chosen on validation data.
        chance = {entry: 300 / (row + 300) for entry, row in self._rows.items()}
        for word, times in training_words.items():
            for entry in cut(word, chance) if self.in_pieces else chance.keys() & {word}:
                chance[entry] += times
        for word, nearest in self.similar_words(training_words, 20).items():
            for place, other in enumerate(nearest):
                chance[other] += min(training_words[word], 3) / (15 + 3 * place)
        return sorted(chance, key=chance.__getitem__, reverse=True)[:count]


NO_WORDS = WordCodes([], np.zeros((0, 0), np.uint8))


def _key(entry: str) -> int:
    if entry.startswith(GOES_ON):
        return ~_native.word_key(entry.removeprefix(GOES_ON)) % 2**64
    return _native.word_key(entry)
