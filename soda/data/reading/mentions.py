"""Labels listed values where they stand, for tools that match a list by its text and so never have it labelled."""

from collections.abc import Iterable, Sequence

from soda.data.dataset import is_unrelated
from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.vocabulary import Entry
from soda.errors import TextError
from soda.features.tokens import Token, tokenize


class Mentions:
    def __init__(self, into: Collector) -> None:
        self._into = into
        self._slots: dict[tuple[str, ...], str] = {}  # by a value's words
        self._most_words = 0

    def look_for(self, slot: str, entries: Iterable[Entry]) -> None:
        for entry in entries:
            words = tuple(token.word for token in _tokens(entry.text))
            self._slots.setdefault(words, slot)
            self._most_words = max(self._most_words, len(words))

    def add_to(self, spans: Sequence[Span], text: str, intent: str | None, origin: Origin) -> list[Span]:
        """`spans`, and the longest listed values that stand outside them."""
        if not self._slots or is_unrelated(intent):
            return list(spans)
        tokens = _tokens(text)
        words = [token.word for token in tokens]
        found = list(spans)
        for first, token in enumerate(tokens):
            for last in reversed(range(first, min(first + self._most_words, len(tokens)))):
                slot, end = self._slots.get(tuple(words[first : last + 1])), tokens[last].end
                if slot and not any(span.start < end and token.start < span.end for span in found):
                    found.append(Span(slot, token.start, end))
                    message = f"No sentence labels {slot!r}, so its listed values are labelled wherever they stand."
                    self._into.note_once("slots labelled from a list", message, origin)
                    break
        return found


def _tokens(text: str) -> list[Token]:
    try:
        return tokenize(text)
    except TextError:
        return []  # the collector reports it, with the line
