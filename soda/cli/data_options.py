"""What every command that takes DATA shares: its options, and the warnings about what was left out."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from soda.cli.tables import printable
from soda.data.dataset import SPLITS, Dataset, Note
from soda.data.reading import read_dataset

Command = TypeVar("Command", bound=Callable[..., Any])

_NOTES_SHOWN = 3  # of each topic


def column_options(command: Command) -> Command:
    """Adds the parameters `text_column` and `intent_column`."""
    for role, holds in (("intent", "intents"), ("text", "sentences")):
        help_text = f"The column of a table with the {holds}, by name or number, if its name does not tell."
        command = click.option(f"--{role}-column", metavar="NAME", help=help_text)(command)
    return command


def split_option(default: str | None) -> Callable[[Command], Command]:
    """Adds the parameter `split`."""
    return click.option(
        "--split",
        type=click.Choice(SPLITS),
        default=default,
        show_default=default is not None,
        help="The split to use, of data that has splits.",
    )


def read_data(
    paths: Sequence[str | Path],
    *,
    seed: int = 0,
    text_column: str | None = None,
    intent_column: str | None = None,
    locale: str | None = None,
) -> Dataset:
    """Reads DATA, and prints its notes to standard error."""
    dataset = read_dataset(paths, seed=seed, text_column=text_column, intent_column=intent_column, locale=locale)
    print_notes(dataset.notes)
    return dataset


def print_notes(
    notes: Iterable[Note], *, every: bool = False, more: str = "; `soda data check --all` lists them"
) -> None:
    """Prints the count of each topic to standard error, with its first few notes or with `every` one."""
    topics: dict[str, list[Note]] = {}
    for note in notes:
        topics.setdefault(note.topic, []).append(note)
    for topic, found in topics.items():
        shown = found if every else found[:_NOTES_SHOWN]
        click.echo(f"Warning: {topic} ({len(found):,})", err=True)
        for note in shown:
            click.echo(f"  {printable(str(note))}", err=True)
        if len(found) > len(shown):
            click.echo(f"  and {len(found) - len(shown):,} more{more}", err=True)
