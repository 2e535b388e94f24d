from datetime import date, datetime, time, timedelta

import openpyxl
import pytest

from fairsense.documents.tables.reader import read_table
from fairsense.errors import InputError
from tests.documents.samples import saved, workbook

A, B = "We want a young salesman.", "Two\nlines, with a comma."


def test_title_margins_and_empty_rows():
    rows = [[], [None, "Adverts"], [], [None, "ID", "Text"], [None, 1, A], [], [None, 2, B]]
    table = read_table(workbook(ads=rows), "named-wrongly.csv")
    assert (table.header, table.rows, table.lines) == (["ID", "Text"], [["1", A], ["2", B]], [5, 7])


CELLS = [
    (7, "General", "7"),
    (0.1 + 0.2, "General", "0.3"),
    (123456789012345, "General", "123456789012345"),
    (True, "General", "TRUE"),
    (0.155, "0%", "0.155"),
    (12.875, "0", "12.875"),
    (30000, '"£"#,##0.00', "30000"),
    (-1234, "#,##0_);[Red](#,##0)", "-1234"),
    (date(2026, 3, 4), "dd/mm/yyyy", "2026-03-04"),
    (datetime(2026, 3, 4, 15, 7), "m/d/yy h:mm AM/PM", "2026-03-04 15:07:00"),
    (time(9, 5, 2), "hh:mm:ss", "09:05:02"),
    (timedelta(hours=7.5), "[h]:mm", "7:30:00"),
]


def test_numbers_and_dates_come_out_as_values_whatever_their_format():
    book = openpyxl.Workbook()
    book.active["C3"], book.active["D3"] = "text", "value"
    for row, (value, code, _) in enumerate(CELLS, 4):
        book.active.cell(row, 3, A)
        book.active.cell(row, 4, value).number_format = code
    table = read_table(saved(book), "ads.xlsx")
    assert [row[1] for row in table.rows] == [text for _, _, text in CELLS]


def test_the_sheet_with_the_text_is_chosen_and_others_are_named():
    data = workbook(
        notes=[["Read me"], ["This workbook lists every advert that we placed in the spring."]],
        hidden=[["text"], [A * 9]],
        ads=[["id", "description"], [1, A]],
        staff=[["name", "remark"], ["Sam", B]],
    )
    table = read_table(data, "ads.xlsx")
    assert table.rows == [["1", A]]
    assert "'notes', 'staff'" in table.warnings[0]
    assert read_table(data, "ads.xlsx", "Remark").rows == [["Sam", B]]


@pytest.mark.parametrize(
    ("sheet", "row"), [("Staff", B), ("staff ", B), ("3", B), ("2026", A), ("hidden", "Secret")]
)
def test_a_sheet_can_be_chosen_by_name_or_number(sheet, row):
    data = workbook(
        **{"2026": [["text"], [A]]}, Staff=[["text"], [B]], hidden=[["text"], ["Secret"]]
    )
    table = read_table(data, None, sheet=sheet)
    assert (table.rows, table.warnings) == ([[row]], [])
    assert table.sheets == ["Sheet", "2026", "Staff"]


def test_a_sheet_that_is_not_there_is_refused_with_those_that_are():
    with pytest.raises(InputError, match=r"no sheet 'May'.*'ads'"):
        read_table(workbook(ads=[["text"], [A]]), None, sheet="May")


def test_the_user_can_overrule_a_sheets_header():
    assert read_table(workbook(ads=[["text"], [A]]), None, header=False).rows == [["text"], [A]]


def test_a_key_to_the_columns_does_not_beat_the_data():
    key = [["field", "description"], ["duties", "What the person will do"]]
    data = workbook(key=key, ads=[["id", "duties", "needs"], *[[1, A, B]] * 9])
    assert read_table(data, None).header == ["id", "duties", "needs"]


def test_sheets_with_the_same_columns_are_all_read():
    table = read_table(workbook(May=[["id", "text"], [1, A]], June=[["Text", "ID"], [A, 2]]), None)
    assert table.header == ["id", "text", "sheet"]
    assert table.rows == [["1", A, "May"], ["2", A, "June"]]
    assert table.sheet_rows == {"May": 1, "June": 1}


def test_columns_whose_names_have_the_same_words_stay_apart():
    may, june = [["text", "C", "C++"], [A, 1, 2]], [["Text", "C++", "C"], [A, 4, 3]]
    table = read_table(workbook(May=may, June=june), None)
    assert table.rows == [[A, "1", "2", "May"], [A, "3", "4", "June"]]


def test_delimited_text_named_as_a_spreadsheet():
    assert read_table(f"id\ttext\n1\t{A}".encode(), "export.xls").rows == [["1", A]]


def test_empty_and_damaged_workbooks_are_refused():
    with pytest.raises(InputError, match="no rows"):
        read_table(workbook(), "ads.xlsx")
    data = workbook(ads=[["text"], [A]])
    start = data.index(b"xl/workbook.xml") + 30
    for damaged in (data[:-100], data[:start] + bytes(40) + data[start + 40 :]):
        with pytest.raises(InputError, match="damaged"):
            read_table(damaged, "ads.xlsx")
