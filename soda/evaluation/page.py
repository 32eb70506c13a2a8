"""What the HTML reports share: the page around them, and sentences with their slots marked.

A report's template in `pages/` extends page.html, and imports `sentence` from marks.html.
"""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import jinja2

from soda.evaluation.metrics import Mark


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


def render(template: str, **context: Any) -> str:
    """Everything in `context` is escaped, so users' sentences and labels stay text."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("soda.evaluation", "pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = lambda share: "–" if share is None else f"{share:.1%}"
    environment.filters["number"] = "{:,}".format
    return environment.get_template(template).render(context)
