"""The sentences of each epoch: the user's own, varied afresh, and some that belong to no intent."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from soda.data.dataset import Dataset, is_unrelated
from soda.data.example import Example
from soda.data.functions import implied_labels
from soda.data.model_labelled import evened_out
from soda.data.tags import Labels, Tagged
from soda.errors import TextError
from soda.features.word_codes import WordCodes
from soda.locales.phrasebooks import phrasebook_of
from soda.locales.tags import is_english, language_of
from soda.training.augmentation.everyday import everyday_weight
from soda.training.augmentation.lookalikes import Lookalikes
from soda.training.augmentation.noise import Noise
from soda.training.augmentation.unrelated import UnrelatedSentences
from soda.training.augmentation.values import ValueSwapper
from soda.training.recipe import Recipe

_SIMILAR_WORDS = 30
_EVERYDAY_IN_AN_EPOCH = 45  # however few the sentences, so that a run meets each several times
_LOOKALIKES = 20  # in an epoch, and one more for each hundred commands
_ANSWERS_PER_SENTENCE = 2  # in an epoch, of the varied sentences and again of the unlabeled


class TeacherAnswers(NamedTuple):
    """For each sentence that a teacher was asked about, some draws from its answer."""

    own: Sequence[Sequence[Tagged]] = ()  # the training sentences, and variations of them
    unlabeled: Sequence[Sequence[Tagged]] = ()


class TrainingSentences:
    def __init__(
        self,
        examples: Sequence[Example],
        dataset: Dataset,
        labels: Labels,
        recipe: Recipe,
        codes: WordCodes,
        locale: str | None = None,
    ) -> None:
        """`codes` are those of the model's language. They tell which words are common, and which are alike."""
        self.answers = TeacherAnswers()
        self.everyday: Sequence[Tagged] = ()  # natural sentences of no intent
        self.examples, self._labels, self._recipe = evened_out(examples), labels, recipe
        self.plain = list(map(self._tagged, self.examples))
        implied = implied_labels(dataset.functions)
        self.swapper = ValueSwapper(examples, listed_values(dataset), dataset.kinds, locale, implied)
        words = [word for sentence in self.plain for word in sentence.words]
        # A typed slot's words are drawn by its kind, and a slot that repeats few values needs few new ones:
        # only enough that a value which an app lists at run time stands a chance.
        novel = [
            0.0 if slot.kind or str(slot) in implied else max(self.swapper.novelty.get(slot.name, 0), 0.15)
            for slot in labels.slots
        ]
        self.noise = Noise(
            novel=[0.0, *(recipe.novel_words * chance for chance in novel for _ in "BI")],
            similar=recipe.similar_words,
            typos=recipe.typos,
            similar_words=codes.similar_words(words, _SIMILAR_WORDS)
            if recipe.novel_words or recipe.similar_words
            else {},
            words=sorted(set(words)),
        )
        self._much_noise = replace(self.noise, novel=[2 * chance for chance in self.noise.novel], similar=0.1)
        phrasebook = phrasebook_of(language_of(locale)) if recipe.guard else None
        self._lookalikes = Lookalikes(self.plain, labels, implied, phrasebook) if phrasebook else None
        self._unrelated_count = round(len(examples) * recipe.unrelated) if labels.intents else 0
        if self._unrelated_count:
            self._unrelated = UnrelatedSentences(self.plain, codes.common_words, labels.unrelated, is_english(locale))

    def epoch(self, rng: Random) -> list[Tagged]:
        sentences = [self.noise(self._varied(index, rng), rng) for index in self._shown(rng)]
        own, unlabeled = self.answers
        if own:
            sentences += [
                rng.choice(draws)
                for draws in rng.sample(own, min(len(own), _ANSWERS_PER_SENTENCE * len(self.examples)))
            ]
            chosen = rng.sample(unlabeled, min(len(unlabeled), _ANSWERS_PER_SENTENCE * len(self.examples)))
            sentences += [self.noise(rng.choice(draws), rng) for draws in chosen]
        return sentences + self.unrelated(rng) + self.lookalikes(rng)

    def lookalikes(self, rng: Random) -> list[Tagged]:
        """An epoch's share of commands that look like others."""
        if not self._lookalikes:
            return []
        commands = len(self._lookalikes.commands)
        return [self._lookalikes.draw(rng) for _ in range(min(commands // 4, _LOOKALIKES + commands // 100))]

    def unrelated(self, rng: Random) -> list[Tagged]:
        """An epoch's share of sentences of no intent. Everyday ones replace up to half of the made-up ones."""
        if not self.everyday:
            return self.made_up(rng)
        count = round(len(self._indices(unrelated=False)) * self._recipe.unrelated)
        most = max(min(2 * count, _EVERYDAY_IN_AN_EPOCH), count // 4)
        everyday = round(most * everyday_weight(len(self._labels.intents)))
        made_up = [self._unrelated.draw(rng) for _ in range(count - min(everyday, count // 2))]
        return made_up + [self.noise(each, rng) for each in rng.choices(self.everyday, k=everyday)]

    def made_up(self, rng: Random) -> list[Tagged]:
        """As many as an epoch without everyday sentences has."""
        return [self._unrelated.draw(rng) for _ in range(self._unrelated_count)]

    def varied_text(self, example: Example, rng: Random) -> str:
        """With other values and some noise, and short enough to stay within the limits on a sentence."""
        return " ".join(self.noise(self._swapped(example, 0.7, rng), rng).words[:60])

    def far_varied_text(self, example: Example, rng: Random) -> str:
        """With so many other words in its slots that its labels may no longer hold. A teacher can tell."""
        return " ".join(self._much_noise(self._swapped(example, 0.7, rng), rng).words[:60])

    def _shown(self, rng: Random) -> Sequence[int]:
        """The examples of an epoch. Beside everyday sentences, many unrelated ones take turns, or they would crowd."""
        if not self.everyday:
            return range(len(self.examples))
        related, unrelated = self._indices(unrelated=False), self._indices(unrelated=True)
        return related + rng.sample(unrelated, min(len(unrelated), len(related) // 2 + 1))

    def _indices(self, unrelated: bool) -> list[int]:
        return [index for index, each in enumerate(self.plain) if (each.intent == self._labels.unrelated) == unrelated]

    def _tagged(self, example: Example) -> Tagged:
        tagged = self._labels.tag(example)
        # A near miss is written without marks, though it holds such words as a room or a date.
        return replace(tagged, tags=None) if example.model_labelled and is_unrelated(example.intent) else tagged

    def _varied(self, index: int, rng: Random) -> Tagged:
        example = self.examples[index]
        if not example.slots or not self._recipe.swaps:
            return self.plain[index]
        return self._swapped(example, self._recipe.swaps, rng)

    def _swapped(self, example: Example, chance: float, rng: Random) -> Tagged:
        with suppress(TextError):  # longer values may take it past the limits on a sentence
            if (swapped := self._labels.tag(self.swapper.swap(example, chance, rng))).words:
                return swapped
        return self._labels.tag(example)


def listed_values(dataset: Dataset) -> dict[str, list[str]]:
    """By slot name, the texts of the data's value lists and synonyms."""
    names = dataset.values.keys() | dataset.synonyms.keys()
    return {name: sorted({*dataset.values.get(name, ()), *dataset.synonyms.get(name, ())}) for name in names}
