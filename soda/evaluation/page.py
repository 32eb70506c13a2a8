"""What the HTML reports share: the page around them, and sentences with their slots marked.

A report's template in `pages/` extends page.html, and imports `sentence` from marks.html.
"""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import jinja2

from soda.evaluation.outcomes import Mark
from soda.evaluation.units import duration, size


class Piece(NamedTuple):
    text: str
    label: str | None = None
    wrong: bool = False


def pieces(text: str, marks: Iterable[Mark], right: Collection[Mark]) -> list[Piece]:
    """Cuts `text` at its marks. One that is not among `right` is drawn as wrong."""
    cut = []
    end = 0
    for mark in sorted(marks, key=lambda mark: (mark.start, mark.end)):
        cut += [
            Piece(text[end : mark.start]),
            Piece(text[max(end, mark.start) : mark.end], mark.label, mark not in right),
        ]
        end = max(end, mark.end)
    return [piece for piece in [*cut, Piece(text[end:])] if piece.text]


def direction(text: str) -> str:
    """That of most of the words. A browser goes by the first letter, which may be that of a name like "WiFi"."""
    classes = Counter(unicodedata.bidirectional(word[0]) for word in text.split())
    rightward, leftward = classes["L"], classes["R"] + classes["AL"]
    return "auto" if rightward == leftward else "ltr" if rightward > leftward else "rtl"


def templates(*packages: str) -> jinja2.Environment:
    """Those in each package's `pages` folder. All that they are given is escaped, so users' text stays text."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package, "pages") for package in packages]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = lambda share: "–" if share is None else f"{share:.1%}"
    environment.filters.update(number="{:,}".format, direction=direction, duration=duration, size=size)
    return environment


def render(template: str, **context: Any) -> str:
    return templates("soda.evaluation").get_template(template).render(context)
