"""A corpus as arrays: its words, and all that an encoder learns to tell from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from soda.data.example import Example
from soda.features.tokens import Token, tokenize
from soda.model.heads import BEGINS, INSIDE, OUTSIDE
from soda.pretraining.corpus import Part
from soda.pretraining.readings import Readings

UNKNOWN = -1
MEANING_SIZE, WORD_STATE_SIZE = 256, 96  # main components of the teacher's vectors
# Evens out the components a little. The large ones tell a sentence's topic, and the small ones tell its intents apart.
_EVENING = 0.3
_SAMPLED = 256  # rows of each chunk, to find the components


class Annotations:
    """Of N sentences with T tokens in all. A label that the corpus does not give is UNKNOWN."""

    def __init__(self) -> None:
        self.counts = Counter[str]()  # by folded word
        self.spellings: dict[str, str] = {}
        self.words: list[str] = []  # [T]
        self.edges: list[int] = []  # [T]: OUTSIDE, BEGINS or INSIDE
        self.slots: list[int] = []  # [T]: values of `slot_names`
        self.capitals: list[int] = []  # [T]: 1 or 0. A capital marks a name, for free, in a great many sentences.
        self.lengths: list[int] = []  # [N]
        self.intents: list[int] = []  # [N]: values of `intent_names`
        self.slot_names: dict[str, int] = {}
        self.intent_names: dict[tuple[int, str], int] = {}  # by a part's number, and the name there
        self._part_count = 0

    def add(self, part: Part) -> None:
        has_slots = any(example.slots for example in part.examples)
        for example in part.examples:
            tokens = tokenize(example.text)
            self.lengths.append(len(tokens))
            self._add_words(example.text, tokens)
            self._add_slots(example, tokens, OUTSIDE if has_slots else UNKNOWN)
            if example.intent:
                name = self._part_count, example.intent
                self.intents.append(self.intent_names.setdefault(name, len(self.intent_names)))
            else:
                self.intents.append(UNKNOWN)
        self._part_count += 1

    def _add_words(self, text: str, tokens: Sequence[Token]) -> None:
        words = [token.word for token in tokens]
        self.words += words
        self.counts.update(words)
        # The first word's capital says nothing, so a later spelling is kept if there is one.
        self.spellings.setdefault(words[0], text[tokens[0].start : tokens[0].end])
        self.spellings.update((token.word, text[token.start : token.end]) for token in tokens[1:])
        is_cased = not text.islower() and not text.isupper()
        self.capitals += [UNKNOWN, *(text[token.start].isupper() if is_cased else UNKNOWN for token in tokens[1:])]

    def _add_slots(self, example: Example, tokens: Sequence[Token], elsewhere: int) -> None:
        edges, slots = [elsewhere] * len(tokens), [UNKNOWN] * len(tokens)
        for span in example.slots:
            inside = [index for index, token in enumerate(tokens) if token.start < span.end and span.start < token.end]
            for index in inside:
                edges[index] = BEGINS if index == inside[0] else INSIDE
                slots[index] = self.slot_names.setdefault(span.name, len(self.slot_names))
        self.edges += edges
        self.slots += slots


@dataclass(frozen=True)
class TeacherTargets:
    """The teacher's vectors, centred and cut to their main components. Their mean squared length is 1."""

    meanings: Any  # [N, MEANING_SIZE] of float16
    word_states: Any  # [T, WORD_STATE_SIZE] of float16

    @classmethod
    def of(cls, chunks: Sequence[Readings]) -> "TeacherTargets":
        meanings = _reduced([chunk.meanings for chunk in chunks], MEANING_SIZE)
        return cls(meanings, _reduced([chunk.word_states for chunk in chunks], WORD_STATE_SIZE))


def _reduced(chunks: Sequence[Any], size: int) -> Any:
    stride = max(1, max(map(len, chunks)) // _SAMPLED // 4)
    sample = _unit(np.concatenate([chunk[::stride] for chunk in chunks]))
    centre = sample.mean(0)
    variances, components = np.linalg.eigh(np.cov(sample, rowvar=False, bias=True))
    basis = (components * np.maximum(variances, 1e-8) ** (-_EVENING / 2))[:, ::-1][:, :size]
    basis /= np.sqrt(np.square((sample - centre) @ basis).sum(1).mean()) + 1e-9
    basis = np.pad(basis, [(0, 0), (0, size - basis.shape[1])]).astype(np.float32)  # [width, size]
    return np.concatenate([((_unit(chunk) - centre) @ basis).astype(np.float16) for chunk in chunks])


def _unit(vectors: Any) -> Any:
    floats = vectors.astype(np.float32)
    return floats / np.sqrt(np.einsum("ij,ij->i", floats, floats))[:, None]
