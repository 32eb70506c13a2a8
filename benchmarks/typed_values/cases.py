"""Scores `soda.resolve` on cases converted from the Specs of microsoft/Recognizers-Text, a file for each locale."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import product
from math import isclose
from pathlib import Path
from typing import Any

import soda
from soda.evaluation.values import Verdict

Case = dict[str, Any]  # kind, text and right, which lists the acceptable values; sometimes now and unit
_OPEN_TIME = re.compile(r"(.*T)?(\d\d):(\d\d)")


def _readings(end: str) -> list[str]:
    """An open time, such as 07:30, stands for either half of the day."""
    if not (match := _OPEN_TIME.fullmatch(end)):
        return [end]
    return [f"{match[1] or ''}{int(match[2]) % 12 + half:02}:{match[3]}:00" for half in (0, 12)]


def _is_acceptable(value: float | str, right: list[Any]) -> bool:
    if isinstance(value, str):
        return any("/".join(ends) in right for ends in product(*map(_readings, value.split("/"))))
    return any(isclose(value, each, rel_tol=1e-9) for each in right)


def judged(file: Path) -> Iterator[tuple[Case, soda.Resolved | None, Verdict]]:
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        now = datetime.fromisoformat(case["now"]) if "now" in case else None
        found = soda.resolve(case["kind"], case["text"], locale=file.stem, now=now)
        if found is None:
            yield case, found, Verdict.MISSING
        elif _is_acceptable(found.value, case["right"]) and case.get("unit") in (None, found.unit):
            yield case, found, Verdict.RIGHT
        else:
            yield case, found, Verdict.WRONG


def scores(folder: Path) -> dict[str, dict[str, int]]:
    counts = {file.stem: Counter(verdict for *_, verdict in judged(file)) for file in sorted(folder.glob("*.jsonl"))}
    return {locale: {verdict: count[verdict] for verdict in Verdict} for locale, count in counts.items()}
