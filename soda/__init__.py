"""On-device intent and slot parsing.

>>> import soda
>>> soda.load("sample").parse("turn off the kitchen lights").intent
'turn_off'
"""

from typing import TYPE_CHECKING

from soda.data.example import Example, Span
from soda.errors import (
    DamagedModelError,
    DataError,
    EndpointError,
    MissingExtraError,
    ModelError,
    NewerModelError,
    SettingError,
    SodaError,
    TextError,
)
from soda.loading import load
from soda.runtime.parser import Parser
from soda.runtime.resolving import resolve
from soda.runtime.results import Call, Parse, RankedIntent, Resolved, Slot

if TYPE_CHECKING:
    from soda.evaluating import evaluate
    from soda.generating import generate
    from soda.learning import Model, train

__all__ = [
    "Call",
    "DamagedModelError",
    "DataError",
    "EndpointError",
    "Example",
    "MissingExtraError",
    "Model",
    "ModelError",
    "NewerModelError",
    "Parse",
    "Parser",
    "RankedIntent",
    "Resolved",
    "SettingError",
    "Slot",
    "SodaError",
    "Span",
    "TextError",
    "evaluate",
    "generate",
    "load",
    "resolve",
    "train",
]

# Each is imported at its first use, so that a program that only parses does not wait for it.
_LATE_NAMES = {
    "evaluate": "soda.evaluating",
    "generate": "soda.generating",
    "Model": "soda.learning",
    "train": "soda.learning",
}

if not TYPE_CHECKING:  # or a type checker would let any name pass

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _LATE_NAMES:
            raise AttributeError(f"module 'soda' has no attribute {name!r}")
        return getattr(import_module(_LATE_NAMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATE_NAMES})
