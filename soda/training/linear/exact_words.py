"""Lets the exact words of the user's sentences count beside the encoder, which knows no product names or jargon.

It is ridge regression on TF-IDF, cut to its weightiest entries. The core adds its scores to the network's. The two are
trained apart, so that they make different mistakes.
"""

import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from soda.core import _native
from soda.data.tags import Tagged
from soda.extras import needs_extra
from soda.features.word_codes import into_buckets

with needs_extra("train", "Training"):
    from scipy import linalg, sparse

_STEM_LENGTH, _PAIR_MIXER = 4, 0x9E3779B97F4A7C15  # as in the core's exact_words.c
_ENTRIES_IN_A_BUCKET = 4
_ENTRY_BYTES = 5 + 2 / _ENTRIES_IN_A_BUCKET
_HEAD_BYTES = 32  # with its row in the manifest's table
_MOST_ENTRIES = 65_535
_INTENTS_AT_ONCE = 128  # bounds the memory that the dense weights take

# These were chosen on validation data.
_WORD, _STEM, _PAIR = 1.0, 0.8, 0.6  # how much each sort of cue counts
_RIDGE = 0.3
_ENTRIES_FOR_A_SENTENCE = 16
# Even an unrelated sentence shares words with some intent. "None of them" gains this much of the weight, to keep up.
USUAL_GAIN = 0.25


def bytes_for_exact_words(sentences: int, room: int) -> int:
    """Their share of the `room` that a model has for words: a tenth, or more where that would be very little."""
    wanted = min(sentences * _ENTRIES_FOR_A_SENTENCE, _MOST_ENTRIES) * _ENTRY_BYTES + _HEAD_BYTES
    return max(0, int(min(wanted, max(room / 10, min(room / 2, 25_000)))))


def exact_words_table(sentences: Sequence[Tagged], intents: int, weight: float, room: int) -> bytes:
    """The core's table, in `room` bytes. With a `weight` of 1, a training sentence's own intent gains about 1."""
    sentences = [each for each in sentences if each.intent >= 0]
    count = min(int((room - _HEAD_BYTES) / _ENTRY_BYTES), _MOST_ENTRIES)
    if count <= 0 or not sentences:
        return b""
    keys, sorts, cues = _cue_matrix(sentences)
    spread = np.bincount(cues.indices)  # [cues]: the sentences that have each
    gains = sorts * np.log((1 + len(sentences)) / spread)
    gains /= np.sqrt((cues * gains).power(2).sum() / len(sentences))
    weighted = sparse.csr_array(cues * gains)
    wanted = np.equal.outer([each.intent for each in sentences], range(intents))  # an unrelated sentence has none
    likeness = (weighted @ weighted.T).toarray() + _RIDGE * np.eye(len(sentences))  # [sentences, sentences]
    shares = linalg.solve(likeness, wanted.astype(float), assume_a="pos", overwrite_a=True)  # [sentences, intents]

    found = []
    for first in range(0, intents, _INTENTS_AT_ONCE):
        weights = weighted.T @ shares[:, first : first + _INTENTS_AT_ONCE] * gains[:, None]  # [cues, some intents]
        effects = np.abs(weights) * np.sqrt(spread)[:, None]
        rows, columns = np.unravel_index(_largest(effects.ravel(), count), effects.shape)
        found.append((keys[rows], first + columns, weights[rows, columns] * weight, effects[rows, columns]))
    entry_keys, entry_intents, entry_weights, effects = map(np.concatenate, zip(*found, strict=True))
    kept = _largest(effects, count)
    return _packed(entry_keys[kept], entry_intents[kept], entry_weights[kept])


@lru_cache(maxsize=1 << 16)
def _word_key(word: str) -> int:
    return _native.word_key(word)


def _cues(words: Sequence[str]) -> Iterator[tuple[int, float]]:
    """Each one's key, and how much its sort counts."""
    for word in words:
        yield _word_key(word), _WORD
        yield ~_word_key(word[:_STEM_LENGTH]) % 2**64, _STEM
    for first, second in pairwise(words):
        yield (_word_key(first) * _PAIR_MIXER + _word_key(second)) % 2**64, _PAIR


def _cue_matrix(sentences: Sequence[Tagged]) -> tuple[Any, Any, Any]:
    """The keys [cues], how much each one's sort counts [cues], and the sparse counts [sentences, cues]."""
    columns: dict[tuple[int, float], int] = {}
    cells = [
        (len(sentence.words) ** -0.5, row, columns.setdefault(cue, len(columns)))
        for row, sentence in enumerate(sentences)
        for cue in _cues(sentence.words)
    ]
    values, rows, places = zip(*cells, strict=True)
    keys, sorts = zip(*columns, strict=True)
    return np.array(keys, np.uint64), np.array(sorts), sparse.csr_array((values, (rows, places)))


def _largest(values: Any, count: int) -> Any:
    """Their indices, in rising order."""
    return np.sort(np.argpartition(-values, min(count, len(values)) - 1)[:count])


def _packed(keys: Any, intents: Any, weights: Any) -> bytes:
    scale = float(np.abs(weights).max()) / 127
    if not scale:
        return b""
    bucket_count = -(-len(keys) // _ENTRIES_IN_A_BUCKET)
    order, starts = into_buckets(keys, bucket_count)
    columns = keys.astype("<u2"), intents.astype("<u2"), np.round(weights / scale).astype(np.int8)
    return struct.pack("<fI", scale, bucket_count) + starts + b"".join(each[order].tobytes() for each in columns)
