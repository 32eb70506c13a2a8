"""The rows of a table: a sentence, which may have marks like `[Boston](city)`, and its intent."""

from soda.data.example import Origin
from soda.data.reading.bio import is_tag, join_words, spans_from_tags
from soda.data.reading.collector import Collector
from soda.data.reading.formats.dialogflow import cx_table
from soda.data.reading.formats.tables.columns import Columns, Header, Row, column_named, plain_name
from soda.data.reading.formats.tables.packed_cells import unpack
from soda.data.reading.marks import read_marks
from soda.data.reading.splits import split_named
from soda.errors import DataError
from soda.locales.tags import tidy_locale


def read(file: str, rows: list[Row], header: Header, asked: Columns, into: Collector) -> None:
    names, body = _names_and_body(file, rows, header, asked, into)
    columns = {role: index for role, index in header.columns.items() if _holds(role, index, body)}
    if others := [name for index, name in enumerate(names) if name and index not in columns.values()]:
        into.note("columns left out", ", ".join(map(repr, others)), Origin(file, header.line))

    is_cx = "intent" in columns and plain_name(names[columns["intent"]]) == "intentdisplayname"
    # Without a header, the first row tells the width.
    named = [index for index, name in enumerate(names) if name] or [len(names) - 1]
    width = 1 + max(named + list(columns.values()))
    records = []
    for line, cells in body:
        origin = Origin(file, line)
        if any(cells[width:]):
            if is_cx and header.delimiter == "," and columns["text"] == width - 1:
                # Dialogflow's own manual leaves phrases with commas unquoted.
                cells = [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))]
            elif header.delimiter:
                raise DataError(
                    f"{origin}: The row has more cells than the header's {width}. "
                    f"Put a sentence that holds {header.delimiter!r} in double quotes, and name every column."
                )
            else:
                into.note_once("columns left out", "Those that have no name, here or further down.", origin)
        records.append(({role: _cell(cells, index) for role, index in columns.items()}, origin))

    if is_cx:
        cx_table.read(records, into)
        return
    if "tags" not in columns:
        records = unpack(records, names[columns["text"]], into)
    for record, origin in records:
        if into.locales.admit(record.get("language"), origin):
            _read_record(record, origin, into)


def _names_and_body(
    file: str, rows: list[Row], header: Header, asked: Columns, into: Collector
) -> tuple[list[str], list[Row]]:
    start = next((index for index, (line, _) in enumerate(rows) if line >= header.line), 0)
    for line, cells in rows[:start]:
        into.note("rows above the header left out", repr(" ".join(filter(None, cells))), Origin(file, line))
    names, body = header.names, rows[start + 1 :]
    if asked.are_numbers:
        # Columns that are given by number need no header. A first row whose intent comes again is not one.
        intent = header.columns["intent"]
        if column_named(names, "intent") != intent and any(_cell(cells, intent) == names[intent] for _, cells in body):
            return [""] * len(names), rows[start:]
        if column_named(names, "text") is None and column_named(names, "intent") is None:
            into.note("rows read as a header", f"{names} is not used as a sentence.", Origin(file, header.line))
    return names, [(line, cells) for line, cells in body if cells != names]  # files that were joined repeat it


def _holds(role: str, column: int, body: list[Row]) -> bool:
    """Whether a column with a fitting name has fitting cells too."""
    cells = (_cell(cells, column) for _, cells in body)
    if role == "split":
        return any(map(split_named, cells))
    if role == "language":
        return all(tidy_locale(cell) for cell in cells if cell)
    if role == "tags":
        # Most of its words decide, so that one misspelt tag is an error at its line and does not cost every slot.
        words = [word for cell in cells for word in cell.split()]
        return not words or 2 * sum(map(is_tag, words)) > len(words)
    return True


def _read_record(record: dict[str, str], origin: Origin, into: Collector) -> None:
    if record.get("tags"):
        text, ranges = join_words(record["text"].split())
        tags = record["tags"].split()
        if len(tags) != len(ranges):
            raise DataError(f"{origin}: {len(tags)} tags for {len(ranges)} words. Give each word one.")
        spans = spans_from_tags(ranges, tags, origin)
    else:
        text, spans = read_marks(record["text"], origin, into)
    split = split_named(record.get("split", ""))
    if record.get("split") and not split:
        raise DataError(f"{origin}: {record['split']!r} is not a split. Write train, valid or test.")
    if text and record.get("intent") == "" and not spans:
        message = f"{text!r}: write the intent on every row, or merge its cells in a workbook."
        into.note("rows without a label left out", message, origin)
    else:
        into.add(text, record.get("intent"), spans, origin, split=split)


def _cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""
