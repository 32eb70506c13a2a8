"""One function for each measurement."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import accuracy
from benchmarks.corpora import sentences_of
from benchmarks.machine import processor
from soda.data.reading import read_dataset
from soda.evaluation.latency import Latency
from soda.loading import SAMPLE
from tools import vectors
from tools.android import java, native
from tools.android.alignment import segment_alignment, stored_offsets
from tools.android.build import Library, build_app, build_library, checked_models
from tools.android.desktop import Desktop
from tools.android.jvm import Jvm, built_in_kernels, questions_of
from tools.android.maven import fetch
from tools.android.programs import run
from tools.android.size import gained_bytes

HERE = Path(__file__).parent
ATIS = accuracy.Row("atis", "paper")


@dataclass(frozen=True)
class Built:
    library: Library
    jvm: Jvm
    folder: Path

    @classmethod
    def under(cls, folder: Path) -> "Built":
        library = build_library(folder)
        desktop = Desktop.of(library.classes, library.litert, library.libraries["x86_64"], folder / "desktop")
        return cls(library, Jvm.of(desktop, folder), folder)


def size(built: Built) -> dict[str, Any]:
    library = built.library
    offsets = stored_offsets(build_app(library, checked_models(vectors.FOLDER), built.folder).apk)
    return {
        abi: {
            "gained_bytes": gained,
            "litert_bytes": (library.litert[0].parent / "jni" / abi / java.LITERT_LIBRARY).stat().st_size,
            "segment_alignment": segment_alignment(library.libraries[abi]),
            "offset_in_apk": offsets[f"lib/{abi}/libsoda_jni.so"],
        }
        for abi, gained in gained_bytes(library, built.folder).items()
    }


def overhead(built: Built) -> dict[str, Any]:
    """C runs the same object files as the library, with a workspace that it keeps."""
    library, desktop, sentences = built.library, built.jvm.desktop, built.folder / "sentences.txt"
    core = library.libraries["x86_64"].with_name("soda.o")
    flags = ["-shared", "-fPIC", "-O2", "-Wall", "-Werror", f"-I{native.CORE}", *native.jdk_headers()]
    run(native.CLANG, *flags, HERE / "timer.c", core, "-o", desktop.libraries / "libtimer.so")
    class_path = [library.classes, *fetch("annotations")]
    class_path.append(java.compile_classes([HERE / "Overhead.java"], class_path, built.folder / "overhead", 17))
    medians = {}
    for name, model, examples in [
        ("sample", SAMPLE, read_dataset(["sample"]).examples("test")),
        (ATIS.name, accuracy.trained(ATIS) / "model.soda", sentences_of("atis")),
    ]:
        sentences.write_text("".join(f"{example.text}\n" for example in examples), encoding="utf-8")
        lines = desktop.java(class_path, "Overhead", model, sentences).splitlines()
        medians[name] = {
            caller: round(Latency.of([time / 1000 for time in json.loads(line)]).p50, 1)
            for caller, line in zip(("java", "c"), lines, strict=True)
        }
    return {"processor": processor(), "p50_us": medians}


def agreement(built: Built) -> dict[str, Any]:
    trained, questions = accuracy.trained(ATIS), questions_of(example.text for example in sentences_of("atis"))

    def compare(model: Path) -> dict[str, float]:
        gaps = [gap for gap in built.jvm.gaps_to_python(model, questions) if gap is not None]
        return {
            "sentences": len(questions),
            "same_intent_and_slots": len(gaps),
            "confidences_within_0.001": sum(gap <= 0.001 for gap in gaps),
            "largest_gap": max(gaps),
        }

    result = {"soda": compare(trained / "model.soda")}
    for precision in ("float32", "float16"):
        accuracy.run("export", trained, "--tflite", "--precision", precision, "-o", built.folder / precision)
        result[f"tflite {precision}"] = compare(built.folder / precision / "model.tflite")
    result["tflite int8"] = compare(trained / "model.tflite")
    with built_in_kernels():
        result["tflite int8, with XNNPACK off in Python"] = compare(trained / "model.tflite")
    return result


def memory(built: Built) -> dict[str, Any]:
    """Resident kilobytes after each tenth of a million parses, and then of a thousand loads and closes."""
    readings = {
        backend: built.jvm.resident_kilobytes(vectors.FOLDER / f"model.{backend}", 1_000_000, 1000)
        for backend in ("soda", "tflite")
    }
    return {backend: {"parses": parses, "loads": loads} for backend, (parses, loads) in readings.items()}


PARTS = {"size": size, "overhead": overhead, "agreement": agreement, "memory": memory}
