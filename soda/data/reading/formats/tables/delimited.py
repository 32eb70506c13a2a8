"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from soda.data.reading.collector import Collector
from soda.data.reading.formats.tables import table
from soda.data.reading.formats.tables.columns import HEADER_WITHIN, Columns, Header, Row, best_header, headers_among
from soda.data.reading.source import Source
from soda.errors import DataError

_DELIMITERS = "\t,;|"
_HEADER_SEARCHED = 1 << 16  # characters
_SNIFFED = 1 << 11  # characters: the sniffer's time grows with their square


def find_header(source: Source, asked: Columns) -> Header:
    """The sniffer is misled by titles and by commas in sentences, so its guess is only the first to be tried."""
    head = source.text[:_HEADER_SEARCHED]
    guess = ""
    with suppress(csv.Error):
        guess = csv.Sniffer().sniff(head[:_SNIFFED], _DELIMITERS).delimiter
    candidates = []
    for delimiter in sorted(_DELIMITERS, key=lambda each: each != guess):
        rows = list(islice(_parse(head, delimiter, strict=False, file=source.name), HEADER_WITHIN))
        candidates += headers_among(rows, asked, delimiter)
    # Where no name is known, the message shows the header that has several cells.
    candidates.sort(key=lambda header: len(header.names) == 1)
    return best_header(candidates, asked, source.name, has_marks=re.search(r"\][({]", source.text) is not None)


def read(source: Source, header: Header, asked: Columns, into: Collector) -> None:
    table.read(source.name, _rows(source, header.delimiter), header, asked, into)


def _rows(source: Source, delimiter: str) -> list[Row]:
    try:
        rows = list(_parse(source.text, delimiter, strict=True, file=source.name))
        swallowed_rows = any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells)
        if delimiter != "\t" or not swallowed_rows:
            return rows
    except DataError:
        if delimiter != "\t":
            raise
    # Spreadsheets quote the cells of TSV. Scripts do not, and then a quote is part of the sentence.
    lines = ((number, [cell.strip() for cell in line.split("\t")]) for number, line in enumerate(source.lines(), 1))
    return [(number, cells) for number, cells in lines if any(cells)]


def _parse(text: str, delimiter: str, *, strict: bool, file: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"{file}:{line}: The row cannot be read: {error}. "
            'Close each quote just before the next delimiter, and write a quote within a cell as "".'
        ) from None
