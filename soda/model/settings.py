"""What can be set about a network and its training, and the presets."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Any

from soda.errors import SettingError


def _number(default: float, low: float, high: float, step: int = 0) -> Any:
    return field(default=default, metadata={"range": (low, high), "step": step})


def _choice(*choices: str) -> Any:
    return field(default=choices[0], metadata={"choices": choices})


@dataclass(frozen=True)
class Settings:
    """The defaults are the paper's model and recipe. docs/presets.md explains each setting.

    The engine reads four columns at a time, hence the steps.
    """

    projection_bits: int = _number(300, 4, 2048, step=4)
    word_bits: int = _number(0, 0, 192, step=8)
    kilobytes: int = _number(0, 0, 100_000)
    character_filters: int = _number(32, 0, 512, step=4)
    character_size: int = _number(16, 4, 64, step=4)
    character_width: int = _number(16, 1, 64)
    conditioning: str = _choice("dense", "hadamard", "bottleneck")
    embedding_size: int = _number(300, 4, 2048, step=4)
    lstm_layers: int = _number(2, 1, 4)
    lstm_units: int = _number(100, 4, 1024, step=4)
    attention_size: int = _number(100, 0, 1024, step=4)
    attention_heads: int = _number(4, 1, 64)
    crf: str = _choice("full", "shared", "none")
    confined: bool = False

    epochs: int = _number(20, 0, 100_000)
    patience: int = _number(5, 0, 100_000)
    batch_size: int = _number(20, 1, 4096)
    learning_rate: float = _number(1e-3, 1e-6, 0.1)
    weight_decay: float = _number(0.0, 0, 1)
    dropout: float = _number(0.3, 0, 0.9)
    projection_dropout: float = _number(0.0, 0, 0.9)
    word_dropout: float = _number(0.0, 0, 0.9)
    intent_weight: float = _number(1.0, 0, 100)
    swaps: float = _number(0.0, 0, 1)
    novel_words: float = _number(0.0, 0, 1)
    similar_words: float = _number(0.0, 0, 1)
    typos: float = _number(0.0, 0, 1)
    unrelated: float = _number(0.0, 0, 1)

    def __post_init__(self) -> None:
        for each in fields(self):
            value, rules = getattr(self, each.name), each.metadata
            if "choices" in rules and value not in rules["choices"]:
                raise SettingError(f"{each.name} must be one of {', '.join(rules['choices'])}, not {value!r}.")
            if "range" in rules and not rules["range"][0] <= value <= rules["range"][1]:
                raise SettingError("{} must lie between {} and {}, not {}.".format(each.name, *rules["range"], value))
            if rules.get("step") and value % rules["step"]:
                raise SettingError(f"{each.name} must be a multiple of {rules['step']}, not {value}.")
        if self.attention_size % self.attention_heads:
            raise SettingError(
                f"attention_size must be a multiple of attention_heads, which is {self.attention_heads}."
            )
        if self.word_bits and not self.kilobytes:
            raise SettingError("With word_bits, set kilobytes too: the words take the room that the network leaves.")

    def changed(self, assignments: Iterable[str]) -> "Settings":
        """With each KEY=VALUE applied."""
        types: dict[str, Any] = {each.name: each.type for each in fields(self)}
        changes = {}
        for assignment in assignments:
            key, equals, text = (part.strip() for part in assignment.partition("="))
            if key not in types:
                close = get_close_matches(key, types, 1)
                cure = f"Did you mean {close[0]}?" if close else f"The settings are: {', '.join(types)}."
                raise SettingError(f"There is no setting {key!r}. {cure}")
            try:
                changes[key] = {"true": True, "false": False}[text.lower()] if types[key] is bool else types[key](text)
            except (KeyError, ValueError):
                wanted = {bool: "true or false", int: "a whole number", float: "a number"}[types[key]]
                raise SettingError(f"{key} takes {wanted}, as in {key}={getattr(self, key)}.".lower()) from None
            if not equals:
                raise SettingError(f"Give {key} a value, as in {key}={getattr(self, key)}.")
        return replace(self, **changes)


_BASE = Settings(
    projection_bits=256,
    word_bits=128,
    kilobytes=850,
    character_filters=0,
    conditioning="bottleneck",
    embedding_size=160,
    lstm_layers=1,
    lstm_units=96,
    attention_size=0,
    confined=True,
    epochs=0,
    patience=0,
    batch_size=32,
    learning_rate=4e-3,
    weight_decay=0.05,
    dropout=0.2,
    projection_dropout=0.2,
    word_dropout=0.05,
    swaps=0.5,
    novel_words=0.3,
    similar_words=0.05,
    typos=0.03,
    unrelated=0.15,
)
PRESETS = {
    "paper": Settings(),
    "base": _BASE,
    "small": replace(_BASE, projection_bits=192, word_bits=64, kilobytes=256, embedding_size=96, lstm_units=64),
    "tiny": replace(
        _BASE, projection_bits=192, word_bits=32, kilobytes=64, embedding_size=48, lstm_units=32, crf="shared"
    ),
}
