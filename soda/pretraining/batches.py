"""Draws the batches of pretraining from a corpus's arrays. W is a batch's distinct words, and E their entries."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from soda.features import op
from soda.features.word_codes import MOST_PIECES, cut
from soda.framework import tf
from soda.model.architecture import EncoderShape
from soda.model.encoder import INT8_ONE
from soda.pretraining.targets import MEANING_SIZE, UNKNOWN, WORD_STATE_SIZE, Annotations, TeacherTargets
from soda.training.augmentation.noise import mistype
from soda.training.batches import by_length

_SHORTEST_MISTYPED = 4


class Batch(NamedTuple):
    projection: Any  # [W, projection bits] of int8
    characters: Any  # [W, C] of uint8
    entries: Any  # [E] of int32: rows of the codes
    pieces: Any  # [W, MOST_PIECES] of int32: rows of `entries`
    piece_shares: Any  # [W, MOST_PIECES]
    words: Any  # [B, T] of int32
    lengths: Any  # [B] of int32
    meanings: Any  # [B, MEANING_SIZE] of float16
    word_states: Any  # [B, T, WORD_STATE_SIZE] of float16
    intents: Any  # [B] of int32; this and the rest may be UNKNOWN
    edges: Any  # [B, T] of int32
    slots: Any  # [B, T] of int32
    capitals: Any  # [B, T] of int32


def batch_signature(shape: EncoderShape) -> Batch:
    each_sentence, each_token = tf.TensorSpec((None,), tf.int32), tf.TensorSpec((None, None), tf.int32)
    return Batch(
        projection=tf.TensorSpec((None, shape.projection_bits), tf.int8),
        characters=tf.TensorSpec((None, shape.character_width), tf.uint8),
        entries=tf.TensorSpec((None,), tf.int32),
        pieces=tf.TensorSpec((None, MOST_PIECES), tf.int32),
        piece_shares=tf.TensorSpec((None, MOST_PIECES)),
        words=each_token,
        lengths=each_sentence,
        meanings=tf.TensorSpec((None, MEANING_SIZE), tf.float16),
        word_states=tf.TensorSpec((None, None, WORD_STATE_SIZE), tf.float16),
        intents=each_sentence,
        edges=each_token,
        slots=each_token,
        capitals=each_token,
    )


class Batches:
    def __init__(
        self, corpus: Annotations, targets: TeacherTargets, entries: Sequence[str], in_pieces: bool, shape: EncoderShape
    ) -> None:
        self._targets = targets
        self._lengths = np.array(corpus.lengths, np.int32)
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._intents = np.array(corpus.intents, np.int32)
        self._token_labels = np.array([corpus.edges, corpus.slots, corpus.capitals], np.int32)  # [3, tokens]
        rows = {word: row for row, word in enumerate(corpus.counts)}
        self._words = np.array([rows[word] for word in corpus.words], np.int32)
        # After the words come as many again, each the same word with a slip in it.
        rng = Random(0)
        self._word_count = len(rows)
        words = [*rows, *(mistype(word, rng) if len(word) >= _SHORTEST_MISTYPED else word for word in rows)]
        projected = op.project(tf.constant(words), shape.projection_bits, shape.character_width, one=INT8_ONE)
        self._projection, self._characters = (each.numpy() for each in projected)
        self._pieces = _pieces(words, entries, in_pieces)

    def epoch(self, size: int, rng: Random) -> list[list[int]]:
        """The sentences of each batch."""
        return by_length(self._lengths.tolist(), size, rng)

    def batch(self, sentences: Sequence[int], typos: float, rng: np.random.Generator) -> Batch:
        lengths = self._lengths[sentences]
        places = np.arange(lengths.max())
        present = places < lengths[:, None]  # [B, T]
        tokens = (self._starts[sentences][:, None] + places) * present  # [B, T]: rows of the corpus's arrays
        words = self._words[tokens] + self._word_count * (rng.random(tokens.shape) < typos)
        distinct, word_rows = np.unique(words, return_inverse=True)
        pieces = self._pieces[distinct]  # [W, MOST_PIECES]
        has_piece = pieces != UNKNOWN
        entries, piece_rows = np.unique(pieces * has_piece, return_inverse=True)
        edges, slots, capitals = np.where(present, self._token_labels[:, tokens], UNKNOWN)
        return Batch(
            projection=self._projection[distinct],
            characters=self._characters[distinct],
            entries=entries,
            pieces=piece_rows.astype(np.int32),
            piece_shares=(has_piece / np.maximum(has_piece.sum(1, keepdims=True), 1)).astype(np.float32),
            words=word_rows.astype(np.int32),
            lengths=lengths,
            meanings=self._targets.meanings[sentences],
            word_states=self._targets.word_states[tokens],
            intents=self._intents[sentences],
            edges=edges,
            slots=slots,
            capitals=capitals,
        )


def _pieces(words: Sequence[str], entries: Sequence[str], in_pieces: bool) -> Any:
    """[words, MOST_PIECES]: rows of `entries`, padded with UNKNOWN."""
    rows = {entry: row for row, entry in enumerate(entries)}
    table = np.full((len(words), MOST_PIECES), UNKNOWN, np.int32)
    for target, word in zip(table, words, strict=True):
        found = [rows[piece] for piece in (cut(word, rows) if in_pieces else rows.keys() & {word})]
        target[: len(found)] = found
    return table
