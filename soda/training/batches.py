"""Turns sentences into batches of similar length. The features of each distinct word are computed once."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from soda.features import op
from soda.framework import tf
from soda.model.architecture import EncoderShape
from soda.model.encoder import INT8_ONE, Features

_BATCHES_IN_A_BUCKET = 16
_WORD_STEP = 32
_MOST_TOKENS = 4096  # in a batch, so that a few very long sentences do not take all the memory


def feature_signature(shape: EncoderShape) -> Features:
    return Features(
        tf.TensorSpec((None, shape.projection_bits + shape.word_bits), tf.int8),
        tf.TensorSpec((None, shape.character_width), tf.uint8),
        tf.TensorSpec((None, None), tf.int32),
        tf.TensorSpec((None,), tf.int32),
    )


def padded(rows: Sequence[Sequence[int]], length: int) -> NDArray[np.int32]:
    """[rows, length], with zeros after each row."""
    table = np.zeros((len(rows), length), np.int32)
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row
    return table


def by_length(lengths: Sequence[int], size: int, rng: Random | None = None) -> list[list[int]]:
    """Groups the indices of `lengths` into batches of about `size`. With `rng`, batches differ from call to call."""
    order = list(range(len(lengths)))
    if rng:
        rng.shuffle(order)
    batches = []
    for bucket in _even_parts(order, size * _BATCHES_IN_A_BUCKET if rng else len(order)):
        for batch in _even_parts(sorted(bucket, key=lengths.__getitem__), size):
            batches += _even_parts(batch, max(1, _MOST_TOKENS // lengths[batch[-1]]))
    if rng:
        rng.shuffle(batches)
    return batches


def _even_parts(items: list[int], size: int) -> list[list[int]]:
    count = -(-len(items) // max(size, 1))
    return [items[len(items) * part // count : len(items) * (part + 1) // count] for part in range(count)]


def encode(
    sentences: Sequence[Sequence[str]], batches: Sequence[Sequence[int]], shape: EncoderShape, word_table: bytes
) -> Iterator[Features]:
    """The features of each batch of indices into `sentences`, which are lists of folded words."""
    rows: dict[str, int] = {}
    numbered = [[rows.setdefault(word, len(rows)) for word in sentence] for sentence in sentences]
    words = tf.constant(list(rows), tf.string)
    projection, characters = (
        each.numpy() for each in op.project(words, shape.projection_bits, shape.character_width, word_table, INT8_ONE)
    )
    for batch in batches:
        lengths = np.array([len(numbered[index]) for index in batch], np.int32)
        table = padded([numbered[index] for index in batch], lengths.max())  # [B, T]
        distinct, places = np.unique(table, return_inverse=True)
        yield Features(projection[distinct], characters[distinct], places.astype(np.int32), lengths)


def with_round_word_count(features: Features) -> Features:
    """With unused words added. TensorFlow compiles a matrix product anew for each shape, which takes longer than it."""
    spare = [(0, -len(features.projection) % _WORD_STEP), (0, 0)]
    return features._replace(
        projection=np.pad(features.projection, spare), characters=np.pad(features.characters, spare)
    )
