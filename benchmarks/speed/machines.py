"""The core built for phones: the library's size, and the instructions of a parse under qemu."""

import re
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.speed.cache import FOLDER, cached, sources
from benchmarks.speed.contenders import PRESETS
from benchmarks.tables import ROOT
from soda.core import bare
from soda.evaluation.latency import spread
from soda.evaluation.phone import read_times

CORE = sources("soda/core/**/*.[ch]", "soda/core/bare.py")
_PLUGIN = ROOT / "benchmarks" / "programs" / "count_instructions.c"
_PROCESSORS = {
    "max": ("arm64-v8a", "qemu-aarch64"),  # has every instruction that qemu knows, and so i8mm
    "cortex-a76": ("arm64-v8a", "qemu-aarch64"),
    "cortex-a53": ("arm64-v8a", "qemu-aarch64"),
    "cortex-a9": ("armeabi-v7a", "qemu-arm"),
}
_SENTENCES = 24  # and one to warm up make one turn of bench.c


def bench_program(abi: str) -> Path:
    return FOLDER / abi / cached(abi, CORE, lambda folder: bare.build_bench(abi, folder).name)


def instructions(texts: list[str]) -> Any:
    """For each processor: its kernels, and each preset's mean for a parse."""
    models = [FOLDER / preset / "model.soda" for preset in PRESETS]
    return cached("instructions", [*CORE, *models, _PLUGIN, Path(__file__)], partial(_count, spread(texts, _SENTENCES)))


def _count(texts: list[str], folder: Path) -> dict[str, Any]:
    version = subprocess.run(["qemu-aarch64", "--version"], capture_output=True, text=True, check=True).stdout
    interface = 1 if int(re.findall(r"\d+(?=\.)", version)[0]) < 9 else 2
    bare.clang("-shared", "-fPIC", "-O2", f"-DPLUGIN_VERSION={interface}", _PLUGIN, "-o", folder / "plugin.so")

    def run(processor: str, preset: str, sentences: list[str]) -> tuple[str, int]:
        abi, emulator = _PROCESSORS[processor]
        (folder / "sentences").write_bytes(bare.sentence_file(text.encode() for text in sentences))
        command = [emulator, "-cpu", processor, "-plugin", folder / "plugin.so", bench_program(abi)]
        command += [folder / "sentences", FOLDER / preset / "model.soda"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        return read_times(done.stdout, 1, len(sentences))[0], int(done.stderr.split()[-1])

    found: dict[str, Any] = {processor: {} for processor in _PROCESSORS}
    for processor in _PROCESSORS:
        for preset in PRESETS:
            # The difference leaves out loading and warming up.
            (kernels, many), (_, one) = (run(processor, preset, texts[:1] + more) for more in (texts, []))
            found[processor] |= {"kernels": kernels, preset: round((many - one) / len(texts))}
    return found
