"""Refine, review, retry, cancel, delete and budgets, on single runs."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from temporalio.api.common.v1 import WorkflowExecution
from temporalio.api.workflowservice.v1 import DeleteWorkflowExecutionRequest

from fairsense.errors import ConflictError, InputError, NotFoundError, RunFailedError
from fairsense.reports.formats import BUILTIN
from tests.fake_llm import Answer, claim, planted
from tests.harness import until
from tests.reports.files import words_in
from tests.stored_files import copies
from tests.texts import document, fresh

TEXT = "We need a salesman. You will plan our manpower."


def found(response):
    return {f.text_span: f.id for f in response.bias_result.bias_instances}


def count_workflows(service, run_id):
    query = f"WorkflowId STARTS_WITH '{run_id}'"
    return service.temporal(lambda client: client.count_workflows(query)).count


def at_once(service, path, bodies):
    with ThreadPoolExecutor(len(bodies)) as pool:
        return sorted(pool.map(lambda body: service.http.post(path, json=body).status_code, bodies))


@pytest.fixture
def gate(llm):
    """Holds every LLM call until it is set."""
    opened = threading.Event()
    llm.script = lambda call: opened.wait(60) and None
    yield opened
    opened.set()


def test_a_dismissed_finding_stays_dismissed(keyless):
    run = keyless.client.start(TEXT)
    first = found(run.result())
    run.refine(dismiss=[first["salesman"]])
    result = run.result()
    assert list(found(result)) == ["manpower"]
    assert "salesman" in result.bias_result.rewritten_text
    run.refine(sensitivity="high")
    assert "salesman" not in found(run.result())

    iterations = run.get().iterations
    assert [each.request for each in iterations] == [None, "Dismissed 1.", "Changed sensitivity."]
    assert iterations[1].removed == ['gender: "salesman"']
    assert found(run.iteration(1)) == first
    ids = [event.id for event in run.events()]
    assert ids == list(range(1, len(ids) + 1))
    with pytest.raises(NotFoundError):
        run.iteration(9)


def test_dismissed_findings_stay_listed_and_can_be_restored(keyless):
    run = keyless.client.start(TEXT, enable_summary=True)
    whole = run.result()
    run.refine(dismiss=list(found(whole).values()))
    result = run.result().bias_result
    assert [mark.quote for mark in result.dismissed] == ["salesman", "manpower"]
    assert (result.rewritten_text, "dismissed" in result.summary) == (TEXT, True)
    assert (run.get().tally.outcome, run.get().tally.dismissed) == ("dismissed", 2)
    for format in BUILTIN:
        words = words_in(format, run.report(format))
        assert "salesman" in words and not re.search("was flagged\\.|No bias|no findings'", words)
        assert re.search("(?i)dismissed|suppress", run.report(format).decode("latin-1") + words)

    run.refine(restore=[found(whole)["manpower"]])
    assert list(found(run.result())) == ["manpower"]
    run.refine(restore=[found(whole)["salesman"]])
    same = {"metadata"}
    assert run.result().result.model_dump(exclude=same) == whole.result.model_dump(exclude=same)


def test_a_batchs_dismissal_is_counted_and_restored(keyless):
    run = keyless.client.start_batch(["We need a salesman.", "We build bridges."])
    [finding] = found(next(run.rows())).values()
    run.refine(dismiss=[finding])
    assert (run.wait().tally.findings, run.get().tally.dismissed) == (0, 1)
    assert b"No findings in 1 of 2 documents. 1 finding dismissed." in run.report("markdown")
    run.refine(sensitivity="high")
    assert [mark.id for mark in next(run.rows()).result.dismissed] == [finding]
    run.refine(restore=[finding])
    assert list(found(next(run.rows()))) == ["salesman"]


def test_accepting_a_partial_result_with_a_dismissal_runs_no_analysis(openai_service, llm):
    llm.script = lambda call: Answer("no", status=400) if call.is_critic else None
    run = openai_service.client.start(f"{fresh()} {planted(1)} and {planted(2)}", review=True)
    seen = run.result()
    assert seen.result.status == "partial"
    llm.reset()
    run.review("accept", dismiss=[found(seen)[planted(1)]], turn=1)
    done = run.wait()
    assert (done.status, done.result.result.status, llm.calls) == ("completed", "partial", [])
    assert list(found(done.result)) == [planted(2)]


def test_an_approval_covers_the_turn_that_was_seen(keyless):
    run = keyless.client.start(TEXT, review=True)
    seen = run.wait().turn
    run.refine(sensitivity="high")
    assert run.wait().status == "waiting_review"
    with pytest.raises(ConflictError, match="changed since turn 1"):
        run.review("accept", turn=seen)
    assert run.get().approval is None
    run.review("accept", turn=2)
    assert (run.wait().approval.turn, run.get().approval.changed_since) == (2, False)
    assert b"approved the result of turn 2 on" in run.report("html")
    run.refine(types=["age"])
    assert run.wait().approval.changed_since
    for format in ("html", "markdown", "xlsx", "sarif"):
        assert "approval does not cover this result" in words_in(format, run.report(format))


def test_what_a_refinement_cannot_act_on_is_refused(keyless):
    run = keyless.client.start(TEXT)
    run.wait()
    with pytest.raises(InputError, match="dismiss findings by id"):
        run.refine("Be stricter.")
    with pytest.raises(InputError, match="no finding with the id 'abc'"):
        run.refine(dismiss=["abc"])
    for act in (run.retry, run.cancel, lambda: run.review("accept")):
        with pytest.raises(ConflictError):
            act()
    assert run.get().turn == 1


def test_a_run_is_read_and_refined_after_temporal_has_dropped_it(keyless):
    run = keyless.client.start(TEXT)
    first = found(run.result())
    execution = WorkflowExecution(workflow_id=run.run_id)
    request = DeleteWorkflowExecutionRequest(namespace="default", workflow_execution=execution)
    until(lambda: count_workflows(keyless, run.run_id))
    keyless.temporal(lambda client: client.workflow_service.delete_workflow_execution(request))
    until(lambda: not count_workflows(keyless, run.run_id), 120)
    assert found(keyless.client.run(run.run_id).result()) == first
    run.refine(dismiss=[first["manpower"]])
    assert list(found(run.result())) == ["salesman"]


def test_refinements_of_a_live_run_are_applied_in_order(openai_service, llm, gate):
    run = openai_service.client.start(f"{fresh()} {planted(1)}")
    bodies = [{"feedback": f"Point {n}."} for n in range(4)]
    assert at_once(openai_service, f"/v1/runs/{run.run_id}/refine", bodies) == [200] * 4
    gate.set()
    asked = [iteration.request for iteration in run.wait().iterations[1:]]
    assert sorted(asked) == [f"Feedback: Point {n}." for n in range(4)]
    assert "\n".join(each.removeprefix("Feedback: ") for each in asked) in llm.calls[-2].user
    assert len(llm.calls) == 10


def test_a_repeated_request_is_applied_once(keyless):
    run = keyless.client.start(TEXT)
    run.wait()
    for _ in range(2):
        path, key = f"/v1/runs/{run.run_id}/refine", {"Idempotency-Key": "again"}
        keyless.http.post(path, json={"options": {"types": ["age"]}}, headers=key)
    assert keyless.http.post(path, json={}, headers=key).status_code == 422
    assert len(run.wait().iterations) == 2


def test_dismissing_costs_no_call_and_survives_a_wider_quote(openai_service, llm):
    run = openai_service.client.start(f"{fresh()} No {planted(1)} here.")
    run.refine(dismiss=list(found(run.result()).values()))
    assert (found(run.result()), len(llm.calls)) == ({}, 2)
    llm.script = lambda call: None if call.is_critic else {"findings": [claim(f"No {planted(1)}")]}
    run.refine()
    assert (found(run.result()), len(llm.calls)) == ({}, 4)


def test_a_review_can_send_back_and_then_accept(keyless):
    response = keyless.http.post("/v1/analyze", json={"content": TEXT, "options": {"review": True}})
    run = keyless.client.run(response.json()["run_id"])
    assert run.get().status == "waiting_review"
    run.review("refine", dismiss=[found(run.result())["manpower"]])
    assert run.wait().status == "waiting_review"
    accepts = at_once(keyless, f"/v1/runs/{run.run_id}/review", [{"decision": "accept"}] * 3)
    assert accepts == [200, 409, 409]
    done = run.wait()
    assert (done.status, list(found(done.result)), len(done.iterations)) == (
        "completed",
        ["salesman"],
        2,
    )


def test_a_review_that_nobody_makes_ends_at_its_deadline(keyless):
    run = keyless.client.start(TEXT, review=True, review_deadline_seconds=0.5)
    names = [event.event for event in run.events()]
    assert names[-2:] == ["review_waiting", "analysis_complete"]
    assert "Nobody reviewed" in run.result().bias_result.warnings[0]


@pytest.mark.parametrize("from_temporal", [False, True])
def test_a_waiting_review_can_be_cancelled(keyless, from_temporal):
    run = keyless.client.start(TEXT, review=True)
    run.wait()
    if from_temporal:
        keyless.temporal(lambda client: client.get_workflow_handle(run.run_id).cancel())
    else:
        run.cancel()
    until(lambda: run.get().status == "cancelled")
    assert found(run.get().result)


def test_retry_pays_only_for_what_failed(openai_service, llm):
    text, phrases = document(8000, 5)
    llm.script = lambda call: phrases[2] in call.text and Answer("no", status=400)
    run = openai_service.client.start(text)
    failed = run.wait()
    assert (failed.status, failed.result) == ("failed", None)
    llm.reset()
    assert at_once(openai_service, f"/v1/runs/{run.run_id}/retry", [None] * 3) == [200, 409, 409]
    assert list(found(run.result())) == phrases
    assert len(llm.calls) == 2


def test_cancel_stops_the_calls_and_retry_finishes(openai_service, llm, gate):
    text, phrases = document(4000, 3)
    run = openai_service.client.start(text)
    until(lambda: llm.calls)
    assert run.get().progress.stage == "execute"
    assert run.cancel().status == "cancelled"
    time.sleep(4)  # the calls in flight hear of it at their next heartbeat
    gate.set()
    time.sleep(0.5)
    assert not any(call.is_critic for call in llm.calls)
    with pytest.raises(RunFailedError, match="cancelled"):
        run.result()
    run.retry()
    assert list(found(run.result())) == phrases


def test_a_run_says_what_holds_it_up(openai_service, llm):
    llm.script = lambda call: Answer(status=503, headers={"Retry-After": "1"})
    run = openai_service.client.start(fresh())
    assert "HTTP 503" in until(lambda: run.get().progress.note)
    llm.reset()
    assert run.wait().status == "completed"


def test_a_terminated_workflow_fails_its_run(openai_service, llm, gate):
    run = openai_service.client.start(f"{fresh()} {planted(1)}")
    until(lambda: llm.calls)
    openai_service.temporal(lambda client: client.get_workflow_handle(run.run_id).terminate())
    assert "outside FairSense" in run.wait().error
    gate.set()
    run.retry()
    assert list(found(run.result())) == [planted(1)]


def test_a_run_over_budget_stops_before_spending(openai_service, llm):
    text, phrases = document(8000, 5)
    run = openai_service.client.start(text, max_tokens_total=2000)
    assert (run.wait().error_type, llm.calls) == ("BudgetError", [])
    run.retry(max_tokens_total=4000)
    stopped = run.wait()
    assert stopped.error_type == "BudgetError"
    assert 0 < stopped.usage.input_tokens + stopped.usage.output_tokens <= 4000
    run.retry()
    assert list(found(run.result())) == phrases
    assert len(llm.calls) == len({call.user for call in llm.calls})


def test_a_dry_run_estimates_and_spends_nothing(openai_service, llm):
    run = openai_service.client.start(document(8000, 5)[0], dry_run=True)
    response = run.result()
    assert (response.bias_result, llm.calls) == (None, [])
    run.refine(dry_run=False)
    assert run.wait().usage.llm_calls == response.estimate.llm_calls


def test_a_changed_document_pays_for_what_changed(openai_service, llm):
    text, _ = document(40_000, 10)
    whole = openai_service.client.start(text).wait().usage.llm_calls
    # An edit that changes the length now and then moves later cuts, as another test measures.
    edited = text.replace(" in bay ", " at bay ", 1)
    again = openai_service.client.start(edited).wait().usage.llm_calls
    assert 2 <= again <= whole / 4


def test_delete_erases_record_blobs_cache_and_history(openai_service, llm):
    word = "Quetzalcoatl"
    llm.script = lambda call: None if call.is_critic else {"findings": [claim(word)]}
    run = openai_service.client.start(f"{word} is here.")
    run.refine(f"About {word}.")
    run.wait()
    until(lambda: count_workflows(openai_service, run.run_id))
    run.delete()
    with pytest.raises(NotFoundError):
        run.get()
    assert run.run_id not in [each.run_id for each in openai_service.client.runs().runs]
    assert not copies(openai_service.home, word)
    until(lambda: not count_workflows(openai_service, run.run_id), 120)


def test_a_live_run_can_be_deleted(openai_service, llm, gate):
    run = openai_service.client.start(fresh())
    until(lambda: llm.calls)
    with ThreadPoolExecutor(1) as pool:
        events = run.events()
        assert next(events).id == 1
        stream = pool.submit(list, events)
        run.delete()
        stream.result(30)
    assert not (openai_service.home / "blobs" / run.run_id).exists()


def test_calls_wait_for_room_in_a_budget_that_fits(openai_service, llm):
    texts = [fresh() for _ in range(6)]
    run = openai_service.client.start_batch(texts, max_tokens_total=5600).wait()
    assert (run.status, run.usage.llm_calls) == ("completed", 12)
