"""`soda eval`: scores a model on annotated sentences."""

import json
from pathlib import Path

import click

from soda.cli.data_options import column_options, read_data, split_option
from soda.cli.report_option import check_report, report_option, write_report
from soda.cli.tables import print_table
from soda.evaluation.metrics import GATES, LabelScore, Scores, compare, summarize
from soda.loading import load


def _read_floors(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[tuple[str, float]]:
    floors = []
    for each in given:
        metric, _, value = each.partition("=")
        if metric not in GATES:
            raise click.BadParameter(f"{metric!r} is not a metric. Write METRIC=VALUE with one of: {', '.join(GATES)}.")
        try:
            floor = float(value)
        except ValueError:
            floor = -1
        if not 0 <= floor <= 1:
            raise click.BadParameter(f"{value!r} is not a fraction from 0 to 1. For 90%, write {metric}=0.9.")
        floors.append((metric, floor))
    return floors


@click.command("eval")
@click.argument("model")
@click.argument("data")
@split_option("test")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as one JSON object.")
@report_option("Also write a page with charts and every wrong sentence.")
@click.option(
    "--fail-under",
    "floors",
    multiple=True,
    metavar="METRIC=VALUE",
    callback=_read_floors,
    help="Exit with 1 if a metric is below a fraction, as in slot_f1=0.9. May be repeated.",
)
@column_options
def command(
    model: str,
    data: str,
    split: str,
    as_json: bool,
    report: Path | None,
    floors: list[tuple[str, float]],
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Score MODEL on the annotated sentences in DATA."""
    if report:
        check_report(report, [model, data])
    parser = load(model)
    examples = read_data([data], text_column=text_column, intent_column=intent_column).examples(split)
    parses = parser.parse_many([example.text for example in examples])
    outcomes = compare(examples, parses, has_intents=bool(parser.intents), has_slots=bool(parser.slots))
    scores = summarize(outcomes)
    if report:  # first, as a closed pipe ends the command
        from soda.evaluation.report import report_page  # Jinja is slow to import

        write_report(report, report_page(model, data, outcomes, scores))
    if as_json:
        click.echo(json.dumps(scores.to_dict()))
    else:
        _print_scores(scores)
    _hold_to(floors, scores)


def _print_scores(scores: Scores) -> None:
    _print_labels("Intent", scores.intents)
    _print_labels("Slot", scores.slots)
    shown = ("intent_accuracy", "slot_f1", "slot_sentence_accuracy", "frame_accuracy", "rejected", "unrelated_rejected")
    figures = scores.to_dict()
    rows = [(name, f"{figures[name]:.2%}") for name in shown if figures[name] is not None]
    print_table(("sentences", f"{scores.sentences:,}"), rows, bold=False)


def _print_labels(heading: str, labels: dict[str, LabelScore]) -> None:
    if labels:
        rows = [
            (label, f"{each.precision:.1%}", f"{each.recall:.1%}", f"{each.f1:.1%}", f"{each.expected:,}")
            for label, each in labels.items()
        ]
        print_table((heading, "Precision", "Recall", "F1", "Expected"), rows)
        click.echo()


def _hold_to(floors: list[tuple[str, float]], scores: Scores) -> None:
    failures = []
    for metric, floor in floors:
        figure = getattr(scores, metric)
        if figure is None:
            failures.append(f"{metric} cannot be measured: the model or the data has no labels for it.")
        elif figure < floor:
            failures.append(f"{metric} is {figure:.6g}, under {floor:g}.")
    if failures:
        raise click.ClickException(" ".join(failures))
