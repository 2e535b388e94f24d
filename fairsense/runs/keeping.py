"""Stores what a turn has found, and gives the columns of the run that follow from it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, TypeAdapter

from fairsense.contracts.base import Mark
from fairsense.contracts.runs import BATCH, Estimate, Iteration, Response
from fairsense.contracts.steps import Job
from fairsense.errors import InputError, NotFoundError, ToolError, error_named
from fairsense.loop.marks import MOST_CHANGES, marks_of, note_changes, tally_of, tally_of_one
from fairsense.runs.choices import choices_of
from fairsense.runs.edits import carry_choices, recall_gaps
from fairsense.runs.results import (
    Filter,
    result_key,
    row_marks,
    stored_marks,
    whole_response,
    write_response,
)
from fairsense.store.access import get_store
from fairsense.store.packing import pack, unpack
from fairsense.store.runs import RunRecord
from fairsense.store.turns import TurnRecord
from fairsense.telemetry.signals import ITERATIONS
from fairsense.workspace import Workspace, turn_key

Columns = dict[str, Any]


class _Difference(BaseModel):
    """How the labels of a batch's iteration differ from those of the one before."""

    added: list[str]
    removed: list[str]


# The first release stored every iteration's labels whole, as a list.
_LABELS: TypeAdapter[list[str] | _Difference] = TypeAdapter(list[str] | _Difference)


def labels_of(run: RunRecord, number: int) -> list[str]:
    """The labels of an iteration's findings, less those that were dismissed then."""
    store = get_store()
    if (found := store.journal.result_of(run.run_id, number)) is None:
        raise NotFoundError(f"The run has no iteration {number}.")
    if run.kind != BATCH:
        marks = choices_of(run).at(found[0]).marked(0, stored_marks(found[1])[2])
        return [mark.label for mark in marks if not mark.dismissed]
    labels: Counter[str] = Counter()
    for _, key in store.journal.iterations(run.run_id)[:number]:
        stored = _LABELS.validate_json(unpack(store.blobs.require(key)))
        if isinstance(stored, list):
            labels = Counter(stored)
        else:
            labels += Counter(stored.added)
            labels -= Counter(stored.removed)
    return list(labels.elements())


def keep_filter(job: Job, run: RunRecord, turn: TurnRecord) -> Columns:
    """A turn that only dismisses or restores is an iteration with the last one's result."""
    journal = get_store().journal
    earlier = journal.iterations(job.run_id, before_turn=job.turn)
    last, key = earlier[-1][0], result_key(run, run.result_turn or 1)
    iteration = last.model_copy(
        update={"number": last.number + 1, "request": turn.request, "edited": False}
    )
    marks = choices_of(run).at(job.turn).marked(0, stored_marks(key)[2])
    _compare(iteration, labels_of(run, last.number), [(m.label, m.dismissed) for m in marks])
    journal.add_iterations(job.run_id, job.turn, [(iteration, key)])
    return {"result_turn": job.turn}


def keep_result(job: Job, run: RunRecord, turn: TurnRecord) -> Columns:
    store, workspace = get_store(), Workspace(job)
    results = workspace.results()
    response = results.rows[0]
    if turn.texts:
        recall_gaps(job, turn, 0, response)
    if run.revision and (before := whole_response(run)):
        carry_choices(job, 0, before, response)
        run = store.runs.get(job.run_id)
    ITERATIONS.record(len(results.iterations), {"kind": job.kind})
    count = len(store.journal.iterations(job.run_id, before_turn=job.turn))
    response.metadata.refinement_count = count + len(results.iterations) - 1
    if response.result:
        response.result.metadata = response.metadata

    added, choices = [], choices_of(run).at(job.turn)
    labels = labels_of(run, count) if count else None
    for index, iteration in enumerate(results.iterations):
        is_last = index == len(results.iterations) - 1
        name = "response" if is_last else f"iteration-{index}"
        iteration.number = count + index + 1
        iteration.request = None if index else turn.request
        iteration.edited = turn.is_edit and not index
        its_response = response if is_last else workspace.load(name, Response)
        marks = choices.marked(0, marks_of(its_response))
        if labels is not None:
            _compare(iteration, labels, [(mark.label, mark.dismissed) for mark in marks])
        labels = [mark.label for mark in marks if not mark.dismissed]
        added.append((iteration, write_response(job, its_response, name)))
    store.journal.add_iterations(job.run_id, job.turn, added)
    tally = tally_of_one(Filter(run, job.turn, choices_of(run)).apply(response))
    return {"result_turn": job.turn, "tally": tally.model_dump(), "revision": run.revision}


def keep_batch(job: Job, run: RunRecord, turn: TurnRecord) -> Columns:
    store, choices = get_store(), choices_of(run)
    found: list[tuple[str, bool]] = []

    def counted() -> Iterator[tuple[str, list[Mark]]]:
        for row, status, whole in row_marks(run):
            marks = choices.marked(row, whole)
            found.extend((f"row {row + 1}, {mark.label}", mark.dismissed) for mark in marks)
            yield status, marks

    tally = tally_of(counted())
    errors = (each.result.error_type for each in store.rows.failures(job.run_id) if each.result)
    tally.retryable = sum(
        not issubclass(error_named(name, ToolError), InputError) for name in errors
    )
    count = len(store.journal.iterations(job.run_id, before_turn=job.turn))
    is_whole = store.rows.count(job.run_id) == run.total_rows
    iteration = Iteration(
        number=count + 1,
        score=None,
        passed=is_whole and not (tally.failed or tally.partial),
        request=turn.request,
        edited=turn.is_edit,
    )
    earlier = labels_of(run, count) if count else []
    if count:
        _compare(iteration, earlier, found)
    before, after = Counter(earlier), Counter(label for label, is_out in found if not is_out)
    difference = _Difference(
        added=list((after - before).elements()), removed=list((before - after).elements())
    )
    key = turn_key(job.run_id, job.turn, "labels")
    store.blobs.put(key, pack(_LABELS.dump_json(difference)))
    store.journal.add_iterations(job.run_id, job.turn, [(iteration, key)])
    if turn.brief.options.dry_run:
        write_response(job, Response(workflow_id=BATCH, run_id=run.run_id, estimate=_total(run)))
    return {"result_turn": job.turn, "tally": tally.model_dump(), "revision": run.revision}


def _compare(iteration: Iteration, before: list[str], found: list[tuple[str, bool]]) -> None:
    """`found` is each label, and whether it is dismissed. An edit does not cure those."""
    note_changes(iteration, before, [label for label, is_dismissed in found if not is_dismissed])
    if iteration.edited:
        cured = Counter(before) - Counter(label for label, _ in found)
        iteration.removed = list(cured.elements())[:MOST_CHANGES]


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
