import io
from pathlib import Path

import openpyxl
import pytest

from fairsense.errors import InputError
from tests.in_process import call_cli
from tests.risk.samples import SPAM

INVENTORY = Path(__file__).with_name("files") / "inventory.csv"
COLUMNS = INVENTORY.with_name("inventory_columns.csv")
CLERICAL = "A tool copies contact details from CVs into a database."


def sheet(book, name):
    head, *rows = book[name].values
    return [dict(zip(head, row, strict=True)) for row in rows]


@pytest.fixture(scope="module")
def inventory(keyless):
    handle = keyless.client.start_files([INVENTORY], "risk")
    handle.wait()
    return handle


def test_the_workbook_is_a_register_sorted_by_impact(inventory):
    book = openpyxl.load_workbook(io.BytesIO(inventory.report("xlsx")))
    systems = sheet(book, "Systems")
    place = {each["system"]: number for number, each in enumerate(systems)}
    grave = ("Parole risk", "Sepsis triage", "Benefit fraud score", "Emotion monitor")
    slight = ("Spam filter", "Spell checker", "Playlist picker")
    assert max(map(place.get, grave)) < min(map(place.get, slight))
    assert [e["system"] for e in systems if e["eu_ai_act"] == "prohibited"] == ["Emotion monitor"]
    assert (systems[-1]["system"], systems[-1]["impact"]) == ("Legacy tool", "not assessed")
    first = sheet(book, "Controls")[0]
    assert (first["system"], first["order"]) == (systems[0]["system"], 1)
    assert [first[name] for name in ("owner", "status", "due_date")] == [None] * 3
    assert ("Prohibited", 1) in [row[:2] for row in book["Summary"].values]


def test_a_report_opens_with_the_counts_and_the_gravest_system(inventory):
    report = inventory.report("markdown").decode()
    landmarks = ("Systems by impact", "Systems by EU AI Act", "Emotion monitor", "Spam filter")
    places = [report.index(each) for each in landmarks]
    assert places == sorted(places)


def test_every_route_reads_all_the_columns(keyless):
    whole = keyless.http.post("/v1/analyze/upload", files={"file": ("i.csv", COLUMNS.read_bytes())})
    result = whole.json()["risk_result"]
    assert [each["impact"]["tier"] for each in result["systems"]] == ["critical", "low"]
    assert result["impact"] == result["systems"][0]["impact"]
    done = call_cli(keyless.env, "risk", COLUMNS, "--fail-on", "high")
    assert done.returncode == 1
    shown = done.stdout
    assert shown.startswith("Systems by impact")
    assert "Row 2 (Assist A): Critical impact. EU AI Act: high-risk." in shown
    assert "Row 3 (Assist B): Low impact." in shown


def test_a_row_of_a_batch_is_answered_alone(keyless):
    handle = keyless.client.start_batch([CLERICAL, CLERICAL], "risk")
    handle.wait()
    handle.refine(answers={"profiling:2": "yes"})
    handle.wait()
    categories = [row.risk_result.eu_ai_act.category for row in handle.rows()]
    assert categories == ["needs_facts", "high_risk"]


def test_answers_add_up_over_refinements_with_no_llm(keyless):
    handle = keyless.client.start(CLERICAL, "risk")
    asked = handle.result().risk_result.eu_ai_act.questions
    assert [each.id for each in asked] == ["narrow_task", "profiling"]
    with pytest.raises(InputError, match="takes one of provider, deployer, both"):
        handle.refine(answers={"role": "buyer"})
    with pytest.raises(InputError, match="no question 'profile'"):
        handle.refine(answers={"profile": "yes"})
    handle.refine(answers={"profiling": True})
    assert handle.result().risk_result.impact.tier == "high"
    handle.refine(answers={"role": "Deployer"})
    screening = handle.result().risk_result.eu_ai_act
    assert (screening.category, screening.questions) == ("high_risk", [])
    assert {duty.role for duty in screening.duties} == {"deployer"}


def test_a_strong_match_of_low_impact_fails_no_gate(keyless):
    assert call_cli(keyless.env, "risk", "--text", SPAM, "--fail-on", "medium").returncode == 0
