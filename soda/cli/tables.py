"""Prints users' labels and their figures on a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence

import click

# They reorder what follows them. Joiners are left alone, since Persian and emoji are written with them.
_DIRECTION_MARKS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that a label cannot steer the terminal."""
    return "".join(repr(each)[1:-1] if _steers(each) else each for each in text)


def _steers(character: str) -> bool:
    return character in _DIRECTION_MARKS or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, bold: bool = True) -> None:
    """The first column is set to the left, and the others to the right."""
    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
        text = "  ".join([line[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], line[1:], strict=True))])
        click.secho(text.rstrip(), bold=True if bold and number == 0 else None)


def _width(text: str) -> int:
    """In terminal cells: two for a Chinese character, none for a combining mark."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else unicodedata.category(each) != "Mn" for each in text)
