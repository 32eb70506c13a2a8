"""An annotated sentence: text plus character spans. Tokens and tags are derived from it."""

import unicodedata
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Origin:
    """Where something was read, for messages."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class ExpectedValue:
    """What a typed slot should resolve to, for `soda eval`. Without a unit, any is right."""

    value: int | float | str
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Span:
    """A labelled slot: `text[start:end]`, in code points."""

    name: str
    start: int
    end: int
    value: str | None = None
    role: str | None = None
    resolved: ExpectedValue | None = field(default=None, repr=False)

    @property
    def label(self) -> str:
        """What the model has to tell apart: the name and, if there is one, the role."""
        return slot_label(self.name, self.role)


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    intent: str | None = None
    slots: tuple[Span, ...] = ()  # in order, and not overlapping
    origin: Origin | None = field(default=None, compare=False)
    # Sentences drawn from one template share this, so that validation can hold them out together.
    template: str | None = field(default=None, compare=False)
    now: datetime | None = field(default=None, repr=False)  # when it was said, for its dates
    model_labelled: bool = field(default=False, repr=False)  # a language model wrote it, and not the user


def tidy_name(name: str) -> str:
    """Names that look the same on a screen are the same, whichever way an editor stored their accents."""
    return unicodedata.normalize("NFC", name.strip())


def slot_label(name: str, role: str | None) -> str:
    return name if role is None else f"{name}:{role}"
