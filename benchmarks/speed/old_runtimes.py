"""Runs each preset's graphs in old releases of their runtimes, and compares the parses with today's."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import soda
from benchmarks.speed.cache import FOLDER, cached
from benchmarks.speed.contenders import PRESETS, graph_inputs
from benchmarks.tables import ROOT
from soda.export.agreement import agreement
from soda.runtime.parser import open_core

_PROGRAM = ROOT / "benchmarks" / "programs" / "run_graph.py"
# The first releases for Python 3.11, the last on Maven Central, and the oldest that setup.cfg allows.
RUNTIMES = {
    "tflite-runtime==2.14.0": ("tflite", "tflite_runtime.interpreter"),
    "tensorflow-cpu==2.16.1": ("tflite", "tensorflow"),
    "ai-edge-litert==2.1.0": ("tflite", "ai_edge_litert.interpreter"),
    "onnxruntime==1.15.0": ("onnx", "onnxruntime"),
    "onnxruntime==1.20.0": ("onnx", "onnxruntime"),
}


def measure(texts: list[str]) -> dict[str, Any]:
    """For each runtime, the lowest share among the presets of sentences that it parses the same."""
    found = {}
    for runtime, (suffix, _) in RUNTIMES.items():
        graphs = [FOLDER / preset / f"model.{suffix}" for preset in PRESETS]
        found[runtime] = cached(f"in-{runtime}", [*graphs, _PROGRAM], partial(_compare, runtime, graphs, texts))
    return found


def _install(runtime: str, folder: Path) -> None:
    uv = shutil.which("uv", path=Path(sys.executable).parent)
    installer = [uv, "pip", "install", "--python", sys.executable] if uv else [sys.executable, "-m", "pip", "install"]
    subprocess.run([*installer, "--quiet", "--target", folder, runtime, "numpy<2"], check=True)


def _compare(runtime: str, graphs: list[Path], texts: list[str], folder: Path) -> dict[str, Any]:
    cached(runtime, [], partial(_install, runtime))
    copies = [folder / graph.parent.name for graph in graphs]
    for graph, copy in zip(graphs, copies, strict=True):
        core = open_core(Path(shutil.copy(graph, copy)).read_bytes())
        inputs = (graph_inputs(*core.encode(text)) for text in texts)
        np.savez(f"{copy}.inputs", **{f"{name}-{at}": each[name] for at, each in enumerate(inputs) for name in each})
    # -S hides this environment's own packages.
    command = [sys.executable, "-S", _PROGRAM, RUNTIMES[runtime][1], *copies]
    done = subprocess.run(command, env={"PYTHONPATH": str(FOLDER / runtime)}, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr[-2000:]}\n{runtime} does not run our graphs.")
    same = [
        agreement(_decoded(copy).parse_many(texts, threads=1), soda.load(copy).parse_many(texts)) for copy in copies
    ]
    return {"suffix": RUNTIMES[runtime][0], "same": min(same)}


class _Recorded:
    """A backend that gives the recorded scores, in order."""

    def __init__(self, file: str) -> None:
        self._scores = iter([each.tobytes() for each in np.load(file).values()])

    def scores(self, texts: list[str]) -> list[tuple[bytes, bytes]]:
        return [(next(self._scores), next(self._scores)) for _ in texts]


def _decoded(graph: Path) -> soda.Parser:
    return soda.Parser(graph.read_bytes(), lambda _: _Recorded(f"{graph}.outputs.npz"))
