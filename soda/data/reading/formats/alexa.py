"""An Alexa interaction model. Its samples are templates, in which a slot is `{name}`."""

import re
from pathlib import Path

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.templates.parts import Blank, Group, Order, Part, Template
from soda.data.reading.vocabulary import Entry, entries_of

_SLOT = re.compile(r"\{([^{}]*)\}")
_LOCALE = re.compile("(?<![A-Za-z])[a-z]{2}[-_][A-Z]{2}(?![A-Za-z])")


def recognizes(document: Node) -> bool:
    return "interactionModel" in document or "languageModel" in document


def read(document: Node, into: Collector) -> None:
    # Only a name tells the locale, as in de-DE.json or de-DE/model.json.
    path = Path(document.origin.file)
    named = _LOCALE.search(path.stem) or _LOCALE.fullmatch(path.parent.name)
    if not into.locales.admit(named[0] if named else None, document.origin):
        return
    model = (document["interactionModel"] or document)["languageModel"]
    for intent in model["intents"]:
        _read_intent(intent, into)
    for each in model["types"]:
        entries = [entry for value in each["values"] for entry in _entries(value, into)]
        into.vocabulary.add_list(each["name"].text(), entries, each.origin)


def _read_intent(intent: Node, into: Collector) -> None:
    name = intent["name"].text()
    types = {}
    for slot in intent["slots"]:
        types[slot["name"].text().strip()] = slot["type"].text()
        into.vocabulary.declare(slot["name"].text(), slot["type"].text(), slot.origin)
        if slot["samples"]:
            message = f"The samples of the slot {slot['name'].text()!r} are answers to a prompt."
            into.note("dialogue left out", message, slot["samples"].origin)
    if not intent["samples"]:
        into.note_no_sentences(name, intent.origin)
    for sample in intent["samples"]:
        into.refuse_long(sample.text(), sample.origin)
        # Plain text and what stands in braces take turns.
        pieces = _SLOT.split(sample.text())
        parts = [_blank(piece, types, sample) if index % 2 else piece for index, piece in enumerate(pieces)]
        into.templates.append(Template(name, sample.text(), Group(Order.IN_TURN, parts), sample.origin))


def _blank(reference: str, types: dict[str, str], sample: Node) -> Part:
    words, _, slot = (part.strip() for part in reference.rpartition("|"))
    if slot not in types:
        raise sample.error(f"{sample.text()!r} has the slot {slot!r}, which its intent lacks. Add it to 'slots'.")
    return Blank.holding(slot, Entry(words)) if words else Blank(slot, types[slot])


def _entries(value: Node, into: Collector) -> list[Entry]:
    name = value["name"]["value"].text()
    synonyms = [synonym.text() for synonym in value["name"]["synonyms"]]
    identifier = value["id"].optional_text()
    if identifier in (None, name):
        return entries_of(name, synonyms)
    into.note_once("ids used as values", "A listed value that has an id gives that id, and not its name.", value.origin)
    return [Entry(text, identifier) for text in (name, *synonyms)]
