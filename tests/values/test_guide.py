"""Every row of docs/typed-values.md holds."""

import re
import unicodedata
from datetime import datetime
from pathlib import Path

import pytest

import soda
from soda.data.kinds import Kind

GUIDE = (Path(__file__).parents[2] / "docs" / "typed-values.md").read_text(encoding="utf-8")
NOW = datetime(2026, 3, 11, 14, 20, 5)
ROW = r"\| (`.*?`) \| (\S+) ?([\w-]+)? \|"


def rows():
    for kind in Kind:
        section = GUIDE.split(f"\n## {kind}\n")[1].split("\n## ")[0]
        yield from ((None, kind, *row) for row in re.findall(f"^{ROW}", section, re.MULTILINE))
    yield from re.findall(rf"^\| (\w\w-\w\w) \| (\w+) {ROW}", GUIDE, re.MULTILINE)


def documented():
    for locale, kind, texts, value, unit in rows():
        number = re.fullmatch(r"-?[\d.]+", value)
        resolved = None if value == "null" else soda.Resolved(kind, float(value) if number else value, unit or None)
        yield from ((locale, kind, text, resolved) for text in re.findall("`(.*?)`", texts))


def test_the_guide_has_every_kind_and_language():
    assert {kind for _, kind, _, _ in documented()} == set(Kind)
    assert len({locale[:2] for locale, _, _, _ in documented() if locale}) == 10


@pytest.mark.parametrize(
    "rewrite",
    [
        str,
        str.upper,
        str.lower,
        "{}?".format,
        " {} . ".format,
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_every_example_holds_whatever_its_case_spacing_and_closing_punctuation(rewrite):
    found = (
        (locale, kind, text, expected, soda.resolve(kind, rewrite(text), locale=locale, now=NOW))
        for locale, kind, text, expected in documented()
    )
    assert [row for row in found if row[-2] != row[-1]] == []
