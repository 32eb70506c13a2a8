"""Sentence templates, and the sentences that are drawn from them. No template is ever expanded whole."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from random import Random

from soda.data import typed_values
from soda.data.example import Example, Origin, Span
from soda.data.reading.built_in_types import built_in_kind
from soda.data.reading.vocabulary import Entry, Vocabulary

Draw = Callable[[Random], Entry]

_SENTENCES = 3000  # from all templates together, as far as the next two allow
_FEWEST, _MOST = 4, 30  # from each
_TRIES = 4  # for a sentence that the template has not given yet
_ONSETS = ("", "b", "br", "ch", "d", "f", "g", "gr", "h", "j", "k", "l", "m", "n", "p", "r", "s", "st", "t", "v", "w")
_RIMES = ("a", "an", "ar", "e", "ed", "el", "er", "i", "ing", "is", "o", "om", "oo", "ot", "u", "un", "y")


@dataclass(frozen=True, slots=True)
class Blank:
    """The place of a slot. Without `draw`, the values come from a list named after its type or after the slot."""

    slot: str | None  # None for words that are drawn but not labelled
    type_name: str
    draw: Draw | None = None

    @classmethod
    def holding(cls, slot: str, entry: Entry) -> "Blank":
        return cls(slot, slot, lambda rng: entry)


class Order(Enum):
    IN_TURN = auto()
    ONE_OF = auto()
    SHUFFLED = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    order: Order
    parts: Sequence["Part"]


Part = str | Blank | Group


@dataclass(frozen=True, slots=True)
class Template:
    intent: str
    text: str  # as written
    body: Part
    origin: Origin
    sentences: int | None = None  # how many to draw, if not the share that all templates get
    english: bool = True  # built-in types are only worded in English


def draw_sentences(
    templates: Sequence[Template],
    vocabulary: Vocabulary,
    written: Sequence[Example],
    seed: int,
    note: Callable[[str, str, Origin], None],
) -> Iterator[Example]:
    """Every template gives the same number, so one with few wordings repeats them. `written` lends its slot values."""
    labelled: dict[str | None, list[Entry]] = {}
    for example in written:
        for span in example.slots:
            labelled.setdefault(span.name, []).append(Entry(example.text[span.start : span.end], span.value))
    lacking: dict[str, Origin] = {}

    @cache
    def values(slot: str | None, type_name: str, english: bool) -> Draw | None:
        kind = built_in_kind(type_name)
        if kind and english:
            return lambda rng: Entry(typed_values.draw(kind, rng))
        entries = vocabulary.entries(type_name) or vocabulary.entries(slot or "") or labelled.get(slot)
        if entries:
            return lambda rng: rng.choice(entries)
        return (lambda rng: Entry(str(rng.randint(1, 100)))) if kind in ("number", "percent") else None

    def fill(template: Template, rng: Random, blank: Blank) -> Entry:
        draw = blank.draw or values(blank.slot, blank.type_name, template.english)
        if draw is None:
            lacking.setdefault(blank.type_name, template.origin)
        return (draw or _made_up)(rng)

    share = min(max(_SENTENCES // len(templates), _FEWEST), _MOST)
    for template in templates:
        # A generator of its own keeps a template's sentences the same when other files are added.
        rng = Random(f"{seed} {template.intent} {template.text}")
        given = set()
        for _ in range(template.sentences or share):
            for _ in range(_TRIES):
                text, spans = _join(_pieces(template.body, rng, partial(fill, template, rng)))
                if text and text not in given:
                    break
            given.add(text)
            yield Example(text, template.intent, spans, template.origin, f"{template.intent}: {template.text}")
    for name, origin in lacking.items():
        cure = f"Add a YAML file with: lists: {{{name}: {{values: [first value, second value]}}}}"
        note("slot types without values", f"{name!r} has none, so made-up words stand in. {cure}", origin)


def _pieces(part: Part, rng: Random, fill: Callable[[Blank], Entry]) -> Iterator[tuple[Entry, str | None]]:
    if isinstance(part, str):
        yield Entry(part), None
    elif isinstance(part, Blank):
        yield fill(part), part.slot
    elif part.order is Order.ONE_OF:
        yield from _pieces(rng.choice(part.parts), rng, fill)
    else:
        for each in rng.sample(part.parts, len(part.parts)) if part.order is Order.SHUFFLED else part.parts:
            yield from _pieces(each, rng, fill)


def _join(pieces: Iterator[tuple[Entry, str | None]]) -> tuple[str, tuple[Span, ...]]:
    """Options that were not taken leave spaces behind, of which one is kept."""
    text = ""
    spans = []
    for (piece, value), slot in pieces:
        if piece[:1].isspace() and text[-1:] not in ("", " "):
            text += " "
        if words := " ".join(piece.split()):
            if slot is not None:
                spans.append(Span(slot, len(text), len(text) + len(words), None if value == words else value))
            text += words + " " * piece[-1].isspace()
    return text.rstrip(), tuple(spans)


def _made_up(rng: Random) -> Entry:
    """Words that mean nothing, from which a model learns to find the slot by the words around it."""
    lengths = [rng.randint(2, 3) for _ in range(rng.choice((1, 1, 2, 2, 3)))]
    return Entry(" ".join("".join(rng.choice(_ONSETS) + rng.choice(_RIMES) for _ in range(n)) for n in lengths))
