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


def locate_words(text: str, words: Sequence[str]) -> list[tuple[int, int]] | None:
    """The range of each word in `text`, or None if `text` is not these words with or without spaces between."""
    ranges = []
    end = 0
    for word in words:
        start = text.find(word, end)
        if start < 0 or text[end:start].strip():
            return None
        end = start + len(word)
        ranges.append((start, end))
    return None if text[end:].strip() else ranges
