"""The intents and slots that a model knows, and sentences as words with BIO tags.

Tag 0 is O. Slot s has its B at 1 + 2s and its I at 2 + 2s.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from soda.data.dataset import is_unrelated
from soda.data.example import Example, slot_label
from soda.data.functions import Function, Presence
from soda.data.kinds import Kind
from soda.errors import DataError
from soda.features.tokens import tokenize

MOST_INTENTS, MOST_SLOTS = 8192, 1024
UNKNOWN_INTENT = -1


@dataclass(frozen=True, slots=True)
class SlotLabel:
    name: str
    role: str | None = None
    kind: str | None = None  # one of Kind's values
    prefer: str | None = None  # "past", if "Friday" is the last one and not the next

    def __str__(self) -> str:
        return slot_label(self.name, self.role)


@dataclass(frozen=True, slots=True)
class Tagged:
    """A sentence as a network learns from it."""

    words: list[str]  # folded
    tags: list[int] | None  # None if the slots are not known
    intent: int  # an index, the count of intents for an unrelated sentence, or UNKNOWN_INTENT

    @property
    def spans(self) -> list[tuple[int, int, int]]:
        """Each is a slot's index, its first token and its last."""
        spans: list[tuple[int, int, int]] = []
        for token, tag in enumerate(self.tags or ()):
            if tag:
                first = token if tag % 2 else spans.pop()[1]
                spans.append(((tag - 1) // 2, first, token))
        return spans


@dataclass(frozen=True)
class Labels:
    intents: tuple[str, ...]
    slots: tuple[SlotLabel, ...]
    intent_slots: tuple[tuple[int, ...], ...]  # for each intent, the slots that it had
    functions: tuple[Function, ...] = field(default=(), repr=False)  # of the intents that are declared as such

    @classmethod
    def of(
        cls,
        examples: Sequence[Example],
        kinds: Mapping[str, Kind],
        prefer: Mapping[str, str] | None = None,
        functions: Mapping[str, Function] | None = None,
    ) -> "Labels":
        intents = sorted({each.intent for each in examples if each.intent and not is_unrelated(each.intent)})
        used = {(each.intent, span.name, span.role or "") for each in examples for span in each.slots}
        declared = tuple(functions[intent] for intent in intents if functions and intent in functions)
        used |= _never_labelled(declared, used, kinds)
        names = sorted({(name, role) for _, name, role in used})
        if not intents and not names:
            raise DataError("The data has no intents and no slots, so there is nothing to learn. Label some sentences.")
        if len(intents) > MOST_INTENTS or len(names) > MOST_SLOTS:
            raise DataError(
                f"The data has {len(intents):,} intents and {len(names):,} slots. "
                f"The limits are {MOST_INTENTS:,} and {MOST_SLOTS:,}."
            )
        # A slot that is labelled without an intent may belong to any.
        free = {(name, role) for intent, name, role in used if intent not in intents}
        return cls(
            tuple(intents),
            tuple(_slot(name, role or None, kinds, prefer or {}) for name, role in names),
            tuple(
                tuple(index for index, slot in enumerate(names) if slot in free or (intent, *slot) in used)
                for intent in intents
            ),
            declared,
        )

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Labels":
        """The reverse of `dataclasses.asdict`."""
        slots = tuple(SlotLabel(**slot) for slot in fields["slots"])
        functions = tuple(map(Function.from_dict, fields.get("functions", ())))
        return cls(tuple(fields["intents"]), slots, tuple(map(tuple, fields["intent_slots"])), functions)

    @property
    def tag_count(self) -> int:
        return 2 * len(self.slots) + 1

    @property
    def unrelated(self) -> int:
        """The index that stands for none of the intents."""
        return len(self.intents)

    @property
    def allowed_tags(self) -> list[list[bool]]:
        """[intents + 1, tags]: the tags that each intent had. The last row, for none of them, has all."""
        uses = [*map(set, self.intent_slots), set(range(len(self.slots)))]
        return [[tag == 0 or (tag - 1) // 2 in used for tag in range(self.tag_count)] for used in uses]

    @cached_property
    def _intent_indices(self) -> dict[str | None, int]:
        return {intent: index for index, intent in enumerate(self.intents)}

    @cached_property
    def _begin_tags(self) -> dict[tuple[str, str | None], int]:
        return {(slot.name, slot.role): 1 + 2 * index for index, slot in enumerate(self.slots)}

    def tag(self, example: Example) -> Tagged:
        """A span takes each token that it touches and that no earlier span took. An unknown slot's tokens are O."""
        tokens = tokenize(example.text)
        tags = [0] * len(tokens)
        for span in example.slots:
            tag = begin = self._begin_tags.get((span.name, span.role or None), 0)
            for index, token in enumerate(tokens):
                if begin and token.start < span.end and span.start < token.end and not tags[index]:
                    tags[index], tag = tag, begin + 1
        intent = self._intent_indices.get(example.intent, UNKNOWN_INTENT)
        return Tagged(
            [token.word for token in tokens], tags, self.unrelated if is_unrelated(example.intent) else intent
        )

    def tag_all(self, examples: Iterable[Example]) -> list[Tagged]:
        """Leaves out sentences without words, which never reach a network."""
        return [tagged for tagged in map(self.tag, examples) if tagged.words]


_Use = tuple[str | None, str, str]  # an intent, and the name and role of a slot that it has


def _never_labelled(functions: Sequence[Function], used: set[_Use], kinds: Mapping[str, Kind]) -> set[_Use]:
    """A required parameter is a slot even if no sentence has it, so that an app can ask for it."""
    labelled = {(intent, name) for intent, name, _ in used}
    return {
        (function.name, each.name, function.name if slot_label(each.name, function.name) in kinds else "")
        for function in functions
        for each in function.parameters
        if each.presence == Presence.REQUIRED and (function.name, each.name) not in labelled
    }


def _slot(name: str, role: str | None, kinds: Mapping[str, Kind], prefer: Mapping[str, str]) -> SlotLabel:
    label = slot_label(name, role)
    kind = kinds.get(label) or kinds.get(name)
    return SlotLabel(name, role, kind.value if kind else None, prefer.get(label) or prefer.get(name))
