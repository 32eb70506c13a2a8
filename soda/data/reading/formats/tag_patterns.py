"""The intents.json of countless chatbots: {"intents": [{"tag": "greet", "patterns": ["hi"], "responses": [...]}]}.

No tool defines it, so the usual other names for its keys are read too, in JSON or YAML.
"""

import re
from pathlib import Path
from typing import NamedTuple

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.marks import read_marks

# In order of preference, and compared without case or underscores.
_NAME_KEYS = "tag intent intentname name label tags category class title".split()
_SENTENCE_KEYS = (
    "patterns pattern examples utterances questions trainingphrases phrases sentences "
    "inputs input queries text texts keywords"
).split()
_PLACEHOLDER = re.compile(r"\{\w+\}|<\w+>")


class _Intent(NamedTuple):
    name: str | None  # if it is the key that the entry stands under
    entry: Node


def recognizes(document: Node) -> bool:
    return bool(_intents(document))


def recognizes_entry(row: Node) -> bool:
    """In JSON Lines, each line is an entry."""
    return _has_sentences(row) and bool(_field(row, _NAME_KEYS))


def read(document: Node, into: Collector) -> None:
    language = document.get("language") or document.get("lang") or document.get("locale")
    if isinstance(language.value, str) and not into.locales.admit(language.text(), language.origin):
        return
    for key, entry in _intents(document):
        read_entry(key, entry, into)


def read_entry(key: str | None, entry: Node, into: Collector) -> None:
    """`key` is what the entry stands under, if it is not in a list."""
    sentences = entry if isinstance(entry.value, list) else _field(entry, _SENTENCE_KEYS)
    name = _name(entry, _NAME_KEYS) if key is None else _name(entry, ["tag", "intent"]) or key
    if name is None:
        into.note("rows without a label left out", "The entry has no 'tag'.", entry.origin)
    elif not sentences:
        into.note_no_sentences(name, entry.origin)
    else:
        if entry.get("context_filter"):
            message = f"{name!r} is learned without its context. Pass `intents` to a parse to limit the choice."
            into.note("contexts left out", message, entry.origin)
        _read_sentences(name, sentences, into)


def _read_sentences(intent: str, sentences: Node, into: Collector) -> None:
    for sentence in sentences.one_or_more():
        if isinstance(sentence.value, list):
            _read_sentences(intent, sentence, into)
            continue
        text, spans = read_marks((sentence.optional_text() or "").strip(), sentence.origin, into)
        if _PLACEHOLDER.search(text):
            into.note("marks read as plain text", f"{text!r}: if that is a slot, write [text](name).", sentence.origin)
        into.add(text, intent, spans, sentence.origin)


def _intents(document: Node) -> list[_Intent]:
    """The entries may stand at the top, or under any keys."""
    if found := _entries(document, bare_lists="intent" in Path(document.origin.file).stem.lower()):
        return found
    fields = _fields(document)
    return [each for key, field in fields.items() for each in _entries(field, bare_lists=key.lower() == "intents")]


def _entries(holder: Node, *, bare_lists: bool) -> list[_Intent]:
    """{"greet": ["hi"]} could be any list of words, so it counts only if a name says that these are intents."""
    if isinstance(holder.value, list):
        is_data = any(map(recognizes_entry, holder))
        return [_Intent(None, entry) for entry in holder if entry] if is_data else []
    fields = _fields(holder)
    are_lists = all(isinstance(field.value, list) and _is_texts(field) for field in fields.values())
    are_keys_names = not any(_plain(key) in (*_SENTENCE_KEYS, "intents", "entities") for key in fields)
    if bare_lists and are_lists and are_keys_names:
        return [_Intent(key, entry) for key, entry in fields.items()]
    if any(map(_has_sentences, fields.values())):
        return [_Intent(key, entry) for key, entry in fields.items() if isinstance(entry.value, dict)]
    return []


def _has_sentences(entry: Node) -> bool:
    """A sure key, or a weaker one that holds a list of texts in an entry that is plainly an intent."""
    sentences = _field(entry, _SENTENCE_KEYS)
    if not sentences or not _is_texts(sentences):
        return False
    key, is_list = _plain(sentences.key or ""), isinstance(sentences.value, list)
    if key in ("patterns", "pattern") and _field(entry, ["tag", "intent", "responses", "response"]):
        return True
    if key in ("patterns", "utterances", "trainingphrases"):
        return is_list
    is_intent = _field(entry, ["tag", "intent", "intentname", "responses", "response", "answers", "answer"])
    return is_list and (bool(is_intent) or (key in ("examples", "phrases") and _is_about_intents(entry)))


def _is_about_intents(entry: Node) -> bool:
    return "intent" in Path(entry.origin.file).stem.lower()


def _is_texts(sentences: Node) -> bool:
    return not sentences or isinstance(sentences.one_or_more()[0].value, str)


def _name(entry: Node, keys: list[str]) -> str | None:
    names = _field(entry, keys).one_or_more()
    return "+".join(name.text() for name in names if name) or None


def _fields(holder: Node) -> dict[str, Node]:
    return holder.fields() if isinstance(holder.value, dict) else {}


def _field(entry: Node, keys: list[str]) -> Node:
    written = {_plain(key): key for key in entry.value} if isinstance(entry.value, dict) else {}
    return next((entry[written[key]] for key in keys if key in written), Node(None, entry.origin))


def _plain(key: str) -> str:
    return key.strip().lower().replace("_", "")
