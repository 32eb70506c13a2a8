"""The labels of a LUIS utterance. They may nest, and a word takes only one, so the innermost are kept."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from soda.data.example import Span
from soda.data.reading.collector import MOST_TOKENS, Collector
from soda.data.reading.documents import Node
from soda.data.reading.offsets import from_utf16

_LUIS_TOKEN = re.compile(r"\w+|[^\w\s]")


class Labels:
    def __init__(self, parents: Mapping[str, set[str]], into: Collector, *, counts_words: bool) -> None:
        """`parents` has the entities that each child belongs to. Before schema 2, positions count words."""
        self._parents = parents
        self._into = into
        self._counts_words = counts_words

    def spans(self, utterance: Node) -> list[Span]:
        text = utterance["text"].text()
        self._into.refuse_long(text, utterance.origin)
        labels = list(_with_children(utterance["entities"]))
        if len(labels) > MOST_TOKENS:
            raise utterance.error(f"The utterance is past the limit of {MOST_TOKENS:,} labels. Split it.")
        spans = [self._span(label, text) for label in labels]
        kept = []
        for label, span in zip(labels, spans, strict=True):
            # Before schema 6, a composite's children stand beside it.
            if label["children"] or any(self._is_parent(span, other) for other in spans):
                message = f"Where {span.name!r} has labelled parts, they are kept in its place."
                self._into.note_once("outer slots left out", message, utterance.origin)
                continue
            parents = [other.name for other in spans if self._is_parent(other, span)]
            # From and To may each have a City.
            if parents and span.role is None and len(self._parents_of(span)) > 1:
                span = replace(span, role=parents[-1])
            kept.append(span)
        return kept

    def _is_parent(self, outer: Span, inner: Span) -> bool:
        within = outer.start <= inner.start and inner.end <= outer.end
        return within and outer.name != inner.name and outer.name in self._parents_of(inner)

    def _parents_of(self, span: Span) -> set[str]:
        """A composite names a child with a role as Location::To or Location:To."""
        names = (span.name, f"{span.name}::{span.role}", span.label)
        return {parent for name in names for parent in self._parents.get(name, ())}

    def _span(self, label: Node, text: str) -> Span:
        # A hierarchical entity, Location::To, is what later became a role.
        name, _, child = label["entity"].text().partition("::")
        role = label["role"].optional_text() or child or None
        first, last = label["startPos"].integer(), label["endPos"].integer()
        if self._counts_words:
            words = list(_LUIS_TOKEN.finditer(text))
            if 0 <= first <= last < len(words):
                return Span(name, words[first].start(), words[last].end(), role=role)
        return from_utf16(text, Span(name, first, last + 1, role=role))


def _with_children(labels: Node) -> Iterator[Node]:
    for label in labels:
        yield label
        yield from _with_children(label["children"])
