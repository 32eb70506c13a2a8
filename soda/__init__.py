"""On-device intent and slot parsing.

>>> import soda
>>> soda.load("sample").parse("turn off the kitchen lights").intent
'turn_off'
"""

from soda.errors import (
    DamagedModelError,
    DataError,
    MissingExtraError,
    ModelError,
    NewerModelError,
    SettingError,
    SodaError,
    TextError,
)
from soda.loading import load
from soda.runtime.parser import Parser
from soda.runtime.results import Parse, RankedIntent, Resolved, Slot

__all__ = [
    "DamagedModelError",
    "DataError",
    "MissingExtraError",
    "ModelError",
    "NewerModelError",
    "Parse",
    "Parser",
    "RankedIntent",
    "Resolved",
    "SettingError",
    "Slot",
    "SodaError",
    "TextError",
    "load",
]
