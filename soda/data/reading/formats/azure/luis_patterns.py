"""LUIS's patterns: `(fly|go) [me] to {city:destination}`."""

import re
from collections.abc import Callable

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.templates import brackets
from soda.data.reading.templates.parts import DRAWN_AMONG_SENTENCES, Blank, Part, Template

_NOTATION = brackets.Notation(
    re.compile(r"\\(?P<escaped>.)|\{(?P<entity>[^{}]+)\}|(?P<words>[^\\{()\[\]|^]+|\{)|[()\[\]|]"),
    optional="[",
    separator="|",
)
_BEFORE_WORD = re.compile(r"(?<!\\)[()\[\]|](?=[\w{])")
_UNSPACED_SCRIPT = re.compile("[\u3040-\u9fff]")


def read_pattern(pattern: Node, type_of: Callable[[str], str], into: Collector) -> None:
    def add_token(token: re.Match[str], parts: list[Part]) -> None:
        if token["entity"]:
            name, _, role = token["entity"].removeprefix("@").replace("::", ":").partition(":")
            parts.append(Blank(name.strip(), type_of(name.strip()), role=role.strip() or None))
        else:
            parts.append(token["escaped"] or token["words"])

    text = (pattern["pattern"] or pattern["text"]).text()
    into.refuse_long(text, pattern.origin, marked=True)
    with brackets.leaving_out_broken(pattern.origin, into):
        body = brackets.parse(_spaced(text), _NOTATION, add_token, pattern.origin)
        into.templates.append(Template(pattern["intent"].text(), text, body, pattern.origin, DRAWN_AMONG_SENTENCES))


def _spaced(text: str) -> str:
    """LUIS matches tokens, so `to[my]list` is three words. Chinese and Japanese are left without spaces."""
    return text if _UNSPACED_SCRIPT.search(text) else _BEFORE_WORD.sub(r"\g<0> ", text)
