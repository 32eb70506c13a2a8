"""An exported Dialogflow ES agent: agent.json, with the folders intents and entities."""

import re
from collections.abc import Mapping
from pathlib import Path

from soda.data.dataset import is_unrelated
from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, parse_json
from soda.data.reading.marks import join_pieces, label
from soda.data.reading.source import File
from soda.data.reading.vocabulary import Entry, entries_of

_IN_LANGUAGE = re.compile(r"(.*)_(?:usersays|entries)_([A-Za-z0-9-]+)")


def belongs(path: Path, agent: Path) -> bool:
    if path.parent == agent:
        return path.name in ("agent.json", "package.json")
    return path.parent in (agent / "intents", agent / "entities") and path.suffix == ".json"


def read(agent: Path, files: Mapping[Path, File], into: Collector) -> None:
    settings = _load(files[agent / "agent.json"])
    if "defaultLanguageCode" in settings:
        raise settings.error("This is a Dialogflow CX agent, and SoDA reads ES. Export its training phrases as CSV.")
    language = (settings["language"].optional_text() or "en").lower()
    for folder, inline, read_one in (("intents", "userSays", _read_intent), ("entities", "entries", _read_entity)):
        heads: dict[str, Node] = {}
        bodies: dict[str, Node] = {}
        for path, file in files.items():
            if path.parent != agent / folder:
                continue
            if not (named := _IN_LANGUAGE.fullmatch(path.stem)):
                heads[path.stem] = _load(file)
            elif named[2].lower() == language:
                bodies[named[1]] = _load(file)
            else:
                into.note("other languages left out", f"The agent's own language is {language!r}.", Origin(str(path)))
        for stem in sorted(heads.keys() | bodies.keys()):
            head = heads[stem] if stem in heads else Node({}, bodies[stem].origin)
            read_one(head["name"].optional_text() or stem, head, bodies.get(stem, head[inline]), into)


def _load(file: File) -> Node:
    source = file.read()
    return parse_json(source.text, source.at())


def _read_intent(name: str, intent: Node, phrases: Node, into: Collector) -> None:
    if not phrases:
        into.note("intents without sentences left out", f"{name!r} has none.", intent.origin)
        return
    if intent["contexts"]:
        message = f"{name!r} is learned without its input contexts. Pass `intents` to a parse to limit the choice."
        into.note("contexts left out", message, intent["contexts"].origin)
    if intent["fallbackIntent"].flag() and not is_unrelated(name):
        into.note("intents renamed", f"{name!r} shows what to reject, so it becomes 'fallback'.", intent.origin)
        name = "fallback"
    for phrase in phrases:
        if phrase["isTemplate"].flag():
            into.note("template phrases left out", "Write the phrase as an annotated example.", phrase.origin)
            continue
        pieces: list[tuple[str, Span | None]] = []
        for chunk in phrase["data"]:
            type_name, slot = chunk["meta"].optional_text(), None
            if type_name and type_name != "@sys.ignore":
                slot = chunk["alias"].optional_text() or type_name.removeprefix("@").removeprefix("sys.")
                built_in = type_name.startswith("@sys.")
                into.vocabulary.declare(slot, type_name if built_in else type_name.removeprefix("@"), chunk.origin)
            pieces.append((chunk["text"].optional_text() or "", label(slot) if slot else None))
        text, spans = join_pieces(pieces)
        into.add(text, name, spans, phrase.origin)


def _read_entity(name: str, entity: Node, rows: Node, into: Collector) -> None:
    if entity["isRegexp"].flag():
        into.note("regexes left out", f"{name!r}: a model learns from labelled sentences only.", entity.origin)
        return
    entries: list[Entry] = []
    for row in rows:
        value = row["value"].text()
        if re.search(r"(^|\s)@\w", value):
            into.note("composite entries left out", f"{value!r} refers to other entities.", row.origin)
        else:
            entries += entries_of(value, map(Node.text, row["synonyms"]))
    into.vocabulary.add_list(name, entries, entity.origin)
