"""Varies a command so that it looks like another, or like none, and yet stays what it is.

Otherwise "play Don't Stop Me Now" stops the music, "don't forget to vacuum" cancels the cleaning, and a taxi goes
to "the station, not the airport".
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from statistics import fmean

from soda.data.tags import Labels, Tagged
from soda.features.tokens import tokenize
from soda.locales.phrasebooks import ASIDES, EXCEPTIONS, TITLES, Phrasebook
from soda.training.augmentation.values import novelty

# These were chosen on validation data.
_OPEN = 0.5  # the novelty of the values of a slot that can hold a title
_WORDS_IN_A_NAME = 1.5, 3.0  # on average. Longer values are messages.
_MOST_NAMING_SLOTS = 2
_WITH_A_TITLE, _WITH_AN_EXCEPTION = 0.3, 0.4  # shares; the rest get an aside
_FEWEST_WORDS = 3  # of a command; a shorter sentence may be a yes or a no
_CHARACTERS_IN_A_WORD = 2.2  # where each is a token


class Lookalikes:
    def __init__(
        self, sentences: Sequence[Tagged], labels: Labels, implied: Collection[str], phrasebook: Phrasebook
    ) -> None:
        self._phrasebook, tokens_in_a_word = phrasebook, 1 if phrasebook.space else _CHARACTERS_IN_A_WORD
        self.commands = [
            sentence
            for sentence in sentences
            if 0 <= sentence.intent < labels.unrelated and len(sentence.words) >= _FEWEST_WORDS * tokens_in_a_word
        ]
        self._longest = _WORDS_IN_A_NAME[1] * tokens_in_a_word
        self._values: dict[tuple[int, int], list[list[str]]] = defaultdict(list)  # by intent and slot
        for sentence in self.commands:
            for slot, first, last in sentence.spans:
                if str(labels.slots[slot]) not in implied:
                    self._values[sentence.intent, slot].append(sentence.words[first : last + 1])
        self._naming = {
            use
            for use, said in self._values.items()
            if not labels.slots[use[1]].kind
            and novelty(list(map(" ".join, said))) >= _OPEN
            and _WORDS_IN_A_NAME[0] <= fmean(map(len, said)) / tokens_in_a_word <= _WORDS_IN_A_NAME[1]
        }
        self._places = [
            (sentence, span)
            for sentence in self.commands
            for span in sentence.spans
            if (sentence.intent, span[0]) in self._naming
        ]

    def draw(self, rng: Random) -> Tagged:
        sentence, luck = rng.choice(self.commands), rng.random()
        if luck < _WITH_A_TITLE and self._places:
            return self._with_title(*rng.choice(self._places), rng)
        if luck > 1 - _WITH_AN_EXCEPTION and (spans := sentence.spans):
            return self._with_exception(sentence, rng.choice(spans)[0], rng)
        aside = self._words(ASIDES, rng)
        return Tagged(aside + sentence.words, sentence.tags and [0] * len(aside) + sentence.tags, sentence.intent)

    def _with_title(self, sentence: Tagged, span: tuple[int, int, int], rng: Random) -> Tagged:
        (slot, first, last), title = span, self._words(TITLES, rng)
        words = [*sentence.words[:first], *title, *sentence.words[last + 1 :]]
        # Where many slots hold names, only a value's words tell them apart, so these would mislead.
        if sum(intent == sentence.intent for intent, _ in self._naming) > _MOST_NAMING_SLOTS or not sentence.tags:
            return replace(sentence, words=words, tags=None)
        tags = [*sentence.tags[:first], *_tags_of(slot, title), *sentence.tags[last + 1 :]]
        return Tagged(words, tags, sentence.intent)

    def _with_exception(self, sentence: Tagged, slot: int, rng: Random) -> Tagged:
        """A value that is ruled out must be found as a slot of its own, for the guard to mark it."""
        if not (said := self._values.get((sentence.intent, slot))) or len(value := rng.choice(said)) > self._longest:
            return sentence
        parts = {"*": (sentence.words, sentence.tags or []), "_": (value, _tags_of(slot, value))}
        pieces = [parts.get(word, ([word], [0])) for word in self._words(EXCEPTIONS, rng)]
        words, tags = (list(chain.from_iterable(column)) for column in zip(*pieces, strict=True))
        return Tagged(words, tags, sentence.intent)

    def _words(self, name: str, rng: Random) -> list[str]:
        return [token.word for token in tokenize(self._phrasebook.draw(name, rng))]


def _tags_of(slot: int, words: Sequence[str]) -> list[int]:
    return [1 + 2 * slot, *[2 + 2 * slot] * (len(words) - 1)]
