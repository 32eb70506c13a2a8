"""How labelled ranges lie against tokens."""

from collections.abc import Sequence

from soda.features.tokens import Token


def trim_to_tokens(tokens: Sequence[Token], start: int, end: int) -> tuple[int, int]:
    """The range without the outer characters that belong to no token. An edge inside a token stays where it is."""
    touched = [token for token in tokens if token.start < end and start < token.end]
    return (max(start, touched[0].start), min(end, touched[-1].end)) if touched else (start, end)


def fits_tokens(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Whether a model can return the range, once it is trimmed."""
    start, end = trim_to_tokens(tokens, start, end)
    return any(token.start == start for token in tokens) and any(token.end == end for token in tokens)
