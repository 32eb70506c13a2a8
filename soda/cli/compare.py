"""`soda compare`: sets models and servers side by side."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from soda.cli.data_options import column_options, read_data, split_option
from soda.cli.report_option import check_report, report_option, write_report
from soda.cli.tables import print_table, printable
from soda.data.example import Example
from soda.errors import DataError, TextError
from soda.evaluation.comparison import Cascade, Comparison, Contender, marks, top_intent
from soda.evaluation.latency import measure
from soda.evaluation.units import duration, size
from soda.loading import load, locate, size_of
from soda.runtime.parser import Parser
from soda.runtime.results import Parse
from soda.server.client import RemoteParser, connect, is_url

_TIMED = 200  # sentences
_CHUNK = 32  # sentences between two steps of the progress bar
_SHOWN = 10  # disagreements


class _Model(NamedTuple):
    name: str
    parser: Parser | RemoteParser
    size: int


@click.command("compare")
@click.argument("models", metavar="MODEL_OR_URL...", nargs=-1, required=True)
@click.option("--data", required=True, metavar="DATA", help="Annotated sentences.")
@split_option("test")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every disagreement.")
@report_option("Also write a page with the cascade curves and every disagreement.")
@column_options
def command(
    models: tuple[str, ...],
    data: str,
    split: str,
    as_json: bool,
    report: Path | None,
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Compare models on DATA, and show what sending unsure sentences to the largest one gains.

    The URL of a 'soda serve' stands for all of its models, and URL?model=NAME for one. SODA_TOKEN is sent to it.
    """
    if report:
        check_report(report, [*models, data])
    examples = read_data([data], text_column=text_column, intent_column=intent_column).examples(split)
    opened = [model for given in dict.fromkeys(models) for model in _open(given)]
    parses = [_parse_all(model, examples) for model in opened]
    latencies = measure([model.parser.parse for model in opened], [example.text for example in examples], _TIMED)
    comparison = Comparison(
        [
            Contender(name, size, time.p50 / 1e6, time.p95 / 1e6, bool(it.intents), bool(it.slots), examples, found)
            for (name, it, size), found, time in zip(opened, parses, latencies, strict=True)
        ]
    )
    if report:  # first, as a closed pipe ends the command
        from soda.evaluation.comparison_report import comparison_page  # Jinja is slow to import

        write_report(report, comparison_page(data, comparison))
    if as_json:
        click.echo(json.dumps(comparison.to_dict()))
    else:
        _print_models(comparison)
        _print_disagreements(comparison)
        for cascade in comparison.cascades:
            _print_cascade(cascade)


def _open(given: str) -> Iterator[_Model]:
    if not is_url(given):
        yield _Model(given, load(given), size_of(locate(given)))
        return
    for remote in connect(given):
        yield _Model(f"{remote.name} at {remote.server.partition('://')[2]}", remote, remote.size)


def _parse_all(model: _Model, examples: Sequence[Example]) -> list[Parse]:
    parses: list[Parse] = []
    chunks = [examples[start : start + _CHUNK] for start in range(0, len(examples), _CHUNK)]
    with click.progressbar(chunks, label=printable(model.name), file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for chunk in bar:
            try:
                parses += model.parser.parse_many([example.text for example in chunk])
            except TextError:
                parses += [_parse_one(model, example) for example in chunk]
    return parses


def _parse_one(model: _Model, example: Example) -> Parse:
    try:
        return model.parser.parse(example.text)
    except TextError as error:
        raise DataError(f"{example.origin}: {model.name} refuses this. {error}") from error


def _print_models(comparison: Comparison) -> None:
    rows = []
    for each in comparison.contenders:
        shares = each.scores.intent_accuracy, each.scores.slot_f1, each.scores.frame_accuracy, each.scores.rejected
        accuracy = ["–" if share is None else f"{share:.2%}" for share in shares]
        rows.append((each.name, *accuracy, size(each.size), duration(each.median), duration(each.slow)))
    print_table(("Model", "Intent", "Slot F1", "Frame", "Rejected", "Size", "p50", "p95"), rows)


def _print_disagreements(comparison: Comparison) -> None:
    """Slots that every model finds are left out."""
    contenders, indices = comparison.contenders, comparison.disagreements
    if len(contenders) < 2:
        return
    click.secho(f"\nThey disagree on {len(indices):,} of {len(contenders[0].parses):,} sentences", bold=True)
    for index in indices[:_SHOWN]:
        click.echo(printable(contenders[0].examples[index].text))
        agreed = frozenset.intersection(*(marks(each.parses[index]) for each in contenders))
        for each in contenders:
            parse, verdict = each.parses[index], "right" if each.outcomes[index].right else "wrong"
            intent = [top_intent(parse) + " (rejected)" * parse.rejected] * each.has_intents
            slots = [f"{mark.label}={parse.text[mark.start : mark.end]!r}" for mark in sorted(marks(parse) - agreed)]
            click.echo(printable(f"  {verdict}  {each.name}: {' '.join([*intent, *slots])}"))
    if len(indices) > _SHOWN:
        click.echo(f"--report and --json list the other {len(indices) - _SHOWN:,}.")


def _print_cascade(cascade: Cascade) -> None:
    click.secho("\n" + printable(f"{cascade.device} on the device, {cascade.server} on the server"), bold=True)
    rows = [
        ("any" if point.threshold is None else f"{point.threshold:.4f}", f"{point.sent:.1%}", f"{point.accuracy:.1%}")
        for point in cascade.milestones
    ]
    print_table(("Threshold", "Sent", "Wholly right"), rows, bold=False)
