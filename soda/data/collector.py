"""Takes what the readers find, checks it, and merges it into one Dataset."""

from collections.abc import Iterable

from soda.data.dataset import Dataset, Note
from soda.data.example import Example, Origin, Span


class Collector:
    def __init__(self) -> None:
        self.split: str | None = None  # what the name of the file being read says
        self._dataset = Dataset()

    def note(self, topic: str, message: str, origin: Origin | None) -> None:
        self._dataset.notes.append(Note(topic, message, origin))

    def add(self, text: str, intent: str | None, slots: Iterable[Span], origin: Origin) -> None:
        example = Example(text, intent, tuple(sorted(slots, key=lambda span: span.start)), origin)
        (self._dataset.splits.setdefault(self.split, []) if self.split else self._dataset.unsplit).append(example)

    def finish(self) -> Dataset:
        dataset = self._dataset
        if dataset.splits and dataset.unsplit:
            # Or else they would be both trained on and tested on.
            dataset.splits.setdefault("train", []).extend(dataset.unsplit)
            dataset.unsplit = []
        if len(dataset.splits) == 1:
            # Whoever names only dev.jsonl means those sentences, whatever the command.
            dataset.unsplit = dataset.splits.popitem()[1]
        return dataset
