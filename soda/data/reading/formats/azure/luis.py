"""A LUIS app as JSON, of any schema version, and the bare list of utterances that its batch tests take."""

from collections.abc import Iterator
from dataclasses import replace

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.azure.luis_labels import Labels
from soda.data.reading.formats.azure.luis_patterns import read_pattern
from soda.data.reading.mentions import Mentions
from soda.data.reading.vocabulary import Entry, entries_of


def recognizes(document: Node) -> bool:
    return "luis_schema_version" in document or ("culture" in document and "utterances" in document)


def recognizes_utterances(rows: Node) -> bool:
    return any("startPos" in row.get("entities").first() for row in rows)


def read_utterances(rows: Node, into: Collector) -> None:
    read(replace(rows, value={"utterances": rows.value}), into)


def read(app: Node, into: Collector) -> None:
    if not into.locales.admit(app["culture"].optional_text(), app.origin):
        return
    entities = _Entities(app, into)
    version = app["luis_schema_version"].optional_text() or ""
    labels = Labels(entities.parents, into, counts_words=version.startswith(("0.", "1.")))
    utterances = [(utterance, labels.spans(utterance)) for utterance in app["utterances"]]
    labelled = {span.name for _, spans in utterances for span in spans}
    for name in sorted(labelled):
        entities.use(name)
    mentions = entities.lists_besides(labelled)
    for utterance, spans in utterances:
        text, intent = utterance["text"].text(), utterance["intent"].optional_text()
        into.add(text, intent, mentions.add_to(spans, text, intent, utterance.origin), utterance.origin)
    for pattern in app["patterns"]:
        read_pattern(pattern, entities.use, into)

    with_sentences = {each["intent"].optional_text() for each in (*app["utterances"], *app["patterns"])}
    for listed in app["intents"]:
        # Every app has None, and many leave it empty.
        if (name := _name(listed)) not in with_sentences and name != "None":
            into.note_no_sentences(name, listed.origin)


class _Entities:
    """Hands an app's lists and types to the vocabulary."""

    def __init__(self, app: Node, into: Collector) -> None:
        self._into = into
        self.parents: dict[str, set[str]] = {}  # by the name of a child
        self._types: dict[str, set[str]] = {}  # by the name of an entity
        self._lists: dict[str, list[Entry]] = {}
        prebuilt = [*app["prebuiltEntities"], *app["bing_entities"]]
        self._prebuilt = {_name(each): each.origin for each in prebuilt}

        for closed_list in app["closedLists"]:
            name = closed_list["name"].text()
            self._lists[name] = [
                entry
                for each in closed_list["subLists"]
                for entry in entries_of(each["canonicalForm"].text(), map(Node.text, each["list"]))
            ]
            into.vocabulary.add_list(name, self._lists[name], closed_list.origin)
            self._declare(name, name, closed_list)
        for entity in (*app["entities"], *app["hierarchicals"], *app["composites"]):
            self._read_entity(entity)
        for composite in app["composites"]:
            if len(children := list(composite["children"])) == 1:
                self._declare(composite["name"].text(), _name(children[0]), composite)
        for wildcard in app["patternAnyEntities"]:
            values = [Entry(each.text()) for each in wildcard["explicitList"] if isinstance(each.value, str)]
            into.vocabulary.add_list(wildcard["name"].text(), values, wildcard.origin)
        for regex in (*app["regex_entities"], *app["regexEntities"], *app["regex_features"]):
            into.note_regex(regex["name"].text(), regex.origin)
        for phrase_list in (*app["phraselists"], *app["model_features"]):
            self._read_phrase_list(phrase_list)
        for name, origin in self._prebuilt.items():
            if not any(name in types for types in self._types.values()):
                into.note_unless_labelled(name, "is prebuilt", origin)

    def use(self, name: str) -> str:
        """Makes the entity a slot, and gives the type that a pattern draws its values from."""
        if name in self._prebuilt:
            self._into.vocabulary.declare(name, self._full_name(name), self._prebuilt[name])
        types = self._types.get(name, set())
        return self._full_name(next(iter(types)) if len(types) == 1 else name)

    def _full_name(self, type_name: str) -> str:
        return f"luis/{type_name}" if type_name in self._prebuilt else type_name

    def lists_besides(self, labelled: set[str]) -> Mentions:
        """The lists that are neither labelled nor the type of something labelled."""
        in_use = labelled | {type_name for name in labelled for type_name in self._types.get(name, ())}
        mentions = Mentions(self._into)
        for name, entries in self._lists.items():
            if name not in in_use:
                mentions.look_for(name, entries)
        return mentions

    def _read_entity(self, entity: Node) -> None:
        name = entity["name"].text()
        for type_name in self._type_names(entity):
            self._declare(name, type_name, entity)
        for child in entity["children"]:
            self.parents.setdefault(_name(child), set()).add(name)
            if isinstance(child.value, dict):
                self._read_entity(child)

    def _type_names(self, entity: Node) -> Iterator[str]:
        if entity["instanceOf"]:
            yield entity["instanceOf"].text()
        for feature in entity["features"]:
            name = (feature["modelName"] or feature["featureName"]).optional_text()
            # A prebuilt that is only a hint, as number is for an address, is not the entity's type.
            if name and (name not in self._prebuilt or feature["isRequired"].flag()):
                yield name

    def _declare(self, name: str, type_name: str, entity: Node) -> None:
        self._types.setdefault(name, set()).add(type_name)
        self._into.vocabulary.declare(name, self._full_name(type_name), entity.origin)

    def _read_phrase_list(self, phrase_list: Node) -> None:
        name = phrase_list["name"].text()
        is_feature = any(name in types for types in self._types.values())
        # `mode` says that the phrases are interchangeable.
        if is_feature and phrase_list["mode"].flag(default=True):
            phrases = [phrase for each in phrase_list["words"].one_or_more() for phrase in each.text().split(",")]
            self._into.vocabulary.add_list(name, map(Entry, phrases), phrase_list.origin)
        else:
            self._into.note("phrase lists left out", f"{name!r} lists the values of no entity.", phrase_list.origin)


def _name(entity: Node) -> str:
    """Older schemas give only the name."""
    return entity["name"].text() if isinstance(entity.value, dict) else entity.text()
