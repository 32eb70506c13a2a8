"""The tables of docs/android.md, each from one part's result."""

from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks import tables
from tools.android.native import PAGE_SIZE

Rows = Iterator[Sequence[object]]


def _size(result: dict[str, Any]) -> Rows:
    yield "ABI", "SoDA adds", "TensorFlow Lite adds", "SoDA is 16 KB aligned, in the ELF and the APK"
    for abi, row in result.items():
        aligned = row["segment_alignment"] % PAGE_SIZE == row["offset_in_apk"] % PAGE_SIZE == 0
        sizes = (f"{row[key] / 1000:,.0f} KB" for key in ("gained_bytes", "litert_bytes"))
        yield abi, *sizes, "yes" if aligned else "no"


def _overhead(result: dict[str, Any]) -> Rows:
    yield f"Median parse, {result['processor']}", "From C", "From Java", "More"
    for model, row in result["p50_us"].items():
        yield f"`{model}`", *(f"{time:.1f} µs" for time in (row["c"], row["java"], row["java"] - row["c"]))


def _agreement(result: dict[str, Any]) -> Rows:
    yield "Java against Python", "Same intent and slots", "And confidences within 0.001", "Largest gap"
    for model, row in result.items():
        counts = (f"{row[key]} of {row['sentences']}" for key in ("same_intent_and_slots", "confidences_within_0.001"))
        yield f".{model}", *counts, f"{row['largest_gap']:.6f}".rstrip("0").rstrip(".")


def _memory(result: dict[str, Any]) -> Rows:
    yield "Resident memory", "After 100,000 parses", "1,000,000", "Then 100 loads and closes", "1,000"
    for backend, row in result.items():
        yield f".{backend}", *(f"{row[job][at] * 1024 / 1e6:.1f} MB" for job in ("parses", "loads") for at in (0, -1))


def fill_table(name: str, result: dict[str, Any]) -> None:
    rows = {"size": _size, "overhead": _overhead, "agreement": _agreement, "memory": _memory}[name]
    tables.fill("docs/android.md", name, rows(result))
