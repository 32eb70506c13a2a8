"""Downloads the public data that the benchmarks use. Each file is pinned by its checksum in benchmark_data.json.

python -m tools.download_data [NAME...] [-o FOLDER]
"""

import hashlib
import io
import json
import os
import tarfile
import urllib.request
from functools import lru_cache
from http.client import HTTPException
from pathlib import Path
from typing import Any

import click

from soda.files import write_atomically

ROOT = Path(__file__).parent.parent
LARGEST_DOWNLOAD = 256 << 20  # bytes
TIMEOUT = 60  # seconds of silence


@click.command()
@click.argument("names", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default=os.environ.get("SODA_DATA", ROOT.parent / "shared" / "data"),
    help="The folder to fill.  [default: SODA_DATA, or else ../shared/data]",
)
@click.option(
    "--sources",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=Path(__file__).with_name("benchmark_data.json"),
    help="Another list of addresses and checksums, as for a mirror.",
)
def main(names: tuple[str, ...], output: Path, sources: Path) -> None:
    """Download the data sets in NAMES, or all of them. Files that are already right are left alone."""
    data_sets = json.loads(sources.read_text(encoding="utf-8"))
    if unknown := sorted(set(names) - data_sets.keys()):
        raise click.UsageError(f"{unknown[0]!r} is not a data set. Pick from: {', '.join(data_sets)}.")
    failures = 0
    for name in names or data_sets:
        click.echo(f"{name}: {data_sets[name]['terms']}", err=True)
        for place, pin in data_sets[name]["files"].items():
            try:
                click.echo(f"  {place}: {_fetch(pin, output / place)}", err=True)
            except (OSError, HTTPException, ValueError, KeyError, EOFError, tarfile.TarError) as error:
                click.echo(f"  {place}: FAILED from {pin['url']}: {error}", err=True)
                failures += 1
    if failures:
        raise click.ClickException(f"Files not written: {failures}. Run this again to fetch just those.")
    click.echo(f"The data is in {output}. Point SODA_DATA at it.")


def _fetch(pin: dict[str, Any], path: Path) -> str:
    if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == pin["sha256"]:
        return "already there"
    content = _download(pin["url"])
    if "member" in pin:
        content = _rows_from_archive(content, pin["member"], pin["fields"])
    if (found := hashlib.sha256(content).hexdigest()) != pin["sha256"]:
        raise ValueError(f"its checksum is {found}, and the published figures were measured on {pin['sha256']}")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
    return f"{len(content):,} bytes"


@lru_cache(maxsize=1)  # an archive serves several files in a row
def _download(url: str) -> bytes:
    with urllib.request.urlopen(url, timeout=TIMEOUT) as response:
        return _read_bounded(response)


def _rows_from_archive(archive: bytes, member: str, fields: list[str]) -> bytes:
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        rows = map(json.loads, _read_bounded(opened.extractfile(member) or io.BytesIO()).splitlines())
    return "".join(json.dumps({name: row[name] for name in fields}, ensure_ascii=False) + "\n" for row in rows).encode()


def _read_bounded(stream: Any) -> bytes:
    content = bytearray()
    while block := stream.read(1 << 20):
        content += block
        if len(content) > LARGEST_DOWNLOAD:
            raise ValueError(f"it is past the limit of {LARGEST_DOWNLOAD >> 20} MiB")
    return bytes(content)


if __name__ == "__main__":
    main()
