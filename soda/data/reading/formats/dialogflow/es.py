"""An exported Dialogflow ES agent: the folders intents and entities, beside an agent.json that may be missing.

Each intent and entity has a head file, and a file for each language. The oldest exports have both in one.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, load_json
from soda.data.reading.formats.dialogflow import common
from soda.data.reading.marks import join_pieces
from soda.data.reading.source import File

_IN_LANGUAGE = re.compile(r"(?P<head>.*)_(?P<holds>usersays|entries)_(?P<language>[A-Za-z0-9-]+)")
_SETTINGS = ("agent.json", "package.json")


def find_agents(paths: Collection[Path]) -> dict[Path, list[Path]]:
    """The files of each agent, by its folder."""
    by_folder: dict[Path, list[Path]] = {}
    for path in paths:
        if path.suffix.lower() == ".json":
            by_folder.setdefault(path.parent, []).append(path)
    agents: dict[Path, list[Path]] = {}
    for folder, files in by_folder.items():
        named = [match for path in files if (match := _IN_LANGUAGE.fullmatch(path.stem))]
        has_phrases = any(match["holds"] == "usersays" for match in named)
        if folder.name == "intents" and (has_phrases or folder.parent / "agent.json" in paths):
            agent = folder.parent
            agents[agent] = [agent / name for name in _SETTINGS if agent / name in paths]
            agents[agent] += files + by_folder.get(agent / "entities", [])
        elif has_phrases:
            # Loose files, which may lie among others.
            heads = {match["head"] for match in named}
            agents[folder] = [path for path in files if path.stem in heads or _IN_LANGUAGE.fullmatch(path.stem)]
    return agents


def read(agent: Path, files: Mapping[Path, File], into: Collector) -> None:
    origin = Origin(str(agent))
    own = common.settings(agent, files)["language"].optional_text()
    settings = [agent / name for name in _SETTINGS]
    named = {path: _IN_LANGUAGE.fullmatch(path.stem) for path in files if path not in settings}
    files_per_language = Counter(match["language"] for match in named.values() if match)
    language = into.locales.choose([each for each, _ in files_per_language.most_common()], own, origin)
    if not into.locales.admit(language, origin):
        return

    heads = {path.with_suffix(""): load_json(files[path]) for path, match in named.items() if not match}
    bodies = {
        path.parent / match["head"]: (match["holds"], load_json(files[path]))
        for path, match in named.items()
        if match and match["language"] == language
    }
    for place in sorted(heads.keys() | bodies.keys()):
        holds, body = bodies.get(place, (None, None))
        head = heads.get(place, Node({}, origin if body is None else body.origin))
        name = head["name"].optional_text() or place.name
        if holds == "entries" or place.parent.name == "entities" or "isOverridable" in head:
            _read_entity(name, head, body or head["entries"], into)
        else:
            _read_intent(name, head, body or head["userSays"], into)


def recognizes_single(document: Node) -> bool:
    """One intent or entity, as the console downloads it."""
    return "name" in document and ("userSays" in document or "synonyms" in document.get("entries").first())


def read_single(document: Node, into: Collector) -> None:
    if "userSays" in document:
        _read_intent(document["name"].text(), document, document["userSays"], into)
    else:
        _read_entity(document["name"].text(), document, document["entries"], into)


def _read_intent(name: str, intent: Node, phrases: Node, into: Collector) -> None:
    if common.is_ignored(name, intent, into):
        return
    if not phrases:
        into.note_no_sentences(name, intent.origin)
        return
    if intent["contexts"]:
        message = f"{name!r} is learned without its input contexts. Pass `intents` to a parse to limit the choice."
        into.note("contexts left out", message, intent["contexts"].origin)
    if intent["fallbackIntent"].flag():
        name = common.fallback_name(name, intent.origin, into)
    for phrase in phrases:
        if phrase["isTemplate"].flag():
            into.note("template phrases left out", "Write the phrase as an annotated example.", phrase.origin)
        else:
            text, spans = join_pieces(_piece(part, into) for part in phrase["data"])
            into.add(text, name, spans, phrase.origin)


def _piece(part: Node, into: Collector) -> tuple[str, Span | None]:
    text, type_name = common.text_of(part, into), part["meta"].optional_text()
    if not text or not type_name:
        return text, None
    return text, common.typed_label(part["alias"].optional_text(), type_name, part.origin, into)


def _read_entity(name: str, entity: Node, rows: Node, into: Collector) -> None:
    if entity["isRegexp"].flag():
        into.note_regex(name, entity.origin)
    else:
        common.read_entries(name, rows, entity.origin, into)
