"""Release 1's engine, with the `small` that release 1 trains."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks import release_1
from benchmarks.corpora import training_data
from benchmarks.speed.cache import FOLDER, cached
from benchmarks.speed.engine import Engine, Model

_NAME = "release-1"


def _build(folder: Path) -> None:
    source = release_1.built(folder / "source")
    environment = os.environ | {"PYTHONPATH": str(source), "SODA_BENCHMARK_WORK": str(folder)}
    for arguments in (
        ["-m", "soda", "train", training_data("atis").resolve(), "--preset", "small", "-o", folder / "small"],
        ["-m", "soda", "export", folder / "small", "--native"],
        ["-c", "from benchmarks.speed.engine import Engine; Engine()"],
    ):
        subprocess.run([sys.executable, *arguments], cwd=source, env=environment, stdout=sys.stderr, check=True)


def released_small() -> Model:
    cached(_NAME, [], _build)
    return Model(Engine(FOLDER / _NAME / "speed" / "timing" / "timing.so"), FOLDER / _NAME / "small" / "model.soda")
