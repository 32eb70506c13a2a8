"""The tokenizer."""

from typing import NamedTuple

from soda.features import reference


class Token(NamedTuple):
    word: str  # folded, as the network sees it
    start: int  # code points of the caller's text
    end: int


def tokenize(text: str) -> list[Token]:
    """Raises TextError for text past the limits."""
    return [Token(reference.fold(text[start:end]), start, end) for start, end in reference.tokenize(text)]
