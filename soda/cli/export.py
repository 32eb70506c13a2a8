"""`soda export`: from a training folder to files that run on a device."""

from pathlib import Path

import click

from soda.cli.data_options import print_notes
from soda.loading import locate


@click.command("export")
@click.argument("model", default="model")
@click.option("--tflite", is_flag=True, help="Write model.tflite, for LiteRT.")
@click.option("--onnx", is_flag=True, help="Write model.onnx, for ONNX Runtime.")
@click.option("--native", is_flag=True, help="Write model.soda, for SoDA's own engine: the fastest and smallest.")
@click.option("--saved-model", is_flag=True, help="Write saved_model/, a TensorFlow model that takes strings.")
@click.option(
    "--precision",
    type=click.Choice(["int8", "float16", "float32"]),
    default="int8",
    show_default=True,
    help="Of the weights in .tflite and .onnx. A .soda file is always int8.",
)
@click.option(
    "--threshold",
    type=float,
    metavar="0..1",
    help="Reject intents less sure than this. 'soda eval --report' shows what each would do.",
)
@click.option("-o", "--output", type=Path, metavar="DIR", help="Where to write. By default, the training folder.")
def command(
    model: str,
    tflite: bool,
    onnx: bool,
    native: bool,
    saved_model: bool,
    precision: str,
    threshold: float | None,
    output: Path | None,
) -> None:
    """Write the training folder MODEL as self-contained files: with no format named, .soda, .tflite and .onnx.

    Each file is first compared with the trained model on some hundreds of sentences. All are written, or none.
    """
    from soda.export.agreement import WARN_BELOW
    from soda.export.exporter import DEFAULT_FORMATS, export

    flags = {"soda": native, "tflite": tflite, "onnx": onnx, "saved_model": saved_model}
    formats = [name for name, wanted in flags.items() if wanted] or DEFAULT_FORMATS
    written = export(locate(model), formats, precision=precision, output=output, threshold=threshold)

    width = max(len(str(each.path)) for each in written)
    for each in written:
        if each.agreement is None:
            click.echo(each.path)
            continue
        click.echo(
            f"{each.path!s:{width}}  {each.size / 1000:7,.1f} KB  {each.precision}  "
            f"parses {each.agreement:.1%} of {each.sentences} sentences as the trained model does"
        )
        print_notes(each.notes)
        if each.is_doubtful:
            click.echo(f"Warning: that is under {WARN_BELOW:.0%}. Check it with: soda eval {each.path} DATA", err=True)
