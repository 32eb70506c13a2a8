"""Reads any mix of files and folders into one Dataset."""

import json
from collections.abc import Sequence
from pathlib import Path

from soda.data.collector import Collector
from soda.data.dataset import Dataset
from soda.data.example import Span
from soda.data.formats import benchmark
from soda.data.source import Source
from soda.errors import DataError

SAMPLE = Path(__file__).parent.parent / "sample" / "data"
_SPLITS = {"train": "train", "valid": "valid", "dev": "valid", "test": "test"}


def read_dataset(
    paths: Sequence[str | Path], *, seed: int = 0, text_column: str | None = None, intent_column: str | None = None
) -> Dataset:
    """The result does not depend on the order of `paths`. `seed` picks the sentences that templates give."""
    collector = Collector()
    for root in sorted({SAMPLE if path == "sample" else Path(path) for path in paths}, key=Path.resolve):
        if not root.exists():
            raise DataError(f"{root}: There is no such file or folder.")
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if path.name == "seq.in":
                collector.split = _SPLITS.get(path.parent.name)
                benchmark.read(path.parent, collector)
            elif path.suffix == ".jsonl":
                collector.split = _SPLITS.get(path.stem) or _SPLITS.get(path.parent.name)
                _read_lines(Source.read(path), collector)
    return collector.finish()


def _read_lines(source: Source, into: Collector) -> None:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            row = json.loads(line)
            slots = [Span(s["name"], s["start"], s["end"], s.get("value"), s.get("role")) for s in row.get("slots", [])]
            into.add(row["text"], row.get("intent"), slots, source.at(number))
