"""`soda teacher train`: tunes a pretrained BERT into a server model."""

from pathlib import Path

import click

from soda.cli.data_options import column_options, print_notes
from soda.data.kinds import Kind
from soda.teacher.settings import DEFAULT_ENCODER, TeacherSettings
from soda.training.data import read_training_data


@click.group("teacher")
def command() -> None:
    """Train the large model that runs on a server, and that a device model can learn from."""


@command.command()
@click.argument("data", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(path_type=Path),
    default="teacher",
    show_default=True,
    help="The teacher folder.",
)
@click.option(
    "--encoder",
    default=DEFAULT_ENCODER,
    show_default=True,
    metavar="NAME_OR_FOLDER",
    help="A BERT on the Hugging Face Hub or in a folder. sentence-transformers/all-MiniLM-L6-v2 is quick.",
)
@click.option("--valid", metavar="DATA", help="Sentences to calibrate on, in place of DATA's validation split.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="Fixes every random choice.")
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="By default, more for less data.")
@click.option(
    "--set", "changes", multiple=True, metavar="KEY=VALUE", help="Change a setting, as in crf=false. May be repeated."
)
@click.option("--slot-type", "slot_types", multiple=True, metavar="SLOT=KIND", help=f"KIND is {', '.join(Kind)}.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
@column_options
def train(
    data: tuple[str, ...],
    folder: Path,
    encoder: str,
    valid: str | None,
    seed: int,
    epochs: int | None,
    changes: tuple[str, ...],
    slot_types: tuple[str, ...],
    resume: bool,
    text_column: str | None,
    intent_column: str | None,
) -> None:
    """Train an AWTE-BERT teacher on the annotated sentences in DATA.

    It uses any GPUs that TensorFlow sees, and the workers in TF_CONFIG if that is set.
    """
    settings = TeacherSettings().changed([*changes, f"epochs={epochs}"] if epochs else changes)
    dataset = read_training_data(
        data, valid, slot_types, seed=seed, text_column=text_column, intent_column=intent_column
    )
    print_notes(dataset.notes)

    from soda.teacher.encoder import Encoder

    found = Encoder(encoder)  # before TensorFlow, which takes seconds to start

    from soda.teacher.trainer import TeacherJob, train_teacher

    scores = train_teacher(TeacherJob(dataset, found, settings, seed), folder, resume=resume)
    if scores is None:
        click.echo("Done. The first worker writes the teacher.", err=True)
        return
    if scores:
        click.echo("On held-out sentences: " + ", ".join(f"{name} {figure:.1%}" for name, figure in scores.items()))
    click.echo(f"Wrote the teacher to {folder}")
