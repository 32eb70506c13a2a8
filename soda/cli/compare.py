"""`soda compare`: sets models and servers side by side."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from soda.cli.actions import print_actions
from soda.cli.data_options import column_options, read_data, split_option
from soda.cli.tables import print_table, printable
from soda.data.example import Example
from soda.data.functions import with_roles_of
from soda.evaluation.cascade import Cascade
from soda.evaluation.comparison import Comparison, Contender
from soda.evaluation.latency import measure
from soda.evaluation.outcomes import marks, top_intent
from soda.evaluation.parsing import parse_examples
from soda.evaluation.report_file import check_report, write_report
from soda.evaluation.units import duration, size
from soda.loading import load, locate, size_of
from soda.runtime.description import shared_locale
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
@click.option(
    "--report",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with the cascade curves, and every disagreement and mistake.",
)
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
    opened = [model for given in dict.fromkeys(models) for model in _open(given)]
    locale = shared_locale(model.parser for model in opened if isinstance(model.parser, Parser))
    dataset = read_data([data], text_column=text_column, intent_column=intent_column, locale=locale)
    labels = {str(slot) for model in opened for slot in model.parser.slots}
    examples = [with_roles_of(labels, example) for example in dataset.examples(split)]
    comparison = Comparison(_contenders(opened, examples), split if dataset.splits else None)
    if report:  # first, as a closed pipe ends the command
        from soda.evaluation.comparison_report import comparison_page  # Jinja is slow to import

        write_report(report, comparison_page(data, comparison))
        click.echo(f"Wrote {report}", err=True)
    if as_json:
        click.echo(json.dumps(comparison.to_dict()))
    else:
        _print_models(comparison)
        _print_actions(comparison)
        _print_disagreements(comparison)
        for cascade in comparison.cascades:
            _print_cascade(cascade)


def _open(given: str) -> Iterator[_Model]:
    if not is_url(given):
        yield _Model(given, load(given), size_of(locate(given)))
        return
    for remote in connect(given):
        yield _Model(f"{remote.name} at {remote.server.partition('://')[2]}", remote, remote.size)


def _contenders(models: Sequence[_Model], examples: Sequence[Example]) -> list[Contender]:
    parses = [_parse_all(model, examples) for model in models]
    latencies = measure([model.parser.parse for model in models], [example.text for example in examples], _TIMED)
    return [
        Contender(
            model.name,
            model.size,
            median=microseconds.p50 / 1e6,
            slow=microseconds.p95 / 1e6,
            has_intents=bool(model.parser.intents),
            has_slots=bool(model.parser.slots),
            examples=examples,
            parses=found,
        )
        for model, found, microseconds in zip(models, parses, latencies, strict=True)
    ]


def _parse_all(model: _Model, examples: Sequence[Example]) -> list[Parse]:
    parses: list[Parse] = []
    chunks = [examples[start : start + _CHUNK] for start in range(0, len(examples), _CHUNK)]
    with click.progressbar(chunks, label=printable(model.name), file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for chunk in bar:
            parses += parse_examples(model.parser, chunk, model.name)
    return parses


def _print_models(comparison: Comparison) -> None:
    rows = []
    for each in comparison.contenders:
        shares = each.scores.intent_accuracy, each.scores.slot_f1, each.scores.frame_accuracy, each.scores.rejected
        accuracy = ["–" if share is None else f"{share:.2%}" for share in shares]
        rows.append((each.name, *accuracy, size(each.size), duration(each.median), duration(each.slow)))
    print_table(("Model", "Intent", "Slot F1", "Frame", "Rejected", "Size", "p50", "p95"), rows)


def _print_actions(comparison: Comparison) -> None:
    commands = {each.name: each.scores.commands for each in comparison.contenders}
    unrelated = {each.name: each.scores.unrelated for each in comparison.contenders}
    for heading, rows in (("Real commands", commands), ("Unrelated sentences", unrelated)):
        if any(rows.values()):
            click.echo()
            print_actions(heading, rows)


def _print_disagreements(comparison: Comparison) -> None:
    """Slots that every model finds are left out."""
    contenders, indices = comparison.contenders, comparison.disagreements
    if len(contenders) < 2:
        return
    of_split = f" of the {comparison.split} split" if comparison.split else ""
    click.secho(f"\nThey disagree on {len(indices):,} of {len(comparison.examples):,} sentences{of_split}", bold=True)
    for index in indices[:_SHOWN]:
        click.echo(printable(comparison.examples[index].text))
        agreed = set.intersection(*(set(marks(each.parses[index])) for each in contenders))
        for each in contenders:
            parse = each.parses[index]
            words = [top_intent(parse) + (" (rejected)" if parse.rejected else "")] if each.has_intents else []
            for mark in sorted(marks(parse).keys() - agreed):
                words.append(f"{mark.label}={parse.text[mark.start : mark.end]!r}")
            verdict = "right" if each.outcomes[index].handled_rightly else "wrong"
            click.echo(printable(f"  {verdict}  {each.name}: {' '.join(words)}"))
    if len(indices) > _SHOWN:
        click.echo(f"--report and --json list the other {len(indices) - _SHOWN:,}.")


def _print_cascade(cascade: Cascade) -> None:
    click.secho("\n" + printable(f"{cascade.first} first, then {cascade.second} if unsure"), bold=True)
    rows = []
    for point in cascade.milestones:
        threshold = "any" if point.threshold is None else f"{point.threshold:.6f}"
        rows.append((threshold, f"{point.sent:.1%}", f"{point.handled_rightly:.1%}", f"{point.accuracy:.1%}"))
    print_table(("Threshold", "Passed on", "Handled rightly", "Top guess right"), rows, bold=False)
