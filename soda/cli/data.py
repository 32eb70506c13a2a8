"""`soda data`: checks, converts and generates annotated sentences."""

import json
import shlex
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from soda.cli.data_options import column_options, print_notes, read_data, split_option
from soda.cli.tables import print_table
from soda.data.checking import Check, check
from soda.data.dataset import Dataset
from soda.data.reading import files_given, read_dataset
from soda.data.writing import write_dataset, writer_for
from soda.files import check_output
from soda.generating import MOST_PER_INTENT, PER_INTENT, generate

_locale_option = click.option(
    "--locale", metavar="TAG", help="The language to read, such as de or de-DE, of data that holds several."
)


@click.group("data")
def command() -> None:
    """Check, convert and generate annotated sentences."""


@command.command("check")
@click.argument("data", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the counts and every warning as one JSON object.")
@click.option("--all", "every", is_flag=True, help="List every warning, and not just the first of each sort.")
@_locale_option
@column_options
def check_command(
    data: tuple[str, ...],
    as_json: bool,
    every: bool,
    locale: str | None,
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Count the labels in DATA, and find mistakes."""
    dataset = read_dataset(data, text_column=text_column, intent_column=intent_column, locale=locale)
    found = check(dataset)
    if as_json:
        click.echo(json.dumps(found.to_dict(dataset)))
    else:
        _print_counts(found, dataset)
        print_notes(found.notes, every=every)


def _print_counts(found: Check, dataset: Dataset) -> None:
    def about(slot: str) -> list[str]:
        name = slot if slot in dataset.kinds.keys() | dataset.values.keys() else slot.rpartition(":")[0] or slot
        sizes = (len(table.get(name, ())) for table in (dataset.values, dataset.synonyms))
        return [dataset.kinds.get(name, ""), *(f"{size:,}" if size else "" for size in sizes)]

    def table(heading: list[str], labels: dict[str, Counter[str]], more: Callable[[str], list[str]]) -> None:
        if labels:
            rows = [[label, *(f"{n[split]:,}" for split in found.splits), *more(label)] for label, n in labels.items()]
            print_table([heading[0], *found.splits, *heading[1:]], rows)
            click.echo()

    table(["Intent"], found.intents, lambda _: [])
    if dataset.kinds or dataset.values or dataset.synonyms:
        table(["Slot", "Kind", "Listed values", "Synonyms"], found.slots, about)
    else:
        table(["Slot"], found.slots, lambda _: [])
    click.echo(_summary(found, dataset))


def _summary(found: Check, dataset: Dataset) -> str:
    sentences = f"{sum(found.splits.values()):,}"
    if dataset.splits:
        sentences += " (" + ", ".join(f"{count:,} {split}" for split, count in found.splits.items()) + ")"
    if by_model := sum(example.model_labelled for example in dataset.everything()):
        sentences += f", {by_model:,} of them model-labelled"
    if found.templates:
        sentences += f", drawn from {found.templates:,} templates"
    functions = f"Functions: {len(dataset.functions):,}. " if dataset.functions else ""
    locale = f"Locale: {dataset.locale}. " if dataset.locale else ""
    return (
        f"Sentences: {sentences}. Intents: {len(found.intents):,}. Slots: {len(found.slots):,}. "
        f"{functions}{locale}Warnings: {len(found.notes):,}."
    )


@command.command("convert")
@click.argument("data", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write: .jsonl, .yml (Rasa) or .conll.",
)
@split_option(None)
@click.option("--seed", default=0, show_default=True, help="Picks the sentences that templates give.")
@_locale_option
@column_options
def convert_command(
    data: tuple[str, ...],
    output: Path,
    split: str | None,
    seed: int,
    locale: str | None,
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Write DATA as one file in another format."""
    writer_for(output)
    check_output(output, f"a {output.suffix} file", lambda file: file.suffix == output.suffix, files_given(data))
    dataset = read_data(data, seed=seed, text_column=text_column, intent_column=intent_column, locale=locale)
    count, notes = write_dataset(dataset, output, split)
    print_notes(notes, more="")
    click.echo(f"Wrote {count:,} sentences to {output}")


@command.command("generate")
@click.argument("data", nargs=-1, required=True)
@click.option("-o", "--output", required=True, type=Path, metavar="FILE", help="The file to write: .yml or .jsonl.")
@click.option(
    "--per-intent",
    type=click.IntRange(1, MOST_PER_INTENT),
    default=PER_INTENT,
    metavar="N",
    help=f"Sentences to ask for. A third as many again are near misses.  [default: {PER_INTENT}]",
)
@click.option("--locale", metavar="TAG", help="The language to write, as in de-DE, if the data does not declare it.")
@click.option("--llm", metavar="URL", help="An OpenAI-compatible endpoint. Its key, if any, is in OPENAI_API_KEY.")
@click.option("--llm-model", metavar="NAME", help="The model to ask there.")
@click.option("--prompts", type=Path, metavar="FOLDER", help="Write prompts here, and read the replies beside them.")
@click.option("--all", "every", is_flag=True, help="List every dropped line, and not just the first of each sort.")
@column_options
def generate_command(data: tuple[str, ...], output: Path, every: bool, **flags: Any) -> None:
    """Have a language model write sentences for the functions or the examples in DATA."""
    generated = generate(data, output, **flags)
    print_notes(generated.notes, every=every, more="; --all lists them")
    if generated.path:
        dropped = sum(generated.dropped.values())
        click.echo(f"Wrote {len(generated.examples):,} model-labelled sentences to {output}. Dropped: {dropped:,}.")
    if generated.unanswered:
        first = generated.unanswered[0]
        click.echo(f"Prompts without a reply in {first.parent}: {len(generated.unanswered):,}, such as {first.name}.")
        advice = "Save each reply beside its NAME.prompt.txt as NAME.reply.txt, and run this again."
        click.echo(advice if flags["prompts"] else "Run this again to ask once more.", err=True)
    else:
        click.echo(f"Next: read it through, then: soda train {shlex.join([*data, str(output)])}", err=True)
