"""`soda train`: from annotated sentences to a training folder."""

import time
from pathlib import Path
from typing import Any

import click

from soda.cli.data_options import column_options, print_notes
from soda.cli.quick_start import quick_start
from soda.cli.tables import print_table
from soda.data.kinds import Kind
from soda.data.ready_made import READY_MADE
from soda.learning import LARGEST_SEED, train
from soda.model.settings import DEFAULT_PRESET, PRESETS


@click.command("train")
@click.argument("data", nargs=-1, required=True)
@click.option("-o", "--output", "folder", type=Path, default="model", show_default=True, help="The training folder.")
@click.option("--valid", metavar="DATA", help="Validation sentences, in the place of the data's own. None are needed.")
@click.option("--preset", type=click.Choice(list(PRESETS)), help=f"The model's size.  [default: {DEFAULT_PRESET}]")
@click.option("--locale", metavar="TAG", help="The sentences' language, as in de-DE, if the data does not declare it.")
@click.option(
    "--encoder",
    metavar="FILE|none",
    help="Start from what 'soda pretrain' wrote, or from nothing. By default, from SoDA's.",
)
@click.option("--from", "from_", metavar="MODEL", help="Go on from this training folder, and keep what it got right.")
@click.option("--with", "with_", type=click.Choice(READY_MADE), multiple=True, help="Add yes, no and cancel intents.")
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0, metavar="N", help="Fixes every random choice.")
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="By default, this follows the size of the data.")
@click.option("--set", "set", multiple=True, metavar="KEY=VALUE", help="Change a setting of the preset.")
@click.option("--slot-type", "slot_types", multiple=True, metavar="SLOT=KIND", help=f"KIND is {', '.join(Kind)}.")
@click.option("--prefer", multiple=True, metavar="SLOT=past", help="Take that slot's 'Friday' for the last one.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
@click.option("--teacher", metavar="MODEL", help="Also learn from this teacher folder, or larger training folder.")
@click.option("--unlabeled", type=Path, metavar="FILE", help="More sentences, one a line, for the teacher to label.")
@column_options
def command(data: tuple[str, ...], folder: Path, **flags: Any) -> None:
    """Train a model on the annotated sentences in DATA: files, folders, or 'sample'."""
    started = time.monotonic()
    with quick_start():
        model = train(data, folder, on_notes=print_notes, **flags)
    counts = {"sentence": model.sentences, "intent": len(model.intents), "slot": len(model.slots)}
    learned = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    click.echo(f"Trained {folder} in {time.monotonic() - started:.0f} s: {learned}.")
    if model.scores:
        print_table(("On held-out sentences", ""), [(name, f"{value:.2%}") for name, value in model.scores.items()])
    click.echo(f"Next: soda export {folder}", err=True)
