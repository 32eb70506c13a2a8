"""Frozen settings that check their ranges, and that `--set KEY=VALUE` can change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from statistics import median
from typing import Any, Self

from soda.errors import SettingError

_WANTED = {bool: "true or false", int: "a whole number", float: "a number"}


def number(default: float, low: float, high: float, step: int = 0) -> Any:
    return field(default=default, metadata={"range": (low, high), "step": step})


def choice(*choices: str) -> Any:
    """The first is the default."""
    return field(default=choices[0], metadata={"choices": choices})


@dataclass(frozen=True)
class Adjustable:
    def __post_init__(self) -> None:
        for each in fields(self):
            value, bounds = getattr(self, each.name), each.metadata.get("range")
            if bounds and not bounds[0] <= value <= bounds[1]:
                raise SettingError(f"{each.name} must lie between {bounds[0]} and {bounds[1]}, not {value}.")
            if (step := each.metadata.get("step")) and value % step:
                raise SettingError(f"{each.name} must be a multiple of {step}, not {value}.")
            if (choices := each.metadata.get("choices")) and value not in choices:
                raise SettingError(f"{each.name} must be one of {', '.join(choices)}, not {value!r}.")

    def changed(self, assignments: Iterable[str]) -> Self:
        """With each KEY=VALUE applied."""
        return replace(self, **dict(map(self._read, assignments)))

    def with_nearest(self, values: Mapping[str, float]) -> Self:
        """With each value, or the end of its range."""
        ranges = {each.name: each.metadata.get("range", ()) for each in fields(self)}
        nearest: dict[str, Any] = {name: median([value, *ranges[name]]) for name, value in values.items()}
        return replace(self, **nearest)

    def _read(self, assignment: str) -> tuple[str, Any]:
        kinds: dict[str, Any] = {each.name: each.type for each in fields(self)}
        key, _, text = map(str.strip, assignment.partition("="))
        if key not in kinds:
            close = get_close_matches(key, kinds, 1)
            cure = f"Did you mean {close[0]}?" if close else f"The settings are: {', '.join(kinds)}."
            raise SettingError(f"There is no setting {key!r}. {cure}")
        try:
            return key, {"true": True, "false": False}[text.lower()] if kinds[key] is bool else kinds[key](text)
        except (KeyError, ValueError):
            example = f"{key}={getattr(self, key)}".lower()
            raise SettingError(f"{key} takes {_WANTED[kinds[key]]}, as in {example}.") from None
