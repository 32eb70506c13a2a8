"""The sentences of each epoch: the user's own, varied afresh, and some that belong to no intent."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from soda.data.augmentation import ValueSwapper
from soda.data.dataset import Dataset
from soda.data.example import Example
from soda.data.noise import Noise
from soda.data.tags import Labels, Tagged
from soda.data.unrelated import UnrelatedSentences
from soda.errors import TextError
from soda.features.word_bits import common_words, similar_words
from soda.model.settings import Settings

_SIMILAR_WORDS = 30
_TAUGHT_PER_SENTENCE = 2  # in an epoch, of the varied sentences and again of the unlabeled


class Taught(NamedTuple):
    """For each sentence that a teacher was asked about, some draws from its answer."""

    own: Sequence[Sequence[Tagged]] = ()  # the training sentences, and variations of them
    unlabeled: Sequence[Sequence[Tagged]] = ()


class Lessons:
    def __init__(self, examples: Sequence[Example], dataset: Dataset, labels: Labels, settings: Settings) -> None:
        self.taught = Taught()
        self.examples, self._labels, self._settings = examples, labels, settings
        self.plain = [labels.tag(example) for example in examples]
        self.swapper = ValueSwapper(examples, listed_values(dataset), dataset.kinds)
        words = [word for sentence in self.plain for word in sentence.words]
        # A typed slot's words are drawn by its kind, and a slot that repeats few values needs few new ones:
        # only enough that a value which an app lists at run time stands a chance.
        novel = [0.0 if slot.kind else max(self.swapper.novelty.get(slot.name, 0), 0.15) for slot in labels.slots]
        self.noise = Noise(
            novel=[0.0, *(settings.novel_words * chance for chance in novel for _ in "BI")],
            similar=settings.similar_words,
            typos=settings.typos,
            similar_words=similar_words(words, _SIMILAR_WORDS)
            if settings.novel_words or settings.similar_words
            else {},
            words=sorted(set(words)),
        )
        self._much_noise = replace(self.noise, novel=[2 * chance for chance in self.noise.novel], similar=0.1)
        self._unrelated_count = round(len(examples) * settings.unrelated) if labels.intents else 0
        if self._unrelated_count:
            self._unrelated = UnrelatedSentences(self.plain, common_words(), labels.unrelated)

    def epoch(self, rng: Random) -> list[Tagged]:
        sentences = [self.noise(self._varied(index, rng), rng) for index in range(len(self.examples))]
        own, unlabeled = self.taught
        if own:
            sentences += [
                rng.choice(draws) for draws in rng.sample(own, min(len(own), _TAUGHT_PER_SENTENCE * len(self.examples)))
            ]
            chosen = rng.sample(unlabeled, min(len(unlabeled), _TAUGHT_PER_SENTENCE * len(self.examples)))
            sentences += [self.noise(rng.choice(draws), rng) for draws in chosen]
        return sentences + [self._unrelated.draw(rng) for _ in range(self._unrelated_count)]

    def varied_text(self, example: Example, rng: Random) -> str:
        """With other values and some noise, and short enough to stay within the limits on a sentence."""
        return " ".join(self.noise(self._swapped(example, 0.7, rng), rng).words[:60])

    def far_varied_text(self, example: Example, rng: Random) -> str:
        """With so many other words in its slots that its labels may no longer hold. A teacher can tell."""
        return " ".join(self._much_noise(self._swapped(example, 0.7, rng), rng).words[:60])

    def _varied(self, index: int, rng: Random) -> Tagged:
        example = self.examples[index]
        if not example.slots or not self._settings.swaps:
            return self.plain[index]
        return self._swapped(example, self._settings.swaps, rng)

    def _swapped(self, example: Example, chance: float, rng: Random) -> Tagged:
        with suppress(TextError):  # longer values may take it past the limits on a sentence
            if (swapped := self._labels.tag(self.swapper.swap(example, chance, rng))).words:
                return swapped
        return self._labels.tag(example)


def listed_values(dataset: Dataset) -> dict[str, list[str]]:
    """By slot name, the texts of the data's value lists and synonyms."""
    names = dataset.values.keys() | dataset.synonyms.keys()
    return {name: sorted({*dataset.values.get(name, ()), *dataset.synonyms.get(name, ())}) for name in names}
