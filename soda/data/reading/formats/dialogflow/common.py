"""What Dialogflow ES and CX share: typed phrases, fallback and ignored intents, and entities."""

import re
from collections.abc import Mapping
from pathlib import Path

from soda.data.dataset import is_unrelated
from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, load_json
from soda.data.reading.marks import label
from soda.data.reading.source import File
from soda.data.reading.vocabulary import Entry, entries_of

_REFERENCE = re.compile(r"(^|\s)@\w")
_IGNORED_TYPE = "@sys.ignore"


def settings(agent: Path, files: Mapping[Path, File]) -> Node:
    """The agent.json, or nothing if the user gave only a part of the agent."""
    path = agent / "agent.json"
    return load_json(files[path]) if path in files else Node({}, Origin(str(agent)))


def is_ignored(name: str, intent: Node, into: Collector) -> bool:
    """Dialogflow never matches an intent of negative priority."""
    ignored = bool(intent["priority"]) and intent["priority"].integer() < 0
    if ignored:
        into.note("ignored intents left out", f"The priority of {name!r} is Ignore.", intent.origin)
    return ignored


def fallback_name(name: str, origin: Origin, into: Collector) -> str:
    """The name for an intent whose phrases are negative examples."""
    if is_unrelated(name):
        return name
    into.note("intents renamed", f"{name!r} shows what to reject, so it becomes 'fallback'.", origin)
    return "fallback"


def text_of(part: Node, into: Collector) -> str:
    if part["text"].value is None:
        into.note("parts without text left out", "This part of a phrase has no text.", part.origin)
    return part["text"].optional_text() or ""


def typed_label(parameter: str | None, type_name: str | None, origin: Origin, into: Collector) -> Span | None:
    """The label of a phrase's part, whose type is written @fruit or @sys.number."""
    if type_name == _IGNORED_TYPE:
        return None
    if not type_name:
        return label(parameter) if parameter else None
    # The API writes a type as a path that ends in its name.
    name = type_name.rpartition("/")[2].removeprefix("@")
    slot = parameter or name.removeprefix("sys.")
    into.vocabulary.declare(slot, f"@{name}" if name.startswith("sys.") else name, origin)
    return label(slot)


def read_entries(name: str, rows: Node, origin: Origin, into: Collector) -> None:
    entries: list[Entry] = []
    for row in rows:
        value = row["value"].optional_text() or ""
        if _REFERENCE.search(value):
            into.note("composite entries left out", f"{value!r} refers to other entities.", row.origin)
        else:
            entries += entries_of(value, [synonym.text() for synonym in row["synonyms"] if synonym])
    into.vocabulary.add_list(name, entries, origin)
