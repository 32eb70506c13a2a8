"""Answers to an app's "Shall I?", in each language: yes, no and cancel. A language model wrote and labelled them.

None names what it is about, so that "cancel the timer" stays with the app's own intent.
"""

import tomllib
from pathlib import Path

_FOLDER = Path(__file__).parent


def confirm_languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def confirm_sentences(language: str) -> dict[str, list[str]]:
    """By intent. In a file, a bar or the end of a line parts one sentence from the next."""
    listed = tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    return {
        intent: [sentence.strip() for line in text.splitlines() for sentence in line.split("|")]
        for intent, text in listed.items()
    }
