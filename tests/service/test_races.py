"""Requests that reach one run at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from fairsense.contracts.options import Options
from fairsense.contracts.runs import Progress, Retry
from fairsense.contracts.steps import Closing, Job
from fairsense.runs import lifecycle, steering
from fairsense.runs.submissions import accept, from_request
from fairsense.store.access import get_store
from tests.fake_llm import planted
from tests.harness import until
from tests.texts import fresh
from workflows.run import cancel_reason

FIRST, SECOND = {"feedback": "Be strict."}, {"feedback": "Be brief."}


@pytest.fixture
def answering(llm):
    """The LLM holds every call until this is set."""
    opened = threading.Event()
    llm.script = lambda call: opened.wait(120) and None
    yield opened
    opened.set()


def test_a_retry_straight_after_a_cancel_is_not_cancelled(openai_service, answering):
    def cancel_and_retry(_):
        run = openai_service.client.start(f"{fresh()} {planted(1)}")
        if run.cancel().status == "running":
            run.wait()
        run.retry()
        return run

    with ThreadPoolExecutor(12) as pool:
        runs = list(pool.map(cancel_and_retry, range(12)))
    answering.set()
    assert {(ended.status, ended.turn) for ended in (run.wait() for run in runs)} == {
        ("completed", 2)
    }


def test_a_cancelled_turn_erases_its_own_key_and_not_that_of_the_retry(monkeypatch):
    store, request = get_store(), {"base_url": "http://127.0.0.1:9/v1", "model": "m"}
    store.database.migrate()
    run = accept(from_request("default", "verify", request | {"api_key": "old"}, Options(), None))
    job = Job(run_id=run.run_id, kind=run.kind)

    def retry_at_once(*_):
        assert store.secrets.get(run.run_id) is None
        steering.retry(store.runs.get(run.run_id), Retry(api_key="new"))

    # This is the first thing that closing does once the cancel is there for all to see.
    monkeypatch.setattr(lifecycle, "turn_ended", retry_at_once)
    lifecycle.close(Closing(job=job, events=[], progress=Progress(stage="plan"), cancelled=True))
    assert store.secrets.get(run.run_id) == "new"


@pytest.mark.parametrize("batch", [False, True])
def test_a_cancel_that_arrives_late_stops_no_later_turn(openai_service, llm, answering, batch):
    client, text = openai_service.client, f"{fresh()} {planted(1)}"
    run = client.start_batch([text], review=True) if batch else client.start(text, review=True)

    async def cancel_first_turn(temporal):
        await temporal.get_workflow_handle(run.run_id).cancel(reason=cancel_reason(1))

    until(lambda: llm.calls)
    run.cancel()
    assert run.wait().status == "cancelled"
    calls = len(llm.calls)
    run.retry()
    until(lambda: len(llm.calls) > calls)
    openai_service.temporal(cancel_first_turn)
    answering.set()
    assert run.wait().status == "waiting_review"
    openai_service.temporal(cancel_first_turn)
    run.review("accept")
    assert (run.wait().status, run.get().turn) == ("completed", 3)


def test_copies_of_a_refinement_with_one_key_are_applied_once(openai_service, llm):
    run = openai_service.client.start(f"{fresh()} {planted(1)}")
    run.wait()

    def send(body):
        path, key = f"/v1/runs/{run.run_id}/refine", {"Idempotency-Key": body["feedback"]}
        return openai_service.http.post(path, json=body, headers=key).status_code

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(send, [FIRST, SECOND] * 8)) == {200}
    assert run.wait().turn == 3
