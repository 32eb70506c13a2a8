"""`soda train`: from annotated sentences to a training folder."""

import time
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import click

from soda.cli.data_options import column_options, read_data
from soda.cli.tables import print_table
from soda.data.dataset import Dataset
from soda.data.kinds import Kind
from soda.data.unlabeled import read_unlabeled
from soda.errors import SettingError
from soda.loading import load
from soda.model.settings import PRESETS


@click.command("train")
@click.argument("data", nargs=-1, required=True)
@click.option("-o", "--output", "folder", type=Path, default="model", show_default=True, help="The training folder.")
@click.option("--valid", metavar="DATA", help="Validation sentences, in the place of the data's own. None are needed.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="base", show_default=True, help="The model's size.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="Fixes every random choice.")
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="By default, this follows the size of the data.")
@click.option("--set", "assignments", multiple=True, metavar="KEY=VALUE", help="Change a setting of the preset.")
@click.option("--slot-type", "slot_types", multiple=True, metavar="SLOT=KIND", help=f"KIND is {', '.join(Kind)}.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
@click.option("--teacher", metavar="MODEL", help="Also learn from this teacher folder, or larger training folder.")
@click.option("--unlabeled", type=Path, metavar="FILE", help="More sentences, one a line, for the teacher to label.")
@column_options
def command(
    data: tuple[str, ...],
    folder: Path,
    valid: str | None,
    preset: str,
    seed: int,
    epochs: int | None,
    assignments: tuple[str, ...],
    slot_types: tuple[str, ...],
    resume: bool,
    teacher: str | None,
    unlabeled: Path | None,
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Train a model on the annotated sentences in DATA: files, folders, or 'sample'."""
    started = time.monotonic()
    settings = PRESETS[preset].changed(assignments)
    settings = replace(settings, epochs=epochs or settings.epochs)
    dataset = read_data(data, seed=seed, text_column=text_column, intent_column=intent_column)
    if valid:
        held_out = read_data([valid], seed=seed, text_column=text_column, intent_column=intent_column)
        # A file named test.jsonl is validation data too, if the user says so.
        only_split = next(iter(held_out.splits)) if len(held_out.splits) == 1 else "valid"
        dataset.splits["valid"] = held_out.examples(only_split)
    dataset.kinds.update(_kinds(slot_types, dataset))
    if unlabeled and not teacher:
        raise SettingError("--unlabeled needs a --teacher to label it. Train one with 'soda teacher train'.")
    sentences = read_unlabeled(unlabeled) if unlabeled else []

    from soda.training.folder import claim

    with claim(folder):
        parser = load(teacher) if teacher else None
        # TensorFlow takes seconds to load, so the user's mistakes come first.
        from soda.training.distillation import Teaching
        from soda.training.trainer import Job, train

        job = Job(dataset, settings, preset, seed, teaching=Teaching(parser, sentences) if parser else None)
        trained, scores = train(job, folder, resume=resume)
    click.echo(
        f"Trained {folder} in {time.monotonic() - started:.0f} s: {trained.about['sentences']:,} sentences, "
        f"{len(trained.labels.intents)} intents, {len(trained.labels.slots)} slots."
    )
    if scores:
        print_table(("On held-out sentences", ""), [(name, f"{value:.2%}") for name, value in scores.items()])
    click.echo(f"Next: soda export {folder}", err=True)


def _kinds(slot_types: tuple[str, ...], dataset: Dataset) -> dict[str, Kind]:
    names = sorted({span.name for example in dataset.examples("train") for span in example.slots})
    kinds = {}
    for given in slot_types:
        slot, _, kind = given.rpartition("=")
        if kind not in list(Kind) or not slot:
            raise SettingError(f"--slot-type {given}: Write SLOT=KIND, where KIND is one of {', '.join(Kind)}.")
        if slot not in names:
            close = get_close_matches(slot, names, 1)
            cure = f"Did you mean {close[0]}?" if close else f"It has: {', '.join(names) or 'none'}."
            raise SettingError(f"--slot-type {given}: The data has no slot {slot!r}. {cure}")
        kinds[slot] = Kind(kind)
    return kinds
