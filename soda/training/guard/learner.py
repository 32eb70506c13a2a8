"""One step of a guard's learning."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from soda.framework import tf
from soda.model.architecture import EncoderShape
from soda.model.dropout import Dropout, Rates
from soda.model.encoder import Encoder, Features
from soda.model.guard import BEGINS_COMMAND, FIRST_MOOD, IS_RULED_OUT, JOINS_COMMANDS, SCORES, Mood
from soda.model.layers import Dense, named_weights
from soda.model.weights import Weights
from soda.training.adam import Adam, Variables
from soda.training.batches import by_length, encode, feature_signature
from soda.training.guard.sentences import JOINER, MOST_COMMANDS, GuardSentences, Marked

_CLIP = 5.0
_WEIGHT_DECAY = 0.03
_NEVER = 1e4  # taken from the score of a mood that a command is not in


class Targets(NamedTuple):
    answers: Any  # [B, T, 3]: 1 or 0, for each score ahead of the moods
    known: Any  # [B, T, 3]: how much each counts
    commands: Any  # [B, T] of int32: the command that a token is in, or -1
    moods: Any  # [B, commands, moods]: 1 for each that it may be in


@dataclass(frozen=True)
class Pace:
    learning_rate: float
    batch_size: int
    steps_in_an_epoch: int
    dropout: Rates


class GuardLearner(Variables):
    def __init__(
        self,
        shape: EncoderShape,
        sentences: GuardSentences,
        word_table: bytes,
        pace: Pace,
        seed: int,
        start: Weights | None = None,
    ) -> None:
        self.learning_rate = pace.learning_rate
        self._shape, self._sentences, self._word_table, self._pace = shape, sentences, word_table, pace
        self._seed, rng = seed, np.random.default_rng(seed)
        self._encoder, self._head = Encoder(rng, shape), Dense(rng, shape.state_size, SCORES, name="tags")
        self._weights = {name: each.value for name, each in named_weights([*self._encoder.parts(), self._head]).items()}
        for name, values in (start or {}).items():
            self._weights[name].assign(values)
        self._adam = Adam(self._weights, _WEIGHT_DECAY)
        self.variables = self._weights | self._adam.moments
        floats = tf.TensorSpec((None, None, None))
        targets = Targets(floats, floats, tf.TensorSpec((None, None), tf.int32), floats)
        signature = feature_signature(shape), targets, tf.TensorSpec((2,), tf.int64), tf.TensorSpec(())
        self._step = tf.function(self._learn, input_signature=signature, autograph=False)

    def weights(self) -> Weights:
        return {name: weight.numpy() for name, weight in self._weights.items()}

    def batches(self, rng: Random) -> list[tuple[Features, Targets]]:
        sentences = [self._sentences.draw(rng) for _ in range(self._pace.batch_size * self._pace.steps_in_an_epoch)]
        words = [[each.word for each in sentence.words] for sentence in sentences]
        batches = by_length(list(map(len, words)), self._pace.batch_size, rng)
        encoded = encode(words, batches, self._shape, self._word_table)
        return [
            (features, _targets([sentences[index] for index in batch]))
            for features, batch in zip(encoded, batches, strict=True)
        ]

    def step(self, batch: tuple[Features, Targets], step: int, pace: float) -> float:
        return float(self._step(*batch, np.array([self._seed, step]), np.float32(self.learning_rate * pace)))

    def _loss(self, features: Features, targets: Targets, seed: tf.Tensor) -> tf.Tensor:
        scores = self._head(self._encoder.encode(features, Dropout(seed, self._pace.dropout)).states)  # [B, T, scores]
        of_tokens = tf.nn.sigmoid_cross_entropy_with_logits(targets.answers, scores[..., :FIRST_MOOD]) * targets.known
        members = tf.one_hot(targets.commands, MOST_COMMANDS)  # [B, T, commands]
        shares = members / tf.maximum(tf.reduce_sum(members, 1, keepdims=True), 1)
        moods = tf.matmul(shares, scores[..., FIRST_MOOD:], transpose_a=True)  # [B, commands, moods]
        of_commands = tf.reduce_logsumexp(moods, 2) - tf.reduce_logsumexp(moods + (targets.moods - 1) * _NEVER, 2)
        return tf.reduce_mean(tf.reduce_sum(of_tokens, (1, 2)) + tf.reduce_sum(of_commands, 1))

    def _learn(self, features: Features, targets: Targets, seed: tf.Tensor, rate: tf.Tensor) -> tf.Tensor:
        with tf.GradientTape() as tape:
            loss = self._loss(features, targets, seed)
        gradients = tape.gradient(loss, list(self._weights.values()))
        clipped, _ = tf.clip_by_global_norm(list(map(tf.convert_to_tensor, gradients)), _CLIP)
        for name, gradient in zip(self._weights, clipped, strict=True):
            self._adam.update(name, gradient, rate, tf.cast(seed[1], tf.float32))
        return loss


def _targets(sentences: Sequence[Marked]) -> Targets:
    shape = len(sentences), max(len(sentence.words) for sentence in sentences)
    answers, known = np.zeros((2, *shape, FIRST_MOOD), np.float32)
    commands = np.full(shape, JOINER, np.int32)
    moods = np.ones((len(sentences), MOST_COMMANDS, len(Mood)), np.float32)
    for row, sentence in enumerate(sentences):
        words, numbers, ruled_out = zip(*sentence.words, strict=True)
        tokens = slice(len(words))
        commands[row, tokens] = numbers
        answers[row, tokens, JOINS_COMMANDS] = [number == JOINER for number in numbers]
        answers[row, tokens, IS_RULED_OUT] = [bool(each) for each in ruled_out]
        known[row, tokens] = 1, 0.5, 0
        # Most real requests rule nothing out.
        known[row, tokens, IS_RULED_OUT] = [0.1 if each is None else 0.5 for each in ruled_out]
        latest = 0
        for place, (word, number) in enumerate(zip(words, numbers, strict=True)):
            if number > latest and word[0].isalnum():  # the core begins a command only at a word
                answers[row, place, BEGINS_COMMAND], latest = 1, number
        for number, possible in enumerate(sentence.moods):
            moods[row, number] = [mood in possible for mood in Mood]
    return Targets(answers, known, commands, moods)
