"""A Dialogflow CX agent, or only its intents or entity types, exported as a JSON package.

Each has a folder, such as intents/NAME, with a head file NAME.json, and trainingPhrases/en.json for each language.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from urllib.parse import unquote

from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, load_json
from soda.data.reading.formats.dialogflow import common
from soda.data.reading.marks import join_pieces
from soda.data.reading.source import File

NEGATIVE_INTENT = "Default Negative Intent"

_LANGUAGE_FOLDERS = {"intents": "trainingPhrases", "entityTypes": "entities"}
_DIALOGUE_FOLDERS = (
    "agentTransitionRouteGroups flows generativeSettings generators playbooks testCases tools webhooks"
).split()


def find_agents(paths: Collection[Path]) -> dict[Path, list[Path]]:
    """The files of each agent, by its folder."""
    agents: dict[Path, list[Path]] = {path.parents[3]: [] for path in paths if _is_in_language(path)}
    for agent, files in agents.items():
        for path in paths:
            if path.suffix.lower() == ".json" and path.is_relative_to(agent):
                top = path.relative_to(agent).parts[0]
                if top == "agent.json" or top in _LANGUAGE_FOLDERS or top in _DIALOGUE_FOLDERS:
                    files.append(path)
    return agents


def _is_in_language(path: Path) -> bool:
    """Whether it is like intents/NAME/trainingPhrases/en.json."""
    if len(path.parts) < 4 or path.suffix.lower() != ".json":
        return False
    top, _, folder, _ = path.parts[-4:]
    return _LANGUAGE_FOLDERS.get(top) == folder


def read(agent: Path, files: Mapping[Path, File], into: Collector) -> None:
    origin = Origin(str(agent))
    settings = common.settings(agent, files)
    files_per_language = Counter(path.stem for path in files if _is_in_language(path))
    held = [language for language, _ in files_per_language.most_common()]
    language = into.locales.choose(held, settings["defaultLanguageCode"].optional_text(), origin)
    if not into.locales.admit(language, origin):
        return
    if any(path.relative_to(agent).parts[0] == "flows" for path in files):
        message = "Intents are learned without the flows that limit them. Pass `intents` to a parse to do that."
        into.note("dialogue left out", message, origin)

    for top, read_one in (("intents", _read_intent), ("entityTypes", _read_entity_type)):
        heads = {path.parent: path for path in files if path.parent.parent == agent / top}
        in_language = [path for path in files if _is_in_language(path) and path.parents[2] == agent / top]
        bodies = {path.parents[1]: path for path in in_language if path.stem == language}
        for folder in sorted(heads.keys() | {path.parents[1] for path in in_language}):
            missing = Node({}, Origin(str(folder)))
            head = load_json(files[heads[folder]]) if folder in heads else missing
            body = load_json(files[bodies[folder]]) if folder in bodies else missing
            read_one(head["displayName"].optional_text() or unquote(folder.name), head, body, into)


def _read_intent(name: str, intent: Node, body: Node, into: Collector) -> None:
    if common.is_ignored(name, intent, into):
        return
    is_negative = intent["isFallback"].flag() or name == NEGATIVE_INTENT
    if not body["trainingPhrases"]:
        if not is_negative:  # every agent has one, and most leave it empty
            into.note_no_sentences(name, intent.origin)
        return
    if is_negative:
        name = common.fallback_name(name, intent.origin, into)
    types = {parameter["id"].text(): parameter["entityType"].optional_text() for parameter in intent["parameters"]}
    for phrase in body["trainingPhrases"]:
        pieces: list[tuple[str, Span | None]] = []
        for part in phrase["parts"]:
            parameter = part["parameterId"].optional_text()
            slot = common.typed_label(parameter, types.get(parameter or ""), part.origin, into)
            if words := common.text_of(part, into):
                pieces.append((words, slot))
        text, spans = join_pieces(pieces)
        into.add(text, name, spans, phrase.origin)


def _read_entity_type(name: str, entity_type: Node, body: Node, into: Collector) -> None:
    if entity_type["kind"].value == "KIND_REGEXP":
        into.note_regex(name, entity_type.origin)
    else:
        common.read_entries(name, body["entities"], entity_type.origin, into)
