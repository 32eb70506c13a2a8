"""Finds a table's header, and tells from it what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from soda.data.example import Origin
from soda.errors import DataError

HEADER_WITHIN = 20  # rows

# For each role, the names that settle it, then those that do if they stand alone. Compared without case or spaces.
_NAMES = {
    "text": (
        "text utterance sentence",
        "texts utterances sentences utt query queries question questions phrase phrases trainingphrase trainingphrases "
        "example examples message command input userinput usersays pattern patterns prompt request instruction "
        "userquery userutterance usermessage sampleutterance sampleutterances "
        "texto texte testo tekst frase satz pregunta",
    ),
    "intent": (
        "intent intentname intentlabel labeltext labelname",
        "intents label labels category class tag target topic intentdisplayname "
        "intención intencion intention intenção intencao intento absicht categoría categoria kategorie etiqueta",
    ),
    "tags": ("slotlabels slottags bio biotags slots tags", ""),
    "split": ("split partition", "set"),
    "language": ("locale", "language lang languagecode"),
}

Row = tuple[int, list[str]]  # its line, and its cells
Record = tuple[dict[str, str], Origin]  # a row's cells by their column's role


class NoColumnsError(DataError):
    """The text or the intent column cannot be told."""


@dataclass(frozen=True, slots=True)
class Columns:
    """What the user said: a name, or a number from 1."""

    text: str | None = None
    intent: str | None = None

    @property
    def are_numbers(self) -> bool:
        return all((wish or "").isdecimal() for wish in (self.text, self.intent))


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    names: list[str]
    columns: dict[str, int]  # by role
    delimiter: str  # "" in a workbook


def headers_among(rows: Sequence[Row], asked: Columns, delimiter: str = "") -> list[Header]:
    """Each of the first rows, taken as the header."""
    return [Header(line, cells, _columns(cells, asked), delimiter) for line, cells in rows[:HEADER_WITHIN]]


def best_header(candidates: Sequence[Header], asked: Columns, file: str, *, has_marks: bool) -> Header:
    """The first that names a text and an intent, or else the first of a table that has only slots."""
    for header in candidates:
        if "text" in header.columns and "intent" in header.columns:
            return header
    for header in candidates:
        # Any other column may be the intent, under a name that is not known.
        others = [name for index, name in enumerate(header.names) if index not in header.columns.values()]
        only_marks = has_marks and all(plain_name(name) in ("id", "") for name in others)
        if "text" in header.columns and asked.intent is None and ("tags" in header.columns or only_marks):
            return header

    nearest = max(candidates, key=lambda header: len(header.columns), default=Header(1, [], {}, ""))
    missing = [role for role in ("text", "intent") if role not in nearest.columns]
    flags = " and ".join(f"--{role}-column" for role in missing)
    names = [name[:40] for name in nearest.names[:20]]
    raise NoColumnsError(
        f"{Origin(file, nearest.line)}: The {' and the '.join(missing)} column cannot be told among {names}. "
        f"Pass {flags}, with a name or a number from 1."
    )


def column_named(names: Sequence[str], role: str, wish: str | None = None) -> int | None:
    plain = [plain_name(name) for name in names]
    if wish is not None and wish.isdecimal() and plain_name(wish) not in plain:
        index = int(wish) - 1
        return index if 0 <= index < len(names) and names[index] else None
    choices = [[plain_name(wish)]] if wish is not None else [usual.split() for usual in _NAMES[role]]
    for usual in choices:
        if matches := [index for index, name in enumerate(plain) if name and name in usual]:
            return matches[0] if len(matches) == 1 else None
    return None


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _columns(names: Sequence[str], asked: Columns) -> dict[str, int]:
    found: dict[str, int] = {}
    wishes = dict.fromkeys(_NAMES) | {"text": asked.text, "intent": asked.intent}
    # What the user asked for goes first, and a column has one role.
    for role in sorted(wishes, key=lambda role: wishes[role] is None):
        free = ["" if index in found.values() else name for index, name in enumerate(names)]
        if (index := column_named(free, role, wishes[role])) is not None:
            found[role] = index
    # `tags` is also a usual name for intents, beside `patterns`.
    has_patterns = "text" in found and plain_name(names[found["text"]]) in ("pattern", "patterns")
    if has_patterns and "tags" in found and "intent" not in found and asked.intent is None:
        found["intent"] = found.pop("tags")
    return found
