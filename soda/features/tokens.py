"""The tokenizer."""

from typing import NamedTuple

from soda.core import _native


class Token(NamedTuple):
    word: str  # folded, as the network sees it
    start: int  # code points of the caller's text
    end: int


def tokenize(text: str) -> list[Token]:
    """Raises TextError for text past the limits."""
    return list(map(Token._make, _native.tokenize(text)))
