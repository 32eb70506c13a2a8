"""Offsets as JavaScript and .NET count them, where an emoji is two."""

from dataclasses import replace

from soda.data.example import Span


def from_utf16(text: str, span: Span) -> Span:
    """The span in code points. One that reaches outside the text still does."""
    units = text.encode("utf-16-le")

    def in_code_points(offset: int) -> int:
        if offset < 0:
            return offset
        past_the_end = max(offset - len(units) // 2, 0)
        return len(units[: 2 * offset].decode("utf-16-le", "ignore")) + past_the_end

    return replace(span, start=in_code_points(span.start), end=in_code_points(span.end))
