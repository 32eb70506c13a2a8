"""Long runs that look for lost work, leaks and bad scaling.

python -m benchmarks.endurance [kills] [memory] [scaling]
"""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import psutil

import soda
from benchmarks.accuracy import run
from benchmarks.corpora import WORK, sentences_of
from soda.data.dataset import Dataset
from soda.data.writing import write_dataset
from soda.training.folder import read_arrays

RESULT = Path(__file__).parent / "results" / "endurance.json"
FOLDER = WORK / "endurance"
_TRAIN = ["train", "sample", "--preset=tiny", "--epochs=12"]


def killed(arguments: list[Any], cpu_seconds: float) -> bool:
    """Kills `soda` once it has used that much processor time, which a busy machine does not change."""
    command = [sys.executable, "-m", "soda", *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and sum(process.cpu_times()[:2]) < cpu_seconds:
            time.sleep(0.02)
        if process.poll() is None:
            process.kill()
            return True
        if process.returncode:
            sys.exit(f"This failed: soda {' '.join(command[3:])}")
        return False


def contents(file: Path) -> dict[str, bytes]:
    return {name: array.tobytes() for name, array in read_arrays(file)[1].items()}


def kills() -> dict[str, Any]:
    """Each chain of kills and resumes starts over an earlier model, and must end with an unbroken run's weights."""
    rng, earlier, unbroken, folder = Random(0), FOLDER / "earlier", FOLDER / "unbroken", FOLDER / "killed"
    run(*_TRAIN, "--seed=1", "-o", earlier)
    exporting = run("export", earlier)["cpu_seconds"]
    training = run(*_TRAIN, "-o", unbroken)["cpu_seconds"]
    old, new = contents(earlier / "trained.npz"), contents(unbroken / "trained.npz")
    counts = {"training": 0, "export": 0, "resumed_runs": 0, "losses": 0}
    while counts["training"] < 20:
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(earlier, folder)
        for _ in range(5):
            counts["training"] += killed([*_TRAIN, "--resume", "-o", folder], rng.uniform(0.3, 0.9) * training)
            counts["losses"] += contents(folder / "trained.npz") not in (old, new)
        run(*_TRAIN, "--resume", "-o", folder)
        counts["resumed_runs"] += 1
        counts["losses"] += contents(folder / "trained.npz") != new
    fingerprints = {soda.load(each).fingerprint for each in (earlier, unbroken)}
    while counts["export"] < 10:
        counts["export"] += killed(["export", folder], rng.uniform(0.3, 1.0) * exporting)
        counts["losses"] += sum(
            soda.load(folder / f"model.{end}").fingerprint not in fingerprints for end in ("soda", "tflite", "onnx")
        )
    return counts


def memory() -> dict[str, Any]:
    """Resident megabytes after each tenth of a million parses, some of them with options, lists and errors."""
    parser, texts, sizes = soda.load("sample"), cycle(each.text for each in sentences_of("massive-en")), []
    for _ in range(10):
        for _ in range(100):
            mine = parser.with_values({"contact": {"Mum": "id-17"}})
            for text in islice(texts, 500):
                parser.parse(text)
                mine.parse(text, intents=["call", "set_timer"], expect="duration")
            try:
                parser.parse("go " * 2000)
            except soda.TextError:
                continue
        sizes.append(round(psutil.Process().memory_info().rss / 1e6, 1))
    return {"megabytes": sizes}


def scaling() -> dict[str, Any]:
    """One epoch of the default preset, start-up and calibration included. Each copy of SNIPS has new words."""
    train, result = sentences_of("snips", "train")[:13_000], {}
    for copies in (1, 10):
        letters = "abcdefghijklmnopqrstuvwxyz"
        shifts = [str.maketrans(letters, letters[copy:] + letters[:copy]) for copy in range(copies)]
        examples = [replace(each, text=each.text.translate(shift)) for shift in shifts for each in train]
        write_dataset(Dataset(unsplit=examples), FOLDER / "many.jsonl")
        result[str(len(examples))] = run("train", FOLDER / "many.jsonl", "--epochs=1", "-o", FOLDER / "many")
    return result


def main() -> None:
    parts: dict[str, Callable[[], dict[str, Any]]] = {"kills": kills, "memory": memory, "scaling": scaling}
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[1:] or parts:
        found = parts[name]()
        print(name, json.dumps(found))
        result = json.loads(RESULT.read_bytes()) if RESULT.exists() else {}
        RESULT.write_text(json.dumps(result | {name: found}, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
