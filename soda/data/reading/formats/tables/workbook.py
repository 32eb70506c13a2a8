"""Excel and OpenDocument workbooks. Each sheet is a table."""

import datetime
import io
import re
import zipfile
import zlib

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.formats.tables import table
from soda.data.reading.formats.tables.columns import Columns, NoColumnsError, Row, best_header, headers_among
from soda.data.reading.source import File, refuse_bomb
from soda.data.reading.splits import split_mentioned, split_named
from soda.errors import DataError

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MOST_CELLS = 10_000_000  # in the rectangle around a sheet's filled cells

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>/]*>')
_Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last


class UnreadableError(DataError):
    """The file is damaged, locked, or no workbook."""


def read(file: File, asked: Columns, into: Collector) -> None:
    """Raises NoColumnsError if no sheet has sentences."""
    without_columns = []
    sheets = _sheets(file, into)
    split_of_file = into.split
    for sheet_name, rows in sheets.items():
        name = f"{file.path}[{sheet_name}]"
        has_marks = any(re.search(r"\][({]", cell) for _, cells in rows for cell in cells)
        try:
            header = best_header(headers_among(rows, asked), asked, name, has_marks=has_marks)
        except NoColumnsError as error:
            without_columns.append((Origin(name), error))
            continue
        into.split = split_mentioned(sheet_name) or split_of_file
        if into.split != split_of_file and into.split != "train" and not split_named(sheet_name):
            into.note_guessed_split(Origin(name))
        table.read(name, rows, header, asked, into)
    into.split = split_of_file
    if not sheets:
        into.note("files left out", "The workbook is empty.", Origin(str(file.path)))
    elif len(without_columns) == len(sheets):
        raise without_columns[0][1]
    for origin, _ in without_columns:
        into.note("sheets left out", "No columns of sentences and intents were found.", origin)


def _sheets(file: File, into: Collector) -> dict[str, list[Row]]:
    content = file.content()
    sheets = {}
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                refuse_bomb(file.path, len(content), archive.infolist(), cure="Save its sheets as CSV.")
                _refuse_far_cells(archive, str(file.path))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in workbook.sheets_metadata:
            name = f"{file.path}[{sheet.name}]"
            if sheet.visible != SheetVisibleEnum.Visible:
                into.note("sheets left out", "The sheet is hidden.", Origin(name))
            elif sheet.typ == SheetTypeEnum.WorkSheet and (rows := _rows(*_with_merges(workbook, sheet.name), name)):
                sheets[sheet.name] = rows
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        raise UnreadableError(
            f"{file.path}: The workbook cannot be read ({error}). Save it again without a password, or as CSV."
        ) from None
    return sheets


def _with_merges(workbook: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[_Merge]]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in OpenDocument
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _refuse_far_cells(archive: zipfile.ZipFile, name: str) -> None:
    """calamine allocates the whole rectangle at once, which a stray cell can make gigabytes large."""
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/"):
            with archive.open(member) as packed:
                cells = _FILLED_CELL.findall(packed.read(member.file_size))
            columns = [_column_number(letters) for letters in {letters for letters, _ in cells}]
            rows = [int(digits) for _, digits in cells]
            if cells:
                _refuse_large(max(rows) - min(rows) + 1, max(columns) - min(columns) + 1, name)


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _refuse_large(height: int, width: int, name: str) -> None:
    if height * width > MOST_CELLS:
        raise DataError(f"{name}: A sheet is past the limit of {MOST_CELLS:,} cells. Delete those far from the rest.")


def _rows(sheet: CalamineSheet, merges: list[_Merge], name: str) -> list[Row]:
    if sheet.start is None:
        return []
    _refuse_large(sheet.height, sheet.width, name)
    top, left = sheet.start
    grid = [[_text(value) for value in row] for row in sheet.to_python()]
    # A cell that is merged down its column, as an intent often is, holds for each of its rows.
    for (first_row, column), (last_row, _) in merges:
        covered = grid[max(first_row - top, 0) : max(last_row - top + 1, 0)]
        if first_row >= top and 0 <= column - left < sheet.width:
            for cells in covered[1:]:
                if any(cells):
                    cells[column - left] = covered[0][column - left]
    # Empty columns on the left still count, as they do for a user who gives one by its number.
    return [(number, [""] * left + cells) for number, cells in enumerate(grid, top + 1) if any(cells)]


def _text(value: object) -> str:
    """As the user typed it, where Excel took it for a number, a truth value or a time."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.time) and not value.second:
        return f"{value.hour}:{value.minute:02}"
    return str(value).replace("\r\n", "\n").strip()
