"""A table's rows are named as their owner knows them."""

import pytest

from fairsense.documents.tables.reader import read_table
from fairsense.reports.table_rows import TableRows
from tests.documents.samples import workbook
from tests.reports import stored
from tests.reports.files import words_in, written

WRAPPED = 'id,text\nA,"One\r\ntwo\nthree"\n\nB,Four\nC,"Five\nsix"\n'


@pytest.mark.parametrize(
    ("name", "data", "places"),
    [
        ("a.csv", WRAPPED.encode(), ["Row 2", "Row 4", "Row 5"]),
        ("a.csv", b'sep=;\n"Our\nid";text\nA;"One\ntwo"\nB;Three\n', ["Row 2", "Row 3"]),
        ("a.jsonl", b'{"id": "A", "text": "a\\nb"}\n{"id": "B", "text": "c"}', ["Row 1", "Row 2"]),
        (
            "a.xlsx",
            workbook(
                Leeds=[[], ["id", "text"], ["A", "One\ntwo"], [], ["B", "Three"]],
                York=[["id", "text"], ["C", "Four"]],
            ),
            ["Row 3 of Leeds", "Row 5 of Leeds", "Row 2 of York"],
        ),
    ],
    ids=["wrapped cells", "wrapped header", "JSON Lines", "sheets"],
)
def test_a_row_has_the_number_that_excel_shows(name, data, places):
    table = read_table(data, name, "text")
    labels = map(TableRows(table, 1).label, range(len(table.rows)))
    assert [f"Row {label.place}" for label in labels] == places


@pytest.mark.parametrize(
    ("csv", "name"),
    [
        ("text,Manager ID,Job Title,JobRef\nx,7,Cook,J-1\ny,7,Cook,J-2", "J-1 · Cook"),
        ("Advert,text\nA-1,x\nA-2,y", "A-1"),
        ("country,text\nUK,x\nUK,y", ""),
    ],
)
def test_a_row_is_named_by_its_reference_and_title(csv, name):
    table = read_table(csv.encode(), "a.csv", "text")
    assert TableRows(table, table.header.index("text")).label(0).name == name


def test_a_batchs_report_gives_the_reference_the_sentence_and_the_column():
    long = "word " * 60
    rows = [["HF-1", "Join us. We are a young team! Apply."], ["HF-2", f"{long}young {long}"]]
    run = stored.table(["ref", "advert"], rows)
    html = written("html", run)
    words = words_in("html", html)
    assert "Row 2 (HF-1)" in words and "Column read: advert" in words
    assert b">We are a <mark>young</mark> team!<" in html
    assert "…word word" in words and "word word…" in words
    assert "## Row 3 (HF-2)" in written("markdown", run).decode()
