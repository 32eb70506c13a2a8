"""Reads the data that a Python caller gives: paths, or sentences in memory."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from soda.data.dataset import Dataset
from soda.data.example import Example, Origin, Span
from soda.data.model_labelled import MARK, MARK_FIELD
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats import json_lines
from soda.data.reading.formats.functions import definitions, python
from soda.data.reading.paths import read_dataset
from soda.errors import DataError

Location = str | os.PathLike[str]
# A path or "sample", several of them, or sentences: each an Example, or a dict like a line of SoDA's JSON Lines.
# Beside either may stand functions: typed Python ones, or their definitions as dicts.
Data = Location | Iterable[Location | Example | Mapping[str, Any] | Callable[..., Any]] | Dataset


def read_given(
    data: Data,
    *,
    seed: int = 0,
    text_column: str | None = None,
    intent_column: str | None = None,
    locale: str | None = None,
) -> Dataset:
    """Sentences in memory are checked as those of a file are, and belong to no split."""
    if isinstance(data, Dataset):
        return data
    if isinstance(data, Mapping | bytes) or not isinstance(data, str | os.PathLike | Iterable):
        raise DataError(f"The data must be a path, or a list of paths or of examples, and not {type(data).__name__}.")
    items = [data] if isinstance(data, str | os.PathLike) else list(data)
    placed = [(each, Origin(f"data[{index}]")) for index, each in enumerate(items)]
    rest = [(each, origin) for each, origin in placed if not _is_function(each)]

    def read_functions(into: Collector) -> None:
        for each, origin in placed:
            if callable(each):
                python.read(each, origin, into)
            elif _is_function(each):
                definitions.read(Node(each, origin), into)

    # Only the string "sample" names SoDA's own data, and not a Path of that name.
    paths = [each if isinstance(each, str) else Path(each) for each in items if isinstance(each, str | os.PathLike)]
    if paths and len(paths) == len(rest):
        columns = {"text_column": text_column, "intent_column": intent_column}
        return read_dataset(paths, seed=seed, **columns, locale=locale, read_more=read_functions)

    into = Collector()
    read_functions(into)
    for each, origin in rest:
        json_lines.read(_as_row(each, origin), into)
    dataset = into.finish(seed)
    if not dataset.everything() and not dataset.functions:
        raise DataError("The data has no sentences. Give at least one example with some text.")
    return dataset


def name_of(data: Data) -> str:
    """For a message."""
    items = [data] if isinstance(data, str | os.PathLike) else data if isinstance(data, list | tuple) else []
    return ", ".join(os.fspath(each) for each in items if isinstance(each, str | os.PathLike)) or "The data"


def _is_function(item: object) -> bool:
    is_dict = isinstance(item, dict) and "text" not in item
    return callable(item) or (is_dict and definitions.recognizes(Node([item], Origin(""))))


def _as_row(sentence: object, origin: Origin) -> Node:
    if isinstance(sentence, Example):
        slots = [asdict(span) if isinstance(span, Span) else span for span in sentence.slots]
        row = {"text": sentence.text, "intent": sentence.intent, "slots": slots, "now": sentence.now}
        row[MARK_FIELD] = MARK if sentence.model_labelled else None
        return Node(row, sentence.origin or origin)
    if isinstance(sentence, Mapping):
        return Node({str(name): value for name, value in sentence.items()}, origin)
    raise DataError(
        f"{origin}: This is of the type {type(sentence).__name__}. Give only paths, or only examples such as "
        "soda.Example('lights off', 'turn_off') or {'text': 'lights off', 'intent': 'turn_off'}."
    )
