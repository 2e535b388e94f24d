"""What each release stored opens whole: see `tests/save_home.py`."""

import json
import re
import tarfile
from dataclasses import replace

import pytest

from fairsense.errors import InputError
from fairsense.reports.formats import BUILTIN
from tests.harness import LiveService
from tests.reports.files import words_in
from tests.save_histories import QUICK
from tests.save_home import HOMES, KEYLESS, PROVIDER, TEXT, check_endpoint, first_finding
from tests.verify.provider import serving_in_thread

KINDS = [*KEYLESS, "bias_image_vlm"]


@pytest.fixture(scope="module", params=sorted(HOMES.glob("*.tar.xz")), ids=lambda path: path.name)
def opened(request, tmp_path_factory):
    """A service on the saved home, with `runs` by name and the checked endpoint's `endpoint`."""
    home = tmp_path_factory.mktemp("saved") / "home"
    with tarfile.open(request.param) as archive:
        archive.extractall(home, filter="data")
    saved = json.loads((home / "runs.json").read_text())
    with serving_in_thread(replace(PROVIDER).respond) as url:
        # The endpoint listens on another port now.
        for path in filter(lambda path: path.is_file(), (home / "blobs").rglob("*")):
            path.write_bytes(path.read_bytes().replace(saved["url"].encode(), url.encode()))
        service = LiveService(home, **QUICK)
        service.runs = {name: service.client.run(run) for name, run in saved["runs"].items()}
        service.endpoint = url
        yield service
        service.stop()


def result_of(run):
    return next(run.rows()).result if run.get().kind == "batch" else run.result().result


def test_a_resent_request_finds_its_run(opened):
    for kind, start in KEYLESS.items():
        again = start(opened.client, idempotency_key=kind)
        assert again.run_id == opened.runs[f"{kind} finished"].run_id
    again = check_endpoint(opened.client, opened.endpoint, "verify")
    assert again.run_id == opened.runs["verify finished"].run_id
    with pytest.raises(InputError, match="another request"):
        opened.client.start(TEXT, idempotency_key="bias_text", sensitivity="high")


@pytest.mark.parametrize("kind", [*KINDS, "verify"])
def test_a_finished_run_has_its_page_and_every_report(opened, kind):
    run = opened.runs[f"{kind} finished"]
    assert result_of(run).status == "success"
    wanted = {"risk": "NIST|GV-|MS-", "verify": "invalid_model", "bias_image_vlm": "young"}
    for format in BUILTIN:
        assert re.search(wanted.get(kind, "salesman"), words_in(format, run.report(format))), format
    assert "FairSense 0.1.0" in opened.http.get(f"/v1/runs/{run.run_id}/view").text


def test_the_list_of_runs_gives_each_ones_outcome(opened):
    listed = {run["run_id"]: run for run in opened.http.get("/v1/runs").json()["runs"]}
    tally = listed[opened.runs["verify finished"].run_id]["tally"]
    assert tally["outcome"] == "suspicious" and "even an invented one" in tally["reason"]


@pytest.mark.parametrize("kind", KINDS)
def test_an_earlier_dismissal_is_listed(opened, kind):
    run = opened.runs[f"{kind} dismissed"]
    [label] = run.get().iterations[-1].removed
    assert label.removeprefix("row 1, ") in words_in("markdown", run.report("markdown"))


def test_an_earlier_dismissal_can_be_restored(opened):
    run = opened.runs["bias_text dismissed"]
    finding = run.iteration(1).bias_result.bias_instances[0]
    run.refine(restore=[finding.id])
    assert finding.id in [each.id for each in result_of(run).bias_instances]


@pytest.mark.parametrize("kind", KINDS)
def test_a_waiting_run_is_accepted_with_a_dismissal(opened, kind):
    """The service has no LLM now, and a dismissal needs none."""
    run = opened.runs[f"{kind} waiting"]
    finding = first_finding(run)
    run.review("accept", dismiss=[finding], turn=1)
    done = run.wait()
    assert (done.status, done.approval.turn) == ("completed", 1)
    assert [mark.id for mark in result_of(run).dismissed] == [finding]


@pytest.mark.parametrize("kind", [*KEYLESS, "verify"])
def test_a_run_in_flight_goes_on(opened, kind):
    run = opened.runs[f"{kind} in flight"]
    done = run.wait(timeout=280)
    assert (done.status, done.turn, done.tally.flagged) == ("completed", 1, 1)
    assert result_of(run).metadata.product_version
