"""The sentences of each epoch, varied as a device model's are, but with their spelling and spacing kept."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from soda.data.dataset import Dataset
from soda.data.example import Example
from soda.data.model_labelled import evened_out
from soda.data.tags import Labels, Tagged
from soda.errors import DataError, TextError
from soda.features.word_bits import english_word_bits
from soda.teacher.settings import TeacherSettings
from soda.teacher.wordpieces import Pieces, Word, Wordpieces
from soda.training.augmentation.unrelated import UnrelatedSentences
from soda.training.recipe import Recipe
from soda.training.sentences import TrainingSentences

_RARE, _MOST_REPEATS = 0.01, 5  # a share of the sentences, and the times that one comes in an epoch


class CutSentence(NamedTuple):
    """A sentence as the encoder reads it, with its labels."""

    pieces: Pieces
    tagged: Tagged


def read_examples(examples: Sequence[Example], wordpieces: Wordpieces, labels: Labels) -> list[CutSentence]:
    """Names the file and line of a sentence that is too long for the encoder."""
    sentences = []
    for example in examples:
        try:
            sentences.append(CutSentence(wordpieces.read(example.text), labels.tag(example)))
        except TextError as error:
            raise DataError(f"{example.origin}: {error}" if example.origin else str(error)) from error
    return sentences


class TeacherSentences:
    def __init__(
        self,
        examples: Sequence[Example],
        dataset: Dataset,
        labels: Labels,
        wordpieces: Wordpieces,
        settings: TeacherSettings,
    ) -> None:
        self._examples = evened_out(examples)
        self._labels, self._wordpieces, self._swaps = labels, wordpieces, settings.swaps
        self.plain = read_examples(self._examples, wordpieces, labels)
        self._order = _with_rare_intents_repeated(self._examples)
        codes = english_word_bits()
        self._variation = TrainingSentences(examples, dataset, labels, Recipe(novel_words=settings.novel_words), codes)
        self._unrelated_count = round(len(examples) * settings.unrelated) if labels.intents else 0
        if self._unrelated_count:
            self._unrelated = UnrelatedSentences(self._variation.plain, codes.common_words, labels.unrelated)

    def epoch(self, rng: Random) -> list[CutSentence]:
        sentences = [self._varied(self._examples[index], rng) or self.plain[index] for index in self._order]
        for _ in range(self._unrelated_count):
            tagged = self._unrelated.draw(rng)
            sentences.append(self._cut(list(map(Word, tagged.words)), tagged) or rng.choice(self.plain))
        return sentences

    def _varied(self, example: Example, rng: Random) -> CutSentence | None:
        try:
            swapped = self._variation.swapper.swap(example, self._swaps, rng)
            words, tagged = self._wordpieces.words(swapped.text), self._labels.tag(swapped)
        except TextError:  # longer values took it past a limit
            return None
        noisy = self._variation.noise(tagged, rng) if words else tagged
        if len(noisy.words) != len(words):
            return self._cut(words, tagged)
        changes = zip(words, tagged.words, noisy.words, strict=True)
        return self._cut([word if old == new else _respelled(word, new) for word, old, new in changes], noisy)

    def _cut(self, words: Sequence[Word], tagged: Tagged) -> CutSentence | None:
        pieces = self._wordpieces.cut(words)
        return CutSentence(pieces, tagged) if words and len(pieces.ids) <= self._wordpieces.limit else None


def _with_rare_intents_repeated(examples: Sequence[Example]) -> list[int]:
    """Indices. A teacher has few epochs, in which it would hardly meet an intent of a handful of sentences."""
    counts = Counter(example.intent for example in examples)
    floor = len(examples) * min(_RARE, 0.5 / len(counts))
    repeats = {intent: min(max(round(floor / count), 1), _MOST_REPEATS) for intent, count in counts.items()}
    return [index for index, example in enumerate(examples) for _ in range(repeats[example.intent])]


def _respelled(word: Word, spelling: str) -> Word:
    return Word(spelling.capitalize() if word.spelling[:1].isupper() else spelling, word.joined)
