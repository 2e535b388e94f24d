"""Audits through the service, by each way in."""

import csv
import io
import json

import openpyxl
import pandas as pd
import pytest

from fairsense.errors import InputError
from tests.decisions.samples import BERKELEY, csv_of, rows_of
from tests.harness import ROOT
from tests.in_process import call_cli

HIRES = ROOT / "examples" / "hires.csv"
BY_TEAM = {"groups": ["team"], "outcome": "hired"}


def start(service, counts, header="team hired", **options):
    table = csv_of(header, rows_of(counts))
    handle = service.client.start_run("decisions", table, **{**BY_TEAM, **options})
    handle.wait()
    return handle


def test_the_command_line_fails_on_a_gap(keyless):
    flags = "--groups sex,age --bands age=40 --outcome hired --format json --fail-on medium"
    done = call_cli(keyless.env, "decisions", HIRES, *flags.split())
    assert done.returncode == 1, done.stderr
    tables = json.loads(done.stdout)["decisions_result"]["tables"]
    assert [table["columns"] for table in tables] == [["sex"], ["age"], ["sex", "age"]]
    assert [(group["group"], group["verdict"]) for group in tables[0]["groups"]] == [
        (["Female"], "gap"),
        (["Male"], "no_gap"),
    ]


def test_a_data_frame_is_audited_as_its_file_is(keyless):
    options = {"groups": ["sex", "race"], "score": "score", "truth": "hired"}
    of_file = keyless.client.audit_decisions(HIRES, **options)
    of_frame = keyless.client.audit_decisions(pd.read_csv(HIRES).set_index("sex"), **options)
    assert of_frame.tables == of_file.tables and of_file.people == 1200
    assert "<td" in of_file._repr_html_() and "Female" in of_file._repr_html_()


def test_every_format_says_the_gap(keyless):
    name = "=<b>x</b>"
    handle = start(keyless, {"a": (60, 100), name: (30, 100), "": (1, 4)})
    said = "in 30.0% of cases (30 of 100), against 60.0% for a (60 of 100)"
    for format in ("html", "markdown", "csv", "sarif"):
        assert said in handle.report(format).decode().replace("\\", ""), format
    page = handle.report("html").decode()
    assert name not in page and "Impact ratio by team" in page and "independent auditor" in page
    lines = list(csv.DictReader(io.StringIO(handle.report("csv").decode("utf-8-sig"))))
    assert [(line["count"], line["verdict"]) for line in lines] == [
        ("100", "gap"),
        ("100", "no_gap"),
        ("4", ""),
    ]
    assert not lines[0]["group"].startswith("=")
    sheet = openpyxl.load_workbook(io.BytesIO(handle.report("xlsx")))["Groups"]
    assert [cell.value for cell in sheet[2]][:7] == ["team", name, 100, 30, 0.3, "a", 0.5]


def test_dismissing_a_gap_clears_no_group_that_is_in_doubt(keyless):
    handle = start(keyless, {"a": (300, 500), "b": (150, 500), "c": (1, 3)})
    result = handle.result().result
    assert result.status == "success"
    handle.refine(dismiss=[result.tables[0]["groups"][1]["id"]])
    result = handle.result().result
    assert (result.status, [mark.label for mark in result.dismissed]) == ("partial", ["team: b"])
    report = handle.report("markdown").decode()
    assert "Every gap has been dismissed" in report
    assert "c (3 people): at these rates, about" in report.replace("\\", "")


def test_a_refinement_compares_like_with_like(keyless):
    handle = start(keyless, BERKELEY, "sex dept hired", groups=["sex"])
    assert handle.wait().tally.findings == 1
    handle.refine(within="dept")
    assert handle.wait().tally.findings == 0
    report = handle.report("markdown").decode().replace("\\", "")
    assert "like-for-like results disagree" in report and "| 0.905 |" in report


def test_the_summary_for_local_law_144(keyless):
    options = {"groups": ["race", "sex"], "score": "score", "ll144": True, "truth": "hired"}
    handle = keyless.client.start_run("decisions", HIRES, **options)
    handle.wait()
    summary = handle.report("markdown").decode().partition("Tests beyond")[0].replace("\\", "")
    rows = [line for line in summary.splitlines() if line.startswith("| ")]
    for name, count in {"Female": 8, "Asian": 3, "Two or More Races": 3}.items():
        assert sum(f"| {name} |" in row for row in rows) == count
    frame = pd.read_csv(HIRES)
    assert f"median of {frame.score.median():g}" in summary and "Scoring rate" in summary
    assert f"unknown: {(frame.race == 'Prefer not to say').sum()} people" in summary


@pytest.mark.parametrize(
    "options, message",
    [
        ({"outcome": None}, "one of outcome, score or selected"),
        ({"threshold": 3}, "threshold works only together with score"),
        ({"within": "Team"}, "'Team' is named twice"),
        ({"bands": {"age": 40}}, "bands cuts 'age'"),
        ({"header": False}, "needs a header"),
        ({"outcome": "offer"}, "no column 'offer'"),
    ],
)
def test_options_that_cannot_work_are_refused(keyless, options, message):
    with pytest.raises(InputError, match=message):
        keyless.client.audit_decisions(b"team,hired\na,1\nb,0\n", **{**BY_TEAM, **options})
