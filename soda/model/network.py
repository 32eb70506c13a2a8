"""SoDA's network: conditioned projections and a character CNN, BiLSTMs, self-attention, a CRF and an intent head."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soda.framework import keras, tf
from soda.model.crf import CRF
from soda.model.layers import BiLSTM, CharacterCNN, Dense, Hadamard, SelfAttention, pool
from soda.model.settings import Settings

Weights = dict[str, NDArray[np.float32]]
_LEFT_OUT_OF_BAG = 0.3


class Features(NamedTuple):
    """A batch. Each distinct word is in it once."""

    projection: Any  # [W, d] of int8: the projection, then the word bits
    characters: Any  # [W, C] of uint8
    words: Any  # [B, T] of int32: rows of the two above
    lengths: Any  # [B] of int32


class _Dropout:
    """Its masks depend on a seed alone, so that a resumed run repeats an unbroken one. No seed, no dropout."""

    def __init__(self, seed: tf.Tensor | None) -> None:
        self._seed, self._uses = seed, 0

    def mask(self, shape: Any, rate: float) -> Any:
        if self._seed is None or not rate:
            return 1.0
        self._uses += 1
        seed = tf.add(self._seed, tf.constant([0, self._uses << 32], tf.int64))
        return tf.cast(tf.random.stateless_uniform(shape, seed) >= rate, tf.float32)

    def __call__(self, values: tf.Tensor, rate: float) -> tf.Tensor:
        return values if self._seed is None or not rate else values * (self.mask(tf.shape(values), rate) / (1 - rate))


class Network(keras.Model):
    def __init__(self, settings: Settings, slots: int, intents: int, seed: int = 0) -> None:
        super().__init__(name="soda")
        self.settings = s = settings
        rng = np.random.default_rng(seed)
        signs = s.projection_bits + s.word_bits
        self.cnn = CharacterCNN(rng, s.character_size, s.character_filters, name="cnn") if s.character_filters else None
        self.conditioning: Dense | Hadamard
        if s.conditioning == "bottleneck":
            self.conditioning = Dense(rng, signs + s.character_filters, s.embedding_size, name="conditioning")
            width = s.embedding_size
        elif s.conditioning == "dense":
            self.conditioning = Dense(rng, signs, s.embedding_size, name="conditioning")
            width = s.embedding_size + s.character_filters
        else:
            self.conditioning = Hadamard(rng, signs, name="conditioning")
            width = signs + s.character_filters
        self.lstms = [
            BiLSTM(rng, 2 * s.lstm_units if depth else width, s.lstm_units, name=f"lstm_{depth}")
            for depth in range(s.lstm_layers)
        ]
        width = 2 * s.lstm_units
        self.attention = None
        if s.attention_size:
            self.attention = SelfAttention(rng, width, s.attention_size, s.attention_heads, name="attention")
        # After a bottleneck the heads see every layer. In the paper they see the last BiLSTM and the attention.
        if s.conditioning == "bottleneck":
            width = s.embedding_size + s.lstm_layers * width
        width += s.attention_size
        self.tags = Dense(rng, width, 2 * slots + 1, name="tags")
        self.intents = Dense(rng, 2 * width, intents, name="intents")
        self.crf = CRF(slots, s.crf, name="crf")
        self.built = True

    def call(self, features: Features) -> tuple[tf.Tensor, tf.Tensor]:
        """The tag scores [B, T, tags] and the intent scores [B, intents]."""
        return self.scores(features, None)[:2]

    def scores(self, features: Features, seed: tf.Tensor | None) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor | None]:
        """Those of `call` and, if `bag_weight` asks for them, intent scores from a bag of some of the words.

        A `seed` [2] of int64 turns dropout on.
        """
        s, drop = self.settings, _Dropout(seed)
        present = tf.sequence_mask(features.lengths, tf.shape(features.words)[1], tf.float32)  # [B, T]
        outputs = [drop(tf.gather(self._embed(features, drop), features.words), s.dropout)]  # [B, T, width] each
        for lstm in self.lstms:
            outputs.append(drop(lstm(outputs[-1], features.lengths), s.dropout))
        seen = outputs if s.conditioning == "bottleneck" else outputs[-1:]
        if self.attention:
            seen.append(drop(self.attention(outputs[-1], present), s.dropout))
        states = tf.concat(seen, 2)
        if not self.intents.bias.shape[0]:  # the gradient of an empty layer would abort the process
            return self.tags(states), tf.zeros((tf.shape(states)[0], 0)), None
        wants_bag = s.bag_weight and seed is not None and s.conditioning == "bottleneck"
        bag = self._bag_scores(outputs[0], present, drop) if wants_bag else None
        return self.tags(states), self.intents(pool(states, present)), bag

    def _bag_scores(self, embedded: tf.Tensor, present: tf.Tensor, drop: _Dropout) -> tf.Tensor:
        """[B, intents]. From a few sentences a BiLSTM learns their openings; this makes every word count."""
        kept = present * drop.mask(tf.shape(present), _LEFT_OUT_OF_BAG)
        kept = tf.where(tf.reduce_any(kept > 0, 1, keepdims=True), kept, present)
        later_layers = self.tags.kernel.shape[0] - self.settings.embedding_size
        return self.intents(pool(tf.pad(embedded, [(0, 0), (0, 0), (0, later_layers)]), kept))

    def _embed(self, features: Features, drop: _Dropout) -> tf.Tensor:
        """[W, width]"""
        s = self.settings
        spelling, meaning = tf.split(tf.cast(features.projection, tf.float32), [s.projection_bits, s.word_bits], 1)
        each_word = (tf.shape(spelling)[0], 1)
        # Hiding a word's spelling makes the network lean on the word bits, which carry over to words that it never saw.
        spelled = drop.mask(each_word, s.projection_dropout)
        signs = tf.concat([spelling * spelled, meaning * drop.mask(each_word, s.word_dropout)], 1)
        shapes = [self.cnn(tf.cast(features.characters, tf.int32)) * spelled] if self.cnn else []
        if s.conditioning == "bottleneck":
            return tf.tanh(self.conditioning(tf.concat([signs, *shapes], 1)) * BOTTLENECK_GAIN)
        return tf.concat([self.conditioning(signs), *shapes], 1)

    def named_weights(self) -> dict[str, keras.Variable]:
        """By names such as "cnn/filters/kernel", which are part of the training folder's format."""
        found: dict[str, keras.Variable] = {}
        layers = [(layer.name, layer) for layer in self.layers]
        for path, layer in layers:  # grows as it goes
            inner = [each for each in vars(layer).values() if isinstance(each, keras.layers.Layer)]
            layers += [(f"{path}/{each.name}", each) for each in inner]
            taken = {id(weight) for each in inner for weight in each.weights}
            found |= {f"{path}/{weight.name}": weight for weight in layer.weights if id(weight) not in taken}
        return found

    def snapshot(self) -> Weights:
        return {name: weight.numpy() for name, weight in self.named_weights().items()}

    def restore(self, weights: Weights) -> None:
        for name, weight in self.named_weights().items():
            weight.assign(weights[name])


# Hundreds of inputs of ±1 move together under Adam, and would drive tanh to its ends.
BOTTLENECK_GAIN = 0.3
