"""From a sentence's words to a state for each token. This is the part of a network that can be pretrained."""

from typing import Any, NamedTuple

import numpy as np

from soda.framework import tf
from soda.model.architecture import EncoderShape
from soda.model.dropout import Dropout
from soda.model.layers import BiLSTM, CharacterCNN, Dense, Hadamard, Layer, SelfAttention
from soda.model.weights import BOTTLENECK_GAIN

INT8_ONE = 127


class Features(NamedTuple):
    """A batch. Each distinct word is in it once."""

    projection: Any  # [W, d]: the projection, then the word bits. INT8_ONE stands for 1.
    characters: Any  # [W, C] of uint8
    words: Any  # [B, T] of int32: rows of the two above
    lengths: Any  # [B] of int32


class Encoded(NamedTuple):
    states: tf.Tensor  # [B, T, state size]
    embedded: tf.Tensor  # [B, T, width]: each word by itself
    present: tf.Tensor  # [B, T]: 1 for a token and 0 for padding


class Encoder(Layer):
    """Conditioned projections and a character CNN, then BiLSTMs and self-attention."""

    def __init__(self, rng: np.random.Generator, shape: EncoderShape) -> None:
        super().__init__(rng, name="encoder")
        self.shape = shape
        signs = shape.projection_bits + shape.word_bits
        self.cnn = None
        if shape.character_filters:
            self.cnn = CharacterCNN(rng, shape.character_size, shape.character_filters, name="cnn")
        self.conditioning: Dense | Hadamard
        if shape.conditioning == "bottleneck":
            self.conditioning = Dense(rng, signs + shape.character_filters, shape.embedding_size, name="conditioning")
            width = shape.embedding_size
        elif shape.conditioning == "dense":
            self.conditioning = Dense(rng, signs, shape.embedding_size, name="conditioning")
            width = shape.embedding_size + shape.character_filters
        else:
            self.conditioning = Hadamard(rng, signs, name="conditioning")
            width = signs + shape.character_filters
        both_ways = 2 * shape.lstm_units
        self.lstms = [
            BiLSTM(rng, both_ways if depth else width, shape.lstm_units, name=f"lstm_{depth}")
            for depth in range(shape.lstm_layers)
        ]
        self.attention = None
        if shape.attention_size:
            self.attention = SelfAttention(
                rng, both_ways, shape.attention_size, shape.attention_heads, name="attention"
            )

    def encode(self, features: Features, drop: Dropout) -> Encoded:
        present = tf.sequence_mask(features.lengths, tf.shape(features.words)[1], tf.float32)  # [B, T]
        outputs = [drop(tf.gather(self._embed(features, drop), features.words))]  # [B, T, width] each
        for lstm in self.lstms:
            outputs.append(drop(lstm(outputs[-1], features.lengths)))
        seen = outputs[:] if self.shape.conditioning == "bottleneck" else outputs[-1:]
        if self.attention:
            seen.append(drop(self.attention(outputs[-1], present)))
        return Encoded(tf.concat(seen, 2), outputs[0], present)

    def _embed(self, features: Features, drop: Dropout) -> tf.Tensor:
        """[W, width]"""
        given = tf.cast(features.projection, tf.float32) / INT8_ONE
        spelling, meaning = tf.split(given, [self.shape.projection_bits, self.shape.word_bits], 1)
        each_word = (tf.shape(spelling)[0], 1)
        # Hiding a word's spelling makes the network lean on the word bits, which carry over to words that it never saw.
        spelled = drop.mask(each_word, drop.rates.spelling)
        signs = tf.concat([spelling * spelled, meaning * drop.mask(each_word, drop.rates.word_bits)], 1)
        shapes = [self.cnn(tf.cast(features.characters, tf.int32)) * spelled] if self.cnn else []
        if self.shape.conditioning == "bottleneck":
            return tf.tanh(self.conditioning(tf.concat([signs, *shapes], 1)) * BOTTLENECK_GAIN)
        return tf.concat([self.conditioning(signs), *shapes], 1)

    def parts(self) -> list[Layer]:
        return [part for part in (self.cnn, self.conditioning, *self.lstms, self.attention) if part]
