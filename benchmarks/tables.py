"""Writes tables into the docs, so that no figure is copied by hand."""

import json
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock

from soda.files import write_atomically

ROOT = Path(__file__).parent.parent
_RESULTS = ROOT / "benchmarks" / "results"


def result(benchmark: str) -> Any:
    """Empty if the benchmark has not run."""
    file = _RESULTS / f"{benchmark}.json"
    return json.loads(file.read_bytes()) if file.exists() else {}


def add_result(benchmark: str, row: str, found: dict[str, Any]) -> Any:
    """Keeps one row's figures beside the others, and gives them as they were kept. Rows may run side by side."""
    rounded = json.loads(json.dumps(found), parse_float=lambda text: round(float(text), 4))
    with FileLock(Path(tempfile.gettempdir(), f"soda-{benchmark}.lock")):
        rows = json.dumps(result(benchmark) | {row: rounded}, indent=1, sort_keys=True)
        write_atomically(_RESULTS / f"{benchmark}.json", rows.encode() + b"\n")
    return rounded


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
