"""Prints what `soda eval --against` found."""

from collections.abc import Sequence

import click

from soda.cli.tables import print_table, printable
from soda.evaluation.changes import Change, Changes
from soda.evaluation.outcomes import Action, Outcome

_MOST_SHOWN = 20  # of each list


def print_changes(changes: Changes) -> None:
    """What broke comes last, where it stays on the screen."""
    _print_list("Fixed", changes.fixed, "green")
    _print_list("Broke", changes.broke, "red")
    counts = {
        "right before": changes.right_before,
        "fixed": len(changes.fixed),
        "broke": len(changes.broke),
        "right now": changes.right_now,
    }
    rows = [(name, f"{count:,}") for name, count in counts.items()]
    if changes.still_right is not None:
        rows.append(("still_right", f"{changes.still_right:.2%}"))
    click.echo()
    print_table((f"Against {changes.model}", ""), rows)


def _print_list(heading: str, listed: Sequence[Change], colour: str) -> None:
    if not listed:
        return
    click.secho(f"\n{heading} ({len(listed):,})", fg=colour, bold=True)
    for change in listed[:_MOST_SHOWN]:
        example = change.now.example
        click.echo(f"  {printable(example.text)}  {click.style(printable(str(example.origin or '')), dim=True)}")
        click.echo(f"    before  {printable(_answer(change.before))}")
        click.echo(f"    now     {printable(_answer(change.now))}")
    if len(listed) > _MOST_SHOWN:
        click.echo(f"  and {len(listed) - _MOST_SHOWN:,} more; --json and --report list them all")


def _answer(outcome: Outcome) -> str:
    if outcome.action is Action.REJECTED:
        return "rejected"
    text, marks = outcome.example.text, sorted(outcome.found, key=lambda mark: mark.start)
    slots = [f"[{text[mark.start : mark.end]}]({mark.label})" for mark in marks]
    answer = " ".join(filter(None, [outcome.parse.intent, *slots])) or "no slots"
    return ", then ".join([answer, *(command.intent or "rejected" for command in outcome.parse.then)])
