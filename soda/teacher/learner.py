"""One step of a teacher's learning, compiled once for batches of any shape and shared among any workers."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from soda.framework import tf
from soda.teacher.network import BATCH_SIGNATURE, AwteBert, Batch
from soda.teacher.sentences import CutSentence, TeacherSentences
from soda.training.adam import Adam, Variables
from soda.training.batches import by_length, padded

_CLIP = 1.0
# New weights have further to go than pretrained ones, and the transitions furthest.
_DECODER_RATE, _TRANSITION_RATE = 2e-3, 2e-2


class Targets(NamedTuple):
    tags: Any  # [B, T] of int32
    tags_known: Any  # [B]: 1 or 0
    intents: Any  # [B] of int32: as in Tagged


class TeacherLearner(Variables):
    """Adam, for the joint loss. Make it in the scope of `strategy`."""

    def __init__(
        self, network: AwteBert, sentences: TeacherSentences, strategy: Any, none_score: float, seed: int
    ) -> None:
        self.learning_rate, self._sentences = network.settings.learning_rate, sentences
        self._network, self._strategy, self._none_score, self._seed = network, strategy, none_score, seed
        self._weights = [each.value for each in network.trainable_weights]
        numbered = {str(index): weight for index, weight in enumerate(self._weights)}
        self._adam = Adam(numbered, epsilon=1e-8)
        pretrained, rate = {id(each) for each in network.backbone.weights}, network.settings.learning_rate
        self._rates = [
            rate if id(each) in pretrained else _TRANSITION_RATE if each is network.crf.transitions else _DECODER_RATE
            for each in network.trainable_weights
        ]
        self._dropout_seeds = [each.value for each in network.variables if each.name == "seed_generator_state"]
        self.variables = numbered | self._adam.moments
        targets = Targets(
            tf.TensorSpec((None, None), tf.int32), tf.TensorSpec((None,)), tf.TensorSpec((None,), tf.int32)
        )
        signature = BATCH_SIGNATURE, targets, tf.TensorSpec((), tf.int64), tf.TensorSpec(())
        self._step = tf.function(self._learn_everywhere, input_signature=signature, autograph=False)

    def batches(self, rng: Random) -> list[list[CutSentence]]:
        sentences = self._sentences.epoch(rng)
        batches = by_length([len(each.pieces.ids) for each in sentences], self._network.settings.batch_size, rng)
        return [[sentences[index] for index in batch] for batch in batches]

    def step(self, batch: Sequence[CutSentence], step: int, pace: float) -> float:
        pieces = Batch.of([sentence.pieces for sentence in batch])
        targets = Targets(
            tags=padded([sentence.tagged.tags or () for sentence in batch], pieces.lengths.max()),
            tags_known=np.array([sentence.tagged.tags is not None for sentence in batch], np.float32),
            intents=np.array([sentence.tagged.intent for sentence in batch], np.int32),
        )
        return float(self._step(pieces, targets, np.int64(step), np.float32(pace)))

    def _learn_everywhere(self, *arguments: Any) -> tf.Tensor:
        return self._strategy.experimental_local_results(self._strategy.run(self._learn, arguments))[0]

    def _learn(self, batch: Batch, targets: Targets, step: tf.Tensor, pace: tf.Tensor) -> tf.Tensor:
        """Each replica is given the whole batch and takes its share, so that any number of them learn the same."""
        context = tf.distribute.get_replica_context()
        replica, replicas = tf.cast(context.replica_id_in_sync_group, tf.int32), context.num_replicas_in_sync
        size = tf.shape(batch.lengths)[0]
        rows = tf.range(replica, tf.maximum(size, replica + 1), replicas)  # one row, unweighted, if none is left
        share = tf.cast(rows < size, tf.float32) / tf.cast(size, tf.float32)
        batch, targets = tf.nest.map_structure(lambda each: tf.gather(each, rows % size), (batch, targets))
        # Dropout depends on the step alone, so a resumed run draws what an unbroken one would.
        for index, state in enumerate(self._dropout_seeds):
            stream = (self._seed * len(self._dropout_seeds) + index) % (1 << 24) * replicas + tf.cast(replica, tf.int64)
            state.assign(tf.cast(tf.stack([stream, step]), state.dtype))
        with tf.GradientTape() as tape:
            loss = tf.reduce_sum(self._losses(batch, targets) * share)
        gradients = list(map(tf.convert_to_tensor, tape.gradient(loss, self._weights, unconnected_gradients="zero")))
        if replicas > 1:
            loss, *gradients = context.all_reduce("SUM", [loss, *gradients])
        self._update(tf.clip_by_global_norm(gradients, _CLIP)[0], tf.cast(step, tf.float32), pace)
        return loss

    def _losses(self, batch: Batch, targets: Targets) -> tf.Tensor:
        """[B]: the paper's equation 5, with one more class for the sentences that belong to no intent."""
        tag_scores, intent_scores = self._network(batch, training=True)
        losses = self._network.crf(tag_scores, batch.lengths, targets.tags) * targets.tags_known
        if not self._network.has_intents:
            return losses
        chances = tf.nn.log_softmax(tf.pad(intent_scores, [(0, 0), (0, 1)], constant_values=self._none_score))
        return losses - tf.reduce_sum(tf.one_hot(targets.intents, chances.shape[1]) * chances, 1)

    def _update(self, gradients: Sequence[tf.Tensor], step: tf.Tensor, pace: tf.Tensor) -> None:
        """Each replica updates its own copy, with the same summed gradients."""
        for index, (rate, gradient) in enumerate(zip(self._rates, gradients, strict=True)):
            self._adam.update(str(index), gradient, rate * pace, step)
