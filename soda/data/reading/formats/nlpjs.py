"""A corpus of nlp.js. In an utterance, `@hero` stands for a value of that entity, as `%hero%` did in version 3."""

import re

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.mentions import Mentions
from soda.data.reading.templates.parts import DRAWN_AMONG_SENTENCES, Blank, Group, Order, Part, Template
from soda.data.reading.vocabulary import Entry

_REFERENCE = re.compile(r"(?<![A-Za-z0-9@])@([^\W\d]\w*(?:-\w+)*)|%([^\W\d]\w*)%")
_NUMBERED = re.compile(r"_\d+$")  # @city_0 and @city_1 are the first and second city
_BUILT_IN = (
    "age boolean currency date daterange datetime dimension duration email hashtag ip number ordinal percentage "
    "phonenumber time url"
).split()


def recognizes(document: Node) -> bool:
    domains = [document, document.get("domains").first()]
    return any("intent" in (first := each.get("data").first()) and "utterances" in first for each in domains)


def read(corpus: Node, into: Collector) -> None:
    for domain in corpus["domains"] or [corpus]:
        locale = domain["locale"] or domain["lang"] or corpus["locale"]
        if into.locales.admit(locale.optional_text(), domain.origin):
            _read_domain(domain, corpus["entities"].fields() | domain["entities"].fields(), into)


def _read_domain(domain: Node, entities: dict[str, Node], into: Collector) -> None:
    texts = [each.text() for intent in domain["data"] for each in intent["utterances"].one_or_more() if each]
    referred_to = {_entity_name(reference, entities) for text in texts for reference in _REFERENCE.finditer(text)}
    mentions = Mentions(into)
    for name, entity in entities.items():
        entries = _read_entity(name, entity, into)
        if name not in referred_to:
            mentions.look_for(name, entries)
    for intent in domain["data"]:
        name = intent["intent"].text()
        if not intent["utterances"]:
            into.note_no_sentences(name, intent.origin)
        for key, split in (("utterances", None), ("tests", "test")):
            for utterance in intent[key].one_or_more():
                text, origin = utterance.optional_text() or "", utterance.origin
                if split is None and _REFERENCE.search(text):
                    into.refuse_long(text, origin)
                    body = _body(utterance, entities, into)
                    into.templates.append(Template(name, text, body, origin, DRAWN_AMONG_SENTENCES))
                else:
                    into.add(text, name, mentions.add_to([], text, name, origin), origin, split=split)


def _read_entity(name: str, entity: Node, into: Collector) -> list[Entry]:
    """Gives its listed values."""
    if isinstance(entity.value, str) or entity["regex"]:
        into.note_regex(name, entity.origin)
    if entity.get("trim"):
        into.note_unless_labelled(name, "was found by the words around it", entity.origin)
    options = entity.get("options").fields()
    entries = [Entry(text.text(), option) for option, texts in options.items() for text in texts.one_or_more()]
    into.vocabulary.add_list(name, entries, entity.origin)
    return entries


def _body(utterance: Node, entities: dict[str, Node], into: Collector) -> Part:
    text = utterance.text()
    parts: list[Part] = []
    end = 0
    for reference in _REFERENCE.finditer(text):
        name = _entity_name(reference, entities)
        type_name = f"nlpjs/{name}" if name in _BUILT_IN and name not in entities else name
        into.vocabulary.declare(name, type_name, utterance.origin)
        parts += [text[end : reference.start()], Blank(name, type_name)]
        end = reference.end()
    return Group(Order.IN_TURN, [*parts, text[end:]])


def _entity_name(reference: re.Match[str], entities: dict[str, Node]) -> str:
    name = reference[1] or reference[2]
    return name if name in entities else _NUMBERED.sub("", name)
