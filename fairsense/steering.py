"""Refine, review, retry and cancel: each checks the run's state and asks for one more turn."""

from collections.abc import Callable
from typing import Any

from fairsense import webhooks
from fairsense.contracts.options import Options
from fairsense.contracts.runs import BATCH, Refinement, Retry, Review
from fairsense.contracts.steps import Action
from fairsense.errors import ConflictError, InputError
from fairsense.kinds import Brief, Mark, kind_named
from fairsense.loop.lifecycle import load_response
from fairsense.loop.marks import marks_of
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord
from fairsense.store.turns import TurnRecord
from fairsense.submissions import load_intake, pin

MOST_WAITING_TURNS = 20

Decide = Callable[[RunRecord, TurnRecord], TurnRecord]


def refine(run: RunRecord, request: Refinement, key: str | None = None) -> RunRecord:
    """On a live run the refinement waits its turn; on a finished one it starts at once."""
    return _request(run, key, _refinement(run, request))


def review(run: RunRecord, request: Review, key: str | None = None) -> RunRecord:
    accepting = request.decision == "accept"
    if accepting and request.options:
        raise InputError("To change options, send the result back with the decision `refine`.")
    # Feedback that comes with an acceptance is a remark, not something to act on.
    asked = Refinement(dismiss=request.dismiss) if accepting else request
    refinement = _refinement(run, asked) if request.dismiss or not accepting else None

    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord:
        if now.status != "waiting_review" or now.turn != run.turn:
            raise ConflictError(f"The run is {now.status}, not waiting for this review.")
        turn = refinement(now, last) if refinement else _after(last, "accept")
        turn.review = not accepting
        return turn

    return _request(run, key, decide)


def retry(run: RunRecord, request: Retry, key: str | None = None) -> RunRecord:
    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord:
        failed_rows = (
            now.kind == BATCH and now.status == "completed" and (now.tally or {}).get("failed")
        )
        if now.turn != run.turn or not (now.status in ("failed", "cancelled") or failed_rows):
            raise ConflictError(
                f"The run is {now.status}; only failed or cancelled work is retried."
            )
        turn = _after(last, "retry", {"max_tokens_total": None} | _changes(request.options))
        turn.request, turn.review = "Retry.", turn.brief.options.review
        turn.rows = _unfinished_rows(now, last)
        settings = get_settings()
        if now.error_type == "SettingsError" and turn.brief.provider == settings.llm_provider:
            # The model's name may be the very setting that has been mended.
            turn.brief.model = turn.brief.options.llm_model or settings.llm_model_name
        return turn

    return _request(run, key, decide)


def cancel(run: RunRecord) -> RunRecord:
    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord | None:
        if now.status in ("completed", "failed"):
            raise ConflictError(f"The run has already {now.status}.")
        return _after(last, "cancel") if now.status == "waiting_review" else None

    turns = get_store().turns
    turns.request(run.run_id, decide)
    return turns.cancel_running(run.run_id)


def _unfinished_rows(run: RunRecord, last: TurnRecord) -> list[int] | None:
    # A refinement that was cancelled before it began has not yet marked its rows as stale.
    return last.rows if run.result_turn != run.turn and last.action == "refine" else []


def _request(run: RunRecord, key: str | None, decide: Decide) -> RunRecord:
    turns = get_store().turns
    seen = key and key in {turn.key for turn in turns.all(run.run_id)}

    def once(now: RunRecord, last: TurnRecord) -> TurnRecord | None:
        if seen or (key and last.key == key):
            return None
        return decide(now, last).model_copy(update={"key": key})

    return turns.request(run.run_id, once)


def _after(last: TurnRecord, action: Action, changes: dict[str, Any] | None = None) -> TurnRecord:
    brief = last.brief.model_copy(deep=True)
    if changes:
        brief.options = Options.model_validate(brief.options.model_dump() | changes)
        webhooks.admit(Options(callback_url=changes.get("callback_url")), brief.tenant)
        pinned = pin(brief)
        brief = brief if brief.batch else pinned
    return TurnRecord(action=action, brief=brief, changed=last.changed | (changes or {}), rows=[])


def _changes(options: Options | None) -> dict[str, Any]:
    return options.model_dump(mode="json", exclude_unset=True) if options else {}


def _refinement(run: RunRecord, request: Refinement) -> Decide:
    dismissed, changes = _marks_named(run, request.dismiss), _changes(request.options)
    kinds = (
        [variant.kind for variant in load_intake(run.run_id).variants]
        if run.kind == BATCH
        else [run.kind]
    )

    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord:
        if now.turn - now.done_turn >= MOST_WAITING_TURNS:
            raise ConflictError("Too many refinements are waiting. Let the run catch up first.")
        turn = _after(last, "refine", changes)
        brief = turn.brief
        if request.feedback and not (dismissed or changes or _has_reader(kinds, brief)):
            raise InputError(
                "Only an LLM can act on free-text feedback, and this run uses none. What works "
                "here: dismiss findings by id, or change options such as sensitivity, types or "
                "house_rules."
            )
        brief.feedback += filter(None, [request.feedback])
        brief.dismissed += [mark for mark in dismissed if mark not in brief.dismissed]
        brief.sample += not (request.feedback or request.dismiss or changes)
        only_dismisses = request.dismiss and not (
            changes or (request.feedback and _has_reader(kinds, brief))
        )
        turn.rows = sorted({mark.row for mark in dismissed}) if only_dismisses else None
        turn.review = brief.options.review and (now.status != "completed" or "review" in changes)
        turn.request = _in_words(request.feedback, dismissed, changes)
        return turn

    return decide


def _has_reader(kinds: list[str], brief: Brief) -> bool:
    return any(kind_named(kind).uses_llm(brief) for kind in kinds)


def _marks_named(run: RunRecord, ids: list[str]) -> list[Mark]:
    if not ids:
        return []
    store, wanted = get_store(), set(ids)
    marks = store.turns.get(run.run_id, run.turn).brief.dismissed
    if run.kind == BATCH:
        marks += [m for _, _, row in store.rows.marks(run.run_id) for m in row if m.id in wanted]
    elif response := load_response(run.run_id, run.result_turn):
        marks += marks_of(response)
    marks = [mark for mark in marks if mark.id in wanted]
    for missing in wanted - {mark.id for mark in marks}:
        raise InputError(
            f"The run has no finding with the id {missing!r}. `runs show` lists the ids."
        )
    return marks


def _in_words(feedback: str | None, dismissed: list[Mark], changes: dict[str, Any]) -> str:
    said = [f"Feedback: {feedback}"] if feedback else []
    if dismissed:
        said.append(f"Dismissed {len({(mark.row, mark.id) for mark in dismissed})}.")
    if changes:
        said.append(f"Changed {', '.join(changes)}.")
    return " ".join(said) or "Another try."
