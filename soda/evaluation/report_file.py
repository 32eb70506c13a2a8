"""Where a report may be written."""

from pathlib import Path

from soda.files import Inputs, check_output, write_atomically

# What the first lines of every report hold, from pages/page.html.
_SIGNS = (b"<!doctype html>", b"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'")
_HEAD = 1024  # bytes


def check_report(report: Path, inputs: Inputs) -> None:
    """A forgotten file name after --report makes the next argument the report, and that is a model or data."""
    check_output(report, "a report", _is_report, inputs)


def write_report(report: Path, page: str) -> None:
    write_atomically(report, page.encode(errors="replace"))  # a file's name may not be Unicode


def _is_report(file: Path) -> bool:
    if file.suffix.lower() in (".html", ".htm"):
        return True
    with file.open("rb") as opened:
        head = opened.read(_HEAD)
    return all(sign in head for sign in _SIGNS)
