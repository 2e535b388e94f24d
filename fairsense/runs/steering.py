"""Refine, review, recheck, retry and cancel: each checks the run and asks for one more turn."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from fairsense.contracts.choices import Choose
from fairsense.contracts.options import Options
from fairsense.contracts.runs import BATCH, NextTurn, Recheck, Refinement, Retry, Review, Tally
from fairsense.contracts.steps import Action
from fairsense.errors import ConflictError, InputError, ToolError, error_named
from fairsense.kinds import Brief, check_options, kind_named
from fairsense.llm.provider import endpoint
from fairsense.runs import webhooks
from fairsense.runs.choices import despite_races, kinds_of
from fairsense.runs.choosing import needs_analysis, propose
from fairsense.runs.edits import edited_input, keep, keep_file
from fairsense.runs.submissions import load_intake, pin, takes_secret
from fairsense.settings import get_settings
from fairsense.store.access import get_store
from fairsense.store.choices import Proposal
from fairsense.store.runs import RunRecord
from fairsense.store.turns import TurnRecord

MOST_WAITING_TURNS = 20

Decide = Callable[[RunRecord, TurnRecord], TurnRecord]


def refine(run: RunRecord, request: Refinement, key: str | None = None) -> RunRecord:
    """On a live run the refinement waits its turn; on a finished one it starts at once."""

    def write(run: RunRecord) -> RunRecord:
        proposal = _choice_in(run, request)
        return _request(run, request, key, _refinement(run, request, proposal), proposal)

    return despite_races(run, write)


def review(run: RunRecord, request: Review, key: str | None = None) -> RunRecord:
    accepting, seen = request.decision == "accept", run.turn
    if accepting and request.options:
        raise InputError("To change options, send the result back with the decision `refine`.")
    # Feedback that comes with an acceptance is a remark, not something to act on.
    asked = Refinement(dismiss=request.dismiss, restore=request.restore) if accepting else request

    def write(run: RunRecord) -> RunRecord:
        proposal = _choice_in(run, request)
        refinement = _refinement(run, asked, proposal) if proposal or not accepting else None

        def decide(now: RunRecord, last: TurnRecord) -> TurnRecord:
            _check_reviewable(now, request, seen)
            turn = refinement(now, last) if refinement else _after(last, "accept")
            turn.review = not accepting
            if accepting and refinement and not turn.only_filters:
                raise ConflictError(
                    "Restoring that finding needs a new analysis. Send the result back."
                )
            turn.action = "accept" if accepting else "refine"
            return turn

        return _request(run, request, key, decide, proposal)

    return despite_races(run, write)


def _check_reviewable(now: RunRecord, request: Review, turn: int) -> None:
    if request.turn not in (None, now.turn) or request.revision not in (None, now.revision):
        raise ConflictError(
            f"The run has changed since turn {request.turn or turn} was read. Read its latest "
            "result, and review that."
        )
    if now.status != "waiting_review" or now.turn != turn:
        raise ConflictError(f"The run is {now.status}, not waiting for this review.")


def recheck(run: RunRecord, request: Recheck, key: str | None = None) -> RunRecord:
    """Analyse an edited text, or a new version of the file, as the run's next iteration."""
    row, entry = edited_input(run, request)
    is_typed = request.text is not None
    name = (
        keep(run.run_id, (entry.text or "").encode()) if is_typed else keep_file(run.run_id, entry)
    )
    seen = None if request.turn is None else get_store().turns.all(run.run_id)[request.turn :]

    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord:
        _check_queue(now)
        if seen is not None and (now.turn != run.turn or any(it.edits(row) for it in seen)):
            raise ConflictError("Someone has edited the text since it was read. Read it again.")
        turn = _after(_less_failed_edit(now, last), "refine")
        turn.replaced = turn.texts.get(row), turn.brief.file_version
        if is_typed:
            turn.texts[row] = name
        else:
            turn.texts, turn.brief.file_version = {}, name
        turn.rows = [row]
        turn.review = turn.brief.options.review and now.status != "completed"
        what = f"row {row + 1}" if run.kind == BATCH else "the text" if is_typed else "the file"
        turn.request = f"Edited {what}."
        return turn

    return _request(run, request, key, decide)


def _less_failed_edit(run: RunRecord, last: TurnRecord) -> TurnRecord:
    """An edit that could not be analysed is taken back, or every later turn would fail on it."""
    if run.status != "failed" or last.replaced is None or not last.rows:
        return last
    turn, (text, file_version) = last.model_copy(deep=True), last.replaced
    turn.brief.file_version = file_version
    turn.texts.pop(last.rows[0], None)
    if text:
        turn.texts[last.rows[0]] = text
    return turn


def can_retry(run: RunRecord) -> bool:
    """Whether trying again with the same input, and with no new key, could get further."""
    tally = Tally.model_validate(run.tally or {})
    if run.status not in ("failed", "cancelled"):
        return run.status == "completed" and tally.retryable > 0
    if issubclass(error_named(run.error_type, ToolError), InputError) or _lacks_key(run):
        return False
    return run.kind != BATCH or tally.failed < run.total_rows or tally.retryable > 0


def _lacks_key(run: RunRecord) -> bool:
    """A run's key is erased when it ends, so one that came with a key cannot go on without it."""
    if run.kind == BATCH or kind_named(run.kind).takes != "request":
        return False
    return kind_named(run.kind).had_secret(load_intake(run.run_id).subjects[0].text or "")


def retry(run: RunRecord, request: Retry, key: str | None = None) -> RunRecord:
    kinds = kinds_of(run.run_id, run.kind)
    lacks_key = not request.api_key and _lacks_key(run)

    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord:
        tally = Tally.model_validate(now.tally or {})
        unfinished = now.status == "completed" and (tally.failed or tally.partial)
        if now.turn != run.turn or not (now.status in ("failed", "cancelled") or unfinished):
            raise ConflictError(f"The run is {now.status}, with nothing to retry.")
        if lacks_key:
            raise InputError(
                "The endpoint's key was erased when the run ended. Retry the run with the key: "
                "api_key, or --api-key."
            )
        turn = _after(last, "retry", {"max_tokens_total": None} | _changes(request.options), kinds)
        turn.request, turn.review = "Retry.", turn.brief.options.review
        brief, settings = turn.brief, get_settings()
        same_endpoint = (brief.provider, brief.endpoint) == (settings.llm_provider, endpoint())
        if now.error_type == "SettingsError" and same_endpoint:
            # The model's name may be the very setting that has been mended.
            brief.model = brief.options.llm_model or settings.llm_model_name
        return turn

    return _request(run, request, key, decide)


def cancel(run: RunRecord) -> RunRecord:
    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord | None:
        if now.status in ("completed", "failed"):
            raise ConflictError(f"The run has already {now.status}.")
        return _after(last, "cancel") if now.status == "waiting_review" else None

    turns = get_store().turns
    turns.request(run.run_id, decide)
    return turns.cancel_running(run.run_id)


def _request(
    run: RunRecord,
    request: NextTurn | Recheck,
    key: str | None,
    decide: Decide,
    proposal: Proposal | None = None,
) -> RunRecord:
    body_hash = hashlib.sha256(ascii(request.model_dump(exclude_unset=True)).encode()).hexdigest()
    run = get_store().turns.request(run.run_id, decide, key, body_hash, proposal)
    if (
        isinstance(request, NextTurn)
        and request.api_key
        and takes_secret(run.kind)
        and run.status == "running"
    ):
        get_store().secrets.put(run.run_id, request.api_key)
    return run


def _after(
    last: TurnRecord,
    action: Action,
    changes: dict[str, Any] | None = None,
    kinds: Sequence[str] = (),
) -> TurnRecord:
    brief, changes = last.brief.model_copy(deep=True), dict(changes or {})
    brief.dismissed = []  # the first release kept them here
    if changes:
        before = brief.options.given()
        for name, value in changes.items():
            # A kind's own mappings, such as answers to its questions, add up over the turns.
            is_own = name not in Options.model_fields
            if is_own and isinstance(value, dict) and isinstance(before.get(name), dict):
                changes[name] = before[name] | value
        brief.options = Options.stored(before | changes)
        _check_layout(last.brief, brief.options)
        check_options(brief.options, [k for k in kinds if kind_named(k).refinable], changes)
        webhooks.admit(changes.get("callback_url"), brief.tenant)
        pinned = pin(brief)
        brief = brief if brief.batch else pinned
    return TurnRecord(
        action=action, brief=brief, changed=last.changed | changes, texts=dict(last.texts)
    )


def _check_layout(earlier: Brief, options: Options) -> None:
    """A table's rows are fixed when a run starts, unless its kind reads the file on each turn."""
    is_same = (options.sheet, options.header) == (earlier.options.sheet, earlier.options.header)
    if not is_same and kind_named(earlier.kind).takes != "table":
        raise InputError("The sheet and the header cannot change in a run. Start a new one.")


def _changes(options: Options | None) -> dict[str, Any]:
    if options and options.dry_run:
        raise InputError("Only a new run can be a dry run.")
    return options.given() if options else {}


def _check_queue(run: RunRecord) -> None:
    if run.turn - run.done_turn >= MOST_WAITING_TURNS:
        raise ConflictError("Too many refinements are waiting. Let the run catch up first.")


def _choice_in(run: RunRecord, request: Refinement) -> Proposal | None:
    if not (request.dismiss or request.restore):
        return None
    return propose(run, Choose(dismiss=request.dismiss, restore=request.restore))


def _refinement(run: RunRecord, request: Refinement, proposal: Proposal | None) -> Decide:
    kinds, changes = kinds_of(run.run_id, run.kind), _changes(request.options)
    must_analyse = changes or (proposal and needs_analysis(run, proposal))
    shown = get_store().turns.get(run.run_id, run.result_turn or run.turn)

    def decide(now: RunRecord, last: TurnRecord) -> TurnRecord:
        _check_queue(now)
        turn = _after(_less_failed_edit(now, last), "refine", changes, kinds)
        is_read = request.feedback and any(kind_named(k).uses_llm(turn.brief) for k in kinds)
        if request.feedback and not (proposal or changes or is_read):
            raise InputError(
                "Only an LLM can act on free-text feedback, and this run uses none. What works "
                "here: dismiss findings by id, or change options such as sensitivity, types or "
                "house_rules."
            )
        only_filters = proposal is not None and not (must_analyse or is_read)
        if only_filters and now.status in ("failed", "cancelled"):
            if last.brief.batch:
                raise ConflictError("The batch is unfinished. Retry it, or use `runs choose`.")
            turn = _after(shown, "refine")  # the result is that of the turn before the failure
        brief = turn.brief
        brief.feedback += filter(None, [request.feedback])
        if not (request.feedback or proposal or changes):
            brief.sample += 1
        turn.only_filters = only_filters
        turn.rows = [] if only_filters else None
        turn.review = brief.options.review and (now.status != "completed" or "review" in changes)
        turn.request = _in_words(request, changes)
        return turn

    return decide


def _in_words(request: Refinement, changes: dict[str, Any]) -> str:
    said = {
        f"Feedback: {request.feedback}": request.feedback,
        f"Dismissed {len(set(request.dismiss))}.": request.dismiss,
        f"Restored {len(set(request.restore))}.": request.restore,
        f"Changed {', '.join(changes)}.": changes,
    }
    return " ".join(words for words, asked in said.items() if asked) or "Another try."
