"""python -m tools.android [TRAINED] [-o FOLDER]"""

from pathlib import Path

import click

from tools.android.build import build_app, build_library, checked_models
from tools.android.programs import ROOT


@click.command()
@click.argument("trained", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), default=ROOT / "build" / "android")
def main(trained: Path | None, output: Path) -> None:
    """Build the library's AAR and, with the model.soda and model.tflite in TRAINED, the demo's APK."""
    models = checked_models(trained) if trained else None
    work = output.absolute() / "parts"
    library = build_library(work)
    products = [library.aar, library.aar.with_suffix(".jar")]
    if models:
        products.append(build_app(library, models, work).apk)
    for built in products:
        kept = built.replace(output / built.name)
        click.echo(f"{kept}  {kept.stat().st_size / 1000:,.0f} KB")


main()
