"""Runs a network's float32 weights as a parser's backend, without TensorFlow."""

from collections.abc import Sequence

import numpy as np

from soda.core import _native
from soda.model.architecture import EncoderShape
from soda.model.numpy_network import NumpyNetwork, of_equal_length
from soda.model.weights import Weights
from soda.runtime.parser import NO_SCORES, Scores

_AT_ONCE = 1024  # sentences whose projections are held


class NumpyBackend:
    def __init__(self, shape: EncoderShape, weights: Weights, core: _native.Model) -> None:
        """`core` has the model's manifest, with its table of words."""
        self._network, self._core = NumpyNetwork(shape, weights), core

    def scores(self, texts: Sequence[str]) -> list[Scores]:
        return [each for start in range(0, len(texts), _AT_ONCE) for each in self._scores(texts[start:][:_AT_ONCE])]

    def _scores(self, texts: Sequence[str]) -> list[Scores]:
        lengths, projections, characters = zip(*map(self._core.encode, texts), strict=True)
        found = [NO_SCORES] * len(texts)
        for batch in of_equal_length(lengths):
            shape = len(batch), lengths[batch[0]], -1
            tag_scores, intent_scores = self._network.scores(
                np.frombuffer(b"".join(projections[index] for index in batch), np.float32).reshape(shape),
                np.frombuffer(b"".join(characters[index] for index in batch), np.int32).reshape(shape),
            )
            for index, tags, intents in zip(batch, tag_scores, intent_scores, strict=True):
                found[index] = tags.tobytes(), intents.tobytes()
        return found
