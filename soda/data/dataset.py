"""Everything that was read from a user's files."""

from collections.abc import Callable
from dataclasses import dataclass, field

from soda.data.example import Example, Origin
from soda.data.kinds import Kind
from soda.errors import DataError

SPLITS = ("train", "valid", "test")

# What other tools call the intent of sentences that an app does not handle, compared in lower case.
_UNRELATED_INTENTS = frozenset(
    {"oos", "out_of_scope", "none", "fallback", "nlu_fallback", "default fallback intent", "amazon.fallbackintent"}
)


def is_unrelated(intent: str | None) -> bool:
    """Whether examples of `intent` show what to reject, and not something to recognize."""
    return intent is not None and intent.lower() in _UNRELATED_INTENTS


@dataclass(frozen=True, slots=True)
class Note:
    """Something that was left out, or could not be used as written."""

    topic: str  # a few words shared by notes of one sort, by which they are counted
    message: str
    origin: Origin | None = None

    def __str__(self) -> str:
        return self.message if self.origin is None else f"{self.origin}: {self.message}"


AddNote = Callable[[str, str, Origin], None]  # takes a topic, a message and an origin


@dataclass
class Dataset:
    splits: dict[str, list[Example]] = field(default_factory=dict)  # keys from SPLITS
    unsplit: list[Example] = field(default_factory=list)  # from files that name no split
    synonyms: dict[str, dict[str, str]] = field(default_factory=dict)  # slot name -> text -> canonical value
    values: dict[str, list[str]] = field(default_factory=dict)  # slot name -> listed texts
    kinds: dict[str, Kind] = field(default_factory=dict)  # slot name -> declared kind
    prefer: dict[str, str] = field(default_factory=dict)  # slot name -> "past", for those that look back
    notes: list[Note] = field(default_factory=list)
    locale: str | None = None  # the BCP 47 tag that the files declare, such as de or de-DE

    def everything(self) -> list[Example]:
        """The sentences of all splits."""
        return [example for name in SPLITS for example in self.splits.get(name, [])] + self.unsplit

    def examples(self, split: str) -> list[Example]:
        """The sentences of `split`, with those that belong to no split. Never empty."""
        found = self.splits.get(split, []) + self.unsplit
        if not found:
            others = ", ".join(name for name in SPLITS if self.splits.get(name))
            cure = f"It has: {others}. Pick one with --split." if others else "Add some annotated sentences."
            raise DataError(f"The data has no sentences for '{split}'. {cure}")
        return found
