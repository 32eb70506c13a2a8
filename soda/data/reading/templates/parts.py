"""What a template is made of, and the limits on its size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from soda.data.example import Origin
from soda.data.reading.documents import DEEPEST_NESTING
from soda.data.reading.vocabulary import Entry
from soda.errors import DataError

MOST_PARTS = 5000  # in the longest sentence that a template can give
MOST_LEVELS = 2 * DEEPEST_NESTING  # a pair of brackets is two groups: the choice, and each sequence in it

# Among written sentences, which count once each, a template gives only a few so as not to drown them.
DRAWN_AMONG_SENTENCES = 3

Draw = Callable[[Random], Entry]


@dataclass(frozen=True, slots=True)
class Blank:
    """The place of a slot. Without `draw`, the values come from a list named after its type or after the slot."""

    slot: str | None  # None for words that are drawn but not labelled
    type_name: str
    draw: Draw | None = None
    role: str | None = None

    @classmethod
    def holding(cls, slot: str, entry: Entry) -> "Blank":
        return cls(slot, slot, lambda rng: entry)


class Order(Enum):
    IN_TURN = auto()
    ONE_OF = auto()
    SHUFFLED = auto()


@dataclass(slots=True, eq=False)
class Group:
    order: Order
    parts: Sequence["Part"]
    slot: str | None = None  # labels all that the group gives
    value: str | None = None  # what its words stand for, if not for themselves; "" for nothing
    size: int = field(init=False)  # parts in its longest sentence
    levels: int = field(init=False)

    def __post_init__(self) -> None:
        sizes = [part.size if isinstance(part, Group) else 1 for part in self.parts]
        self.size = 1 + (max(sizes, default=0) if self.order is Order.ONE_OF else sum(sizes))
        self.levels = 1 + max((part.levels for part in self.parts if isinstance(part, Group)), default=0)


Part = str | Blank | Group


@dataclass(frozen=True, slots=True)
class Template:
    intent: str
    text: str  # as written
    body: Part
    origin: Origin
    sentences: int | None = None  # how many to draw, if not the share that all templates get


def within_limits(group: Group, origin: Origin) -> Group:
    if group.size > MOST_PARTS:
        raise DataError(
            f"{origin}: The template grows past the limit of {MOST_PARTS:,} parts. Shorten it or its rules."
        )
    if group.levels > MOST_LEVELS:
        raise too_deep(origin)
    return group


def too_deep(origin: Origin) -> DataError:
    return DataError(
        f"{origin}: Brackets and rules are nested past the limit of {DEEPEST_NESTING} levels. Flatten them."
    )
