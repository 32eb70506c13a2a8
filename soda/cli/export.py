"""`soda export`: from a training folder to files that run on a device."""

from pathlib import Path

import click

from soda.errors import ModelError, SettingError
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
@click.option("-o", "--output", type=Path, metavar="DIR", help="Where to write. By default, the training folder.")
def command(
    model: str, tflite: bool, onnx: bool, native: bool, saved_model: bool, precision: str, output: Path | None
) -> None:
    """Write the training folder MODEL as self-contained files: with no format named, .soda, .tflite and .onnx.

    Each file is first compared with the trained model on some hundreds of sentences.
    """
    folder = locate(model)
    if not folder.is_dir():
        raise ModelError(f"{model} is exported already. Give a folder that 'soda train' wrote.")
    suffixes = [suffix for suffix, wanted in (("soda", native), ("tflite", tflite), ("onnx", onnx)) if wanted]
    if not suffixes and not saved_model:
        suffixes = ["soda", "tflite", "onnx"]
    if precision != "int8" and {"tflite", "onnx"}.isdisjoint(suffixes):
        raise SettingError("--precision is for --tflite and --onnx. A .soda file is int8, and a SavedModel float32.")

    from soda.training.folder import trained_file

    file = trained_file(folder)

    from soda.export.agreement import WARN_BELOW
    from soda.export.exporter import export
    from soda.export.quantization import Precision
    from soda.training.trained import Trained

    trained, output = Trained.read(file), output or folder
    for each in export(trained, output, suffixes, Precision(precision)):
        bits = "int8" if each.path.suffix == ".soda" else precision
        click.echo(
            f"{each.path!s:{len(str(output)) + 13}}  {each.size / 1000:7,.1f} KB  {bits}  "
            f"parses {each.agreement:.1%} of {each.sentences} sentences as the trained model does"
        )
        if each.agreement < WARN_BELOW:
            click.echo(f"Warning: that is under {WARN_BELOW:.0%}. Check it with: soda eval {each.path} DATA", err=True)
    if saved_model:
        from soda.export.saved_model import write

        write(trained, output / "saved_model")
        click.echo(output / "saved_model")
