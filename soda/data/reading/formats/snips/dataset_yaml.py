"""Snips YAML: a document for each intent and entity. A slot is `[name](text)`, the reverse of Rasa's."""

import re
from collections.abc import Sequence

from soda.data.example import Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.snips.dataset_json import snips_entries
from soda.data.reading.marks import join_pieces, label
from soda.data.reading.templates.parts import DRAWN_AMONG_SENTENCES, Blank, Group, Order, Part, Template
from soda.data.reading.vocabulary import Entry

_MARK = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]+))?\](?:\(([^()]*(?:\([^()]*\)[^()]*)?)\))?")


def recognizes(documents: Sequence[Node]) -> bool:
    return any("type" in each and each["type"].value in ("intent", "entity") for each in documents)


def read(documents: Sequence[Node], into: Collector) -> None:
    for document in documents:
        if document["type"].value == "intent":
            _read_intent(document, into)
        elif document["type"].value == "entity":
            use_synonyms = document["use_synonyms"].flag(default=True)
            entries = [
                entry for each in document["values"] for entry in snips_entries(each.one_or_more(), use_synonyms)
            ]
            into.vocabulary.add_list(document["name"].text(), entries, document.origin)
        else:
            raise document.error("The document has no type. Start it with 'type: intent' or 'type: entity'.")


def _read_intent(document: Node, into: Collector) -> None:
    intent = document["name"].text()
    types = {slot["name"].text(): slot["entity"].text() for slot in document["slots"]}
    for slot in document["slots"]:
        into.vocabulary.declare(slot["name"].text(), slot["entity"].text(), slot.origin)
    if not document["utterances"]:
        into.note_no_sentences(intent, document.origin)
    for utterance in document["utterances"]:
        marked = utterance.text().strip()
        into.refuse_long(marked, utterance.origin, marked=True)
        pieces: list[tuple[str, Span | None]] = []
        parts: list[Part] = []
        end = 0
        for mark in _MARK.finditer(marked):
            name, type_name, words = mark.groups()
            type_name = type_name or types.get(name, name)
            types.setdefault(name, type_name)
            into.vocabulary.declare(name, type_name, utterance.origin)
            pieces += [(marked[end : mark.start()], None), (words or "", label(name))]
            parts += [
                marked[end : mark.start()],
                Blank.holding(name, Entry(words)) if words else Blank(name, type_name),
            ]
            end = mark.end()
        if all(words for words, slot in pieces if slot):
            text, spans = join_pieces([*pieces, (marked[end:], None)])
            into.add(text, intent, spans, utterance.origin)
        else:
            body = Group(Order.IN_TURN, [*parts, marked[end:]])
            into.templates.append(Template(intent, marked, body, utterance.origin, DRAWN_AMONG_SENTENCES))
