"""The npm package in Node, as a contender."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.tables import ROOT
from benchmarks.web import install
from soda.evaluation.latency import Timer

_PROGRAM = ROOT / "benchmarks" / "programs" / "time_parses.mjs"


@contextmanager
def timer_in_node(model: Path, texts: list[str]) -> Iterator[Timer]:
    """The timer takes a sentence's index. The clock is read in Node."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        install(folder)
        (folder / "sentences.json").write_text(json.dumps(texts))
        command = ["node", shutil.copy(_PROGRAM, folder), model, "sentences.json"]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

            def timer(index: int) -> int:
                print(index, file=node.stdin, flush=True)
                return int(node.stdout.readline())

            timer(0)  # waits until it has warmed up
            yield timer
