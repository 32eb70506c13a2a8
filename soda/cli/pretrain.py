"""`soda pretrain`: from plain or annotated sentences to an encoder that `soda train` can start from."""

import time
from pathlib import Path

import click

from soda.pretraining.settings import PRETRAINED_PRESETS


@click.command("pretrain")
@click.argument("corpus", nargs=-1, required=True)
@click.option("-o", "--output", type=Path, required=True, metavar="FILE", help="The encoder to write.")
@click.option("--locale", default="en", show_default=True, metavar="TAG", help="The corpus's language, as in de-DE.")
@click.option(
    "--preset", type=click.Choice(PRETRAINED_PRESETS), default="base", show_default=True, help="The encoder's size."
)
@click.option(
    "--teacher",
    metavar="NAME_OR_FOLDER",
    help="A Sentence Transformers BERT, on the Hugging Face Hub or in a folder. By default, a MiniLM for the locale.",
)
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="Passes over the corpus.  [default: 6]")
@click.option("--set", "assignments", multiple=True, metavar="KEY=VALUE", help="Change a setting.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="N", help="Fixes every random choice.")
@click.option("--cache", type=Path, metavar="DIR", help="Keep the teacher's readings here, for further runs.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
def command(
    corpus: tuple[str, ...],
    output: Path,
    locale: str,
    preset: str,
    teacher: str | None,
    epochs: int | None,
    assignments: tuple[str, ...],
    seed: int,
    cache: Path | None,
    resume: bool,
) -> None:
    """Pretrain an encoder on CORPUS: text files with a sentence on each line, or annotated data, gzipped or not.

    It downloads the teacher from the Hugging Face Hub, unless --teacher is a folder. It uses a GPU if there is one.
    """
    from soda.pretraining.encoder_maker import make_encoder

    started = time.monotonic()
    encoder = make_encoder(
        corpus,
        output,
        locale=locale,
        preset=preset,
        teacher=teacher,
        assignments=[*assignments, f"epochs={epochs}"] if epochs else assignments,
        seed=seed,
        resume=resume,
        cache=cache,
    )
    learned = f"{sum(encoder.about['sentences'].values()):,} sentences, {len(encoder.words.entries):,} words and pieces"
    click.echo(f"Pretrained {output} in {time.monotonic() - started:.0f} s: {learned}.")
    click.echo(f"Next: soda train DATA --encoder {output}", err=True)
