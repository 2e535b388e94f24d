"""Takes a run's next turn from the store, and stores how it ended."""

from datetime import UTC, datetime
from typing import Any

from fairsense.contracts.runs import BATCH, Approval, Tally
from fairsense.contracts.steps import Closed, Closing, Job, Turn, WaitEnded
from fairsense.errors import NotFoundError
from fairsense.runs.choices import choices_of, despite_races
from fairsense.runs.edits import as_edited
from fairsense.runs.keeping import keep_batch, keep_filter, keep_result
from fairsense.runs.results import whole_response, write_response
from fairsense.runs.submissions import load_intake, takes_secret
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord
from fairsense.store.turns import Ending, TurnRecord
from fairsense.telemetry.signals import turn_ended
from fairsense.workspace import Order, Workspace, erase_work

UNREVIEWED = "Nobody reviewed this result before the deadline."


def approval_of(run: RunRecord) -> Approval | None:
    """The latest acceptance by a reviewer, if there is one."""
    latest = run.result_turn or 0
    turns = get_store().turns.all(run.run_id)[:latest] if latest > 1 else []
    for number, turn in reversed(list(enumerate(turns, 1))):
        if turn.action == "accept":
            at = datetime.fromtimestamp(turn.asked_at, UTC) if turn.asked_at else None
            since = (it.alters_result for it in choices_of(run).changes if it.turn > number)
            return Approval(turn=number - 1, at=at, changed_since=latest > number or any(since))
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
    action = "filter" if turn.only_filters else turn.action
    if run.kind != BATCH and action in ("start", "refine", "retry"):
        subjects = list(as_edited(load_intake(run_id).subjects, turn))
        Workspace(job).save("order", Order(brief=turn.brief, subjects=subjects))
    if run.cancel_turn >= job.turn:
        action = "cancel"
    return Turn(job=job, action=action, first_event=store.journal.last_event(run_id) + 1)


def end_wait(ended: WaitEnded) -> None:
    """Ask for the turn that ends a wait for review, unless someone has just decided."""

    def decide(run: RunRecord, last: TurnRecord) -> TurnRecord | None:
        if run.status != "waiting_review":
            return None
        return TurnRecord(
            action=ended.action, brief=last.brief, changed=last.changed, texts=last.texts
        )

    get_store().turns.request(ended.job.run_id, decide)


def close(closing: Closing) -> Closed:
    store, job = get_store(), closing.job
    run, turn = store.runs.get(job.run_id), store.turns.get(job.run_id, job.turn)

    def finish(run: RunRecord) -> RunRecord:
        ending = _ending(closing, run, turn)
        ending.may_hold_secret = takes_secret(run.kind)
        finished = store.turns.finish(job.run_id, job.turn, closing.events, ending)
        turn_ended(job.run_id, run.kind, ending.status, run.updated_at)
        return finished

    if run.done_turn < job.turn:
        run = despite_races(run, finish)
    erase_work(job.run_id, job.turn)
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
    job, failure = closing.job, closing.failure
    values: dict[str, Any] = {}
    if turn.action == "accept" and not (turn.only_filters or closing.cancelled):
        values = {"result_turn": job.turn}
    elif turn.action == "expire" and not closing.cancelled:
        values = _expire(job, run)
    elif run.kind == BATCH:
        values = keep_batch(job, run, turn)
    elif not (failure or closing.cancelled):
        values = (keep_filter if turn.only_filters else keep_result)(job, run, turn)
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
        return Ending("failed", Workspace(job).message(failure), values, failure.type)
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


def _expire(job: Job, run: RunRecord) -> dict[str, Any]:
    if response := whole_response(run):
        if response.result:
            response.result.warnings.append(UNREVIEWED)
        write_response(job, response)
    return {"result_turn": job.turn}
