"""Starts the intent head at a logistic regression on the sentences' meanings."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from soda.data.tags import Tagged
from soda.extras import needs_extra
from soda.features.tokens import tokenize
from soda.framework import tf
from soda.model.dropout import Dropout
from soda.model.encoder import Features
from soda.model.heads import IntentsByMeaning
from soda.model.layers import pool
from soda.model.network import Network
from soda.training.batches import by_length, encode, feature_signature

with needs_extra("train", "Training"):
    from scipy import optimize, special

# These were chosen on validation data.
_PENALTY = 0.01  # on half the weights' squares, beside the sum of the sentences' losses
_BIAS_INPUT = 0.5  # the constant that stands beside a meaning, which is about 1 long
_STATE_INPUT = 0.05  # scales the pooled states, which hold a little that the meaning lacks
_STEPS = 60
_NAME_REPEATS = 2

_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


def named_intents(intents: Sequence[str], known_words: Collection[str]) -> list[Tagged]:
    """A name such as card_arrival or GetWeather is one more sentence, if it is mostly in the encoder's language."""
    known, sentences = set(known_words), []
    for index, name in enumerate(intents):
        words = [token.word for token in tokenize(_BETWEEN_WORDS.sub(" ", name))]
        if 2 * sum(word in known for word in words) > len(words):
            sentences.append(Tagged(words, None, index))
    return sentences * _NAME_REPEATS


class MeaningFit:
    def __init__(self, network: Network, head: IntentsByMeaning, word_table: bytes, none_score: float) -> None:
        self._network, self._head, self._word_table, self._none_score = network, head, word_table, none_score

        def pooled(features: Features) -> tf.Tensor:
            states, _, present = network.encoder.encode(features, Dropout())
            return pool(states, present)

        signature = [feature_signature(network.architecture)]
        self._pooled = tf.function(pooled, input_signature=signature, autograph=False)

    def fit(self, sentences: Sequence[Tagged]) -> None:
        sentences = [each for each in sentences if each.intent >= 0]
        words = [each.words for each in sentences]
        batches = by_length(list(map(len, words)), 128)
        encoded = encode(words, batches, self._network.architecture, self._word_table)
        pooled = np.concatenate([self._pooled(features) for features in encoded])  # [N, pooled]
        meanings = self._head.meanings(pooled).numpy()  # [N, meaning]
        centre = pooled.mean(0)
        inputs = np.hstack([meanings, (pooled - centre) * _STATE_INPUT, np.full_like(pooled[:, :1], _BIAS_INPUT)])
        intents = np.array([sentences[index].intent for batch in batches for index in batch])
        weights = _logistic_regression(inputs, intents, self._network.intent_count, self._none_score)
        by_meaning, by_state, (bias,) = np.split(weights, [meanings.shape[1], len(weights) - 1])
        direct = by_state * _STATE_INPUT
        self._head.start_from(by_meaning, direct, bias * _BIAS_INPUT - centre @ direct)


def _logistic_regression(inputs: Any, intents: Any, count: int, none_score: float) -> Any:
    """[inputs, count]. As in a model, the class after the last has no weights, and always scores `none_score`."""
    rows = np.arange(len(inputs))

    def loss_and_gradient(flat: Any) -> tuple[float, Any]:
        weights = flat.reshape(-1, count).astype(np.float32)
        scores = np.pad(inputs @ weights, [(0, 0), (0, 1)], constant_values=none_score)  # [N, count + 1]
        log_shares = special.log_softmax(scores, 1)
        errors = np.exp(log_shares)
        errors[rows, intents] -= 1
        loss = _PENALTY / 2 * np.square(flat).sum() - log_shares[rows, intents].sum(dtype=float)
        return loss, (inputs.T @ errors[:, :count]).ravel() + _PENALTY * flat

    start = np.zeros(inputs.shape[1] * count)
    options = {"maxiter": _STEPS, "maxcor": 5}
    found = optimize.minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    return found.x.reshape(-1, count)
