"""Parses annotated sentences, so that one that a model refuses is named by its file and line."""

from collections.abc import Sequence
from typing import Protocol

from soda.data.example import Example
from soda.errors import DataError, TextError
from soda.runtime.parser import Parser
from soda.runtime.results import Parse


class ParsesMany(Protocol):
    """A Parser, or a client of a server."""

    def parse_many(self, texts: Sequence[str]) -> list[Parse]: ...


def parse_when_said(parser: Parser, examples: Sequence[Example], model_name: str) -> list[Parse]:
    """Each sentence's dates are relative to its own `now`."""
    parses = parse_examples(parser, examples, model_name)
    return [
        parser.parse(example.text, now=example.now) if example.now else parse
        for example, parse in zip(examples, parses, strict=True)
    ]


def parse_examples(parser: ParsesMany, examples: Sequence[Example], model_name: str) -> list[Parse]:
    try:
        return parser.parse_many([example.text for example in examples])
    except TextError as error:
        if len(examples) == 1:
            raise DataError(f"{examples[0].origin}: {model_name} refuses this. {error}") from error
    return [parse for example in examples for parse in parse_examples(parser, [example], model_name)]
