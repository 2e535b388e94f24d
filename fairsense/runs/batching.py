"""Divides a batch's rows into windows, each of which goes through the loop as one job."""

from collections import defaultdict
from collections.abc import Iterator

from fairsense.contracts.options import Options
from fairsense.contracts.runs import Response
from fairsense.contracts.steps import Failure, Job, Windows
from fairsense.kinds import Brief, kind_named
from fairsense.loop.marks import marks_of
from fairsense.runs.choices import choices_of
from fairsense.runs.edits import as_edited, carry_choices, recall_gaps
from fairsense.runs.submissions import Variant, load_intake, pin
from fairsense.store.access import get_store
from fairsense.store.turns import TurnRecord
from fairsense.workspace import Order, Subject, Workspace, turn_key

# Local models are quick, so many rows share a window, and few windows run at once to leave room
# for single requests. LLM calls are slow and paid for: small windows, many at once.
LOCAL_ROWS, LOCAL_AT_ONCE = 512, 2
LLM_ROWS, LLM_AT_ONCE, FEWEST_LLM_WINDOWS = 8, 16, 8
WINDOW_CHARACTERS = 400_000
FEWEST_FILES, MOST_FILES = 4, 20
CHARACTERS_PER_BYTE = 3
"""A guess for a file that has not been read yet. Most formats are compressed."""


def divide(job: Job) -> Windows:
    """Write an order for each window of the rows that this turn has to do."""
    store = get_store()
    turn, intake = store.turns.get(job.run_id, job.turn), load_intake(job.run_id)
    _reopen_rows(job)
    finished = store.rows.finished(job.run_id)
    waiting: defaultdict[int, list[Subject]] = defaultdict(list)
    for subject in as_edited(intake.rows(job.run_id), turn):
        if subject.row not in finished:
            waiting[intake.variant_of.get(subject.row, 0)].append(subject)

    total = len(finished) + sum(map(len, waiting.values()))
    windows = Windows(
        count=0, at_once=LOCAL_AT_ONCE, total=total, done=len(finished), kinds=[], ends=[]
    )
    for index in sorted(waiting, key=lambda index: intake.variants[index].kind):
        brief, subjects = pin(brief_for(turn, intake.variants[index])), waiting[index]
        most = LOCAL_ROWS
        if kind_named(brief.kind).uses_llm(brief) and not brief.options.dry_run:
            most = min(LLM_ROWS, len(subjects) // FEWEST_LLM_WINDOWS + 1)
            windows.at_once = LLM_AT_ONCE
        for window in _windows(subjects, most):
            workspace = Workspace(job.model_copy(update={"window": windows.count}))
            workspace.save("order", Order(brief=brief, subjects=window))
            windows.count += 1
        if windows.kinds[-1:] == [brief.kind]:
            windows.ends[-1] = windows.count
        else:
            windows.kinds.append(brief.kind)
            windows.ends.append(windows.count)
    return windows


def _reopen_rows(job: Job) -> None:
    """Mark the rows that this turn redoes, and those of turns cancelled before they got here."""
    store = get_store()
    for number in range(job.turn, 1, -1):
        if store.blobs.get(turn_key(job.run_id, number, "reopened")):
            break
        turn = store.turns.get(job.run_id, number)
        if not turn.only_filters:
            store.rows.reopen(job.run_id, turn.rows, unfinished=turn.action == "retry")
    store.blobs.put(turn_key(job.run_id, job.turn, "reopened"), b"yes")


def brief_for(turn: TurnRecord, variant: Variant) -> Brief:
    options = turn.brief.options.given() | variant.options | turn.changed
    options["dry_run"] = turn.brief.options.dry_run
    own = {"kind": variant.kind, "reason": variant.reason, "prompt": variant.prompt}
    return turn.brief.model_copy(update={**own, "options": Options.stored(options)})


def _windows(subjects: list[Subject], most: int) -> Iterator[list[Subject]]:
    window: list[Subject] = []
    size = 0
    for subject in subjects:
        window.append(subject)
        size += _characters(subject)
        if len(window) == most or size >= WINDOW_CHARACTERS:
            yield window
            window, size = [], 0
    if window:
        yield window


def _characters(subject: Subject) -> int:
    if not subject.file:
        return len(subject.text or "")
    guess = CHARACTERS_PER_BYTE * (subject.file_bytes or WINDOW_CHARACTERS)
    return min(max(guess, WINDOW_CHARACTERS // MOST_FILES), WINDOW_CHARACTERS // FEWEST_FILES)


def keep_rows(job: Job) -> int:
    """Move a window's results into the store, and return how many rows it had."""
    workspace = Workspace(job)
    store, results = get_store(), workspace.results().rows
    if job.turn > 1:
        _follow_edits(job, results)
    store.rows.save(job.run_id, [(row, each, marks_of(each, row)) for row, each in results.items()])
    return len(results)


def _follow_edits(job: Job, results: dict[int, Response]) -> None:
    store = get_store()
    choices, turn = choices_of(store.runs.get(job.run_id)), store.turns.get(job.run_id, job.turn)
    for row in turn.texts.keys() & results.keys():
        result = results[row].result
        if turn.edits(row) and result and result.status == "failed":
            # The row keeps its earlier result, so only the run's error can give the cause.
            raise Workspace(job).error(
                Failure(type=result.error_type or "", message=result.errors[0])
            )
        recall_gaps(job, turn, row, results[row])
        earlier = store.rows.page(job.run_id, row, row, stale=True).get(row)
        if earlier and choices.touches(row):
            carry_choices(job, row, earlier, results[row])
