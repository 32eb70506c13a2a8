from pathlib import Path

from tests.released.surface import surface

LISTED = set((Path(__file__).parent / "surface.txt").read_text(encoding="utf-8").splitlines())


def test_nothing_that_was_released_has_gone():
    assert sorted(LISTED - set(surface())) == []


def test_nothing_becomes_public_unnoticed():
    assert sorted(set(surface()) - LISTED) == [], "List these in surface.txt if they are to stay for good"
