"""`soda eval`: scores a model on annotated sentences."""

import json
from dataclasses import astuple
from pathlib import Path

import click

from soda.cli.actions import print_actions
from soda.cli.changes import print_changes
from soda.cli.data_options import column_options, print_notes, split_option
from soda.cli.tables import print_table
from soda.evaluating import evaluate
from soda.evaluation.metrics import GATES, LabelScore, Scores

_STILL_RIGHT = "still_right"
_GATES = (*GATES, _STILL_RIGHT)
_SHOWN = (
    "intent_accuracy",
    "related_intent_accuracy",
    "slot_f1",
    "slot_sentence_accuracy",
    "frame_accuracy",
    "value_accuracy",
    "wrong_values",
    "rejected",
    "unrelated_rejected",
)


def _read_floors(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[tuple[str, float]]:
    floors = []
    for each in given:
        metric, _, value = each.partition("=")
        if metric not in _GATES:
            cure = f"Write METRIC=VALUE with one of: {', '.join(_GATES)}."
            raise click.BadParameter(f"{metric!r} is not a metric. {cure}")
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
@click.option("--against", metavar="MODEL", help="List what was fixed and what broke since this earlier model.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as one JSON object.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with charts and every wrong sentence.",
)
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
    against: str | None,
    as_json: bool,
    report: Path | None,
    floors: list[tuple[str, float]],
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Score MODEL on the annotated sentences in DATA."""
    if against is None and _STILL_RIGHT in dict(floors):
        raise click.UsageError(f"{_STILL_RIGHT} compares two models. Name the earlier one with --against.")
    scores = evaluate(
        model, data, split=split, against=against, report=report, text_column=text_column, intent_column=intent_column
    )
    print_notes(scores.notes)
    if report:
        click.echo(f"Wrote {report}", err=True)
    if as_json:
        click.echo(json.dumps(scores.to_dict()))
    else:
        _print_scores(scores)
        if scores.against:
            print_changes(scores.against)
    _hold_to(floors, scores)


def _print_scores(scores: Scores) -> None:
    _print_labels("Intent", scores.intents)
    _print_labels("Slot", scores.slots)
    if scores.values:
        counts = [(label, *(f"{count:,}" for count in astuple(each))) for label, each in scores.values.items()]
        print_table(("Value", "Expected", "Right", "Wrong", "Missing"), counts)
        click.echo()
    figures = scores.to_dict()
    if not scores.unrelated:  # without which the two accuracies are one
        figures["related_intent_accuracy"] = None
    rows = [(name, f"{figures[name]:.2%}") for name in _SHOWN if figures[name] is not None]
    print_table(("sentences", f"{scores.sentences:,}"), rows, bold=False)
    click.echo()
    print_actions("What an app does", {"Real commands": scores.commands, "Unrelated sentences": scores.unrelated})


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
        if figure is None and metric == _STILL_RIGHT:
            failures.append(f"{metric} cannot be measured: the earlier model got no sentence right.")
        elif figure is None:
            failures.append(f"{metric} cannot be measured: the model or the data has no labels for it.")
        elif figure < floor:
            failures.append(f"{metric} is {figure:.6g}, under {floor:g}.")
    if failures:
        raise click.ClickException(" ".join(failures))
