"""Draws sentences from templates."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from soda.data.dataset import AddNote
from soda.data.example import Example, Origin, Span
from soda.data.kinds import Kind
from soda.data.reading.built_in_types import built_in_kind
from soda.data.reading.templates.parts import Blank, Draw, Order, Part, Template
from soda.data.reading.vocabulary import Entry, Vocabulary
from soda.errors import TextError
from soda.features.tokens import tokenize
from soda.locales import fresh

_SENTENCES = 3000  # from all templates together, as far as the next two allow
_FEWEST, _MOST = 4, 30  # from each
_TRIES = 4  # for a sentence that the template has not given yet
_ONSETS = ("", "b", "br", "ch", "d", "f", "g", "gr", "h", "j", "k", "l", "m", "n", "p", "r", "s", "st", "t", "v", "w")
_RIMES = ("a", "an", "ar", "e", "ed", "el", "er", "i", "ing", "is", "o", "om", "oo", "ot", "u", "un", "y")


class _Piece(NamedTuple):
    text: str
    value: str | None = None
    slot: str | None = None
    role: str | None = None


class Drawer:
    """`written` sentences lend their slots' values to types that have no list."""

    def __init__(self, vocabulary: Vocabulary, written: Sequence[Example], locale: str | None, note: AddNote) -> None:
        self._vocabulary = vocabulary
        self._locale = locale
        self._note = note
        self._labelled: dict[str | None, list[Entry]] = {}
        for example in written:
            for span in example.slots:
                entry = Entry(example.text[span.start : span.end], span.value)
                self._labelled.setdefault(span.name, []).append(entry)
        self._draws: dict[tuple[str | None, str], Draw] = {}  # by slot and type
        self._without_values: dict[str, Origin] = {}  # by type

    def sentences(self, templates: Sequence[Template], seed: int) -> Iterator[Example]:
        """Every template gives the same number, so one with few wordings repeats them."""
        share = min(max(_SENTENCES // len(templates), _FEWEST), _MOST)
        for template in templates:
            # A generator of its own keeps a template's sentences the same when other files are added.
            rng = Random(f"{seed} {template.intent} {template.text}")
            given = set()
            for _ in range(template.sentences or share):
                for _ in range(_TRIES):
                    text, spans = _join(self._pieces(template.body, rng, template.origin))
                    if text and text not in given:
                        break
                given.add(text)
                whole = self._with_affixes(text, spans)
                yield Example(text, template.intent, whole, template.origin, f"{template.intent}: {template.text}")
        for name, origin in self._without_values.items():
            cure = f"Add a YAML file with: lists: {{{name}: {{values: [first value, second value]}}}}"
            self._note("slot types without values", f"{name!r} has none, so made-up words stand in. {cure}", origin)

    def _pieces(self, part: Part, rng: Random, origin: Origin) -> list[_Piece]:
        if isinstance(part, str):
            return [_Piece(part)]
        if isinstance(part, Blank):
            entry = (part.draw or self._draw_for(part, origin))(rng)
            return [_Piece(entry.text, entry.value, part.slot, part.role)]
        inner = part.parts
        if part.order is Order.ONE_OF:
            inner = [rng.choice(inner)]
        elif part.order is Order.SHUFFLED:
            inner = rng.sample(inner, len(inner))
        pieces = [piece for each in inner for piece in self._pieces(each, rng, origin)]
        if part.slot is None and (part.value is None or any(piece.slot for piece in pieces)):
            return pieces
        meant = "".join(piece.text if piece.value is None else f" {piece.value} " for piece in pieces)
        value = " ".join(meant.split()) if part.value is None else part.value
        return [_Piece("".join(piece.text for piece in pieces), value, part.slot)]

    def _draw_for(self, blank: Blank, origin: Origin) -> Draw:
        key = blank.slot, blank.type_name
        if key not in self._draws:
            self._draws[key] = self._values_of(blank) or _made_up
            if self._draws[key] is _made_up:
                self._without_values.setdefault(blank.type_name, origin)
        return self._draws[key]

    def _values_of(self, blank: Blank) -> Draw | None:
        kind = built_in_kind(blank.type_name)
        if kind and fresh.has_words(self._locale):
            return lambda rng: Entry(fresh.draw(kind, rng, self._locale))
        listed = self._vocabulary.entries(blank.type_name) or self._vocabulary.entries(blank.slot or "")
        if entries := listed or self._labelled.get(blank.slot):
            return lambda rng: rng.choice(entries)
        if kind and kind is not Kind.RECURRENCE:  # the others can be written in digits and signs
            return lambda rng: Entry(fresh.draw(kind, rng, self._locale))
        return None

    def _with_affixes(self, text: str, spans: list[Span]) -> tuple[Span, ...]:
        """A model labels whole tokens, so the slot of `{room}ssa` takes in its ending and keeps its value."""
        if all(_has_spaces_around(text, span) for span in spans):
            return tuple(spans)
        with suppress(TextError):  # the collector reports it, with the line
            tokens = tokenize(text)
            for index, span in enumerate(spans):
                touched = [token for token in tokens if token.start < span.end and span.start < token.end]
                start = min([span.start, *(token.start for token in touched)])
                end = max([span.end, *(token.end for token in touched)])
                shared = any(other.start < end and start < other.end for other in spans if other is not span)
                if (start, end) != (span.start, span.end) and not shared:
                    self._vocabulary.add_affixes(span.name, text[start : span.start], text[span.end : end])
                    words = text[span.start : span.end]
                    value = span.value or (words if self._vocabulary.is_listed(words) else None)
                    spans[index] = replace(span, start=start, end=end, value=value)
        return tuple(spans)


def _has_spaces_around(text: str, span: Span) -> bool:
    return not (text[max(span.start - 1, 0) : span.start] + text[span.end : span.end + 1]).strip()


def _join(pieces: list[_Piece]) -> tuple[str, list[Span]]:
    """Options that were not taken leave spaces behind, of which one is kept."""
    text = ""
    spans = []
    for piece in pieces:
        if piece.text[:1].isspace() and text[-1:] not in ("", " "):
            text += " "
        if words := " ".join(piece.text.split()):
            if piece.slot is not None:
                value = None if piece.value in (words, "") else piece.value
                spans.append(Span(piece.slot, len(text), len(text) + len(words), value, piece.role))
            text += words + " " * piece.text[-1].isspace()
    return text.rstrip(), spans


def _made_up(rng: Random) -> Entry:
    """Words that mean nothing, from which a model learns to find the slot by the words around it."""
    syllable_counts = [rng.randint(2, 3) for _ in range(rng.choice((1, 1, 2, 2, 3)))]
    words = ["".join(rng.choice(_ONSETS) + rng.choice(_RIMES) for _ in range(count)) for count in syllable_counts]
    return Entry(" ".join(words))
