"""Makes fresh sentences by putting other values into a sentence's slots."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from random import Random

from soda.data.example import Example, Span
from soda.data.kinds import Kind
from soda.locales.fresh import draw_like


def novelty(values: Sequence[str]) -> float:
    """Good and Turing's estimate of the chance that the next value is one not seen yet."""
    return sum(count == 1 for count in Counter(map(str.casefold, values)).values()) / max(len(values), 1)


class ValueSwapper:
    """Draws values from other sentences, from the data's value lists, and for typed slots from thin air."""

    def __init__(
        self,
        examples: Sequence[Example],
        listed: Mapping[str, Sequence[str]],
        kinds: Mapping[str, Kind],
        locale: str | None = None,
        implied: Collection[str] = (),
    ) -> None:
        """The words of the `implied` labels are no values, and stay where they are."""
        self._listed, self._kinds, self._locale, self._implied = listed, kinds, locale, implied
        self._of_slot: dict[str, list[str]] = defaultdict(list)
        self._of_use: dict[tuple[str | None, str], list[str]] = defaultdict(list)
        for example in examples:
            for span in example.slots:
                self._of_slot[self._pool(span)].append(example.text[span.start : span.end])
                self._of_use[example.intent, span.label].append(example.text[span.start : span.end])
        self._use_novelty = {use: novelty(values) for use, values in self._of_use.items()}
        self.novelty = {name: novelty(values) for name, values in self._of_slot.items()}  # by slot name

    def swap(self, example: Example, chance: float, rng: Random) -> Example:
        """Each slot gets another value with that chance."""
        text, spans, done = "", [], 0
        for span in example.slots:
            text += example.text[done : span.start]
            value = self._draw(example, span, rng) if rng.random() < chance else example.text[span.start : span.end]
            # A value must not run into its neighbour, as "5" would in the place of "five" before "6".
            text += " " * _would_join(text[-1:], value[:1])
            spans.append(Span(span.name, len(text), len(text) + len(value), role=span.role))
            text += value + " " * _would_join(value[-1:], example.text[span.end : span.end + 1])
            done = span.end
        return Example(text + example.text[done:], example.intent, tuple(spans))

    def _pool(self, span: Span) -> str:
        """The roles of a slot share their values, unless one has a kind or a meaning of its own."""
        return span.label if span.label in self._kinds or span.label in self._implied else span.name

    def _draw(self, example: Example, span: Span, rng: Random) -> str:
        said, pool = example.text[span.start : span.end], self._pool(span)
        if span.label in self._implied:
            return said
        if pool in self._kinds and rng.random() < 0.6:
            fresh = draw_like(self._kinds[pool], said, rng, example.text, self._locale)
            if fresh:
                return fresh
        if self._listed.get(pool) and rng.random() < 0.6:
            return rng.choice(self._listed[pool])
        # An intent that keeps repeating a few values may be told by them, so it gets few from other intents.
        use = example.intent, span.label
        return rng.choice(self._of_slot[pool] if rng.random() < self._use_novelty[use] else self._of_use[use])


def _would_join(before: str, after: str) -> bool:
    pair = before + after
    return len(pair) == 2 and (pair.isdigit() or (pair.isalpha() and max(pair) < "\u0e00"))
