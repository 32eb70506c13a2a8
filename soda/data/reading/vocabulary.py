"""Ties value lists, synonyms and declared types to slots, which may be named in other files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from soda.core import _native
from soda.data.dataset import AddNote, Dataset
from soda.data.example import Example, Origin, tidy_name
from soda.data.kinds import Kind
from soda.data.reading.built_in_types import built_in_kind, is_built_in, is_free_text
from soda.errors import TextError
from soda.features.tokens import tokenize

_SURELY_SHORT = 1000  # characters, which are within both limits on a sentence
_MOST_AFFIXED = 1000  # synonyms of one slot that are made by adding affixes, which a model file has to hold


class Entry(NamedTuple):
    text: str
    value: str | None = None  # canonical


@dataclass(frozen=True, slots=True)
class _List:
    name: str
    entries: Sequence[Entry]
    origin: Origin


def entries_of(value: str, synonyms: Iterable[str]) -> list[Entry]:
    """A listed value and its other wordings."""
    others = [Entry(text, value) for text in synonyms if text != value]
    if not others:
        return [Entry(value)]
    # Beside its wordings, a name like living_room is an id that nobody says.
    return others if "_" in value else [Entry(value, value), *others]


class Vocabulary:
    def __init__(self, note: AddNote) -> None:
        self._note = note
        self._lists: list[_List] = []
        self._loose_synonyms: list[_List] = []
        self._slots_of_type: dict[str, dict[str, None]] = {}
        self._kinds: dict[str, dict[Kind | None, Origin]] = {}
        self._listed_texts: set[str] = set()
        self._affixes: dict[str, Counter[tuple[str, str]]] = {}  # slot -> prefix and suffix -> uses

    def add_list(self, name: str, entries: Iterable[Entry], origin: Origin) -> None:
        """Values for the slots of the type `name`, or else for the slot of that name."""
        self._lists.append(_List(tidy_name(name), self._usable(entries, origin), origin))
        self._listed_texts.update(entry.text for entry in self._lists[-1].entries)

    def is_listed(self, text: str) -> bool:
        return text in self._listed_texts

    def add_affixes(self, slot: str, prefix: str, suffix: str) -> None:
        """The slot's listed values are also said with these attached, and then mean the same."""
        self._affixes.setdefault(tidy_name(slot), Counter())[prefix, suffix] += 1

    def add_synonyms(self, value: str, texts: Iterable[str], origin: Origin) -> None:
        """Wordings of a value that name no slot, as Rasa has them."""
        entries = self._usable((Entry(text, value) for text in texts), origin)
        self._loose_synonyms.append(_List(value.strip(), entries, origin))

    def declare(self, slot: str, type_name: str, origin: Origin) -> None:
        slot, type_name = tidy_name(slot), tidy_name(type_name)
        slots = self._slots_of_type.setdefault(type_name, {})
        if slot in slots:
            return
        slots[slot] = None
        if kind := built_in_kind(type_name):
            self.declare_kind(slot, kind, origin)
        elif is_built_in(type_name) and not is_free_text(type_name):
            self._kinds.setdefault(slot, {}).setdefault(None, origin)
            message = f"{type_name}: the slot {slot!r} is learned and found as text, and is not resolved."
            self._note("built-in types that SoDA lacks", message, origin)

    def declare_kind(self, slot: str, kind: Kind, origin: Origin) -> None:
        self._kinds.setdefault(tidy_name(slot), {}).setdefault(kind, origin)

    def entries(self, name: str) -> list[Entry]:
        return [entry for each in self._lists if each.name == tidy_name(name) for entry in each.entries]

    def fill(self, dataset: Dataset, training: Sequence[Example]) -> None:
        """Sets the values, synonyms and kinds of `dataset`. Only `training` adds synonyms: tests teach nothing."""
        known = _texts_of_slots(dataset)
        tables = _Tables(self._note)
        self._fill_from_lists(tables, known)
        self._fill_from_loose_synonyms(tables, known)
        # The first value for a text counts, and so the user's own.
        for example in sorted(training, key=lambda example: example.model_labelled):
            for span in example.slots:
                if span.value is not None and span.value != (text := example.text[span.start : span.end]):
                    tables.add(span.name, [Entry(text, span.value)], example.origin or Origin(""), listed=False)
        for slot, uses in self._affixes.items():
            tables.add_affixed(slot, [affixes for affixes, _ in uses.most_common()])
        dataset.values = {slot: list(texts) for slot, texts in sorted(tables.values.items())}
        dataset.synonyms = {slot: dict(pairs.values()) for slot, pairs in sorted(tables.synonyms.items())}
        dataset.kinds = {slot: kind for slot in known if (kind := self._kind(slot))}

    def _fill_from_lists(self, tables: "_Tables", known: dict[str, set[str]]) -> None:
        # Every list finds its slots before any adds to `known`, so that their order does not matter.
        slots_of_lists = [self._slots_for(each, known) for each in self._lists]
        for each, slots in zip(self._lists, slots_of_lists, strict=True):
            for slot in slots:
                tables.add(slot, each.entries, each.origin, listed=True)
                known[slot].update(entry.text.casefold() for entry in each.entries)

    def _fill_from_loose_synonyms(self, tables: "_Tables", known: dict[str, set[str]]) -> None:
        for each in self._loose_synonyms:
            texts = {each.name.casefold(), *(entry.text.casefold() for entry in each.entries)}
            slots = [slot for slot in known if not texts.isdisjoint(known[slot])]
            # Rasa applies a synonym to any slot. Only one that is known to take the value is also taught its wordings.
            for slot in slots or known:
                tables.add(slot, each.entries, each.origin, listed=bool(slots))
            if not known:
                self._note("synonyms left out", f"No sentence labels a slot that could be {each.name!r}.", each.origin)

    def _usable(self, entries: Iterable[Entry], origin: Origin) -> list[Entry]:
        usable = []
        for text, value in entries:
            if len(text) > _SURELY_SHORT and _is_past_limits(text):
                message = f"{text[:40] + '…'!r} is longer than a sentence may be. Write one value a line."
                self._note("listed values left out", message, origin)
            elif text.strip():
                usable.append(Entry(text.strip(), (value or "").strip() or None))
        return usable

    def _slots_for(self, listed: _List, known: dict[str, set[str]]) -> list[str]:
        slots = [slot for slot in self._slots_of_type.get(listed.name, ()) if slot in known]
        slots = slots or [slot for slot in known if slot == listed.name]
        slots = slots or [slot for slot in known if listed.name.casefold() in _forms(slot.casefold())]
        if slots or not listed.entries:
            return slots
        texts = {entry.text.casefold() for entry in listed.entries}
        slots = [slot for slot, seen in known.items() if len(seen & texts) >= max(2, len(seen) / 2)]
        if slots:
            message = f"{listed.name!r} names no slot. It is used for {', '.join(slots)}, whose values it holds."
            self._note("value lists matched by their values", message, listed.origin)
        else:
            message = f"{listed.name!r} is the name or type of no labelled slot. Name it after its slot."
            self._note("value lists left out", message, listed.origin)
        return slots

    def _kind(self, slot: str) -> Kind | None:
        kinds = self._kinds.get(slot, {})
        if len(kinds) > 1:
            places = " and ".join(f"{kind or 'another type'} ({origin})" for kind, origin in kinds.items())
            message = f"{slot!r} is declared as {places}, so it has no kind. Pick one with --slot-type."
            self._note("slots with two types", message, next(iter(kinds.values())))
        return next(iter(kinds)) if len(kinds) == 1 else None


class _Tables:
    def __init__(self, note: AddNote) -> None:
        self._note = note
        self.values: dict[str, dict[str, None]] = {}
        self.synonyms: dict[str, dict[str, tuple[str, str]]] = {}  # slot -> text in lower case -> text and value
        self._by_key: dict[tuple[str, int], tuple[str, str]] = {}  # as a model looks them up

    def add(self, slot: str, entries: Iterable[Entry], origin: Origin, *, listed: bool) -> None:
        for text, value in entries:
            if listed:
                self.values.setdefault(slot, {})[text] = None
            if value is not None:
                kept = self.synonyms.setdefault(slot, {}).setdefault(text.casefold(), (text, value))[1]
                if kept != value:
                    message = f"As {slot!r}, {text!r} already stands for {kept!r}, and cannot also be {value!r}."
                    self._note("synonyms left out", message, origin)
                else:
                    self._note_alike(slot, text, value, origin)

    def add_affixed(self, slot: str, affixes: Sequence[tuple[str, str]]) -> None:
        """Gives each listed value, with each prefix and suffix, the meaning that it has alone."""
        texts = self.values.get(slot, {})
        if not texts:
            return
        synonyms = self.synonyms.setdefault(slot, {})
        forms = ((prefix + text + suffix, text) for prefix, suffix in affixes for text in texts)
        for form, text in islice(forms, _MOST_AFFIXED):
            if form not in texts:
                _, value = synonyms.get(text.casefold(), (text, text))
                synonyms.setdefault(form.casefold(), (form, value))

    def _note_alike(self, slot: str, text: str, value: str, origin: Origin) -> None:
        key = _native.value_key(text)
        other, other_value = self._by_key.setdefault((slot, key), (text, value))
        if key and other_value != value:
            message = (
                f"As {slot!r}, {text!r} and {other!r} get one value, and not {value!r} and {other_value!r}: "
                "accents, hyphens and apostrophes are not compared. Tell them apart by the slot's text."
            )
            self._note("synonyms that a model cannot tell apart", message, origin)


def _texts_of_slots(dataset: Dataset) -> dict[str, set[str]]:
    """For each slot, the texts and values that sentences give it, in lower case."""
    known: dict[str, set[str]] = {}
    for example in dataset.everything():
        for span in example.slots:
            texts = known.setdefault(span.name, set())
            texts.add(example.text[span.start : span.end].casefold())
            texts.add((span.value or "").casefold())
    return {slot: texts - {""} for slot, texts in sorted(known.items())}


def _forms(name: str) -> tuple[str, ...]:
    """A list is often named in the plural."""
    return name, f"{name}s", f"{name}es", f"{name.removesuffix('y')}ies"


def _is_past_limits(text: str) -> bool:
    try:
        tokenize(text)
    except TextError:
        return True
    return False
