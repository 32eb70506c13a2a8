"""Tells from a name which split it stands for."""

import re

_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(
        ("valid", "validation", "validate", "val", "dev", "devel", "development", "eval", "testa"), "valid"
    ),
    **dict.fromkeys(("test", "tests", "testing", "testb"), "test"),
}


def split_named(name: str) -> str | None:
    """For a whole name, such as `dev`."""
    return _NAMES.get(name.strip().lower())


def split_mentioned(name: str) -> str | None:
    """For a name of several words, such as `en.valid.conll`. One that mentions two splits stands for neither."""
    splits = {_NAMES[word] for word in re.findall("[a-z]+", name.lower()) if word in _NAMES}
    return splits.pop() if len(splits) == 1 else None
