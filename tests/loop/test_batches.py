"""Batches: order, rows that fail alone, paging, and steering."""

import base64
import threading

import pytest

from fairsense.contracts.runs import Item
from fairsense.errors import ConflictError, InputError
from tests.fake_llm import Answer, planted
from tests.harness import until
from tests.texts import fresh


def spans(response):
    return [finding.text_span for finding in response.bias_result.bias_instances or []]


def statuses(run):
    return [response.result.status for response in run.rows()]


def upload(service, data, name="ads.csv", **form):
    return service.http.post("/v1/batch/upload", files={"file": (name, data)}, data=form)


def test_a_bad_row_fails_alone_and_keeps_its_place(keyless):
    items = [
        {"content": "We need a salesman."},
        {"content": "  "},
        {"content": "Wir suchen einen jungen Verkäufer für unser neues Geschäft."},
        {"content": base64.b64encode(b"%PDF-1.7 and then nothing of any use at all").decode()},
        {"content": "We need a salesman.", "options": {"types": ["age"]}},
    ]
    started = keyless.http.post("/v1/batch", json={"items": items})
    assert (started.status_code, started.json()["total"]) == (202, 5)
    run = keyless.client.run(started.json()["job_id"])
    assert statuses(run) == ["success", "failed", "failed", "failed", "success"]
    page = run.page()
    assert (page.status, page.completed, page.tally.failed) == ("completed", 5, 3)
    assert [spans(response) for response in page.results] == [["salesman"], [], [], [], []]
    assert [error.split(":")[0] for error in page.errors] == ["Row 2", "Row 3", "Row 4"]
    assert page.results[1].bias_result.bias_detected is None


def test_a_batch_whose_rows_all_fail_has_failed(keyless):
    run = keyless.client.start_batch(["", " "]).wait()
    assert run.status == "failed" and "blank" in run.error


def test_kinds_can_be_mixed(keyless):
    system = "A model screens job applicants' CVs and rejects most without human review."
    run = keyless.client.start_batch(
        [Item(content=system, input_type="risk"), "We need a salesman."]
    )
    risk, bias = run.rows()
    assert risk.risk_result.risks and spans(bias) == ["salesman"]


def test_a_table_is_paged_in_input_order(keyless):
    rows = [f"{n};Shop {n} needs a {'salesman' if n % 3 == 0 else 'cashier'}." for n in range(1200)]
    started = upload(
        keyless, "\r\n".join(["Adverts", "", "Id;Description", *rows]).encode("utf-16")
    )
    run = keyless.client.run(started.json()["job_id"])
    done = run.wait()
    assert (done.progress.done, done.tally.flagged, done.tally.by_type["gender"]) == (
        1200,
        400,
        400,
    )
    assert done.progress.per_second > 0
    first, second = run.page(), run.page(1000)
    assert (len(first.results), first.next_offset, second.next_offset) == (1000, 1000, None)
    texts = [response.bias_result.text for response in first.results + second.results]
    assert texts == [row.split(";")[1] for row in rows]
    assert run.page(5000).results == []
    assert b"cashier" not in keyless.history_bytes(run.run_id)


@pytest.mark.parametrize(
    ("table", "form", "says"),
    [
        (b"a,b\none two three,four five six\n", {}, "'a', 'b'"),
        (b"id,text\n1,Hello there.\n", {"column": "body"}, "no column 'body'"),
        (b"id,text\n1,Hello there.\n", {"input_type": "bias_image"}, "pictures"),
        (b"id,text\n1,Hello there.\n", {"options": '{"revew": true}'}, "'review'"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_at_once(keyless, table, form, says):
    response = upload(keyless, table, **form)
    assert response.status_code == 422 and says in response.json()["detail"]


def test_too_many_items_are_refused(keyless):
    response = keyless.http.post("/v1/batch", json={"items": [{"content": "a"}] * 10_001})
    assert response.status_code == 413 and "10,000" in response.json()["detail"]


def test_a_batch_is_reviewed_and_findings_are_dismissed_by_row(keyless):
    run = keyless.client.start_batch(["We need a salesman."] * 3, review=True)
    before = list(run.rows())
    assert run.get().status == "waiting_review"
    with pytest.raises(InputError):
        run.result()
    run.review("accept", dismiss=[before[1].bias_result.bias_instances[0].id])
    after = list(run.rows())
    assert [spans(response) for response in after] == [["salesman"], [], ["salesman"]]
    assert (after[0], after[2]) == (before[0], before[2])
    done = run.get()
    assert (done.status, done.iterations[1].removed) == ("completed", ['row 2, gender: "salesman"'])
    run.refine(types=["age"])
    assert [spans(response) for response in run.rows()] == [[], [], []]


def test_retry_does_only_the_failed_rows(openai_service, llm):
    llm.script = lambda call: planted(3) in call.text and Answer("No.", end="refused")
    run = openai_service.client.start_batch([f"{fresh()} {planted(n)}" for n in range(6)])
    assert statuses(run) == ["success"] * 3 + ["failed"] + ["success"] * 2
    llm.reset()
    run.retry()
    assert [spans(response) for response in run.rows()] == [[planted(n)] for n in range(6)]
    assert len(llm.calls) == 2


def test_rows_are_read_while_running_and_kept_on_cancel(openai_service, llm):
    opened = threading.Event()
    llm.script = lambda call: planted(2) in call.text and opened.wait(60) and None
    run = openai_service.client.start_batch([f"{fresh()} {planted(n)}" for n in range(5)])
    until(lambda: run.page().completed == 4)
    page = run.page()
    assert (page.status, len(page.results), page.next_offset, page.progress.total) == (
        "running",
        2,
        2,
        5,
    )
    assert openai_service.client.analyze_text(f"{fresh()} {planted(9)}").bias_detected
    assert run.cancel().status == "cancelled"
    assert statuses(run) == ["success", "success", "failed", "success", "success"]
    opened.set()
    run.retry()
    assert statuses(run) == ["success"] * 5


def test_a_budget_or_a_wrong_key_stops_the_whole_batch(openai_service, llm):
    texts = [f"{fresh()} {planted(n)}" for n in range(40)]
    estimate = openai_service.client.start_batch(texts, dry_run=True).result().estimate
    assert (estimate.documents, estimate.llm_calls, llm.calls) == (40, 80, [])

    run = openai_service.client.start_batch(texts, max_tokens_total=12_000)
    stopped = run.wait()
    assert stopped.error_type == "BudgetError"
    assert 0 < stopped.usage.input_tokens + stopped.usage.output_tokens <= 12_000
    llm.script = lambda call: Answer(status=401)
    run.retry()
    assert run.wait().error_type == "SettingsError"
    llm.script = None
    run.retry()
    assert [spans(response) for response in run.rows()] == [[planted(n)] for n in range(40)]
    assert run.get().usage.llm_calls == 80


def test_a_long_batch_continues_as_new(keyless):
    # Rows with options of their own cannot share a window.
    items = [Item(content="Hello.", options={"summary_max_length": 20 + n}) for n in range(105)]
    run = keyless.client.start_batch(items, dry_run=True)
    assert run.result().estimate.documents == 105
    ids = [event.id for event in run.events()]
    assert ids == list(range(1, len(ids) + 1))
    assert [each.workflow_id for each in keyless.histories(run.run_id)].count(run.run_id) == 2


def test_a_refinement_that_fails_or_is_cancelled_loses_nothing(openai_service, llm):
    run = openai_service.client.start_batch([f"{fresh()} {planted(n)}" for n in range(2)])
    before = list(run.rows())
    llm.script = lambda call: Answer("No.", end="refused")
    run.refine("Look again.")
    assert "keep their earlier results" in run.wait().error
    assert list(run.rows()) == before
    with pytest.raises(ConflictError, match="unfinished"):
        run.refine(dismiss=[before[0].bias_result.bias_instances[0].id])
    with pytest.raises(InputError, match="new run"):
        run.refine(dry_run=True)
    llm.reset()
    run.retry()
    assert run.wait().status == "completed"

    opened = threading.Event()
    llm.script = lambda call: opened.wait(60) and None
    run.refine("Once more.")
    run.refine(types=["gender"])
    run.cancel()
    opened.set()
    run.retry()
    assert [spans(response) for response in run.rows()] == [[], []]


def test_items_cannot_differ_in_an_option_of_the_whole_batch(keyless):
    items = [Item(content="Hello.", options={"dry_run": dry}) for dry in (True, False)]
    with pytest.raises(InputError, match="dry_run"):
        keyless.client.start_batch(items)


def test_what_a_spreadsheet_made_of_a_formula_is_not_passed_as_clean(keyless):
    table = b"id,text\n1,Hello there.\n2,0\n3,#NAME?\n4,Good morning.\n"
    run = keyless.client.start_files([("ads.csv", table)])
    assert statuses(run) == ["success", "failed", "failed", "success"]
    assert "formula" in run.page().errors[0]


def test_small_files_share_a_window_and_keep_their_order(keyless):
    files = [(f"{number}.md", f"Ask salesman {number}.".encode()) for number in range(21)]
    run = keyless.client.start_files(files)
    assert [row.bias_result.text for row in run.rows()] == [data.decode() for _, data in files]
    assert sum("/window-" in each.workflow_id for each in keyless.histories(run.run_id)) == 2
