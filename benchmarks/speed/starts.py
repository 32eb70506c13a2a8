"""What only a new process shows. Each figure is a median of rounds in which all take turns."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.speed.cache import FOLDER
from benchmarks.speed.contenders import CONTENDERS, PRESETS
from soda.core import bare
from soda.evaluation.phone import read_times


def _output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def from_python(text: str, rounds: int) -> dict[str, dict[str, Any]]:
    def start(name: str) -> list[float]:
        started = time.monotonic()
        command = sys.executable, "-m", "benchmarks.speed.first_parse", FOLDER, name, text
        ready, *sizes = map(float, _output(*command).split())
        return [(ready - started) * 1000, *sizes]

    found = [{contender.name: start(contender.name) for contender in CONTENDERS} for _ in range(rounds)]
    keys = "cold_start_ms", "peak_bytes", "runtime_bytes"
    return {
        name: {key: median(each[name][place] for each in found) for place, key in enumerate(keys)} for name in found[0]
    }


def of_commands(text: str, rounds: int) -> dict[str, float]:
    """Seconds for the whole process."""

    def seconds(arguments: list[Any]) -> float:
        started = time.monotonic()
        _output(sys.executable, "-m", "soda", *arguments)
        return time.monotonic() - started

    commands = {"help": ["--help"], "parse": ["parse", FOLDER / "paper" / "model.soda", text]}
    found = [{name: seconds(arguments) for name, arguments in commands.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in found) for name in commands}


def from_c(program: Path, text: str, rounds: int) -> dict[str, float]:
    """Microseconds to read the file, check it and parse once."""
    (sentence := FOLDER / "sentence").write_bytes(bare.sentence_file([text.encode()]))

    def load(preset: str) -> float:
        return read_times(_output(program, sentence, FOLDER / preset / "model.soda"), 1, 1)[1][0][0]

    found = [{preset: load(preset) for preset in PRESETS} for _ in range(rounds)]
    return {preset: median(each[preset] for each in found) for preset in PRESETS}
