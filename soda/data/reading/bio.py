"""Turns words with IOB1, IOB2, BIOES or BILOU tags into a text with spans."""

from collections.abc import Sequence

from soda.data.example import Origin, Span
from soda.errors import DataError


def is_tag(tag: str) -> bool:
    return tag == "O" or (len(tag) > 2 and tag[0] in "BIESLU" and tag[1] == "-")


def spans_from_tags(ranges: Sequence[tuple[int, int]], tags: Sequence[str], origin: Origin) -> list[Span]:
    """As conlleval does, starts a span at an I- tag that continues nothing."""
    spans: list[Span] = []
    open_name = None
    for (start, end), tag in zip(ranges, tags, strict=True):
        if not is_tag(tag):
            raise DataError(f"{origin}: {tag!r} is not a tag. Write O, B-name or I-name.")
        name = tag[2:]
        if tag[0] in "IEL" and name == open_name:
            spans[-1] = Span(name, spans[-1].start, end)
        elif name:
            spans.append(Span(name, start, end))
        open_name = name if tag[0] in "BI" else None
    return spans


def join_words(words: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """The words with a space between each two, and the range of each. An empty word adds no space."""
    ranges = []
    end = 0
    for word in words:
        start = end + 1 if word and end else end
        end = start + len(word)
        ranges.append((start, end))
    return " ".join(filter(None, words)), ranges
