"""Rasa's YAML training data, of versions 2 and 3."""

from soda.data.example import Origin
from soda.data.model_labelled import MARK, MARK_FIELD
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.rasa.sections import KINDS, read_section


def recognizes(document: Node) -> bool:
    # In endpoints.yml, `nlu` is the address of a server.
    return "nlu" in document and "url" not in document["nlu"]


def read(document: Node, into: Collector) -> None:
    if not into.locales.admit(document["language"].optional_text(), document.origin):
        return
    for block in document["nlu"]:
        kinds = [kind for kind in KINDS if kind in block]
        if len(kinds) != 1:
            raise block.error(f"Start each block under 'nlu' with a dash and one of: {', '.join(KINDS)}.")
        name = block[kinds[0]].optional_text() or ""
        by_model = block["metadata"].get(MARK_FIELD).value == MARK
        if block["metadata"] and not by_model:
            _note_metadata(block, into)
        read_section(kinds[0], name, _items(block["examples"], into), block.origin, into, model_labelled=by_model)
        for key in sorted(block.fields().keys() - {*kinds, "examples", "metadata"}):
            into.note("fields left out", f"{key!r} is not read. Sentences go under 'examples'.", block.origin)
    for key, field in document.fields().items():
        if key not in ("nlu", "version", "language") and field:
            into.note("dialogue left out", f"{key!r} holds no labelled sentences.", field.origin)


def _items(examples: Node, into: Collector) -> list[tuple[str, Origin]]:
    items = []
    if isinstance(examples.value, str):
        for number, line in enumerate(examples.text().split("\n"), examples.origin.line or 1):
            origin = Origin(examples.origin.file, number)
            if line.lstrip().startswith("-"):
                items.append((line.lstrip()[1:].strip(), origin))
            elif line.strip() and not line.lstrip().startswith("#"):
                into.note("lines left out", f"{line.strip()!r} does not start with a dash.", origin)
        if len(items) == 1 and items[0][0].count(" - ") > 1:
            message = "If these are several examples, write 'examples: |', which keeps the line breaks."
            into.note("lines read as one sentence", message, examples.origin)
        return items
    for example in examples:
        if "metadata" in example:
            _note_metadata(example, into)
        text = example
        if "text" in example:
            text = example["text"]
        items.append((text.text().strip("\n"), text.origin))
    return items


def _note_metadata(owner: Node, into: Collector) -> None:
    into.note_once("fields left out", "'metadata' is not read, here or further down.", owner["metadata"].origin)
