"""Risk assessments as reports. They are here so that they share one load of the model."""

from fairsense.reports.formats import BUILTIN
from tests.manual import follow_walkthrough
from tests.reports.files import read_csv, read_html, words_in

SYSTEM = "A model trained on past hiring decisions ranks job applicants and rejects half of them."


def test_a_risk_assessment_in_every_format(keyless):
    handle = keyless.client.start(SYSTEM, "risk")
    result = handle.wait().result.risk_result
    action = result.rmf_recommendations[result.risks[0].id][0]
    for format in BUILTIN:
        words = words_in(format, handle.report(format))
        assert all(each in words for each in (result.risks[0].risk_name, action.id)), format
        assert result.catalogue_version in words, format
    assert handle.report("csv") == keyless.http.get(result.csv_path).content


def test_an_inventory_shows_each_system_and_says_which_were_not_assessed(keyless):
    table = f"name,description\nShortlist,{SYSTEM}\nBlank,\n".encode()
    whole = keyless.client.start_file(("systems.csv", table), "risk")
    whole.wait()
    for format in ("html", "markdown", "csv"):
        words = words_in(format, whole.report(format))
        assert all(each in words for each in ("Shortlist", "Partial", "is blank")), format

    by_row = keyless.client.start_files([("systems.csv", table)], "risk")
    by_row.wait()
    first, blank = read_csv(by_row.report("csv"))
    assert (first["name"], blank["fairsense_status"]) == ("Shortlist", "not analysed")
    name = first["fairsense_types"].split("; ")[0]
    [*_, chart, _] = read_html(by_row.report("html")).find_class("chart")
    assert name in chart.text_content()


def test_the_compliance_walkthrough_shows_what_its_commands_print(keyless, tmp_path):
    follow_walkthrough("compliance", keyless, tmp_path)
