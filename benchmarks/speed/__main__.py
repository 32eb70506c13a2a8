"""Times every contender side by side on ATIS test, and rewrites the tables and the plot of docs/speed.md.

    python -m benchmarks.speed

It needs Linux, Node and a quiet machine. The first run trains the presets and builds the rest under build/benchmarks.
"""

import json
import os
import platform
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import click
import psutil

from benchmarks import tables
from benchmarks.corpora import sentences_of
from benchmarks.machine import processor
from benchmarks.speed import machines, old_runtimes, page, plot, race, starts
from benchmarks.speed.building import build_all
from benchmarks.speed.engine import Engine
from benchmarks.speed.released import released_small
from soda.evaluation.latency import spread
from soda.features.tokens import tokenize
from soda.files import write_atomically

RESULT = tables.ROOT / "benchmarks" / "results" / "speed.json"
PLOT = tables.ROOT / "docs" / "images" / "speed.png"


def _others_seconds() -> float:
    """The processor time that this machine has spent on anything but this benchmark, up to a constant."""
    spent = psutil.cpu_times()
    return float(spent.user + spent.nice + spent.system + spent.steal - sum(os.times()[:4]))


def measure(quick: bool) -> dict[str, Any]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # keeps TensorFlow out of the process that is timed
        models = pool.submit(build_all).result()
    examples, engine = sentences_of("atis"), Engine()
    texts = [example.text for example in examples]
    released_small()  # it is built before any clock runs
    result = {
        "processor": processor(),
        "processors": os.cpu_count(),
        "versions": {"Python": platform.python_version(), "C compiler": engine.compiler}
        | {name: version(name) for name in ("onnxruntime", "ai-edge-litert", "python-crfsuite")},
        "models": models,
        "arm_instructions": machines.instructions(texts),
        "old_runtimes": old_runtimes.measure(texts),
    }
    program = machines.bench_program({"aarch64": "arm64-v8a"}.get(platform.machine(), platform.machine()))
    typical = sorted(texts, key=lambda text: len(tokenize(text)))[len(texts) // 2]
    examples, rounds = (spread(examples, 100), 1) if quick else (examples, 3)
    texts = [example.text for example in examples]
    result |= {"sentences": len(texts), "median_tokens": median(len(tokenize(text)) for text in texts)}

    print("Timing", file=sys.stderr)
    started, others = time.monotonic(), _others_seconds()
    result |= race.run(engine, examples)
    result["two_threads"] = race.two_threads(engine, texts, 5 * rounds)
    result["commands"] = starts.of_commands(typical, 3 * rounds)
    for preset, microseconds in starts.from_c(program, typical, 15 * rounds).items():
        result["c"][preset]["load"] = microseconds
    for name, figures in starts.from_python(typical, rounds).items():
        result["python"][name] |= figures
    result["other_work"] = max(0, _others_seconds() - others) / (time.monotonic() - started)
    return dict(json.loads(json.dumps(result), parse_float=lambda text: float(f"{float(text):.6g}")))


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="Time 100 sentences and print the tables, but write nothing.")
@click.option("--redraw", type=click.Path(exists=True, path_type=Path), help="Time nothing: take this JSON's figures.")
def main(quick: bool, redraw: Path | None) -> None:
    result = json.loads(redraw.read_bytes()) if redraw else measure(quick)
    if not quick:
        write_atomically(RESULT, json.dumps(result, indent=1).encode() + b"\n")
        plot.draw(result, PLOT)
    for name, (rows, left) in page.TABLES.items():
        print(tables.table(rows(result), left), end="\n\n")
        if not quick:
            tables.fill(page.PAGE, name, rows(result), left)


if __name__ == "__main__":
    main()
