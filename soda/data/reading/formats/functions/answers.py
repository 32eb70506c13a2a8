"""Tells what an assistant's words do: ask for more, or decline. In doubt they do not decline."""

import re
from collections.abc import Iterable

_ASKING = re.compile(
    r"[?\uff1f\u061f]|\b(please|tell me|let me know|give me|provide|specify|clarify|confirm|needs?|missing|without)\b",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\bI( (cannot|can not|can['\u2019]t|can only)|( am|['\u2019]m) (unable|not able)"
    r"| (do not|don['\u2019]t) have the (ability|capability))\b",
    re.IGNORECASE,
)
# "I can't reach the lamp right now" answers a command that was understood.
_OBSTACLE = re.compile(
    r"\b(unless|until|if|because|now|moment|currently|again|later|already|error|failed|offline"
    r"|find|reach|connect|tell|know|understand|which|enough)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"[<\[{`]|\w\(")  # each model has its own way to write a call as text


def asks(answer: str) -> bool:
    return bool(_ASKING.search(answer))


def declines(answer: str) -> bool:
    return bool(_REFUSAL.search(answer)) and not any(each.search(answer) for each in (_ASKING, _OBSTACLE, _CODE))


def named_in(answer: str, functions: Iterable[str]) -> str | None:
    """The first of the functions whose name stands in the answer."""
    text = answer.casefold()
    present = (name for name in functions if name.casefold() in text)
    return next((name for name in present if re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", text)), None)
