"""`soda bench`: times models side by side."""

import json
import platform
import time
from typing import Any

import click

from soda.cli.data_options import column_options, read_data, split_option
from soda.cli.tables import print_table
from soda.core import _native
from soda.evaluation.latency import measure
from soda.loading import load, locate, size_of
from soda.runtime.description import describe


@click.command("bench")
@click.argument("models", metavar="MODEL...", nargs=-1, required=True)
@click.option("--data", default="sample", show_default=True, metavar="DATA", help="The sentences to time.")
@split_option("test")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@column_options
def command(
    models: tuple[str, ...], data: str, split: str, as_json: bool, text_column: str | None, intent_column: str | None
) -> None:
    """Time each MODEL from text to result, on one thread and the same sentences."""
    examples = read_data([data], text_column=text_column, intent_column=intent_column).examples(split)
    result = _on_this_machine(models, [example.text for example in examples])
    if as_json:
        click.echo(json.dumps(result))
        return
    click.echo(f"{result['device']}, {result['sentences']:,} sentences")
    rows = [
        (
            *(row["model"], f"{row['p50_us']:,.0f} µs", f"{row['p95_us']:,.0f} µs"),
            *(f"{row['load_ms']:,.1f} ms", f"{row['size_bytes'] / 1000:,.1f} KB"),
        )
        for row in result["models"]
    ]
    print_table(("Model", "p50", "p95", "Load", "Size"), rows)


def _on_this_machine(models: tuple[str, ...], texts: list[str]) -> dict[str, Any]:
    parsers, rows = [], []
    for model in models:
        load(model)  # imports its runtime, which is not the model's cost
        started = time.perf_counter()
        parsers.append(load(model))
        parsers[-1].parse(texts[0])
        load_ms = (time.perf_counter() - started) * 1000
        backend = describe(parsers[-1])["format"]
        rows.append({"model": model, "backend": backend, "size_bytes": size_of(locate(model)), "load_ms": load_ms})
    calls = 200 if any(row["backend"] == "folder" for row in rows) else 2000
    for row, latency in zip(rows, measure([parser.parse for parser in parsers], texts, calls), strict=True):
        row |= {"p50_us": latency.p50, "p95_us": latency.p95, "p99_us": latency.p99}
    device = f"{platform.system()} {platform.machine()} ({_native.instruction_set()})"
    return {"device": device, "sentences": len(texts), "models": rows}
