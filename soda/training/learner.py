"""One step of a device model's learning, compiled once for batches of any shape."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from soda.data.tags import Labels, Tagged
from soda.framework import tf
from soda.model.dropout import Dropout, Rates
from soda.model.encoder import Features
from soda.model.network import Network
from soda.runtime.manifest import NEVER
from soda.training.adam import Adam, Variables
from soda.training.batches import by_length, encode, feature_signature, padded, with_round_word_count
from soda.training.recipe import Recipe
from soda.training.sentences import TrainingSentences

_CLIP = 5.0
_CONFINED_SHARE = 0.8
_RULED_OUT = 30  # taken from a tag's score, which leaves it no chance worth counting


class Targets(NamedTuple):
    tags: Any  # [B, T] of int32
    tags_known: Any  # [B]: 1 or 0
    intents: Any  # [B, intents + 1]: a distribution whose last entry is "none of them", or zeros if not known


class Batch(NamedTuple):
    features: Features
    sentences: Sequence[Tagged]


class Student(Variables):
    """Set `sentences` before a run. The folds and the final run share a student, as compiling one takes seconds."""

    sentences: TrainingSentences

    def __init__(
        self, network: Network, recipe: Recipe, labels: Labels, word_table: bytes, rejects: bool, seed: int
    ) -> None:
        self.learning_rate = recipe.learning_rate
        self._network, self._recipe, self._word_table, self._seed = network, recipe, word_table, seed
        self._none_score = 0.0 if rejects else NEVER
        self._foreign_tags = 1 - np.array(labels.allowed_tags, np.float32)  # [intents + 1, tags]
        self._has_slots = bool(labels.slots)
        named = network.named_weights()
        self._rates = dict.fromkeys(named, 1.0) | dict.fromkeys(network.encoder_weights(), recipe.encoder_rate)
        self._weights = {name: weight.value for name, weight in named.items() if weight.trainable and all(weight.shape)}
        self._adam = Adam(self._weights, recipe.weight_decay)
        self.variables = self._weights | self._adam.moments
        targets = Targets(tf.TensorSpec((None, None), tf.int32), tf.TensorSpec((None,)), tf.TensorSpec((None, None)))
        signature = feature_signature(network.architecture), targets, tf.TensorSpec((2,), tf.int64), tf.TensorSpec(())
        self._step = tf.function(self._learn, input_signature=signature, autograph=False)

    def batches(self, rng: Random) -> list[Batch]:
        sentences = self.sentences.epoch(rng)
        words = [sentence.words for sentence in sentences]
        batches = by_length(list(map(len, words)), self._recipe.batch_size, rng)
        encoded = encode(words, batches, self._network.architecture, self._word_table)
        if self._network.is_pretrained:  # for others it would change the dropout, and so the weights that a seed gives
            encoded = map(with_round_word_count, encoded)
        return [
            Batch(features, [sentences[index] for index in batch])
            for features, batch in zip(encoded, batches, strict=True)
        ]

    def step(self, batch: Batch, step: int, pace: float) -> float:
        features, sentences = batch
        classes = range(self._network.intent_count + 1)
        targets = Targets(
            tags=padded([sentence.tags or () for sentence in sentences], features.words.shape[1]),
            tags_known=np.array([sentence.tags is not None for sentence in sentences], np.float32),
            intents=np.equal.outer([sentence.intent for sentence in sentences], classes).astype(np.float32),
        )
        return float(self._step(features, targets, np.array([self._seed, step]), np.float32(self.learning_rate * pace)))

    def _loss(self, features: Features, targets: Targets, seed: tf.Tensor) -> tf.Tensor:
        network, recipe = self._network, self._recipe
        drop = Dropout(seed, Rates(recipe.dropout, recipe.projection_dropout, recipe.word_dropout))
        encoded = network.encoder.encode(features, drop)
        losses = self._intent_losses(network.intent_scores(encoded), targets)  # [B]
        if recipe.bag_weight and network.intent_count and network.architecture.conditioning == "bottleneck":
            losses += recipe.bag_weight * self._intent_losses(network.bag_scores(encoded, drop), targets)
        losses *= recipe.intent_weight
        if self._has_slots:
            tag_scores = network.tags(encoded.states)  # [B, T, tags]
            if network.architecture.confined:
                tag_scores -= _RULED_OUT * self._hidden_tags(targets, seed)[:, None]
            losses += network.crf(tag_scores, features.lengths, targets.tags) * targets.tags_known
        return tf.reduce_mean(losses)

    def _intent_losses(self, scores: tf.Tensor, targets: Targets) -> tf.Tensor:
        scores = tf.pad(scores, [(0, 0), (0, 1)], constant_values=self._none_score)
        return -tf.reduce_sum(targets.intents * tf.nn.log_softmax(scores), 1)

    def _hidden_tags(self, targets: Targets, seed: tf.Tensor) -> tf.Tensor:
        """[B, tags]: for most sentences, 1 for the tags that their intent never has.

        Decoding rules those out, so a small network need not spend its weights on telling them apart.
        """
        used = tf.reduce_max(tf.one_hot(targets.tags, self._foreign_tags.shape[1]), 1)  # a teacher may stray
        chosen = tf.random.stateless_uniform((tf.shape(used)[0], 1), seed) < _CONFINED_SHARE
        return tf.matmul(targets.intents, self._foreign_tags) * (1 - used) * tf.cast(chosen, tf.float32)

    def _learn(self, features: Features, targets: Targets, seed: tf.Tensor, rate: tf.Tensor) -> tf.Tensor:
        weights = {name: weight for name, weight in self._weights.items() if self._rates[name]}
        with tf.GradientTape() as tape:
            loss = self._loss(features, targets, seed)
        gradients = tape.gradient(loss, list(weights.values()), unconnected_gradients="zero")
        clipped, _ = tf.clip_by_global_norm(list(map(tf.convert_to_tensor, gradients)), _CLIP)
        step = tf.cast(seed[1], tf.float32)
        for name, gradient in zip(weights, clipped, strict=True):
            self._adam.update(name, gradient, rate * self._rates[name], step)
        return loss
