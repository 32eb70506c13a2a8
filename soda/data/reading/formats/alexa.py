"""An Alexa interaction model. Its samples are templates, in which a slot is `{name}`."""

import re
from pathlib import Path

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.templates import Blank, Group, Order, Part, Template
from soda.data.reading.vocabulary import Entry, entries_of

_SLOT = re.compile(r"\{([^{}]*)\}")


def read(document: Node, into: Collector) -> None:
    model = (document["interactionModel"] or document)["languageModel"]
    # Only the file's name, such as de-DE.json, tells the language.
    english = not re.fullmatch("(?!en)[a-z]{2}[-_][A-Z]{2}", Path(document.origin.file).stem)
    for intent in model["intents"]:
        name = intent["name"].text()
        types = {}
        for slot in intent["slots"]:
            types[slot["name"].text().strip()] = slot["type"].text()
            into.vocabulary.declare(slot["name"].text(), slot["type"].text(), slot.origin)
            if slot["samples"]:
                message = f"The samples of the slot {slot['name'].text()!r} are answers to a prompt."
                into.note("dialogue left out", message, slot["samples"].origin)
        if not intent["samples"]:
            into.note("intents without sentences left out", f"{name!r} has no samples. Write some.", intent.origin)
        for sample in intent["samples"]:
            into.refuse_long(sample.text(), sample.origin)
            parts = _SLOT.split(sample.text())
            body = [_blank(part, types, sample) if index % 2 else part for index, part in enumerate(parts)]
            into.templates.append(
                Template(name, sample.text(), Group(Order.IN_TURN, body), sample.origin, None, english)
            )
    for each in model["types"]:
        entries = [
            entry
            for value in each["values"]
            for entry in entries_of(value["name"]["value"].text(), map(Node.text, value["name"]["synonyms"]))
        ]
        into.vocabulary.add_list(each["name"].text(), entries, each.origin)


def _blank(reference: str, types: dict[str, str], sample: Node) -> Part:
    words, _, slot = (part.strip() for part in reference.rpartition("|"))
    if slot not in types:
        raise sample.error(f"{sample.text()!r} has the slot {slot!r}, which its intent lacks. Add it to 'slots'.")
    return Blank.holding(slot, Entry(words)) if words else Blank(slot, types[slot])
