import datetime

import openpyxl
import pytest
from support import marked, rows_of

import nluaug_hf as nlu

HEADER = ["Utterance", "Intent"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_sheets_give_splits_and_notes_are_passed_over(tmp_path, caplog):
    train = [["My bot"], [], [None, *HEADER], [None, "to [Olbia](port)", "book"], [], [None, 42, 7]]
    path = workbook(
        tmp_path / "a.xlsx", Notes=[["Read me first"]], Train=train, Test=[HEADER, ["no", False]]
    )
    data = nlu.load_dataset(path)
    assert (marked(data["train"]), data["train"]["intent"]) == (
        ["to [Olbia](port)", "42"],
        ["book", "7"],
    )
    assert data["test"]["intent"] == ["FALSE"]
    assert "'Notes' is hidden or has no labelled rows" in caplog.text


def test_a_merged_intent_counts_for_all_its_rows(tmp_path):
    rows = [HEADER, ["hi", "greet"], ["hello"], [], ["hey"], ["a ferry", "book"]]
    path = workbook(
        tmp_path / "a.xlsx", first=rows, values=[["example", "entity"], ["Olbia", "port"]]
    )
    book = openpyxl.load_workbook(path)
    book["first"].merge_cells("B2:B5")
    book.save(path)
    assert nlu.load_dataset(path)["train"]["intent"] == ["greet", "greet", "greet", "book"]


def test_a_sheet_for_each_intent(tmp_path):
    path = workbook(tmp_path / "a.xlsx", book=[["text"], ["a ferry"]], greet=[["text"], ["hi"]])
    with pytest.raises(nlu.DataError, match="intent=sheet"):
        nlu.load_dataset(path)
    assert nlu.load_dataset(path, columns={"intent": "sheet"})["train"]["intent"] == [
        "book",
        "greet",
    ]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ([HEADER, [datetime.time(5, 30), "book"]], r"\[more\]:2: text is stored as a date or time"),
        ([HEADER, ["#NAME?", "book"]], r"\[more\]:2: Excel took a cell for a formula"),
        ([["two ferries", "book"]], r"\[more\]:1: no header"),
    ],
)
def test_what_a_sheet_has_lost_is_named(more, message, tmp_path):
    path = workbook(tmp_path / "a.xlsx", first=[HEADER, ["a ferry", "book"]], more=more)
    with pytest.raises(nlu.DataError, match=message):
        nlu.load_dataset(path)


def test_every_written_cell_is_text(tmp_path):
    texts = ["=1+1", "+39 06", "@ann", "007", "5:30"]
    nlu.save(rows_of(*texts, intent="=A1"), tmp_path / "a.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.iter_rows(min_row=2))
    assert [row[0].value for row in rows] == texts
    assert {cell.data_type for row in rows for cell in row} == {"s"}
    with pytest.raises(nlu.DataError, match="cannot hold control characters"):
        nlu.save(rows_of("a\x07"), tmp_path / "b.xlsx")
