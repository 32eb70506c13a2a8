"""Finds the training sentences that are most like a text, by the spelling and the meaning of their words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from soda.data.example import Example
from soda.features.tokens import tokenize
from soda.model.weights import Floats
from soda.runtime.parser import open_core
from soda.training.trained import Trained


class Neighbour(NamedTuple):
    example: Example
    similarity: float  # a cosine: 1 for the same words


class NearestSentences:
    def __init__(self, trained: Trained) -> None:
        self._core, self._examples = open_core(trained.manifest.to_file()), trained.sentences
        self._width = trained.manifest.projection_width
        self._spread = Counter(
            word for each in self._examples for word in {token.word for token in tokenize(each.text)}
        )
        self._vectors = np.array([self._vector(each.text) for each in self._examples])  # [sentences, width]

    def __call__(self, text: str, count: int) -> Sequence[Neighbour]:
        if not self._examples or not tokenize(text):
            return []
        similarities = self._vectors @ self._vector(text)
        nearest = np.argsort(-similarities, kind="stable")[:count]
        return [Neighbour(self._examples[index], round(float(similarities[index]), 3)) for index in nearest]

    def _vector(self, text: str) -> Floats:
        """[width], of length 1: the sum of the network's inputs, in which a rare word counts for more."""
        inputs = np.frombuffer(self._core.encode(text)[1], np.float32).reshape(-1, self._width)  # [T, width]
        spread = np.array([self._spread[token.word] for token in tokenize(text)], np.float32)
        total = np.log((2 + len(self._examples)) / (1 + spread)) @ inputs
        vector: Floats = total / max(np.linalg.norm(total), np.float32(1e-9))
        return vector
