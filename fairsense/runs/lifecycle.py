"""Takes a run's next turn from the store, and stores how it ended."""

from datetime import UTC, datetime
from typing import Any

from pydantic import TypeAdapter

from fairsense.contracts.runs import BATCH, Approval, Estimate, Iteration, Response, Tally
from fairsense.contracts.steps import Closed, Closing, Job, Turn, WaitEnded
from fairsense.errors import InputError, NotFoundError, ToolError, error_named
from fairsense.loop.marks import marks_of, note_changes, tally_of, tally_of_one
from fairsense.runs.batching import filter_rows
from fairsense.runs.dismissals import apply_dismissals, filtered
from fairsense.runs.submissions import load_intake
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord
from fairsense.store.turns import Ending, TurnRecord
from fairsense.telemetry.signals import ITERATIONS, turn_ended
from fairsense.workspace import Order, Results, Workspace

_LABELS = TypeAdapter(list[str])
UNREVIEWED = "Nobody reviewed this result before the deadline."


def response_key(run_id: str, turn: int) -> str:
    return Workspace(Job(run_id=run_id, kind="", turn=turn)).key("response")


def load_response(run_id: str, turn: int | None) -> Response | None:
    data = get_store().blobs.get(response_key(run_id, turn)) if turn else None
    return Response.model_validate_json(data) if data else None


def approval_of(run: RunRecord) -> Approval | None:
    """The latest acceptance by a reviewer, if there is one."""
    latest = run.result_turn or 0
    turns = get_store().turns.all(run.run_id)[:latest] if latest > 1 else []
    for number, turn in reversed(list(enumerate(turns, 1))):
        if turn.action == "accept":
            at = datetime.fromtimestamp(turn.asked_at, UTC) if turn.asked_at else None
            return Approval(turn=number - 1, at=at, changed_since=latest > number)
    return None


def begin(run_id: str) -> Turn | None:
    """The earliest turn that is not done, if there is one."""
    store = get_store()
    try:
        run = store.runs.get(run_id)
    except NotFoundError:
        return None
    if run.done_turn >= run.turn:
        return None
    job = Job(run_id=run_id, kind=run.kind, turn=run.done_turn + 1)
    turn = store.turns.get(run_id, job.turn)
    if run.kind != BATCH:
        Workspace(job).save("order", Order(brief=turn.brief, subjects=load_intake(run_id).subjects))
    action = "filter" if turn.only_filters else turn.action
    if run.cancel_turn >= job.turn:
        action = "cancel"
    return Turn(job=job, action=action, first_event=store.journal.last_event(run_id) + 1)


def end_wait(ended: WaitEnded) -> None:
    """Ask for the turn that ends a wait for review, unless someone has just decided."""

    def decide(run: RunRecord, last: TurnRecord) -> TurnRecord | None:
        if run.status != "waiting_review":
            return None
        return TurnRecord(action=ended.action, brief=last.brief, changed=last.changed)

    get_store().turns.request(ended.job.run_id, decide)


def close(closing: Closing) -> Closed:
    store, job = get_store(), closing.job
    run, turn = store.runs.get(job.run_id), store.turns.get(job.run_id, job.turn)
    if run.done_turn < job.turn:
        ending, asked_at = _ending(closing, run, turn), run.updated_at
        run = store.turns.finish(job.run_id, job.turn, closing.events, ending)
        turn_ended(job.run_id, run.kind, ending.status, asked_at)
    if run.status in ("completed", "failed", "cancelled"):
        store.secrets.erase(job.run_id)
    options = turn.brief.options
    return Closed(
        status=run.status,
        outcome=_outcome(run),
        deadline_seconds=options.review_deadline_seconds,
        callback=bool(options.callback_url) and run.status != "running",
    )


def _outcome(run: RunRecord) -> str:
    tally = Tally.model_validate(run.tally or {})
    if run.status != "completed":
        return run.status
    if tally.partial or tally.failed:
        return "partial"
    if tally.findings:
        return "findings"
    return "dismissed" if tally.dismissed else "clean"


def _ending(closing: Closing, run: RunRecord, turn: TurnRecord) -> Ending:
    workspace, failure = Workspace(closing.job), closing.failure
    values: dict[str, Any] = {}
    if turn.action in ("accept", "expire") and not (turn.only_filters or closing.cancelled):
        values = _carry_result(workspace, run, turn)
    elif run.kind == BATCH:
        values = _keep_batch(workspace, run, turn)
    elif not (failure or closing.cancelled):
        results = _last_results(run, turn) if turn.only_filters else workspace.results()
        values = _keep_result(workspace, turn, results)
    if turn.brief.options.dry_run:
        values["tally"] = None  # counts of zero would read as a clean audit
    progress = closing.progress.model_copy(update={"seconds_left": None})
    if not progress.total and run.progress:
        progress = progress.model_validate(run.progress)
    values["progress"] = progress.model_dump()

    if closing.cancelled:
        return Ending(
            "cancelled", "The run was cancelled. Retry it to finish it.", values, "Cancelled"
        )
    if failure:
        return Ending("failed", workspace.message(failure), values, failure.type)
    if run.kind == BATCH and (shortfall := _shortfall(run, values)):
        return Ending("failed", shortfall, values, "ToolError")
    if turn.review and not turn.brief.options.dry_run:
        values["progress"]["stage"] = "review"
        return Ending("waiting_review", "The result is ready for review.", values)
    values["progress"]["stage"] = "done"
    return Ending("completed", "The analysis is complete.", values)


def _shortfall(run: RunRecord, values: dict[str, Any]) -> str | None:
    """Why a batch that went through every window has failed all the same."""
    rows = get_store().rows
    if stale := run.total_rows - rows.count(run.run_id):
        return (
            f"{stale:,} rows could not be redone, and keep their earlier results. Retry the batch."
        )
    if (values.get("tally") or {}).get("failed") == run.total_rows:
        first = rows.page(run.run_id, 0, 0, stale=True)[0].result
        return f"Every row failed. The first: {first.errors[0] if first else ''}"
    return None


def _carry_result(workspace: Workspace, run: RunRecord, turn: TurnRecord) -> dict[str, Any]:
    if response := load_response(run.run_id, run.result_turn):
        if response.result and turn.action == "expire":
            response.result.warnings.append(UNREVIEWED)
        workspace.save("response", response)
    return {"result_turn": workspace.job.turn}


def _last_results(run: RunRecord, turn: TurnRecord) -> Results:
    response = load_response(run.run_id, run.result_turn)
    assert response is not None
    last, _ = get_store().journal.iterations(run.run_id, before_turn=run.done_turn + 1)[-1]
    return Results(brief=turn.brief, rows={0: response}, iterations=[last])


def _keep_result(workspace: Workspace, turn: TurnRecord, results: Results) -> dict[str, Any]:
    store, job = get_store(), workspace.job
    response = apply_dismissals(results.rows[0], turn.brief)
    for index in range(len(results.iterations) - 1):
        name = f"iteration-{index}"
        workspace.save(name, filtered(workspace.load(name, Response), turn.brief))
    if not turn.only_filters:
        ITERATIONS.record(len(results.iterations), {"kind": job.kind})
    earlier = store.journal.iterations(job.run_id, before_turn=job.turn)
    response.metadata.refinement_count = len(earlier) + len(results.iterations) - 1
    if response.result:
        response.result.metadata = response.metadata
    workspace.save("response", response)

    def labels(key: str) -> list[str]:
        return [
            mark.label for mark in marks_of(Response.model_validate_json(store.blobs.require(key)))
        ]

    added = []
    before = earlier[-1][1] if earlier else None
    for index, iteration in enumerate(results.iterations):
        last = index == len(results.iterations) - 1
        key = workspace.key("response" if last else f"iteration-{index}")
        iteration.number = len(earlier) + index + 1
        iteration.request = None if index else turn.request
        if before:
            note_changes(iteration, labels(before), labels(key))
        added.append((iteration, before := key))
    store.journal.add_iterations(job.run_id, job.turn, added)
    return {"result_turn": job.turn, "tally": tally_of_one(response).model_dump()}


def _keep_batch(workspace: Workspace, run: RunRecord, turn: TurnRecord) -> dict[str, Any]:
    store, job = get_store(), workspace.job
    labels: list[str] = []
    if turn.only_filters or turn.action == "retry":
        filter_rows(job, turn)

    def counted() -> Any:
        for row, status, marks in store.rows.marks(job.run_id):
            labels.extend(f"row {row + 1}, {m.label}" for m in marks if not m.dismissed)
            yield status, marks

    tally = tally_of(counted())
    errors = (each.result.error_type for each in store.rows.failures(job.run_id) if each.result)
    tally.retryable = sum(
        not issubclass(error_named(name, ToolError), InputError) for name in errors
    )
    workspace.put("labels", _LABELS.dump_json(labels))
    earlier = store.journal.iterations(job.run_id, before_turn=job.turn)
    whole = store.rows.count(job.run_id) == run.total_rows
    passed = whole and not (tally.failed or tally.partial)
    iteration = Iteration(number=len(earlier) + 1, score=None, passed=passed, request=turn.request)
    if earlier:
        note_changes(iteration, _LABELS.validate_json(store.blobs.require(earlier[-1][1])), labels)
    store.journal.add_iterations(job.run_id, job.turn, [(iteration, workspace.key("labels"))])
    if turn.brief.options.dry_run:
        workspace.save(
            "response", Response(workflow_id=BATCH, run_id=run.run_id, estimate=_total(run))
        )
    return {"result_turn": job.turn, "tally": tally.model_dump()}


def _total(run: RunRecord) -> Estimate:
    total = Estimate(reason=f"A batch of {run.total_rows:,} rows.")
    for first in range(0, run.total_rows, 5000):
        for response in (
            get_store().rows.page(run.run_id, first, first + 4999, stale=False).values()
        ):
            for name, value in response.estimate or ():
                if isinstance(value, int):
                    setattr(total, name, total[name] + value)
    return total
