"""Writes tables into the docs, so that no figure is copied by hand."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from soda.files import write_atomically

ROOT = Path(__file__).parent.parent


def result(benchmark: str) -> Any:
    return json.loads((ROOT / "benchmarks" / "results" / f"{benchmark}.json").read_bytes())


def table(rows: Iterable[Sequence[object]], left: int = 1) -> str:
    """Markdown. The first row is the header, and the columns after the first `left` are set to the right."""
    header, *body = rows
    rule = ["---" if column < left else "--:" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, rule, *body))


def fill(page: str, name: str, rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->` in a page such as "docs/speed.md"."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, _, rest = (ROOT / page).read_text(encoding="utf-8").partition(opening)
    if closing not in rest:
        raise ValueError(f"{page} has no place for a table between {opening} and {closing}.")
    after = rest.partition(closing)[2]
    write_atomically(ROOT / page, f"{before}{opening}\n{table(rows, left)}\n{closing}{after}".encode())
