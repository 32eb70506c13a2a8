"""`soda export`: from a training folder to files that run on a device."""

from pathlib import Path

import click

from soda.cli.data_options import print_notes
from soda.export.places import WEB_PAGE
from soda.loading import load, locate


@click.command("export")
@click.argument("model", default="model")
@click.option("--tflite", is_flag=True, help="Write model.tflite, for LiteRT.")
@click.option("--onnx", is_flag=True, help="Write model.onnx, for ONNX Runtime.")
@click.option("--native", is_flag=True, help="Write model.soda, for SoDA's own engine: the fastest and smallest.")
@click.option("--saved-model", is_flag=True, help="Write saved_model/, a TensorFlow model that takes strings.")
@click.option("--web", is_flag=True, help="Write web/, a page to try the model on, which needs no server or network.")
@click.option("--suggest", multiple=True, metavar="TEXT", help="A sentence for that page to offer. May be repeated.")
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
    web: bool,
    suggest: tuple[str, ...],
    precision: str,
    threshold: float | None,
    output: Path | None,
) -> None:
    """Write the training folder MODEL as self-contained files: with no format named, .soda, .tflite and .onnx.

    Each file is first compared with the trained model on some hundreds of sentences. All are written, or none.
    For --web alone, MODEL may also be a .soda file or 'sample'; web/ then goes into the current folder.
    """
    flags = {"soda": native, "tflite": tflite, "onnx": onnx, "saved_model": saved_model, "web": web}
    formats = [name for name, wanted in flags.items() if wanted]
    source = locate(model)
    if formats == ["web"] and source.is_file() and (precision, threshold) == ("int8", None):
        from soda.export.web_page import export_file

        _print_how_to_open(export_file(load(source), source, output or Path(), suggest))
        return

    from soda.export.agreement import WARN_BELOW
    from soda.export.exporter import DEFAULT_FORMATS, export

    written = export(
        source, formats or DEFAULT_FORMATS, precision=precision, output=output, threshold=threshold, suggest=suggest
    )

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
    if web:
        _print_how_to_open(next(each.path for each in written if each.format == "web"))


def _print_how_to_open(folder: Path) -> None:
    click.echo(f"Open {folder / WEB_PAGE} in a browser. Whoever you send it to has the whole model.")
