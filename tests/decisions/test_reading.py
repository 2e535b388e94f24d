"""Tables as people keep them."""

import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairsense.decisions import reading
from fairsense.documents.tables.model import RowLimit
from fairsense.errors import InputError, LimitError
from tests.decisions.samples import audit_of, counts_of, csv_of, groups_of, rows_of

COUNTS = {"Café": (2, 5), "Shop": (3, 4)}
ROWS = [[number, *row, "fine"] for number, row in enumerate(rows_of(COUNTS))]
CLEAN = csv_of("id site hired note", ROWS)
HEADER, BODY = CLEAN.split("\n", 1)


def hires(table, name="hires.csv", **options):
    return audit_of(table, name, **{"groups": "site", "outcome": "hired", **options})


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    "no last line end": CLEAN.rstrip(),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", ", "),
    "copied from a chat": f"```csv\n{CLEAN}```\n",
    "title": "Hires in March\n\n" + CLEAN,
    "empty rows": f"\n{HEADER}\n\n,,,\n{BODY}\n\n",
    "header in capitals": f"{HEADER.upper()}\n{BODY}",
    "header repeated": CLEAN.replace("\n4,", f"\n{HEADER}\n4,"),
    "trailing separators": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "a row of totals": CLEAN + "Total,,5,\n",
    "a full stop": CLEAN.replace("Shop", "Shop.", 1),
    "short rows": CLEAN.replace(",fine", "", 3),
    "a note of two lines": CLEAN.replace("fine", '"good\nenough"', 2),
    "stray quotation marks": CLEAN.replace("fine", '"tall', 2),
    "an unquoted comma": CLEAN.replace("fine", "quick, keen", 1),
    "json lines": "\n".join(json.dumps({"site": r[1], "hired": r[2] == "yes"}) for r in ROWS),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_clean_result(form):
    result = hires(SAVED[form])
    assert (counts_of(result), result.no_outcome, result.tables[0].unknown) == (COUNTS, 0, 0)


def test_a_workbook_is_read_by_its_values_from_the_sheet_with_the_outcome():
    rows = [["Hires"], [], ["Site", "Hired"], *([row[1], row[2] == "yes"] for row in ROWS)]
    data = workbook(about=[["What", "Who"], ["A long note on the data", "The team"]], march=rows)
    assert counts_of(hires(data, "hires.xlsx")) == COUNTS
    data = workbook(march=rows, april=rows)
    assert counts_of(hires(data, "hires.xlsx", sheet="April")) == COUNTS
    both = hires(data, "hires.xlsx")
    assert both.people == 18 and "'march', 'april' have the same columns" in " ".join(both.notes)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.text('ab ,;"\n', max_size=5), st.booleans(), st.booleans()), min_size=1),
    st.sampled_from(",;\t"),
)
def test_whatever_other_cells_hold_everyone_is_counted_once(people, separator):
    rows = [[note, "ab"[in_b], int(hired)] for note, in_b, hired in people]
    expected = {
        site: (sum(row[2] for row in own), len(own))
        for site in "ab"
        if (own := [row for row in rows if row[1] == site])
    }
    assert counts_of(hires(csv_of("note site hired", rows, separator))) == expected


def test_spellings_are_merged_and_unknowns_counted_apart():
    sexes = ["F", "female ", "Female", "M", "MALE", "", "Prefer not to say", "N/A"]
    rows = [[number, sex, "Y"] for number, sex in enumerate(sexes)]
    rows += [[8, "M", "no "], [9, "F", ""], [10, "", ""]]
    result = hires(csv_of("id sex hired", rows), groups="sex")
    assert counts_of(result) == {"Female": (3, 3), "MALE": (2, 3)}
    assert (result.tables[0].unknown, result.no_outcome, result.people) == (3, 2, 9)
    assert {merge.group: merge.spellings for merge in result.merged} == {
        "Female": ["F", "Female", "female "],
        "MALE": ["M", "MALE"],
        None: ["N/A", "Prefer not to say"],
    }


@pytest.mark.parametrize(
    "column, values, groups",
    [
        ("race", ["Black", "African-American", "W", "White"], ["African-American", "W", "White"]),
        ("status", ["M", "Married", "m"], ["M", "Married"]),
        ("religion", ["None", "Sikh", "unknown"], ["None", "Sikh"]),
        ("veteran", ["Y", "yes", "0", "No"], ["No", "yes"]),
        ("blood", ["A+", "A-", "a +"], ["A+", "A-"]),
        ("age", ["9", "10", "10.0"], ["9", "10"]),
    ],
)
def test_only_what_means_the_same_is_merged(column, values, groups):
    table = csv_of(f"{column} hired", [[value, "no"] for value in values])
    assert list(groups_of(hires(table, groups=column))) == groups


def test_bands_cut_a_number():
    table = csv_of("age hired", [[24, 1], [25, 0], [39.5, 1], [40, 0], ["", 1]])
    result = hires(table, groups="age", bands={"Age": "40,25"})
    assert counts_of(result) == {
        "under 25": (1, 1),
        "25 to under 40": (1, 2),
        "40 and over": (0, 1),
    }
    assert result.tables[0].unknown == 1


def test_the_crossing_leaves_out_those_unknown_in_either_column():
    rows = [["f", "a", 1], ["f", "", 1], ["", "b", 0], ["m", "b", 0], ["m", "b", 1]]
    result = hires(csv_of("sex site hired", rows), groups="site,sex")
    assert counts_of(result, 2) == {"a/f": (1, 1), "b/m": (1, 2)}
    assert [table.unknown for table in result.tables] == [1, 1, 2]


def test_a_crossing_of_too_many_groups_is_left_out_and_said_to_be():
    rows = [[f"s{a}", f"t{b}", a % 2] for a in range(23) for b in range(23)]
    result = hires(csv_of("site team hired", rows), groups="site,team")
    assert (len(result.tables), result.status) == (2, "partial")
    assert "crossing of the groups was not audited" in result.warnings[0]


def test_positive_names_the_values_that_count():
    table = csv_of("site hired", [["a", "High"], ["a", "medium "], ["a", "Low"], ["b", "Low"]])
    result = hires(table, positive="high,Medium")
    assert counts_of(result) == {"a": (2, 3), "b": (0, 1)}
    assert result.outcome == "hired is 'High' or 'medium'"
    marked = csv_of("site hired", [["a", "x"], ["a", ""]])
    assert counts_of(hires(marked, positive="x")) == {"a": (1, 2)}


@pytest.mark.parametrize(
    "scores, separator, median",
    [
        (["1", "2", "3", "4", "N/A"], ",", 2.5),
        (["0,5", "1,5", "2,5", "1.000,5", ""], ";", 2),
        (["$900", "$1,000", "$30,000.50", "$41,000", "-"], ",", 15_500.25),
        (["7%", "56 %", "58%", "0.9", " "], ",", 0.57),
    ],
)
def test_scores_are_values_and_count_above_the_median(scores, separator, median):
    table = csv_of("site score", zip("aabbb", scores, strict=True), separator)
    result = audit_of(table, groups="site", score="score")
    assert (counts_of(result), result.no_outcome) == ({"a": (0, 2), "b": (2, 2)}, 1)
    assert result.median == pytest.approx(median)


def test_the_median_weighs_counts_and_ties_are_not_above_it():
    rows = [["a", 1, 1], ["a", 2, 1], ["b", 3, "1,000"], ["b", 4, 5], ["Total", "", "1,007"]]
    result = audit_of(csv_of("site score n", rows), groups="site", score="score", count="n")
    assert (result.median, counts_of(result)) == (3, {"a": (0, 2), "b": (5, 1005)})
    assert result.no_outcome == 0 and "totals were not counted: 1, from line 6" in result.notes[0]


def test_only_counts_enter_the_result():
    rows = [[f"Pat{n}", "ab"[n % 2], f"0.{n:03}7919", n % 3 // 2] for n in range(300)]
    table = csv_of("name site score repaid", rows)
    result = audit_of(table, groups="site", score="score", threshold=0.1, truth="repaid")
    assert len(result.tables[0].groups[0].calibration) == 5
    assert "Pat" not in result.model_dump_json() and "7919" not in result.model_dump_json()


AGES = csv_of("age hired", [[20 + n % 40, n % 2] for n in range(200)])
BY_SCORE = {"outcome": None, "score": "s"}


@pytest.mark.parametrize(
    "table, options, message",
    [
        (CLEAN, {"groups": "sex"}, "no column 'sex'. Its columns are 'id', 'site'"),
        (CLEAN, {"groups": "id"}, "'id' has 9 different values, so it seems to hold ids"),
        (CLEAN, {"within": "id"}, "'id' has 9 different values"),
        (AGES, {"groups": "age"}, "--bands age=40"),
        (CLEAN + "9,Shop,maybe,\n", {}, "Line 11 has 'maybe' in 'hired', which is neither"),
        (CLEAN, {"positive": "yes,ys"}, "No row has 'ys' in 'hired'"),
        (CLEAN.replace(",no", ","), {}, "only 'yes' and blanks"),
        ("site,hired\na,hired\nb,rejected\n", {"adverse": True}, "--positive"),
        ("site,hired\na,\nb,\n", {}, "'hired' is blank in every row"),
        ("site,hired\n,1\n?,0\n", {}, "'site' is blank or unknown for everyone"),
        (CLEAN + "9,Shop,no,7,8\n", {}, "Line 11 has more cells than the header"),
        (HEADER, {}, "no rows"),
        ("site,s\na,1\nb,high\n", BY_SCORE, "Line 3 has 'high' in 's', which is not a number"),
        ("site,s\na,1\nb,inf\n", BY_SCORE, "Line 3 has 'inf'"),
        ("site;s\na;1,250\nb;900\n", BY_SCORE, "thousands or decimals"),
        ("site,s\na,10%\nb,90%\n", {**BY_SCORE, "threshold": 70}, "run from 0.1 to 0.9"),
        ("site,hired,n\na,1,2.5\n", {"count": "n"}, "'2.5' in 'n', which is not a number of"),
        ("site,hired,n\na,1,\n", {"count": "n"}, "Line 2 has '' in 'n'"),
        ("site,s,n\na,3,2\n", {"outcome": None, "selected": "s", "count": "n"}, "more than the"),
    ],
)
def test_what_is_unclear_is_named(table, options, message):
    with pytest.raises(InputError) as raised:
        hires(table, **options)
    assert message in str(raised.value)


@pytest.mark.parametrize("form", ["clean", "short rows", "json lines"])
def test_the_row_limit_is_this_kinds_own(form, monkeypatch):
    assert reading.ROW_LIMIT.rows == 10_000_000
    monkeypatch.setattr(reading, "ROW_LIMIT", RowLimit(8, "Count them."))
    with pytest.raises(LimitError, match="limit of 8 rows"):
        hires(SAVED[form])


@pytest.mark.parametrize("form", SAVED)
def test_a_table_of_many_batches_gives_the_same_result(form, monkeypatch):
    monkeypatch.setattr(reading, "_BATCH_ROWS", 3)
    assert counts_of(hires(SAVED[form])) == COUNTS
    with pytest.raises(InputError, match="Line 12 has '2020_01'"):
        hires(csv_of("site s", [["a", n] for n in range(9)]) + "\nb,2020_01\n", **BY_SCORE)
