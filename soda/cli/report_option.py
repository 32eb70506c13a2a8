"""`--report`, which `soda eval` and `soda compare` share."""

from collections.abc import Callable
from pathlib import Path

import click

from soda.cli.data_options import Command
from soda.files import Inputs, check_output, write_atomically

# What the first lines of every report hold, from evaluation/pages/page.html.
_SIGNS = (b"<!doctype html>", b"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'")
_HEAD = 1024  # bytes


def report_option(help_text: str) -> Callable[[Command], Command]:
    """Adds the parameter `report`."""
    path = click.Path(dir_okay=False, readable=False, path_type=Path)
    return click.option("--report", type=path, metavar="FILE.html", help=help_text)


def check_report(report: Path, inputs: Inputs) -> None:
    """A forgotten file name makes the next argument the report, and that is a model or data."""
    check_output(report, "a report", _is_report, inputs)


def write_report(report: Path, page: str) -> None:
    write_atomically(report, page.encode(errors="replace"))
    click.echo(f"Wrote {report}", err=True)


def _is_report(file: Path) -> bool:
    if file.suffix.lower() in (".html", ".htm"):
        return True
    with file.open("rb") as opened:
        head = opened.read(_HEAD)
    return all(sign in head for sign in _SIGNS)
