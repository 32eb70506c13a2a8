"""`soda bench`: times models side by side."""

import json
import platform
import time
from typing import Any

import click

from soda.cli.data_options import column_options, read_data, split_option
from soda.cli.tables import print_table, printable
from soda.core import _native
from soda.errors import ModelError
from soda.evaluation.latency import Latency, measure, spread
from soda.evaluation.phone import time_on_phone
from soda.loading import load, locate, size_of
from soda.runtime.description import describe, shared_locale

_CALLS, _SLOW_CALLS = 2000, 200


@click.command("bench")
@click.argument("models", metavar="MODEL...", nargs=-1, required=True)
@click.option("--data", default="sample", show_default=True, metavar="DATA", help="The sentences to time.")
@split_option("test")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--adb", is_flag=True, help="Time .soda files on the Android phone that adb reaches.")
@column_options
def command(
    models: tuple[str, ...],
    data: str,
    split: str,
    as_json: bool,
    adb: bool,
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Time each MODEL from text to result, on one thread and the same sentences.

    Load is the time to read and check the file, and to parse once.
    """
    for model in models if adb else ():
        _refuse_all_but_soda(model)
    # This also imports each model's runtime, which is not the model's cost.
    locale = shared_locale(map(load, models))
    examples = read_data([data], text_column=text_column, intent_column=intent_column, locale=locale).examples(split)
    texts = [example.text for example in examples]
    device, rows = (_on_a_phone if adb else _on_this_machine)(models, texts)
    if as_json:
        click.echo(json.dumps({"device": device, "sentences": len(texts), "models": rows}))
        return
    click.echo(f"{printable(device)}, {len(texts):,} sentences")
    cells = [
        (
            row["model"],
            f"{row['p50_us']:,.1f} µs",
            f"{row['p95_us']:,.1f} µs",
            f"{row['load_ms']:,.1f} ms",
            f"{row['size_bytes'] / 1000:,.1f} KB",
        )
        for row in rows
    ]
    print_table(("Model", "p50", "p95", "Load", "Size"), cells)


def _row(model: str, backend: str, load_ms: float, latency: Latency) -> dict[str, Any]:
    row = {"model": model, "backend": backend, "size_bytes": size_of(locate(model)), "load_ms": load_ms}
    return row | {"p50_us": latency.p50, "p95_us": latency.p95, "p99_us": latency.p99}


def _on_this_machine(models: tuple[str, ...], texts: list[str]) -> tuple[str, list[dict[str, Any]]]:
    parsers, load_ms = [], []
    for model in models:
        started = time.perf_counter()
        parsers.append(load(model))
        parsers[-1].parse(texts[0])
        load_ms.append((time.perf_counter() - started) * 1000)
    backends = [describe(parser)["format"] for parser in parsers]
    latencies = measure([parser.parse for parser in parsers], texts, _SLOW_CALLS if "folder" in backends else _CALLS)
    device = f"{platform.system()} {platform.machine()} ({_native.instruction_set()})"
    return device, list(map(_row, models, backends, load_ms, latencies))


def _on_a_phone(models: tuple[str, ...], texts: list[str]) -> tuple[str, list[dict[str, Any]]]:
    files = [locate(model).read_bytes() for model in models]
    times = time_on_phone(files, spread(texts, _CALLS), lambda news: click.echo(printable(news), err=True))
    return times.device, list(map(_row, models, ["soda"] * len(models), times.load_ms, times.latencies))


def _refuse_all_but_soda(model: str) -> None:
    path = locate(model)
    if path.is_dir():
        raise ModelError(f"{path}: --adb times .soda files. Run 'soda export {path}', and give its model.soda.")
    # The name is asked first, so that this advice does not wait for a runtime to be installed.
    if path.suffix in (".tflite", ".onnx") or describe(load(model))["format"] != "soda":
        raise ModelError(
            f"{path}: --adb times only .soda files, because a graph needs its runtime on the phone. "
            "To time a .tflite file there, use the benchmark screen of the app in android_demo/."
        )
