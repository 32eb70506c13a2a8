"""The library's public classes and members, as javap prints them, against tests/released/java.txt."""

import re
from pathlib import Path

from tools.android.programs import LIBRARY, run

LISTED = Path(__file__).parent.parent / "released" / "java.txt"


def surface(classes):
    names = [f"soda.nlu.{source.stem}" for source in LIBRARY.glob("**/soda/nlu/*.java") if "-" not in source.stem]
    lines = set()
    for head, body in re.findall(
        r"^(public .*?) \{\n(.*?)^\}", run("javap", "-public", "-cp", classes, *names), re.M | re.S
    ):
        name = re.search(r"soda\.nlu\.(\w+)", head)[1]
        lines |= {f"{name}: {line.strip()}" for line in [head, *body.splitlines()]}
    return lines


def test_the_public_surface_is_the_listed_one(library):
    """A line of the list may never go. Add one for what is to stay for good."""
    assert sorted(surface(library.classes)) == LISTED.read_text(encoding="utf-8").splitlines()
