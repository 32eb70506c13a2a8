"""`soda parse`: finds the intent and slots of sentences."""

import io
import json
import sys
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zlib import crc32

import click

from soda.cli.tables import printable
from soda.data.example import slot_label
from soda.errors import TextError
from soda.loading import load, locate
from soda.runtime.description import declares_functions
from soda.runtime.results import Call, Parse, Slot

_COLOURS = "cyan", "green", "yellow", "magenta", "bright_blue", "bright_red"
_LONGEST_READ = 1 << 16  # characters: well past a sentence's limit, so the parser refuses a line that is cut here
_LONGEST_LINE = 1 << 22  # characters: input with a longer line is not one sentence a line, and may never end


@click.command("parse")
@click.argument("model")
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@click.option("--explain", is_flag=True, help="Show the deciding words and a folder's nearest training sentences.")
@click.option("--intent", "intents", multiple=True, metavar="NAME", help="Choose only among these. May be repeated.")
@click.option("--expect", metavar="SLOT", help="Take the text as the answer to a question about this slot.")
@click.option("--threshold", type=float, metavar="0..1", help="Reject intents less sure than this.")
@click.option("--now", type=click.DateTime(), metavar="YYYY-MM-DDThh:mm:ss", help="What dates are relative to.")
@click.option("--prefer", type=click.Choice(["future", "past"]), help="Whether 'Friday' is the next or the last.")
def command(
    model: str,
    texts: tuple[str, ...],
    as_json: bool,
    explain: bool,
    intents: tuple[str, ...],
    expect: str | None,
    threshold: float | None,
    now: datetime | None,
    prefer: str | None,
) -> None:
    """Parse each TEXT with MODEL or, with no TEXT, each line of standard input.

    MODEL is a .soda, .tflite or .onnx file, a training folder, a teacher folder, or 'sample'.
    """
    parser, failed = load(model), False
    shows_call = declares_functions(parser)
    explainer = None
    if explain:  # a plain parse does not wait for these imports
        from soda.cli.explanation import describe_explanation, start_explaining

        explainer = start_explaining(parser, locate(model))
    options: dict[str, Any] = {"expect": expect, "threshold": threshold, "now": now, "prefer": prefer}
    for number, text in enumerate(texts or _lines(), 1):
        try:
            parse = parser.parse(text, intents=intents or None, **options)
        except TextError as error:
            click.echo(f"Error: {'sentence' if texts else 'line'} {number}: {error}", err=True)
            failed = True
            continue
        explanation = explainer.explain(parse, **options) if explainer else None
        if as_json:
            record = parse.to_dict() | ({"explanation": explanation.to_dict()} if explanation else {})
            click.echo(json.dumps(record, ensure_ascii=False).encode(errors="replace"))  # a file's name may be anything
            continue
        click.echo(_describe(parse, shows_call))
        if explanation and (reasons := describe_explanation(explanation)):
            click.echo(reasons)
    if failed:
        raise SystemExit(1)


def _lines() -> Iterator[str]:
    if sys.stdin.isatty():
        click.echo("Type a sentence and press Enter. Ctrl-D ends.", err=True)
    # A byte that is not UTF-8 becomes a lone surrogate, which the parser refuses for that line alone.
    stream = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")
    while line := stream.readline(_LONGEST_READ):
        yield line.removesuffix("\n")
        if len(line) == _LONGEST_READ and not line.endswith("\n"):
            _skip_rest_of_line(stream)


def _skip_rest_of_line(stream: io.TextIOWrapper) -> None:
    for _ in range(_LONGEST_LINE // _LONGEST_READ):
        piece = stream.readline(_LONGEST_READ)
        if not piece or piece.endswith("\n"):
            return
    raise TextError(f"That line runs on for over {_LONGEST_LINE:,} characters, so the rest is not read.")


def _describe(parse: Parse, shows_call: bool) -> str:
    marked, done = "", 0
    for slot in (slot for command in (parse, *parse.then) for slot in command.slots):
        marked += printable(parse.text[done : slot.start]) + _coloured(slot, slot.text, underline=True)
        done = slot.end
    lines = [marked + printable(parse.text[done:]), *_describe_command(parse, shows_call)]
    for command in parse.then:
        lines += [click.style("then", dim=True), *_describe_command(command, shows_call)]
    return "\n".join(lines)


def _describe_command(parse: Parse, shows_call: bool) -> list[str]:
    lines = []
    if parse.intent:
        lines.append(f"  {click.style(printable(parse.intent), bold=True)} {_faint(parse.confidence)}")
    elif parse.ranking:
        lines.append(f"  no intent; the nearest is {printable(parse.ranking[0].intent)} {_faint(parse.confidence)}")
    for slot in parse.slots:
        value = (
            slot.value
            if slot.resolved is None
            else f"{slot.resolved.value} ({slot.resolved.unit or slot.resolved.kind})"
        )
        meaning = slot.text if value == slot.text else f"{slot.text} → {value}"
        label, sign = _coloured(slot, slot_label(slot.name, slot.role)), "is not" if slot.negated else "="
        lines.append(f"  {label} {sign} {printable(meaning)} {_faint(slot.confidence)}")
    if shows_call and parse.call:
        lines.append(_describe_call(parse.call))
    return lines


def _describe_call(call: Call) -> str:
    missing = f", missing {', '.join(call.missing)}" if call.missing else ""
    return printable(f"  {call.name}({json.dumps(call.arguments, ensure_ascii=False)}){missing}")


def _coloured(slot: Slot, text: str, underline: bool | None = None) -> str:
    return click.style(printable(text), fg=_COLOURS[crc32(slot.name.encode()) % len(_COLOURS)], underline=underline)


def _faint(confidence: float) -> str:
    return click.style(f"({confidence:.2f})", dim=True)
