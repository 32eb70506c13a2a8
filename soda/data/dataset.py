"""Everything that was read from a user's files."""

from collections.abc import Callable
from dataclasses import dataclass, field

from soda.data.example import Example, Origin
from soda.data.functions import Function
from soda.data.kinds import Kind
from soda.data.model_labelled import own
from soda.errors import DataError

SPLITS = ("train", "valid", "test")
UNRELATED = "out_of_scope"  # the intent that SoDA itself gives to sentences that are to be rejected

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
    kinds: dict[str, Kind] = field(default_factory=dict)  # slot name, or name:function -> declared kind
    prefer: dict[str, str] = field(default_factory=dict)  # slot name -> "past", for those that look back
    notes: list[Note] = field(default_factory=list)
    locale: str | None = None  # the BCP 47 tag that the files declare, such as de or de-DE
    functions: dict[str, Function] = field(default_factory=dict)  # by name, which is that of an intent

    def everything(self) -> list[Example]:
        """The sentences of all splits."""
        return [example for name in SPLITS for example in self.splits.get(name, [])] + self.unsplit

    def examples(self, split: str) -> list[Example]:
        """The sentences of `split`, with those that belong to no split. Never empty.

        Model-labelled ones are for training, and are given for another split only if it has no others.
        """
        found = self.splits.get(split, []) + self.unsplit
        if self.functions and not self.everything():
            raise DataError("The data has functions, but no sentences. Write some with 'soda data generate'.")
        if not found:
            others = ", ".join(name for name in SPLITS if self.splits.get(name))
            cure = f"It has: {others}. Pick one with --split." if others else "Add some annotated sentences."
            raise DataError(f"The data has no sentences for '{split}'. {cure}")
        return found if split == "train" else own(found) or found
