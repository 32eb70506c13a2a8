"""Keeps what is slow to build, until one of the files that it came from changes."""

import hashlib
import json
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from benchmarks.corpora import WORK
from benchmarks.tables import ROOT

FOLDER = WORK.resolve() / "speed"


def sources(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def cached(name: str, inputs: Iterable[Path], make: Callable[[Path], Any]) -> Any:
    """`make` fills the empty folder FOLDER / name. What it gives is kept as JSON."""
    digest = hashlib.sha256(b"".join(hashlib.sha256(path.read_bytes()).digest() for path in inputs)).hexdigest()
    folder = FOLDER / name
    record = folder / f"{digest[:16]}.json"
    if not record.exists():
        print(f"Building {name}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        record.write_text(json.dumps(make(folder)))
    return json.loads(record.read_bytes())
