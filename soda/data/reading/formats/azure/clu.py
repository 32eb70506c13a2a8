"""A project of conversational language understanding, and the bare list of utterances that it also takes."""

from collections import Counter
from dataclasses import replace

from soda.data.example import Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.mentions import Mentions
from soda.data.reading.offsets import from_utf16
from soda.data.reading.splits import split_named
from soda.data.reading.vocabulary import Entry, entries_of
from soda.locales.tags import language_of


def recognizes(document: Node) -> bool:
    return "utterances" in document.get("assets") or "intents" in document.get("assets")


def recognizes_utterances(rows: Node) -> bool:
    first = rows.first()
    has_all = all(key in first for key in ("text", "intent", "language", "dataset"))
    return has_all or any("offset" in row.get("entities").first() for row in rows)


def read_utterances(rows: Node, into: Collector) -> None:
    read(replace(rows, value={"assets": {"utterances": rows.value}}), into)


def read(project: Node, into: Collector) -> None:
    assets = project["assets"]
    own = project["metadata"]["language"].optional_text()
    by_language: dict[str, list[Node]] = {}
    # The first preview said examples, name and entityName.
    for utterance in assets["utterances"] or assets["examples"]:
        by_language.setdefault(language_of(utterance["language"].optional_text() or own or ""), []).append(utterance)
    held = sorted(by_language, key=lambda each: -len(by_language[each]))
    language = into.locales.choose(held, own, project.origin) or ""
    utterances = by_language.get(language, [])
    locales = Counter(utterance["language"].optional_text() or own for utterance in utterances)
    if not all(into.locales.admit(locale, project.origin) for locale in locales):
        return

    labelled = {_category(label) for utterance in utterances for label in utterance["entities"]}
    mentions = Mentions(into)
    for entity in assets["entities"]:
        entries = _read_entity(entity, language, into)
        needs_label = any(component.value == "learned" for component in entity["requiredComponents"])
        if _category(entity) not in labelled and not needs_label:
            mentions.look_for(_category(entity), entries)

    counts_utf16 = project["stringIndexType"].value != "UnicodeCodePoint"
    for utterance in utterances:
        text, intent = utterance["text"].text(), utterance["intent"].optional_text()
        spans = [_span(label) for label in utterance["entities"]]
        spans = [from_utf16(text, span) for span in spans] if counts_utf16 else spans
        spans = mentions.add_to(spans, text, intent, utterance.origin)
        split = split_named(utterance["dataset"].optional_text() or "")
        into.add(text, intent, spans, utterance.origin, split=split)

    with_sentences = {utterance["intent"].optional_text() for utterance in utterances}
    for intent_entry in assets["intents"]:
        # Every project has None, and many leave it empty.
        if (name := _category(intent_entry)) not in with_sentences and name != "None":
            into.note_no_sentences(name, intent_entry.origin)


def _read_entity(entity: Node, language: str, into: Collector) -> list[Entry]:
    """Gives its listed values."""
    name = _category(entity)
    for prebuilt in entity["prebuilts"]:
        into.vocabulary.declare(name, f"clu/{_category(prebuilt)}", prebuilt.origin)
        into.note_unless_labelled(name, "is prebuilt", entity.origin)
    if entity["regex"]["expressions"]:
        into.note_regex(name, entity["regex"].origin)
    entries = []
    for sublist in entity["list"]["sublists"]:
        synonyms = [
            value.text()
            for each in sublist["synonyms"]
            if language_of(each["language"].optional_text() or language) == language or not language
            for value in each["values"]
        ]
        key = sublist["listKey"].text()
        # CLU matches only the synonyms, and the key may be in another language.
        entries += [Entry(text, key) for text in synonyms] if sublist["synonyms"] else entries_of(key, [])
    into.vocabulary.add_list(name, entries, entity.origin)
    return entries


def _span(label: Node) -> Span:
    start = label["offset"].integer()
    return Span(_category(label), start, start + label["length"].integer())


def _category(entry: Node) -> str:
    return (entry["entityName"] or entry["name"] or entry["category"]).text()
