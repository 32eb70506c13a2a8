"""Writes sentences as JSON Lines, Rasa YAML or CoNLL, and says what the format cannot hold."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from soda.data.dataset import Dataset, Note
from soda.data.example import Example, Origin, Span
from soda.data.model_labelled import MARK, MARK_FIELD, READS_LIKE_FIELD
from soda.data.reading.collector import Collector
from soda.data.reading.marks import read_marks
from soda.errors import DataError, SettingError
from soda.features.tokens import tokenize
from soda.files import write_atomically

Writer = Callable[[Sequence[Example], Dataset, list[Note]], str]
_ReadsLike = Mapping[Example, str]  # from a sentence to another intent

_GENERATED_HEADING = """\
# Model-labelled: a language model wrote these sentences for 'soda data generate'. Correct or delete any that are wrong.
# Look first at the blocks with 'reads_like'. A block without its metadata counts as your own.
"""
_NOT_WRITTEN = "sentences not written"
_LINE_BREAK = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")  # or what YAML cannot print


def writer_for(path: Path) -> Writer:
    writers = {".jsonl": _json_lines, ".yml": _rasa_yaml, ".yaml": _rasa_yaml, ".conll": _conll}
    if path.suffix.lower() not in writers:
        raise SettingError(f"{path}: The extension tells the format. Use .jsonl, .yml or .conll.")
    return writers[path.suffix.lower()]


def write_dataset(dataset: Dataset, path: Path, split: str | None = None) -> tuple[int, list[Note]]:
    """Gives the number of sentences written, and notes on what the format could not hold."""
    examples = dataset.everything() if split is None else dataset.examples(split)
    # A template with few wordings repeats them, which only training has a use for.
    unique = {(each.template or index, each): each for index, each in enumerate(examples)}
    examples = list(unique.values())
    notes: list[Note] = []
    if split is None and len(dataset.splits) > 1:
        message = f"One file holds {', '.join(dataset.splits)} as one. Convert each with --split to keep them apart."
        notes.append(Note("splits not written", message))
    if any(example.template for example in examples):
        notes.append(Note("templates not written", "The file holds sentences that were drawn from them."))
    if dataset.locale:
        notes.append(Note("locale not written", f"Train with --locale {dataset.locale}."))
    parameters = {each.name for function in dataset.functions.values() for each in function.parameters}
    for slot, kind in dataset.kinds.items():
        if slot not in parameters and slot.rpartition(":")[0] not in parameters:
            notes.append(Note("kinds not written", f"Train with --slot-type {slot}={kind}."))
    if dataset.functions:
        notes.append(Note("functions not written", "Train with their definitions beside this file."))
    write_atomically(path, writer_for(path)(examples, dataset, notes).encode())
    return len(examples) - sum(note.topic == _NOT_WRITTEN for note in notes), notes


def generated_text(examples: Sequence[Example], path: Path, locale: str | None, reads_like: _ReadsLike) -> str:
    """Model-labelled sentences, as JSON Lines or as YAML, with the doubtful ones flagged for a reviewer."""
    if writer_for(path) is _json_lines:
        return _json_lines(examples, Dataset(), [], reads_like)
    language = f"language: {json.dumps(locale)}\n" if locale else ""
    return _GENERATED_HEADING + language + _rasa_yaml(examples, Dataset(), [], reads_like)


def is_generated(path: Path) -> bool:
    """Whether the file starts as `generated_text` makes it."""
    with path.open("rb") as file:
        line = file.readline(1 << 16).decode("utf-8-sig", "replace").strip()
    return line == _GENERATED_HEADING.splitlines()[0] or f'"{MARK_FIELD}": "{MARK}"' in line


def _authorship(example: Example, reads_like: _ReadsLike | None) -> dict[str, str]:
    other = reads_like and reads_like.get(example)
    return ({MARK_FIELD: MARK} if example.model_labelled else {}) | ({READS_LIKE_FIELD: other} if other else {})


def _json_lines(
    examples: Sequence[Example], dataset: Dataset, notes: list[Note], reads_like: _ReadsLike | None = None
) -> str:
    lines = []
    held: dict[str, set[str]] = {}
    for example in examples:
        slots = []
        for span in example.slots:
            words = example.text[span.start : span.end].casefold()
            held.setdefault(span.name, set()).add(words)
            fields = asdict(span)
            slots.append({key: value for key, value in fields.items() if value is not None})
        row = {
            "text": example.text,
            "intent": example.intent,
            "slots": slots,
            "now": example.now and example.now.isoformat(),
            **_authorship(example, reads_like),
        }
        lines.append(json.dumps({key: value for key, value in row.items() if value is not None}, ensure_ascii=False))
    _note_vocabulary(dataset, _synonyms_in(examples), held, notes)
    # Other programs take these for line ends.
    return re.sub("[\x85\u2028\u2029]", lambda found: json.dumps(found[0])[1:-1], "".join(f"{x}\n" for x in lines))


def _synonyms_in(examples: Sequence[Example]) -> set[tuple[str, str]]:
    spans = ((example.text, span) for example in examples for span in example.slots if span.value)
    return {(span.name, text[span.start : span.end].casefold()) for text, span in spans}


def _note_vocabulary(
    dataset: Dataset, synonyms: set[tuple[str, str]], values: dict[str, set[str]], notes: list[Note]
) -> None:
    """`synonyms` and `values` are those that the written sentences hold."""
    for slot, table in dataset.synonyms.items():
        if lost := sum((slot, text.casefold()) not in synonyms and text != value for text, value in table.items()):
            notes.append(Note("synonyms not written", f"{lost:,} of {slot!r}. A .yml file holds them."))
    for slot, texts in dataset.values.items():
        if lost := sum(text.casefold() not in values.get(slot, ()) for text in texts):
            notes.append(Note("listed values not written", f"{lost:,} of {slot!r}. A .yml file holds them."))


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Only double quotes keep every sort of line break as it is.
        style = "|" if isinstance(text, _Lines) else '"' if _LINE_BREAK.search(text) else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


class _Lines(str):
    """Text that YAML writes after `|`."""


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(_Lines, _Dumper.represent_text)


def _rasa_yaml(
    examples: Sequence[Example], dataset: Dataset, notes: list[Note], reads_like: _ReadsLike | None = None
) -> str:
    sections: dict[tuple[Any, ...], list[str]] = {}  # by kind, name and each field of the metadata
    for example in examples:
        if (marked := _marked(example)) is None:
            message = f"Rasa's marks have no way to write the brackets or outer line breaks of {example.text!r}."
            notes.append(Note(_NOT_WRITTEN, message, example.origin))
        else:
            metadata = _authorship(example, reads_like).items()
            sections.setdefault(("intent", example.intent or "", *metadata), []).append(marked)
    if ("intent", "") in sections:
        notes.append(Note("sentences that Rasa skips", "Those without an intent stand under an empty name."))
    inline = _synonyms_in(examples)
    for slot, table in dataset.synonyms.items():
        for text, value in table.items():
            if (slot, text.casefold()) not in inline:
                sections.setdefault(("synonym", value), []).append(text)
    for slot, texts in dataset.values.items():
        sections["lookup", slot] = texts
    blocks = [
        {
            kind: name,
            **({"metadata": dict(fields)} if fields else {}),
            "examples": _rasa_examples(texts if kind == "intent" else list(dict.fromkeys(texts))),
        }
        for (kind, name, *fields), texts in sections.items()
    ]
    return yaml.dump(
        {"version": "3.1", "nlu": blocks}, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 20
    )


def _rasa_examples(texts: list[str]) -> Any:
    if any(text != text.strip() or "\t" in text or _LINE_BREAK.search(text) for text in texts):
        return [{"text": text} for text in texts]
    return _Lines("".join(f"- {text}\n" for text in texts))


def _marked(example: Example) -> str | None:
    """None if it would not be read back the same, as Rasa's marks have no escapes."""
    marked = ""
    end = 0
    for span in example.slots:
        fields = {"entity": span.name, "role": span.role, "value": span.value}
        tail = json.dumps({key: value for key, value in fields.items() if value is not None}, ensure_ascii=False)
        if span.role is None and not re.search(r"[:()\[]", span.name):
            if span.value is None:
                tail = f"({span.name})"
            elif example.model_labelled and not re.search(r"[()]|^//", span.value):  # which is easier to review
                tail = f"({span.name}:{span.value})"
        marked += f"{example.text[end : span.start]}[{example.text[span.start : span.end]}]{tail}"
        end = span.end
    marked += example.text[end:]
    try:
        text, spans = read_marks(marked.strip("\n"), Origin(""), Collector())
    except DataError:
        return None
    return marked if (text, tuple(spans)) == (example.text, example.slots) else None


def _conll(examples: Sequence[Example], dataset: Dataset, notes: list[Note]) -> str:
    lines = []
    held: dict[str, set[str]] = {}
    for example in examples:
        text = _LINE_BREAK.sub(" ", example.text)
        if text != example.text:
            notes.append(Note("line breaks not written", "Spaces take their place.", example.origin))
        if not text.strip():
            notes.append(Note(_NOT_WRITTEN, "It has only control characters.", example.origin))
            continue
        lines.append(f"# text = {text}")
        if example.intent:
            lines.append(f"# intent = {example.intent}")
        lines += [f"{word}\t{tag}" for word, tag in _tagged_words(text, example.slots)]
        lines.append("")
        for span in example.slots:
            held.setdefault(span.name, set()).add(text[span.start : span.end].casefold())
            for what, lost in (("roles", span.role), ("values", span.value)):
                if lost and lost != text[span.start : span.end]:
                    notes.append(Note(f"{what} not written", f"{span.name!r} loses {lost!r}.", example.origin))
    _note_vocabulary(dataset, set(), held, notes)
    if count := sum(example.model_labelled for example in examples):
        notes.append(Note("marks not written", f"{count:,} model-labelled sentences will count as your own."))
    return "".join(f"{line}\n" for line in lines)


def _tagged_words(text: str, spans: Sequence[Span]) -> Iterator[tuple[str, str]]:
    """Cuts where a model's tokens do, and also where a span does, so that no label moves."""
    ranges = [(each.start, each.end) for each in spans] + [(each.start, each.end) for each in tokenize(text)]
    ranges += [word.span() for word in re.finditer(r"\S+", text)]
    waiting = list(reversed(spans))
    begun = None
    for start, end in pairwise(sorted({edge for each in ranges for edge in each})):
        while waiting and waiting[-1].end <= start:
            waiting.pop()
        if text[start:end].strip():
            span = waiting[-1] if waiting and waiting[-1].start <= start else None
            yield text[start:end], "O" if span is None else f"{'I' if span is begun else 'B'}-{span.name}"
            begun = span
