"""Takes what the readers find, checks it, and merges it into one Dataset."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from soda.data.alignment import fits_tokens
from soda.data.dataset import SPLITS, Dataset, Note
from soda.data.example import Example, Origin, Span, tidy_name
from soda.data.model_labelled import without_copies
from soda.data.reading.declared_functions import DeclaredFunctions
from soda.data.reading.locales import Locales
from soda.data.reading.templates.drawing import Drawer
from soda.data.reading.templates.parts import Template
from soda.data.reading.vocabulary import Vocabulary
from soda.errors import DataError, TextError
from soda.features.tokens import Token, tokenize

LONGEST_SENTENCE = 16 << 10  # bytes
MOST_TOKENS = 1024
OFF_TOKEN_EDGES = "slots that miss token edges"
NOT_LABELLED = "entities that the sentences do not label"

_PLAIN_WORD = re.compile("[A-Za-z0-9]")
_NOT_IN_LABELS = re.compile("[\0-\x1f\ud800-\udfff]")


class Collector:
    def __init__(self, locale: str | None = None) -> None:
        self.split: str | None = None  # what the name of the file being read says
        self.vocabulary = Vocabulary(self.note)
        self.locales = Locales(self.note, locale)
        self.functions = DeclaredFunctions(self.note)
        self.templates: list[Template] = []
        self._examples: dict[str | None, list[Example]] = {}
        self._notes: dict[Note, None] = {}
        self._noted_once: set[tuple[str, str]] = set()
        self._unless_labelled: list[tuple[str, Note]] = []
        self._guessed_splits: list[Note] = []

    @property
    def notes(self) -> list[Note]:
        return list(self._notes)

    def note(self, topic: str, message: str, origin: Origin | None) -> None:
        self._notes[Note(topic, message, origin)] = None

    def note_once(self, topic: str, message: str, origin: Origin) -> None:
        """For what may stand on every line of a file."""
        if (message, origin.file) not in self._noted_once:
            self._noted_once.add((message, origin.file))
            self.note(topic, message, origin)

    def note_unless_labelled(self, slot: str, source: str, origin: Origin) -> None:
        """For an entity that another tool found without labels. `source` says how, as in "came from spaCy"."""
        message = f"{slot!r} {source}. Label it in some sentences, or a model will never find it."
        self._unless_labelled.append((slot, Note(NOT_LABELLED, message, origin)))

    def note_no_sentences(self, intent: str, origin: Origin) -> None:
        self.note("intents without sentences left out", f"{intent!r} has none.", origin)

    def note_fixed_slots(self, values: Mapping[str, str], origin: Origin) -> None:
        """For slots that a template sets, whatever is said."""
        slots = ", ".join(f"{name}={value}" for name, value in values.items())
        message = f"No words stand for {slots}, so a model cannot return that. Label the words, or split the intent."
        self.note("fixed slots left out", message, origin)

    def note_regex(self, name: str, origin: Origin) -> None:
        self.note("regexes left out", f"{name!r}: a model learns from labelled sentences only.", origin)

    def note_guessed_split(self, origin: Origin) -> None:
        """Heard only if files that name no split are read too, since `speed_test.yml` may well be one of those."""
        message = f"By its name this is the '{self.split}' split, which is not trained on. If it is not, rename it."
        self._guessed_splits.append(Note("splits told from a name", message, origin))

    def count(self, split: str | None) -> int:
        return len(self._examples.get(split, ()))

    def refuse_long(self, text: str, origin: Origin, *, marked: bool = False) -> None:
        """`marked` text has room for its labels."""
        limit = LONGEST_SENTENCE * (4 if marked else 1)
        if len(text) > limit // 4 and len(text[: limit + 1].encode(errors="replace")) > limit:
            raise DataError(f"{origin}: The sentence is past the limit of {LONGEST_SENTENCE >> 10} KiB. Split it.")

    def add(
        self,
        text: str,
        intent: str | None,
        slots: Iterable[Span],
        origin: Origin,
        *,
        split: str | None = None,
        now: datetime | None = None,
        model_labelled: bool = False,
    ) -> None:
        if not text.strip():
            self.note("empty sentences left out", "There is no text.", origin)
            return
        spans = self._checked(text, slots, origin)
        example = Example(text, _label(intent, origin), spans, origin, now=now, model_labelled=model_labelled)
        self._examples.setdefault(split or self.split, []).append(example)

    def finish(self, seed: int = 0) -> Dataset:
        found = self._settle_splits()
        training = found.get("train", found.get(None, []))
        if self.templates:
            training += self._drawn(training, seed)
        self._drop_model_labelled_copies(training, [example for examples in found.values() for example in examples])
        for examples in found.values():
            examples[:] = self.functions.bind(examples)
        dataset = Dataset({name: found[name] for name in SPLITS if found.get(name)}, found.get(None, []))
        dataset.locale = self.locales.finish()
        self.vocabulary.fill(dataset, training)
        self.functions.fill(dataset, training)

        everything = dataset.everything()
        labelled = {span.name for example in everything for span in example.slots}
        self._notes.update({note: None for slot, note in self._unless_labelled if slot not in labelled})
        if any(example.intent for example in everything):
            for example in everything:
                if example.intent is None:
                    self.note("sentences without an intent", "It counts for slots only.", example.origin)
        self._note_spellings(everything)
        dataset.notes = self.notes
        return dataset

    def _settle_splits(self) -> dict[str | None, list[Example]]:
        """Either all sentences are in no split, under None, or each is in one."""
        found = self._examples
        splits = found.keys() | ({"train"} if self.templates else set())
        if len(splits) <= 1 or found.keys() == {None}:
            # Whoever names only dev.jsonl means those sentences, whatever the command.
            return {None: next(iter(found.values()), [])}
        if found.get(None):
            self._notes.update(dict.fromkeys(self._guessed_splits))
        # Sentences of no split would otherwise be both trained on and tested on.
        found["train"] = found.get("train", []) + found.pop(None, [])
        return found

    def _drop_model_labelled_copies(self, training: list[Example], everything: list[Example]) -> None:
        """They could contradict the user, or teach a model its test."""
        kept = without_copies(training, everything)
        kept_ids = set(map(id, kept))
        for example in training:
            if id(example) not in kept_ids:
                message = f"{example.text!r} is among your own sentences too, and your labels count."
                self.note("model-labelled sentences left out", message, example.origin)
        training[:] = kept

    def _note_spellings(self, examples: list[Example]) -> None:
        first_uses: dict[tuple[str, str], Origin | None] = {}
        for example in examples:
            first_uses.setdefault(("intent", example.intent or ""), example.origin)
            for span in example.slots:
                first_uses.setdefault(("slot", span.label), example.origin)
        spellings: dict[tuple[str, str], str] = {}
        for (sort, label), origin in first_uses.items():
            plain = re.sub(r"[\s._-]", "", unicodedata.normalize("NFKC", label).casefold())
            if (other := spellings.setdefault((sort, plain or label), label)) != label:
                message = f"The {sort}s {other!r} and {label!r} are learned as two. If they are one, spell them alike."
                self.note("labels spelled two ways", message, origin)

    def _drawn(self, written: list[Example], seed: int) -> list[Example]:
        drawn = []
        self.locales.refuse_mix()
        drawer = Drawer(self.vocabulary, written, self.locales.current, self.note)
        for example in drawer.sentences(self.templates, seed):
            origin = example.origin or Origin("")
            if example.text:
                slots = self._checked(example.text, example.slots, origin)
                drawn.append(replace(example, intent=_label(example.intent, origin), slots=slots))
            else:
                self.note("empty sentences left out", "The template gave no text.", origin)
        return drawn

    def _checked(self, text: str, slots: Iterable[Span], origin: Origin) -> tuple[Span, ...]:
        self.refuse_long(text, origin)
        tidy = [span for each in slots if (span := self._tidy(text, each, origin))]
        kept: list[Span] = []
        for span in sorted(tidy, key=lambda span: (span.start, -span.end)):
            if not kept or kept[-1].end <= span.start:
                kept.append(span)
            elif span != kept[-1]:
                message = f"{_show(text, span)} overlaps {_show(text, kept[-1])}, and a word takes only one label."
                self.note("overlapping slots left out", message, origin)

        # Most sentences are settled without the tokenizer.
        doubtful = [span for span in kept if not _stands_alone(text, span)]
        if doubtful or len(text) > MOST_TOKENS or not _PLAIN_WORD.search(text):
            tokens = _tokens(text, origin)
            if not tokens:
                self.note("sentences without words", f"{text!r} can never be given an intent or a slot.", origin)
            for span in doubtful:
                if not fits_tokens(tokens, span.start, span.end):
                    touched = [each for each in tokens if span.start < each.end and each.start < span.end]
                    words = [text[each.start : each.end] for each in touched]
                    message = f"{_show(text, span)} does not start and end with its tokens {words}. Label whole tokens."
                    self.note(OFF_TOKEN_EDGES, message, origin)
        return tuple(kept)

    def _tidy(self, text: str, span: Span, origin: Origin) -> Span | None:
        name, words = _label(span.name, origin), text[span.start : span.end]
        if not name:
            raise DataError(f"{origin}: The slot {words!r} has no name. Give it one.")
        if not 0 <= span.start < span.end <= len(text) or not words.strip():
            message = f"{name!r} at {span.start}-{span.end} holds no words of a text of {len(text)} characters."
            self.note("slots outside the text left out", message, origin)
            return None
        start, end = span.end - len(words.lstrip()), span.start + len(words.rstrip())
        return Span(name, start, end, span.value or None, _label(span.role, origin), span.resolved)


def _label(label: str | None, origin: Origin) -> str | None:
    label = tidy_name(label or "")
    if _NOT_IN_LABELS.search(label):
        raise DataError(f"{origin}: The label {label[:80]!r} has a line break or a control character. Remove it.")
    return label or None


def _stands_alone(text: str, span: Span) -> bool:
    """Whether the span plainly starts and ends with a token."""
    edges = text[span.start] + text[span.end - 1]
    beside = text[max(span.start - 1, 0) : span.start] + text[span.end : span.end + 1]
    return edges.isascii() and edges.isalnum() and not beside.strip(" ")


def _tokens(text: str, origin: Origin) -> list[Token]:
    try:
        return tokenize(text)
    except TextError as error:
        raise DataError(f"{origin}: {error}") from None


def _show(text: str, span: Span) -> str:
    return f"{span.label} {text[span.start : span.end]!r} ({span.start}-{span.end})"
