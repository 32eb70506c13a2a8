"""The parser that `soda.load` returns, whatever runs its network."""

import copy
import os
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import Any, Protocol, Self

from soda.core import _native
from soda.data.tags import SlotLabel
from soda.errors import SettingError
from soda.runtime import results
from soda.runtime.results import Parse

Scores = tuple[bytes, bytes]  # float32 tag scores [T, tags] and intent scores [intents]
NO_SCORES: Scores = (b"", b"")  # for a sentence without words
_ValueList = tuple[str, bool, tuple[str, ...], tuple[str, ...]]  # slot, closed, texts, values
_CHUNK = 32  # sentences that a thread takes at a time


class Backend(Protocol):
    """Runs a network outside the core. Many threads may call it at once."""

    def scores(self, texts: Sequence[str]) -> Iterable[Scores]: ...


def open_core(file: bytes) -> _native.Model:
    """Checks any export, and opens its manifest."""
    return _native.Model(file, results)


class Parser:
    """Finds the intent and slots of sentences. Get one from `soda.load`. It is safe to share between threads."""

    def __init__(self, file: bytes, backend: Callable[[_native.Model], Backend] | None = None) -> None:
        self._file = file
        self._core = open_core(file)
        self._make_backend = backend
        self._backend = None if backend is None else backend(self._core)
        self._description = self._core.describe()
        self._slots = tuple(SlotLabel(**slot) for slot in self._description["slots"])
        self._needs_clock = self._description["needs_clock"]
        self._lists: dict[str, _ValueList] = {}
        self._values: object = None

    @property
    def intents(self) -> tuple[str, ...]:
        return self._description["intents"]

    @property
    def slots(self) -> tuple[SlotLabel, ...]:
        """Each has a `name`, a `role`, a `kind` and `prefer`. A slot with two roles is here twice."""
        return self._slots

    @property
    def threshold(self) -> float:
        """A sentence whose best intent has less confidence than this is rejected."""
        return self._description["threshold"]

    @property
    def fingerprint(self) -> str:
        """The same for a training folder and all of its exports."""
        return self._description["fingerprint"]

    def parse(
        self,
        text: str,
        *,
        intents: Collection[str] | None = None,
        expect: str | None = None,
        threshold: float | None = None,
        now: datetime | None = None,
        prefer: str | None = None,
    ) -> Parse:
        """Parses one sentence, or raises TextError if it is past the limits.

        `intents` limits the choice of intent. `expect` is the slot, or "slot:role", that the app has just asked for.
        `threshold` takes the place of the model's own. Dates and times are relative to `now`, or else to the clock.
        `prefer` is "future" or "past": which "Friday" is meant, in place of each slot's own choice.
        """
        options = self._options(intents, expect, threshold, now, prefer)
        if self._backend is not None:
            self._core.check_options(options)  # before the network's work
            return self._parse([text], options)[0]
        parse: Parse = self._core.parse(text, options)
        return parse

    def parse_many(
        self,
        texts: Iterable[str],
        *,
        intents: Collection[str] | None = None,
        expect: str | None = None,
        threshold: float | None = None,
        now: datetime | None = None,
        prefer: str | None = None,
        threads: int | None = None,
    ) -> list[Parse]:
        """Parses each text as `parse` does, in order, on `threads` threads: by default, one for each processor."""
        if isinstance(texts, str):
            raise TypeError("parse_many takes a list of sentences. For one sentence, call parse.")
        if threads is not None and threads < 1:
            raise SettingError(f"threads must be at least 1, not {threads}.")
        options = self._options(intents, expect, threshold, now, prefer)
        self._core.check_options(options)
        texts = list(texts)
        chunks = [texts[start : start + _CHUNK] for start in range(0, len(texts), _CHUNK)]
        threads = min(threads or os.cpu_count() or 1, len(chunks))
        if threads <= 1:
            return [parse for chunk in chunks for parse in self._parse(chunk, options)]
        from concurrent.futures import ThreadPoolExecutor  # a tenth of `soda parse`'s start-up

        with ThreadPoolExecutor(threads) as pool:
            return [parse for parses in pool.map(self._parse, chunks, [options] * len(chunks)) for parse in parses]

    def with_values(
        self, values: Mapping[str, Mapping[str, str] | Iterable[str]], *, closed: Collection[str] = ()
    ) -> Self:
        """A new parser that also knows these values, such as `{"contact": {"Mum": "id-17"}}`.

        A slot's values are a mapping from what users say to what `Slot.value` then holds, or just a list of texts.
        They replace any that this parser has for that slot. A slot named in `closed` returns only listed values.
        """
        closed = _names(closed, "closed")
        if unlisted := sorted(set(closed) - values.keys()):
            raise SettingError(f"The slot {unlisted[0]!r} is closed, but has no values here. List some.")
        lists = dict(self._lists)
        for slot, listed in values.items():
            texts = _names(listed, f"The values of {slot!r}")
            meanings = tuple(listed.values()) if isinstance(listed, Mapping) else texts
            lists[slot] = (slot, slot in closed, texts, meanings)
        parser = copy.copy(self)
        parser._set_lists(lists)
        return parser

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles as the export's bytes and the value lists, so a process pool's workers need no file."""
        if self._description["format"] == "manifest":
            raise TypeError(
                "A parser of a training or teacher folder cannot be pickled. "
                "Load one of its exports, or call soda.load in each process."
            )
        return type(self), (self._file, self._make_backend), {"lists": self._lists}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._set_lists(state["lists"])

    def __copy__(self) -> Self:
        """Shares the open model."""
        parser = object.__new__(type(self))
        vars(parser).update(vars(self))
        return parser

    def _set_lists(self, lists: dict[str, _ValueList]) -> None:
        self._values = self._core.index_values(*lists.values()) if lists else None
        self._lists = lists

    def _parse(self, texts: Sequence[str], options: Any) -> list[Parse]:
        if self._backend is None:
            return self._core.parse_many(tuple(texts), options)
        is_answer = options[0]["expect"] is not None  # which the core never splits
        commands = [(text,) if is_answer else self._core.commands(text) for text in texts]
        scores = iter(self._backend.scores(list(chain.from_iterable(commands))))
        return [
            self._core.parse(text, options, *map(b"".join, zip(*islice(scores, len(own)), strict=True)))
            for text, own in zip(texts, commands, strict=True)
        ]

    def _options(
        self,
        intents: Collection[str] | None,
        expect: str | None,
        threshold: float | None,
        now: datetime | None,
        prefer: str | None,
    ) -> Any:
        """The core checks them, by the names in host/options.c."""
        by_name = {
            "intents": None if intents is None else _names(intents, "intents"),
            "expect": expect,
            "threshold": threshold,
            "prefer": prefer,
            "now": (time.localtime() if now is None else now.timetuple()) if self._needs_clock else None,
        }
        return by_name, self._values


def _names(names: Iterable[str], what: str) -> tuple[str, ...]:
    if isinstance(names, str):  # which would pass for a list of letters
        raise TypeError(f"{what} must be a list, such as [{names!r}].")
    return tuple(names)
