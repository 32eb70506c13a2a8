"""Fills the tables of docs/safe-commands.md from the results."""

from collections.abc import Sequence
from typing import Any

from benchmarks.safe_commands.moods import NO_COMMANDS
from benchmarks.tables import fill, result

_PAGE = "docs/safe-commands.md"
_APPS = {
    "English, three apps": ("home", "bank", "organiser"),
    **{name: (f"home-{language}",) for language, name in [("de", "German"), ("es", "Spanish"), ("fr", "French")]},
    **{name: (f"home-{language}",) for language, name in [("zh", "Chinese"), ("ja", "Japanese")]},
}
_COLUMNS = {
    "No command, yet acted on wrongly": NO_COMMANDS,
    "Look-alike rejected or split": ("lookalike_lost",),
    "Look-alike wrong in any way": ("lookalike",),
    "Ruled out, yet wanted": ("ruled_out",),
    "Several, not all intents right": ("several",),
}
_SPLIT = {"snips": "SNIPS", "massive-en": "MASSIVE, English", "massive-de": "German", "massive-ja": "Japanese"}


def _count(apps: Sequence[dict[str, Any]], kinds: Sequence[str]) -> str:
    wrong, sentences = (sum(app[kind][key] for app in apps for kind in kinds) for key in ("wrong", "sentences"))
    return f"{wrong} of {sentences}"


def redraw() -> None:
    found = result("safe_commands")
    rows = [
        [title, *(_count([found[app] for app in apps], kinds) for kinds in _COLUMNS.values())]
        for title, apps in _APPS.items()
        if found.keys() >= set(apps)
    ]
    fill(_PAGE, "moods", [["", *_COLUMNS], *rows])
    if snips := found.get("snips"):
        figures = "count_right", "intents_right", "all_right"
        sets = {"MixSNIPS (clean)": snips["mixsnips"], "Pairs with other joins, or none": snips["other_joins"]}
        rows = [[title, *(f"{shares[figure]:.1%}" for figure in figures)] for title, shares in sets.items()]
        fill(_PAGE, "joins", [["", "Number of commands right", "And every intent", "And every slot"], *rows])
    split = {title: f"{found[name]['split']:.2%}" for name, title in _SPLIT.items() if name in found}
    fill(_PAGE, "split", [["", *split], ["Single commands that are split", *split.values()]])
