"""CoNLL and BIO files: a word and its tag on each line, and a blank line after each sentence."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from soda.data.alignment import locate_words
from soda.data.reading.bio import is_tag, join_words, spans_from_tags
from soda.data.reading.collector import Collector
from soda.data.reading.source import Source
from soda.errors import DataError

_FIELD = re.compile(r"# *([A-Za-z][\w.-]*) *[=:] ?(.*)")
_SAMPLED = 2000  # lines, from which the columns are told


@dataclass(frozen=True, slots=True)
class Layout:
    columns: int
    tag: int


@dataclass(slots=True)
class _Sentence:
    line: int
    fields: dict[str, str] = field(default_factory=dict)  # from comments like "# intent = x"
    rows: list[list[str]] = field(default_factory=list)


def find_layout(source: Source) -> Layout | None:
    """The tags are in the last column that is mostly tags: CoNLL-2003 has chunk tags before them."""
    lines = (line[0] for line in re.finditer(r"^[^#\n].*", source.text, re.MULTILINE))
    rows = [cells for line in islice(lines, _SAMPLED) if (cells := _cells(line[:1000])) and cells[0] != "-DOCSTART-"]
    columns = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    for tag in reversed(range(columns) if columns > 1 else ()):
        if 2 * sum(len(row) == columns and is_tag(row[tag]) for row in rows) > len(rows):
            return Layout(columns, tag)
    return None


def read(source: Source, layout: Layout, into: Collector) -> None:
    sentences = list(_sentences(source, layout))
    others = [column for column in range(layout.columns) if column != layout.tag]
    numbered = len(others) > 1 and all(row[others[0]].isdigit() for each in sentences for row in each.rows)
    word = others[numbered]
    # xSID repeats the intent beside each word.
    has_intents = numbered and len(others) == 3 and any(len(each.rows) > 1 for each in sentences)
    has_intents = has_intents and all(len({row[others[2]] for row in each.rows}) == 1 for each in sentences)
    for sentence in sentences:
        origin = source.at(sentence.line)
        words = [row[word] for row in sentence.rows]
        text = sentence.fields.get("text", "")
        ranges = locate_words(text, words)
        if ranges is None:
            if text:
                into.note("sentences that differ from their labels", "The words are used, and not '# text'.", origin)
            text, ranges = join_words(words)
        intent = sentence.fields.get("intent")
        if intent is None and has_intents:
            intent = sentence.rows[0][others[2]].strip("_-")
        into.add(text, intent, spans_from_tags(ranges, [row[layout.tag] for row in sentence.rows], origin), origin)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t") if cell.strip()] if "\t" in line.strip() else line.split()


def _cells_in(layout: Layout, line: str) -> list[str]:
    """A word that is itself a space, as in Chinese that is tagged by the character, gives an empty cell."""
    cells = _cells(line)
    if len(cells) != layout.columns and len(line.split()) == layout.columns:
        return line.split()
    if len(cells) == layout.columns - 1 and (gap := re.search(r"^\s|\s\s", line)):
        column = len(_cells(line[: gap.start()]))
        with_space = [*cells[:column], "", *cells[column:]]
        if is_tag(with_space[layout.tag]):
            return with_space
    return cells


def _sentences(source: Source, layout: Layout) -> Iterator[_Sentence]:
    sentence = None
    for number, line in enumerate([*source.lines(), ""], 1):
        cells = _cells_in(layout, line)
        if not cells or cells[0] == "-DOCSTART-":
            if sentence and sentence.rows:
                yield sentence
                sentence = None
            continue
        sentence = sentence or _Sentence(number)
        fits = len(cells) == layout.columns and is_tag(cells[layout.tag])
        comment = _FIELD.fullmatch(line) if line.startswith("#") else None
        if comment and not (fits and "\t" in line and " " not in cells[0]):
            if sentence.rows and comment[1].lower() in sentence.fields:
                raise DataError(f"{source.at(number)}: A new sentence starts here. Put a blank line before it.")
            sentence.fields[comment[1].lower()] = comment[2]
        elif fits:
            sentence.rows.append(cells)
        elif len(cells) == layout.columns and not line.startswith("# "):
            raise DataError(f"{source.at(number)}: {cells[layout.tag]!r} is not a tag. Write O, B-name or I-name.")
        elif not line.startswith("#"):
            raise DataError(
                f"{source.at(number)}: The line has {len(cells)} columns, and the others {layout.columns}. "
                "Give each word its tag, and start a comment with '# '."
            )
