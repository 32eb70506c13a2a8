"""Named pieces of a template, which may refer to each other."""

from collections.abc import Callable

from soda.data.example import Origin
from soda.data.reading.documents import DEEPEST_NESTING
from soda.data.reading.templates.parts import Part, too_deep
from soda.errors import DataError


class Rules:
    """Builds each rule once, so that rules which multiply each other cost only their own length."""

    def __init__(self) -> None:
        self._built: dict[str, Part] = {}
        self._being_built: list[str] = []

    def get(self, name: str, build: Callable[[], Part], used_at: Origin) -> Part:
        """`name` is written as the notation refers to it, such as <room>."""
        if name in self._being_built:
            circle = " → ".join([*self._being_built[self._being_built.index(name) :], name])
            raise DataError(f"{used_at}: The rules recurse without limit: {circle}. Write the repeats out.")
        if len(self._being_built) > DEEPEST_NESTING:
            raise too_deep(used_at)
        if name not in self._built:
            self._being_built.append(name)
            try:
                self._built[name] = build()
            finally:
                self._being_built.pop()
        return self._built[name]
