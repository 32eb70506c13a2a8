import datetime
import io
import zipfile

import openpyxl
import pytest

from soda.errors import DataError
from tests.data.files import FLIGHT, marked, noted


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return {"a.xlsx": saved.getvalue()}


HEADER = ("Utterance", "Intent")


def test_a_table_is_found_anywhere_on_any_visible_sheet(read):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    indented = [[], ["Our commands"], *([None, *row] for row in (HEADER, *FLIGHT))]
    dataset = read(workbook(hide, Notes=[["Read me"]], Old=[HEADER, ("x", "y")], Data=indented, Empty=[]))
    assert marked(dataset.unsplit) == FLIGHT
    assert str(dataset.unsplit[0].origin).endswith("a.xlsx[Data]:4")
    assert noted(dataset) == [
        ("sheets left out", None),
        ("rows above the header left out", 2),
        ("sheets left out", None),
    ]


def test_a_merged_intent_holds_for_each_of_its_rows(read):
    rows = [HEADER, ("hi", "greet"), ("hey", None), ("lost", None)]
    dataset = read(workbook(lambda book: book["Data"].merge_cells("B2:B3"), Data=rows))
    assert marked(dataset.unsplit) == [("hi", "greet"), ("hey", "greet")]
    assert noted(dataset) == [("rows without a label left out", 4)]


def test_opendocument_is_read_and_a_row_under_a_merged_intent_is_named(read):
    def cell(text, rows=1):
        attributes = f'office:value-type="string" table:number-rows-spanned="{rows}"'
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    rows = [cell("text") + cell("intent"), cell("hi") + cell("greet", 2), cell("hey") + "<table:covered-table-cell/>"]
    sheet = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{sheet}</table:table>')
    dataset = read({"a.ods": saved.getvalue()})
    assert marked(dataset.unsplit) == [("hi", "greet")]
    assert noted(dataset) == [("rows without a label left out", 3)]


def test_cells_that_excel_took_for_other_types_are_text_again(read):
    dataset = read(workbook(Data=[HEADER, (911, 1), (datetime.time(7, 30), 2.0), (2.5, True)]))
    assert marked(dataset.unsplit) == [("911", "1"), ("7:30", "2"), ("2.5", "true")]


def test_sheets_may_be_splits(read):
    dataset = read(workbook(Train=[HEADER, ("a", "x")], Test=[HEADER, ("b", "x")]))
    assert {split: examples[0].text for split, examples in dataset.splits.items()} == {"train": "a", "test": "b"}


def test_columns_that_cannot_be_told_are_asked_for(read):
    files = workbook(Data=[(None, "said", "meant"), (None, "hi", "greet")])
    with pytest.raises(DataError, match="Pass --text-column and --intent-column"):
        read(files)
    assert marked(read(files, text_column="2", intent_column="meant").unsplit) == [("hi", "greet")]


def test_a_workbook_past_the_limits_is_refused(read):
    with pytest.raises(DataError, match="limit of 10,000,000 cells"):
        read(workbook(lambda book: book["Data"].cell(900_000, 100, "far"), Data=[HEADER]))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * (4 << 20))
    with pytest.raises(DataError, match="limit of 200 times"):
        read({"a.xlsx": packed.getvalue()})
