"""CSV and TSV: a column of sentences, which may have marks like `[Boston](city)`, and a column of intents."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from soda.data.example import Origin
from soda.data.reading.bio import is_tag, join_words, spans_from_tags
from soda.data.reading.collector import Collector
from soda.data.reading.marks import read_marks
from soda.data.reading.source import Source
from soda.data.reading.splits import split_named
from soda.errors import DataError

# For each column, the names that settle it, then those that do if they stand alone. Compared without case or spaces.
_NAMES = {
    "text": (
        "text utterance sentence",
        "texts utterances sentences utt query queries question questions phrase phrases trainingphrase trainingphrases "
        "example examples message command input userinput usersays pattern patterns prompt request instruction "
        "texto texte testo tekst frase satz pregunta",
    ),
    "intent": (
        "intent intentname intentlabel labeltext labelname",
        "intents label labels category class tag target topic intentdisplayname "
        "intención intencion intention intenção intencao intento absicht categoría categoria kategorie etiqueta",
    ),
    "tags": ("slotlabels slottags bio biotags slots tags", ""),
    "split": ("split partition", "set"),
}
_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 20  # rows

Row = tuple[int, list[str]]  # its line, and its cells


class NoColumnsError(DataError):
    """The text or the intent column cannot be told."""


@dataclass(frozen=True, slots=True)
class Columns:
    """What the user said: a name, or a number from 1."""

    text: str | None = None
    intent: str | None = None


def read(source: Source, asked: Columns, into: Collector) -> None:
    delimiter, start, found = _find_header(source, asked)
    rows = _rows(source, delimiter)
    start = next((index for index, (line, _) in enumerate(rows) if line >= start), 0)
    for line, cells in rows[:start]:
        into.note("rows above the header left out", repr(" ".join(filter(None, cells))), source.at(line))
    (line, header), body = rows[start], rows[start + 1 :]
    if _is_data(header, body, found, asked):
        header, body = [""] * len(header), rows[start:]
    elif not any(_find(header, role, None) is not None for role in ("text", "intent")) and _by_number(asked):
        into.note("rows read as a header", f"{header} is not used as a sentence.", source.at(line))
    if "tags" in found and not _holds_tags(body, found["tags"]):
        del found["tags"]
    if "split" in found and not any(split_named(_cell(cells, found["split"])) for _, cells in body):
        del found["split"]
    if others := [name for index, name in enumerate(header) if name and index not in found.values()]:
        into.note("columns left out", ", ".join(map(repr, others)), source.at(line))

    width = max(len(header) - next((i for i, name in enumerate(reversed(header)) if name), 0), max(found.values()) + 1)
    for line, cells in body:
        if any(cells[width:]):
            raise DataError(
                f"{source.at(line)}: The row has more cells than the header's {width}. "
                f"Put a sentence that holds {delimiter!r} in double quotes, and name every column."
            )
        if cells != header:  # files that were joined repeat it
            _read_row({role: _cell(cells, index) for role, index in found.items()}, source.at(line), into)


def _holds_tags(body: list[Row], column: int) -> bool:
    """Most of its words decide, so that one misspelt tag is an error at its line and does not cost every slot."""
    words = [word for _, cells in body for word in _cell(cells, column).split()]
    return not words or 2 * sum(map(is_tag, words)) > len(words)


def _read_row(row: dict[str, str], origin: Origin, into: Collector) -> None:
    if row.get("tags"):
        text, ranges = join_words(row["text"].split())
        tags = row["tags"].split()
        if len(tags) != len(ranges):
            raise DataError(f"{origin}: {len(tags)} tags for {len(ranges)} words. Give each word one.")
        spans = spans_from_tags(ranges, tags, origin)
    else:
        text, spans = read_marks(row["text"], origin, into)
    split = split_named(row.get("split", ""))
    if row.get("split") and not split:
        raise DataError(f"{origin}: {row['split']!r} is not a split. Write train, valid or test.")
    if text and row.get("intent") == "" and not spans:
        into.note("rows without a label left out", repr(text), origin)
    else:
        into.add(text, row.get("intent"), spans, origin, split=split)


def _find_header(source: Source, asked: Columns) -> tuple[str, int, dict[str, int]]:
    """The delimiter, the header's line and the columns: those of the first row that names a text and an intent."""
    head = source.text[: 1 << 16]
    tops = {each: list(islice(_parse(head, each, strict=False), _HEADER_WITHIN)) for each in _DELIMITERS}
    # The true delimiter gives the most rows of more than one cell.
    delimiters = sorted(tops, key=lambda each: -sum(len(cells) > 1 for _, cells in tops[each]))
    candidates = [
        (delimiter, line, cells, _columns(cells, asked)) for delimiter in delimiters for line, cells in tops[delimiter]
    ]
    for delimiter, line, _, found in candidates:
        if "text" in found and "intent" in found:
            return delimiter, line, found
    for delimiter, line, cells, found in candidates:
        # Any other column may be the intent, under a name that is not known.
        no_other = all(index in found.values() or _plain(name) == "id" for index, name in enumerate(cells))
        only_slots = "tags" in found or (found and no_other and re.search(r"\][({]", source.text))
        if "text" in found and only_slots and asked.intent is None:
            return delimiter, line, found

    _, line, cells, found = max(candidates, key=lambda each: len(each[3]), default=("", 1, [], {}))
    missing = [role for role in ("text", "intent") if role not in found]
    flags = " and ".join(f"--{role}-column" for role in missing)
    names = [cell[:40] for cell in cells[:20]]
    raise NoColumnsError(
        f"{source.at(line)}: The {' and the '.join(missing)} column cannot be told among {names}. "
        f"Pass {flags}, with a name or a number from 1."
    )


def _columns(header: Sequence[str], asked: Columns) -> dict[str, int]:
    found: dict[str, int] = {}
    wishes = {"text": asked.text, "intent": asked.intent, "tags": None, "split": None}
    for role in sorted(wishes, key=lambda role: wishes[role] is None):
        index = _find(["" if i in found.values() else name for i, name in enumerate(header)], role, wishes[role])
        if index is not None:
            found[role] = index
    return found


def _find(header: Sequence[str], role: str, wish: str | None) -> int | None:
    names = [_plain(name) for name in header]
    if wish is not None and wish.isdecimal() and _plain(wish) not in names:
        return int(wish) - 1 if 0 < int(wish) <= len(header) and header[int(wish) - 1] else None
    for usual in [[_plain(wish)]] if wish is not None else map(str.split, _NAMES[role]):
        if matches := [index for index, name in enumerate(names) if name and name in usual]:
            return matches[0] if len(matches) == 1 else None
    return None


def _by_number(asked: Columns) -> bool:
    return all((wish or "").isdecimal() for wish in (asked.text, asked.intent))


def _is_data(first: list[str], body: list[Row], found: dict[str, int], asked: Columns) -> bool:
    """Columns that are given by number need no header. A first row whose intent comes again is not one."""
    if not _by_number(asked) or _find(first, "intent", None) == found["intent"]:
        return False
    return any(_cell(cells, found["intent"]) == first[found["intent"]] for _, cells in body)


def _rows(source: Source, delimiter: str) -> list[Row]:
    try:
        rows = list(_parse(source.text, delimiter, strict=True, name=source.name))
        if delimiter != "\t" or not any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells):
            return rows
    except DataError:
        if delimiter != "\t":
            raise
    # Spreadsheets quote the cells of TSV. Scripts do not, and then a quote is part of the sentence.
    lines = ((number, [cell.strip() for cell in line.split("\t")]) for number, line in enumerate(source.lines(), 1))
    return [(number, cells) for number, cells in lines if any(cells)]


def _parse(text: str, delimiter: str, *, strict: bool, name: str = "") -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"{name}:{line}: The row cannot be read: {error}. "
            'Close each quote just before the next delimiter, and write a quote within a cell as "".'
        ) from None


def _cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
