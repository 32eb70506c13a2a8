"""One step of learning, compiled once for batches of any shape."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from soda.data.tags import Labels, Tagged
from soda.framework import tf
from soda.model.network import Features, Network, Weights
from soda.runtime.manifest import NEVER
from soda.training.batches import feature_signature, padded

_CLIP = 5.0
_BETAS = 0.9, 0.99
_CONFINED_SHARE = 0.8


class Targets(NamedTuple):
    tags: Any  # [B, T] of int32
    tags_known: Any  # [B]: 1 or 0
    intents: Any  # [B, intents + 1]: a distribution whose last entry is "none of them", or zeros if not known


class Learner:
    """AdamW, on TensorFlow's fused kernel: Keras's optimizer would take longer than a small network's gradient."""

    def __init__(self, network: Network, labels: Labels, rejects: bool) -> None:
        self._foreign_tags = 1 - np.array(labels.allowed_tags, np.float32)  # [intents + 1, tags]
        self.network, self._none_score = network, 0.0 if rejects else NEVER
        named = network.named_weights().items()
        self._weights = {name: each.value for name, each in named if each.trainable and all(each.shape)}
        self._moments = {
            f"{moment}/{name}": tf.Variable(tf.zeros_like(weight))
            for name, weight in self._weights.items()
            for moment in ("mean", "variance")
        }
        self._classes = network.intents.bias.shape[0] + 1
        targets = Targets(tf.TensorSpec((None, None), tf.int32), tf.TensorSpec((None,)), tf.TensorSpec((None, None)))
        signature = feature_signature(network.settings), targets, tf.TensorSpec((2,), tf.int64), tf.TensorSpec(())
        self._step = tf.function(self._learn, input_signature=signature, autograph=False)

    def state(self) -> Weights:
        """All that a resumed run needs to go on."""
        return self.network.snapshot() | {name: moment.numpy() for name, moment in self._moments.items()}

    def restore(self, state: Weights) -> None:
        self.network.restore(state)
        for name, moment in self._moments.items():
            moment.assign(state[name])

    def step(self, features: Features, sentences: Sequence[Tagged], seed: int, step: int, rate: float) -> float:
        """Gives the batch's mean loss. `step` counts from 1."""
        targets = Targets(
            padded([sentence.tags or () for sentence in sentences], features.words.shape[1]),
            np.array([sentence.tags is not None for sentence in sentences], np.float32),
            np.equal.outer([sentence.intent for sentence in sentences], range(self._classes)).astype(np.float32),
        )
        return float(self._step(features, targets, np.array([seed, step]), np.float32(rate)))

    def _loss(self, features: Features, targets: Targets, seed: tf.Tensor) -> tf.Tensor:
        tag_scores, intent_scores, bag_scores = self.network.scores(features, seed)
        losses = self._intent_losses(intent_scores, targets)  # [B]
        if bag_scores is not None:
            losses += self.network.settings.bag_weight * self._intent_losses(bag_scores, targets)
        losses *= self.network.settings.intent_weight
        if self.network.settings.confined:
            tag_scores -= 30 * self._hidden_tags(targets, seed)[:, None]
        return tf.reduce_mean(
            losses + self.network.crf(tag_scores, features.lengths, targets.tags) * targets.tags_known
        )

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
        with tf.GradientTape() as tape:
            loss = self._loss(features, targets, seed)
        gradients = map(tf.convert_to_tensor, tape.gradient(loss, list(self._weights.values())))
        clipped, _ = tf.clip_by_global_norm(list(gradients), _CLIP)
        step, decay = tf.cast(seed[1], tf.float32), self.network.settings.weight_decay
        for (name, weight), gradient in zip(self._weights.items(), clipped, strict=True):
            if decay and name.endswith("kernel"):
                weight.assign_sub(weight * (rate * decay), read_value=False)
            tf.raw_ops.ResourceApplyAdam(
                var=weight.handle,
                m=self._moments[f"mean/{name}"].handle,
                v=self._moments[f"variance/{name}"].handle,
                beta1_power=_BETAS[0] ** step,
                beta2_power=_BETAS[1] ** step,
                lr=rate,
                beta1=_BETAS[0],
                beta2=_BETAS[1],
                epsilon=1e-7,
                grad=gradient,
            )
        return loss
