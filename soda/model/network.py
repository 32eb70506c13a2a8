"""SoDA's network: an encoder, a head for tags with its CRF, and a head for intents."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from soda.framework import keras, tf
from soda.model.architecture import Architecture
from soda.model.crf import CRF
from soda.model.dropout import Dropout
from soda.model.encoder import Encoded, Encoder, Features
from soda.model.heads import FoldingHead, IntentsByMeaning, TagsBySlotKind
from soda.model.layers import Dense, named_weights, pool
from soda.model.weights import Weights

_LEFT_OUT_OF_BAG = 0.3


class Network(keras.Model):
    def __init__(
        self,
        architecture: Architecture,
        slots: int,
        intents: int,
        seed: int = 0,
        pretrained: Mapping[str, Any] | None = None,
    ) -> None:
        """`pretrained` is an encoder file's weights. Without them, the network starts from random ones."""
        super().__init__(name="soda")
        self.architecture, self.intent_count = architecture, intents
        self.is_pretrained = bool(pretrained)
        rng = np.random.default_rng(seed)
        self.encoder = Encoder(rng, architecture)
        self.tags: Dense | TagsBySlotKind
        self.intents: Dense | IntentsByMeaning
        if pretrained:
            for name, weight in self.encoder_weights().items():
                weight.assign(pretrained[name])
            for lstm in self.encoder.lstms:
                lstm.is_quick = True
            self.tags = TagsBySlotKind(rng, pretrained, slots)
            self.intents = IntentsByMeaning(rng, pretrained, intents)
        else:
            self.tags = Dense(rng, architecture.state_size, 2 * slots + 1, name="tags")
            self.intents = Dense(rng, 2 * architecture.state_size, intents, name="intents")
        self.crf = CRF(slots, architecture.crf, name="crf")
        self.built = True

    def call(self, features: Features) -> tuple[tf.Tensor, tf.Tensor]:
        """The tag scores [B, T, tags] and the intent scores [B, intents]."""
        encoded = self.encoder.encode(features, Dropout())
        return self.tags(encoded.states), self.intent_scores(encoded)

    def intent_scores(self, encoded: Encoded) -> tf.Tensor:
        """[B, intents]"""
        if not self.intent_count:  # the gradient of an empty layer would abort the process
            return tf.zeros((tf.shape(encoded.states)[0], 0))
        return self.intents(pool(encoded.states, encoded.present))

    def bag_scores(self, encoded: Encoded, drop: Dropout) -> tf.Tensor:
        """[B, intents], from some of the words and not their order. It needs a bottleneck.

        From a few sentences a BiLSTM learns their openings; this makes every word count.
        """
        present = encoded.present
        kept = present * drop.mask(tf.shape(present), _LEFT_OUT_OF_BAG)
        kept = tf.where(tf.reduce_any(kept > 0, 1, keepdims=True), kept, present)
        later_layers = self.architecture.state_size - self.architecture.embedding_size
        return self.intents(pool(tf.pad(encoded.embedded, [(0, 0), (0, 0), (0, later_layers)]), kept))

    def encoder_weights(self) -> dict[str, keras.Variable]:
        return named_weights(self.encoder.parts())

    def named_weights(self) -> dict[str, keras.Variable]:
        return self.encoder_weights() | named_weights([self.tags, self.intents, self.crf])

    def snapshot(self) -> Weights:
        """The weights as a training folder holds them, with each head as one Dense."""
        weights = self.encoder_weights() | named_weights([self.crf])
        for head in (self.tags, self.intents):
            kernel, bias = head.folded() if isinstance(head, FoldingHead) else (head.kernel, head.bias)
            weights |= {f"{head.name}/kernel": kernel, f"{head.name}/bias": bias}
        return {name: weight.numpy() for name, weight in weights.items()}

    def restore(self, weights: Weights) -> None:
        """From a snapshot."""
        for head in (self.tags, self.intents):
            if isinstance(head, FoldingHead):
                head.fold_to(weights[f"{head.name}/kernel"], weights[f"{head.name}/bias"])
        plain = [layer for layer in (self.tags, self.intents, self.crf) if not isinstance(layer, FoldingHead)]
        for name, weight in (self.encoder_weights() | named_weights(plain)).items():
            weight.assign(weights[name])
