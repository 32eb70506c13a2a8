"""`soda train`: from annotated sentences to a training folder."""

import time
from dataclasses import replace
from pathlib import Path

import click

from soda.cli.data_options import column_options
from soda.cli.tables import print_table
from soda.cli.training_data import read_training_data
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
    dataset = read_training_data(
        data, valid, slot_types, seed=seed, text_column=text_column, intent_column=intent_column
    )
    if unlabeled and not teacher:
        raise SettingError("--unlabeled needs a --teacher to label it. Train one with 'soda teacher train'.")
    sentences = read_unlabeled(unlabeled) if unlabeled else []

    from soda.training.folder import claim
    from soda.training.plan import plan

    if (few := dataset.splits.get("valid")) and plan(dataset.examples("train"), few, settings, seed).folds:
        click.echo(
            f"Warning: the validation sentences ({len(few)}) are too few to calibrate on, and are not used. "
            "The scores come from cross-validation; 'soda eval' gives theirs.",
            err=True,
        )
    with claim(folder, inputs=[teacher]):
        parser = load(teacher) if teacher else None
        # TensorFlow takes seconds to load, so the user's mistakes come first.
        from soda.training.distillation import Teaching
        from soda.training.trainer import Job, train

        job = Job(dataset, settings, preset, seed, teaching=Teaching(parser, sentences) if parser else None)
        trained, scores = train(job, folder, resume=resume)
    labels = trained.labels
    counts = {"sentence": trained.about["sentences"], "intent": len(labels.intents), "slot": len(labels.slots)}
    learned = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    click.echo(f"Trained {folder} in {time.monotonic() - started:.0f} s: {learned}.")
    if scores:
        print_table(("On held-out sentences", ""), [(name, f"{value:.2%}") for name, value in scores.items()])
    if stale := sorted(path.name for path in folder.glob("model.*")):
        click.echo(f"Warning: the earlier model is still in {', '.join(stale)}.", err=True)
    click.echo(f"Next: soda export {folder}", err=True)
