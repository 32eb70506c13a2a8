"""Snips NLU's data set JSON, and that of the 2017 benchmark. An utterance is a list of chunks."""

from soda.data.example import Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.marks import join_pieces, label
from soda.data.reading.vocabulary import Entry, entries_of


def recognizes(document: Node) -> bool:
    intents = document["intents"]
    if not isinstance(intents.value, dict):
        return False
    lists = [intent["utterances"] for intent in intents.fields().values() if "utterances" in intent]
    return bool(lists) and not any(isinstance(utterances.first().value, str) for utterances in lists)


def recognizes_benchmark(document: Node) -> bool:
    return any("text" in utterances.first().get("data").first() for utterances in document.fields().values())


def read(document: Node, into: Collector) -> None:
    if not into.locales.admit(document["language"].optional_text(), document.origin):
        return
    for name, intent in document["intents"].fields().items():
        _read_utterances(name, intent["utterances"], into)
    for name, entity in document["entities"].fields().items():
        entries = [
            entry
            for each in entity["data"]
            for entry in snips_entries([each["value"], *each["synonyms"]], entity["use_synonyms"].flag(default=True))
        ]
        into.vocabulary.add_list(name, entries, entity.origin)


def read_benchmark(document: Node, into: Collector) -> None:
    for name, utterances in document.fields().items():
        _read_utterances(name, utterances, into)


def snips_entries(wordings: list[Node], use_synonyms: bool) -> list[Entry]:
    """The first wording is the canonical one."""
    texts = [wording.text() for wording in wordings]
    return entries_of(texts[0], texts[1:]) if texts and use_synonyms else [Entry(text) for text in texts]


def _read_utterances(intent: str, utterances: Node, into: Collector) -> None:
    if not utterances:
        into.note_no_sentences(intent, utterances.origin)
    for utterance in utterances:
        pieces: list[tuple[str, Span | None]] = []
        for chunk in utterance["data"]:
            entity = chunk["entity"].optional_text()
            slot = chunk["slot_name"].optional_text() or entity
            if slot and entity:
                into.vocabulary.declare(slot, entity, chunk.origin)
            pieces.append((chunk["text"].text(), label(slot) if slot else None))
        text, spans = join_pieces(pieces)
        into.add(text, intent, spans, utterance.origin)
