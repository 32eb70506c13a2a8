"""Counts a data set, and finds what would mislead training or flatter its scores."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from soda.data.contradictions import TWO_LABELLINGS, labelling, show_labelling
from soda.data.dataset import Dataset, Note
from soda.data.example import Example
from soda.features.tokens import tokenize

FEWEST_EXAMPLES = 5  # of a label in training
UNSPLIT = "all"


@dataclass(frozen=True, slots=True)
class Check:
    splits: dict[str, int]  # sentences
    templates: int
    intents: dict[str, Counter[str]]  # label -> split -> sentences
    slots: dict[str, Counter[str]]  # label -> split -> spans
    notes: list[Note]  # those of reading, then those of the check

    def to_dict(self, dataset: Dataset) -> dict[str, Any]:
        """The object that `soda data check --json` prints."""
        return {
            "sentences": sum(self.splits.values()),
            "splits": self.splits,
            "templates": self.templates,
            "intents": {label: counts.total() for label, counts in self.intents.items()},
            "slots": {label: counts.total() for label, counts in self.slots.items()},
            "by_split": {"intents": self.intents, "slots": self.slots},
            "locale": dataset.locale,
            "functions": list(dataset.functions),
            "model_labelled": sum(example.model_labelled for example in dataset.everything()),
            "kinds": dataset.kinds,
            "values": {slot: len(texts) for slot, texts in dataset.values.items()},
            "synonyms": {slot: len(texts) for slot, texts in dataset.synonyms.items()},
            "warning_counts": Counter(note.topic for note in self.notes),
            "warnings": [
                {"topic": note.topic, "message": note.message}
                | (asdict(note.origin) if note.origin else {"file": None, "line": None})
                for note in self.notes
            ],
        }


def check(dataset: Dataset) -> Check:
    splits = dataset.splits or {UNSPLIT: dataset.unsplit}
    intents: dict[str, Counter[str]] = {}
    slots: dict[str, Counter[str]] = {}
    first_uses: dict[tuple[str, str], Example] = {}
    for split, examples in splits.items():
        for example in examples:
            labels = [("slot", span.label) for span in example.slots]
            for sort, label in [("intent", example.intent), *labels] if example.intent else labels:
                counts = intents if sort == "intent" else slots
                if label not in counts:
                    counts[label], first_uses[sort, label] = Counter(), example
                counts[label][split] += 1

    notes = [*dataset.notes, *_repeats(splits)]
    training = "train" if dataset.splits else UNSPLIT
    for (sort, label), example in sorted(first_uses.items()):
        count = (intents if sort == "intent" else slots)[label][training]
        if count == 0 and training in splits:
            message = f"The {sort} {label!r} is not in the training split, so it always counts as an error."
            notes.append(Note("labels that training lacks", message, example.origin))
        elif 0 < count < FEWEST_EXAMPLES:
            message = f"The {sort} {label!r} has {count} to train on. Write at least {FEWEST_EXAMPLES}."
            notes.append(Note("labels with too few examples", message, example.origin))
    return Check(
        splits={split: len(examples) for split, examples in splits.items()},
        templates=len({example.template for example in dataset.everything()} - {None}),
        intents=dict(sorted(intents.items())),
        slots=dict(sorted(slots.items())),
        notes=list(dict.fromkeys(notes)),
    )


def _repeats(splits: dict[str, list[Example]]) -> Iterator[Note]:
    """Sentences are the same if a model sees the same tokens, whatever their case, spacing or closing punctuation."""
    firsts: dict[str, dict[str, Example]] = {split: {} for split in splits}
    for split, examples in splits.items():
        for example in examples:
            words = " ".join([token.word for token in tokenize(example.text)]) or example.text
            earlier = [(name, seen[words]) for name, seen in firsts.items() if words in seen]
            firsts[split].setdefault(words, example)
            if not earlier:
                continue
            text, origin = repr(example.text), example.origin
            if earlier[0][0] != split:
                message = f"{text} of {split} is also in {earlier[0][0]}, at {earlier[0][1].origin}."
                yield Note("sentences in two splits", message, origin)
            nearest_split, nearest = earlier[-1]
            if labelling(nearest) != labelling(example):
                here, there = show_labelling(example), show_labelling(nearest)
                yield Note(TWO_LABELLINGS, f"{text} is {here} here, and {there} at {nearest.origin}.", origin)
            elif nearest_split == split and example.template is None:
                yield Note("duplicates", f"{text} is also at {nearest.origin}.", origin)
