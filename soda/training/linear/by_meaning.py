"""Starts the intent head at a logistic regression on the sentences' meanings."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from soda.data.tags import Tagged
from soda.extras import needs_extra
from soda.features.tokens import tokenize
from soda.model.encoder import INT8_ONE
from soda.model.heads import IntentsByMeaning
from soda.model.network import Network
from soda.model.numpy_network import NumpyNetwork, of_equal_length, pool
from soda.training.augmentation.everyday import everyday_weight
from soda.training.batches import encode

with needs_extra("train", "Training"):
    from scipy import optimize, special

# These were chosen on validation data.
_PENALTY = 0.01  # on half the weights' squares, beside the sum of the sentences' losses
_BIAS_INPUT = 0.5  # the constant that stands beside a meaning, which is about 1 long
_STATE_INPUT = 0.05  # scales the pooled states, which hold a little that the meaning lacks
_EVERYDAY_SHARE = 0.3  # how much an everyday sentence counts at most. More would blur the intents.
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

    def fit(self, sentences: Sequence[Tagged], everyday: Sequence[Tagged] = ()) -> None:
        sentences = [each for each in sentences if each.intent >= 0]
        inputs, centre = self._inputs([*sentences, *everyday], _STATE_INPUT)
        intents = np.array([each.intent for each in (*sentences, *everyday)])
        count = self._network.intent_count
        shares = np.ones(len(intents), np.float32)
        shares[len(sentences) :] = min(_EVERYDAY_SHARE * everyday_weight(count), len(sentences) / max(len(everyday), 1))
        weights = _logistic_regression(inputs, intents, shares, count, self._none_score)
        by_meaning, by_state, (bias,) = np.split(weights, [-1 - len(centre), -1])
        direct = by_state * _STATE_INPUT
        self._head.start_from(by_meaning, direct, bias * _BIAS_INPUT - centre @ direct)

    def vectors(self, sentences: Sequence[Tagged]) -> Any:
        """[sentences, size], for telling which are alike. The states count for more here, as they hold the verb."""
        return self._inputs(sentences, 2 * _STATE_INPUT)[0]

    def _inputs(self, sentences: Sequence[Tagged], state_input: float) -> tuple[Any, Any]:
        """[sentences, meaning + pooled + 1], and the centre [pooled] that was taken from the pooled states."""
        pooled = self._pooled(sentences)
        centre = pooled.mean(0)
        meanings = self._head.meanings(pooled).numpy()
        return np.hstack([meanings, (pooled - centre) * state_input, np.full_like(pooled[:, :1], _BIAS_INPUT)]), centre

    def _pooled(self, sentences: Sequence[Tagged]) -> Any:
        """[sentences, pooled]. In NumPy this is done before TensorFlow would have compiled it."""
        shape = self._network.architecture
        weights = {name: weight.numpy() for name, weight in self._network.encoder_weights().items()}
        encoder = NumpyNetwork(shape, weights)
        words = [each.words for each in sentences]
        batches = list(of_equal_length(list(map(len, words))))
        pooled = np.zeros((len(words), 2 * shape.state_size), np.float32)
        for batch, features in zip(batches, encode(words, batches, shape, self._word_table), strict=True):
            projection = features.projection[features.words] / np.float32(INT8_ONE)  # [B, T, d]
            pooled[batch] = pool(encoder.states(projection, features.characters[features.words]))
        return pooled


def _logistic_regression(inputs: Any, intents: Any, shares: Any, count: int, none_score: float) -> Any:
    """[inputs, count]. As in a model, the class after the last has no weights, and always scores `none_score`.

    `shares` [N] is how much each sentence counts.
    """
    rows = np.arange(len(inputs))

    def loss_and_gradient(flat: Any) -> tuple[float, Any]:
        weights = flat.reshape(-1, count).astype(np.float32)
        scores = np.pad(inputs @ weights, [(0, 0), (0, 1)], constant_values=none_score)  # [N, count + 1]
        log_chances = special.log_softmax(scores, 1)
        errors = np.exp(log_chances)
        errors[rows, intents] -= 1
        errors *= shares[:, None]
        loss = _PENALTY / 2 * np.square(flat).sum() - (log_chances[rows, intents] * shares).sum(dtype=float)
        return loss, (inputs.T @ errors[:, :count]).ravel() + _PENALTY * flat

    start = np.zeros(inputs.shape[1] * count)
    options = {"maxiter": _STEPS, "maxcor": 5}
    found = optimize.minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    return found.x.reshape(-1, count)
