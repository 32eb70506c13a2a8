"""Starts the intent head at a linear classifier of the sentences' meanings, which few sentences already pin down."""

from collections.abc import Sequence

import numpy as np

from soda.data.tags import Tagged
from soda.framework import tf
from soda.model.dropout import Dropout
from soda.model.encoder import Features
from soda.model.heads import MEANING_GAIN, IntentsByMeaning
from soda.model.layers import pool
from soda.model.network import Network
from soda.training.batches import by_length, encode, feature_signature

_MOST_SENTENCES = 4000
RIDGE = 0.3
SHARPNESS = 15.0


class FirstGuess:
    def __init__(self, network: Network, head: IntentsByMeaning, word_table: bytes) -> None:
        self._network, self._head, self._word_table = network, head, word_table

        def meanings(features: Features) -> tf.Tensor:
            states, _, present = network.encoder.encode(features, Dropout())
            return head.meanings(pool(states, present))

        signature = [feature_signature(network.architecture)]
        self._meanings = tf.function(meanings, input_signature=signature, autograph=False)

    def make(self, sentences: Sequence[Tagged]) -> None:
        """Ridge regression from meanings to intents. An unrelated sentence is to score low for all."""
        sentences = [each for each in sentences if each.intent >= 0]
        sentences = sentences[:: len(sentences) // _MOST_SENTENCES + 1]
        words = [each.words for each in sentences]
        batches = by_length(list(map(len, words)), 128)
        encoded = encode(words, batches, self._network.architecture, self._word_table)
        meanings = np.concatenate([self._meanings(features) for features in encoded])  # [N, meaning]
        intents = [sentences[index].intent for batch in batches for index in batch]
        wanted = np.equal.outer(intents, range(self._network.intent_count))  # [N, intents]
        spread = meanings.T @ meanings + RIDGE * np.eye(meanings.shape[1])
        self._head.by_meaning.assign(np.linalg.solve(spread, meanings.T @ wanted) * (SHARPNESS / MEANING_GAIN))
        self._head.bias.assign(np.full(self._network.intent_count, -SHARPNESS * 0.2))
