"""Pretrained knowledge of common English words, as bits: similar words have similar bits.

tools/word_bits.py makes the file. Any first part of a word's bits is a coarser code of its own.
"""

import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from soda.core import _native

FILE = Path(__file__).with_suffix(".npz")
_WORDS_IN_A_BUCKET = 8
_FEWEST_WORDS = 200


@cache
def _read() -> tuple[dict[str, int], NDArray[np.uint8]]:
    with np.load(FILE) as file:
        return {word: row for row, word in enumerate(file["words"].tobytes().decode().split())}, file["codes"]


def common_words() -> list[str]:
    """Folded, and roughly from the most frequent to the least."""
    return list(_read()[0])


def similar_words(words: Iterable[str], count: int) -> dict[str, list[str]]:
    """For each of `words` that has bits, the `count` other words whose bits are nearest, in order."""
    rows, codes = _read()
    listed, known = list(rows), sorted(rows.keys() & set(words))
    signs = np.unpackbits(codes, axis=1).astype(np.float32) * 2 - 1  # [words, bits]
    tie_breaker = np.arange(len(listed), dtype=np.float32) / len(listed)
    found = {}
    for start in range(0, len(known), 512):
        chunk = known[start : start + 512]
        distances = tie_breaker - signs[[rows[word] for word in chunk]] @ signs.T  # [chunk, words]
        for word, row, nearest in zip(
            chunk, distances, np.argpartition(distances, count + 1)[:, : count + 1], strict=True
        ):
            found[word] = [listed[index] for index in nearest[np.argsort(row[nearest])] if listed[index] != word][
                :count
            ]
    return found


def word_table(training_words: Counter[str], bits: int, room: int) -> bytes:
    """The core's table of words with `bits` each, in `room` bytes. It keeps those that are likeliest to come up."""
    if not bits:
        return b""
    rows, codes = _read()
    chosen = _likeliest(training_words, max(_FEWEST_WORDS, int(room / (bits / 8 + 2 + 2 / _WORDS_IN_A_BUCKET))))
    keys = np.array([_native.word_key(word) for word in chosen], np.uint64)
    bucket_count = -(-len(chosen) // _WORDS_IN_A_BUCKET)
    buckets = (keys >> np.uint64(32)) * np.uint64(bucket_count) >> np.uint64(32)
    order = np.argsort(buckets, kind="stable")
    starts = np.searchsorted(buckets[order], np.arange(bucket_count + 1)).astype("<u2")
    table = codes[[rows[word] for word in chosen], : bits // 8]
    return (
        struct.pack("<2I", bits, bucket_count)
        + starts.tobytes()
        + keys[order].astype("<u2").tobytes()
        + table[order].tobytes()
    )


def _likeliest(training_words: Counter[str], size: int) -> Sequence[str]:
    rows, _ = _read()
    if size >= len(rows):
        return list(rows)
    # A word's chance has three parts: its rank in English, its count in training, and its likeness to words there.
    chance = {word: 300 / (row + 300) + training_words[word] for word, row in rows.items()}
    for word, nearest in similar_words(training_words, 20).items():
        for place, other in enumerate(nearest):
            chance[other] += min(training_words[word], 3) / (15 + 3 * place)
    return sorted(chance, key=chance.__getitem__, reverse=True)[:size]
