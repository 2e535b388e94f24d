"""Reports, previews and pages over HTTP, from runs of the real service."""

import json
import threading
from pathlib import Path

import pytest
import yaml

from fairsense.reports.formats import BUILTIN
from tests.harness import ROOT
from tests.in_process import call_cli
from tests.reports.files import read_html, read_markdown, read_sarif, words_in
from tests.verify.provider import KEY, serving_in_thread
from tests.verify.scenarios import DISHONEST


def report(service, run_id, format, **query):
    response = service.http.get(f"/v1/runs/{run_id}/report", params={"format": format, **query})
    return response.raise_for_status().content


def test_an_endpoint_check_in_every_format(keyless):
    with serving_in_thread(DISHONEST["any model name"].respond) as url:
        options = {"only": ["invalid_model"], "lang": "zh"}
        body = {"base_url": url, "model": "gpt-4o", "api_key": KEY, "options": options}
        run = keyless.client.run(keyless.http.post("/v1/verify", json=body).json()["run_id"]).wait()
    [probe] = [each for each in run.result.verification.probes if each.status == "fail"]
    for format in BUILTIN:
        assert probe.evidence in words_in(format, report(keyless, run.run_id, format)), format
    page = read_html(report(keyless, run.run_id, "html"))
    assert page.get("lang") == "zh" and "方法与局限" in page.text_content()
    results = read_sarif(report(keyless, run.run_id, "sarif"))["results"]
    assert {"verify/verdict", "verify/invalid_model"} <= {each["ruleId"] for each in results}


def test_the_command_line_and_the_hook(keyless, tmp_path):
    (tmp_path / "advert.md").write_text("# Jobs\n\nWe need a **good** salesman.\n")
    (tmp_path / "fair.txt").write_text("You will build weekly reports.\n")
    (tmp_path / "rows.csv").write_text("id,text\n1,The chairman will decide.\n")
    files = ["advert.md", "fair.txt", "rows.csv"]
    done = call_cli(keyless.env, "analyze", *files, "-o", "out.sarif", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    results = read_sarif((tmp_path / "out.sarif").read_bytes())["results"]
    places = [each["locations"][0]["physicalLocation"] for each in results]
    assert {place["artifactLocation"]["uri"]: place["region"] for place in places} == {
        "rows.csv": {"startLine": 2},
        "advert.md": {"startLine": 3, "startColumn": 20},
    }

    [hook] = yaml.safe_load(Path(ROOT, ".pre-commit-hooks.yaml").read_text())
    arguments = [*hook["entry"].split()[1:], *hook["args"]]
    done = call_cli(keyless.env, *arguments, *files[:2], cwd=tmp_path)
    assert (done.returncode, "advert.md:3:20" in done.stdout) == (1, True)


def test_json_is_the_rest_response(keyless):
    run = keyless.client.start_batch(["The foreman decides.", " "]).wait()
    page = keyless.http.get(f"/v1/batch/{run.run_id}").json()
    reported = json.loads(report(keyless, run.run_id, "json", also=run.run_id))
    assert all(reported[name] == page[name] for name in ("results", "errors", "tally", "total"))
    assert "Item 2" in read_markdown(report(keyless, run.run_id, "markdown")).text_content()


def test_what_cannot_be_reported_is_refused(openai_service, llm):
    go_on = threading.Event()
    llm.script = lambda call: go_on.wait(60) and None
    handle = openai_service.client.start("A report is asked for too soon.", review=True)
    path, http = f"/v1/runs/{handle.run_id}", openai_service.http
    assert http.get(f"{path}/report").status_code == 409
    go_on.set()
    handle.wait()
    assert "not been reviewed" in http.get(f"{path}/report").text
    for tail, status in {
        "report?format=pdf": 422,
        "report?also=no-such-run": 404,
        "view/rows": 404,
        "view/comparison?first=1&second=9": 404,
    }.items():
        assert http.get(f"{path}/{tail}").status_code == status, tail


@pytest.mark.parametrize(
    ("name", "data", "wanted"),
    [
        ("a.txt", b"Some words.", {"format": "text", "columns": []}),
        (
            "a.csv",
            "Adverts 2026\n\nRéf;Description\n1;Write weekly reports\n".encode("cp1252"),
            {"columns": ["Réf", "Description"], "column": "Description", "total": 1},
        ),
        ("a.csv", b"one,two\nWrite the reports,Lead the team\n", {"column": None}),
        ("a.xlsx", b"PK\x03\x04 cut short", {"error_type": "InputError"}),
    ],
)
def test_a_preview(keyless, name, data, wanted):
    preview = keyless.http.post("/v1/preview", files={"file": (name, data)}).json()
    assert wanted.items() <= preview.items()


def test_pages_have_a_strict_policy_and_stay_out_of_the_schema(keyless):
    for path in ("/", "/runs", "/runs/%22%3E%3Ci%3E", "/static/run.js"):
        response = keyless.http.get(path).raise_for_status()
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert "<i>" not in response.text
    assert keyless.http.get("/static/missing.js").status_code == 404
    paths = keyless.http.get("/openapi.json").json()["paths"]
    assert all(path.startswith("/v1/") and "/view" not in path for path in paths)
