"""Home Assistant's sentence templates, lists, rules and tests. The files refer to each other, so are read as one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from hassil.expression import ListReference

from soda.data.kinds import Kind
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.home_assistant.syntax import Compiler
from soda.data.reading.templates.parts import Blank, Draw, Group, Order, Part, Template
from soda.data.reading.templates.ranges import SHARE_IN_WORDS, numbers_of
from soda.data.reading.templates.wordings import MOST_WORDINGS, wordings
from soda.data.reading.vocabulary import Entry

# The names in a home, which Home Assistant supplies while it runs. Its tests list some, or their _fixtures.yaml.
_HOME = {"areas": "area", "floors": "floor", "entities": "name"}
_FRACTIONS = {"halves": (0, 0, 5), "tenths": tuple(range(10))}
_PLAIN_PER_POLITE = 5  # sentences without a skip word, for each with one

Definitions = dict[str, list[Node]]


def recognizes(document: Node) -> bool:
    if any(key in document for key in ("lists", "expansion_rules", "skip_words")):
        return True
    if any(key in document and "sentences" in document[key].first() for key in ("data", "tests")):
        return True
    if "intents" in document and isinstance(document["intents"].value, dict):
        return any("data" in intent for intent in document["intents"].fields().values())
    return "language" in document and "areas" in document


def read(documents: Sequence[Node], into: Collector) -> None:
    documents = [each for each in documents if into.locales.admit(each["language"].optional_text(), each.origin)]
    if any(document["intents"] or document["data"] for document in documents):
        into.locales.refuse_mix()
    reader = _Reader(documents, into.locales.current or "en", into)
    for document in documents:
        # In the newer layout, a file's folder names its intent.
        folder = Path(document.origin.file).absolute().parent.name
        for name, intent in document["intents"].fields().items():
            reader.read_blocks(name, intent["data"])
        if document["data"]:
            reader.read_blocks(folder, document["data"])
        for test in document["tests"]:
            intent_name = test["intent"]["name"].optional_text() or folder
            for sentence in test["sentences"]:
                into.add(sentence.text(), intent_name, (), sentence.origin, split="test")
            if test["slots"] or test["intent"]["slots"]:
                message = "Tests give slot values but not their places, so only their intents are read."
                into.note_once("slots of tests left out", message, test.origin)
    reader.hand_over_other_lists()


class _Reader:
    def __init__(self, documents: Sequence[Node], language: str, into: Collector) -> None:
        self._into = into
        self._language = language
        self._rules = _definitions(documents, "expansion_rules")
        self._lists = _definitions(documents, "lists")
        self._used: set[str] = set()
        self._skip_words = [word.text() for document in documents for word in document["skip_words"]]
        self._entries: dict[int, list[Entry]] = {}  # by the id() of a list's definition
        self._listed: set[tuple[str, int]] = set()
        self._shared = Compiler(self._rules, partial(self._blank, self._lists))
        for key, slot in _HOME.items():
            if things := [thing for document in documents for thing in document[key] if thing["name"]]:
                names = dict.fromkeys(thing["name"].text() for thing in things)
                into.vocabulary.add_list(slot, map(Entry, names), things[0].origin)

    def read_blocks(self, intent: str, blocks: Node) -> None:
        if not any(block["sentences"] for block in blocks):
            self._into.note_no_sentences(intent, blocks.origin)
        for block in blocks:
            compiler = self._shared
            if block["expansion_rules"] or block["lists"]:
                lists = self._lists | _definitions([block], "lists")
                compiler = Compiler(self._rules | _definitions([block], "expansion_rules"), partial(self._blank, lists))
            fixed = {"domain": block["inferred_domain"]} if block["inferred_domain"] else {}
            if fixed := fixed | block["slots"].fields():
                values = {name: value.text_of_any() for name, value in fixed.items()}
                self._into.note_fixed_slots(values, next(iter(fixed.values())).origin)
            for sentence in block["sentences"]:
                body = self._with_skip_words(compiler.compile(sentence))
                self._into.templates.append(Template(intent, sentence.text(), body, sentence.origin))

    def hand_over_other_lists(self) -> None:
        """A list that no template here uses may be meant for a slot of another format."""
        for name, definitions in self._lists.items():
            for definition in definitions:
                if name not in self._used and definition["values"]:
                    self._into.vocabulary.add_list(name, self._values(definition), definition.origin)

    def _with_skip_words(self, body: Part) -> Part:
        """Home Assistant ignores words like "please", so a model has to learn to."""
        if not self._skip_words:
            return body
        word = Group(Order.ONE_OF, self._skip_words)
        polite = Group(Order.SHUFFLED, [Group(Order.IN_TURN, [" ", part, " "]) for part in (body, word)])
        return Group(Order.ONE_OF, [body] * _PLAIN_PER_POLITE + [polite])

    def _blank(self, lists: Definitions, reference: ListReference, template: Node) -> Part:
        name, vocabulary = reference.list_name, self._into.vocabulary
        slot = None if reference.is_capture else reference.slot_name
        self._used.add(name)
        definitions = lists.get(name, [])
        if reference.is_inline_range:
            bounds = dict(zip(("from", "to", "step"), reference.get_inline_range() or (), strict=True))
            definitions = [Node({"range": bounds}, template.origin)]
        draws: list[Draw] = []
        for definition in definitions:
            if numbers := definition["range"]:
                draws.append(_range(numbers, self._language))
                if slot:
                    kind = Kind.PERCENT if numbers["type"].value == "percentage" else Kind.NUMBER
                    vocabulary.declare_kind(slot, kind, numbers.origin)
                if numbers["multiplier"]:
                    self._into.note("fields left out", "Numbers resolve as said, with no 'multiplier'.", numbers.origin)
            elif entries := self._values(definition):
                draws.append(partial(_pick, entries))
                if slot and (slot, id(entries)) not in self._listed:
                    self._listed.add((slot, id(entries)))
                    vocabulary.add_list(slot, entries, definition.origin)
        if draws:
            return Group(Order.ONE_OF, [Blank(slot, name, draw) for draw in draws])
        if slot:
            vocabulary.declare(slot, name, template.origin)
        return Blank(slot, name)

    def _values(self, definition: Node) -> list[Entry]:
        if id(definition.value) not in self._entries:
            entries = self._entries[id(definition.value)] = []
            compiler = Compiler(self._rules, _refuse_list)
            for value in definition["values"]:
                said, meant = (value["in"], value["out"]) if isinstance(value.value, dict) else (value, None)
                texts = [entry.text for entry in wordings(compiler.compile(said))]
                if len(texts) > MOST_WORDINGS:
                    self._into.note("wordings left out", f"The first {MOST_WORDINGS} are kept.", value.origin)
                entries += [Entry(text, meant.text_of_any() if meant else None) for text in texts[:MOST_WORDINGS]]
        return self._entries[id(definition.value)]


def _definitions(documents: Sequence[Node], key: str) -> Definitions:
    """A name that several files define has all their definitions, so that the files' order does not matter."""
    found: Definitions = {}
    for document in documents:
        for name, definition in document[key].fields().items():
            found.setdefault(name, []).append(definition)
    return found


def _refuse_list(reference: ListReference, value: Node) -> Part:
    raise value.error(f"A listed value refers to the list {{{reference.list_name}}}. Make it a rule.")


def _pick(entries: list[Entry], rng: Random) -> Entry:
    return rng.choice(entries)


def _range(numbers: Node, language: str) -> Draw:
    first, last = numbers["from"].integer(), numbers["to"].integer()
    step = numbers["step"].integer() if numbers["step"] else 1
    if first > last or step < 1:
        raise numbers.error("The range is empty. Let 'from' be at most 'to', and 'step' at least 1.")
    words_language = numbers["words_language"].optional_text() or language
    return numbers_of(
        range(first, last + 1, step),
        words_language if numbers["words"].flag(default=True) else None,
        in_words=SHARE_IN_WORDS if numbers["digits"].flag(default=True) else 1,
        tenths=_FRACTIONS.get(numbers["fractions"].optional_text() or "", (0,)),
    )
