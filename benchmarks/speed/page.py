"""Writes the tables of docs/speed.md from the results."""

from collections.abc import Iterator
from typing import Any

from benchmarks.speed.contenders import CONTENDERS, PRESETS, Contender
from benchmarks.speed.race import LIMIT_WORK
from benchmarks.speed.summary import at_the_limit, summary

PAGE = "docs/speed.md"
Rows = Iterator[tuple[object, ...]]
_PEERS = {"crfsuite": "CRFsuite", "teacher": "Teacher (MiniLM)", "distilbert": "DistilBERT"}


def number(value: float) -> str:
    """Three digits, or all before the point."""
    return f"{value:,.{0 if abs(value) >= 99.95 else 1 if abs(value) >= 9.995 else 2}f}"


def label(contender: Contender) -> tuple[str, str]:
    """The model and its form."""
    if contender.model in PRESETS:
        return f"`{contender.model}`", f"{'plain ' * contender.file.startswith('plain')}`.{contender.suffix}`"
    return _PEERS[contender.model], "with scikit-learn" if contender.model == "crfsuite" else "int8 ONNX"


def _run(result: dict[str, Any]) -> Rows:
    yield "This run", ""
    yield (
        "Processor",
        f"{result['processor']}, {result['processors']} processors; kernels `{next(iter(result['kernels']))}`",
    )
    yield "Software", ", ".join(f"{name} {version}" for name, version in result["versions"].items())
    yield "Sentences", f"{result['sentences']} of ATIS test, with a median of {result['median_tokens']:g} tokens"
    yield "Other work", f"{result['other_work']:.2f} processors were busy with other things"


def _summary(result: dict[str, Any]) -> Rows:
    yield "What", "Measured"
    for what, value, unit in summary(result):
        yield what, (f"{value:.1f}" if unit == " KB" else number(value)) + unit


def _latency(result: dict[str, Any]) -> Rows:
    yield "Model", "Form", "p50", "p95", "p99", "Network alone", "Sentences a second", "Slot F1"
    for contender in CONTENDERS:
        row = result["python"][contender.name]
        network = row["network"] if "network" in row else result["c"][contender.model]["network"]
        times = (*(row["whole"][key] for key in ("p50", "p95", "p99")), network)
        f1 = f"{100 * row['slot_f1']:.2f}" if result["models"][contender.model]["trained"] else "random weights"
        yield *label(contender), *map(number, times), number(1e6 / row["whole"]["mean"]), f1


def _footprint(result: dict[str, Any]) -> Rows:
    yield "Model", "Form", "Model, KB", "Runtime, KB", "Cold start, ms", "Peak memory, MB"
    for contender in CONTENDERS:
        row = result["python"][contender.name]
        figures = row["model_bytes"] / 1e3, row["runtime_bytes"] / 1e3, row["cold_start_ms"], row["peak_bytes"] / 1e6
        yield *label(contender), *map(number, figures)


def _from_c(result: dict[str, Any]) -> Rows:
    yield "Preset", "p50", "p95", "p99", "100 tokens", "Load and first parse", "Workspace for 32 tokens, KB"
    for preset, row in result["c"].items():
        times = (*(row["whole"][key] for key in ("p50", "p95", "p99")), row["100_tokens"], row["load"])
        yield f"`{preset}`", *map(number, times), number(row["workspace_bytes"] / 1000)


def _profile(result: dict[str, Any]) -> Rows:
    stages = "Text to features", "Matrix products", "Gates and attention", "Decoding"
    yield "Preset", *stages, "Products at the limit"
    for preset, row in result["c"].items():
        times = row["features"], row["products"], row["network"] - row["products"], row["decoding"]
        limit = at_the_limit(result, preset, next(iter(result["kernels"])))
        yield f"`{preset}`", *map(number, times), number(limit) if limit else ""


def _kernels(result: dict[str, Any]) -> Rows:
    yield "Kernels", "`paper` network, µs", "Multiply-adds a nanosecond", "Limit"
    for name, row in result["kernels"].items():
        rate = result["c"]["paper"]["multiply_adds"] / row["network"] / 1000
        yield (
            f"`{name}`",
            number(row["network"]),
            number(rate),
            number(LIMIT_WORK / row["limit"] / 1000) if row["limit"] else "",
        )


def _instructions(result: dict[str, Any]) -> Rows:
    yield "Processor", "Kernels", *(f"`{preset}`" for preset in PRESETS)
    for processor, row in result["arm_instructions"].items():
        title = "Armv8.6" if processor == "max" else processor.title()
        yield title, f"`{row['kernels']}`", *(number(row[preset] / 1000) for preset in PRESETS)


def _runtimes(result: dict[str, Any]) -> Rows:
    yield "File", "Runtime", "Parsed as in today's runtime"
    for runtime, row in result["old_runtimes"].items():
        yield f"`.{row['suffix']}`", runtime.replace("==", " "), f"{row['same']:.1%}"


# By the name of its place in the page: each table, and how many of its columns hold words.
TABLES = {
    "run": (_run, 2),
    "summary": (_summary, 1),
    "latency": (_latency, 2),
    "footprint": (_footprint, 2),
    "from-c": (_from_c, 1),
    "profile": (_profile, 1),
    "kernels": (_kernels, 1),
    "instructions": (_instructions, 2),
    "runtimes": (_runtimes, 2),
}
