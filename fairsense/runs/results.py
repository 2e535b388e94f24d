"""Reads stored results as people's choices leave them. No analysis runs for a choice."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from fairsense.contracts.base import Mark
from fairsense.contracts.runs import BATCH, Response
from fairsense.contracts.steps import Job
from fairsense.errors import NotFoundError
from fairsense.kinds import Brief, kind_named
from fairsense.loop.assembly import response_with
from fairsense.loop.marks import marks_of, result_of
from fairsense.runs.batching import brief_for
from fairsense.runs.choices import SET_ASIDE, Choices, choices_of, in_state
from fairsense.runs.submissions import Intake, load_intake
from fairsense.store.access import get_store
from fairsense.store.runs import RunRecord
from fairsense.store.turns import TurnRecord
from fairsense.workspace import turn_key

RowMarks = tuple[int, str, list[Mark]]
"""A row's number from 0, its result's status, and all its findings."""


def result_key(run: RunRecord, turn: int) -> str:
    """A turn that runs no analysis stores nothing, and has the result of the one before it."""
    store = get_store()
    if turn > 1 and run.kind != BATCH:
        record = store.turns.get(run.run_id, turn)
        if record.only_filters or record.action == "accept":
            return store.journal.iterations(run.run_id, before_turn=turn + 1)[-1][1]
    return turn_key(run.run_id, turn, "response")


def read_response(key: str) -> Response | None:
    """A response as it was stored, with nothing dismissed."""
    return get_store().responses.get(key)


def write_response(job: Job, response: Response, name: str = "response") -> str:
    """Store the turn's response, or that of an earlier iteration, and return its key."""
    key = turn_key(job.run_id, job.turn, name)
    get_store().responses.put(key, response)
    return key


def whole_response(run: RunRecord) -> Response | None:
    return read_response(result_key(run, run.result_turn)) if run.result_turn else None


def load_response(run: RunRecord) -> Response | None:
    """The latest result, with every choice made so far."""
    response = whole_response(run)
    return response if response is None or run.kind == BATCH else Filter(run).apply(response)


def response_of_turn(run_id: str, turn: int) -> Response | None:
    """The result as it stood when a turn ended."""
    run = get_store().runs.get(run_id)
    response = read_response(result_key(run, turn))
    return response if response is None or run.kind == BATCH else Filter(run, turn).apply(response)


def response_of_iteration(run: RunRecord, number: int) -> Response:
    found = None if run.kind == BATCH else get_store().journal.result_of(run.run_id, number)
    if found is None or (response := read_response(found[1])) is None:
        raise NotFoundError("The run has no result for that iteration.")
    return Filter(run, found[0]).apply(response)


def row_marks(run: RunRecord, rows: Collection[int] | None = None) -> Iterator[RowMarks]:
    """The findings of these rows, or of all, with nothing dismissed. Do not alter them."""
    if run.kind == BATCH:
        yield from get_store().rows.marks(run.run_id, rows)
    elif run.result_turn:
        yield stored_marks(result_key(run, run.result_turn))


# A result never changes once its turn has ended, so a long one is parsed once for many choices.
@lru_cache(maxsize=8)
def stored_marks(key: str) -> RowMarks:
    response = read_response(key)
    if response is None or response.result is None:
        return 0, "success", []
    return 0, response.result.status, [mark.short() for mark in marks_of(response)]


class Filter:
    """Applies a run's choices, or those that stood at an earlier turn, to its responses."""

    def __init__(
        self, run: RunRecord, turn: int | None = None, choices: Choices | None = None
    ) -> None:
        self._run, self._turn = run, turn or run.result_turn or 1
        self._choices = choices or (choices_of(run).at(turn) if turn else choices_of(run))

    def apply(self, response: Response, row: int = 0) -> Response:
        """The response that is given may be altered."""
        choices = self._choices
        if not (choices.touches(row) or choices.only_accepted):
            return response
        if (result := result_of(response)) is None:
            return response
        kind, marks = kind_named(response.workflow_id), marks_of(response, row)
        states = list(zip(marks, choices.states(row, marks), strict=True))
        if dismissed := [mark for mark, state in states if state in SET_ASIDE]:
            kind.without(result, dismissed, self._brief(row))
        if not response.metadata.product_version:
            # The first release stored its results without the dismissed findings.
            dismissed += choices.absent(row, marks)
        result.dismissed = [in_state(mark, "dismissed") for mark in dismissed]
        accepted = [mark.id for mark, state in states if state == "accepted"]
        kind.accept_findings(result, accepted, choices.only_accepted)
        return response_with(result, response.workflow_id, response.metadata)

    def _brief(self, row: int) -> Brief:
        if self._run.kind != BATCH:
            return self._record.brief
        return brief_for(self._record, self._intake.variant(row))

    @cached_property
    def _record(self) -> TurnRecord:
        return get_store().turns.get(self._run.run_id, self._turn)

    @cached_property
    def _intake(self) -> Intake:
        return load_intake(self._run.run_id)
