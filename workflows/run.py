"""A run's life: one execution for each turn, with waits for review in between."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from temporalio import workflow
from temporalio.common import SearchAttributeKey
from temporalio.exceptions import (
    ActivityError,
    ApplicationError,
    ChildWorkflowError,
)

from activities import loop
from fairsense.contracts.steps import Closed, Closing, Failure, Job, Snapshot, Start, WaitEnded
from workflows.context import Context, cancel_requested, error_of, failure_of
from workflows.loop import run_loop
from workflows.webhook import notification, send, webhook_id

T = TypeVar("T")

KIND = SearchAttributeKey.for_keyword("FairSenseKind")
OUTCOME = SearchAttributeKey.for_keyword("FairSenseOutcome")


def cancel_reason(turn: int) -> str:
    """The API's cancel names its turn, since it may reach the workflow after a retry has."""
    return f"Cancelled up to turn {turn}."


def _cancel_covers(turn: int) -> bool:
    """Say whether this turn is cancelled. A cancel from outside FairSense covers any turn."""
    named = re.fullmatch(r"Cancelled up to turn (\d+)\.", workflow.cancellation_reason() or "")
    return int(named[1]) >= turn if named else cancel_requested()


class Run:
    """Takes its turns from the store. The `wake` signal only says that one is waiting."""

    def __init__(self) -> None:
        self.context = Context(Job(run_id=workflow.info().workflow_id, kind=""))
        self._latest_turn = 0

    @workflow.query
    def progress(self, after: int) -> Snapshot:
        events = [event for event in self.context.events if event.id > after]
        return Snapshot(progress=self.context.progress, events=events)

    @workflow.signal
    def wake(self, turn: int) -> None:
        self._latest_turn = max(self._latest_turn, turn)

    async def work(self) -> None:
        raise NotImplementedError

    async def live(self, start: Start) -> str:
        heard = self._latest_turn
        turn = await despite_cancel(
            self.context.call(loop.begin, start.run_id, "Take the next turn")
        )
        if turn is None:
            if self._latest_turn > heard:
                workflow.continue_as_new(start)
            return "nothing to do"
        context = self.context = Context(turn.job, turn.first_event)
        failure, cancelled = None, turn.action == "cancel" or cancel_requested()
        try:
            if turn.action in ("start", "refine", "retry") and not cancelled:
                _show(start, "running")
                failure = await self._try_work()
        except asyncio.CancelledError:
            cancelled = True
        afresh = Start(run_id=start.run_id, searchable=start.searchable)
        is_late = cancel_requested() and not _cancel_covers(turn.job.turn)
        if cancelled and is_late and turn.action != "cancel":
            await despite_cancel(context.call(loop.flush, context.events, "Store the events"))
            workflow.continue_as_new(afresh)

        closing = Closing(
            job=turn.job,
            events=context.events,
            progress=context.progress,
            failure=failure,
            cancelled=cancelled,
        )
        closed = await despite_cancel(context.call(loop.close, closing, "Store the outcome"))
        _show(start, closed.outcome)
        if closed.callback:
            stopped = notification(turn.job, closed.status, workflow.now())
            await despite_cancel(send(stopped, webhook_id(turn.job)))
        if closed.status == "waiting_review":
            await self._wait_for_review(closed)
        if closed.status in ("running", "waiting_review") or self._latest_turn > turn.job.turn:
            workflow.continue_as_new(afresh)
        if cancelled and cancel_requested():
            raise asyncio.CancelledError
        # After a crash, steps may run again and miss the files of a turn that has ended well.
        if failure and closed.status == "failed":
            raise error_of(failure)
        return closed.outcome

    async def _try_work(self) -> Failure | None:
        try:
            await self.work()
        except (ActivityError, ChildWorkflowError, ApplicationError) as error:
            return failure_of(error)
        return None

    async def _wait_for_review(self, closed: Closed) -> None:
        job = self.context.job
        workflow.set_current_details("Waiting for review: `fairsense runs review`.")
        with suppress(TimeoutError):
            await despite_cancel(
                workflow.wait_condition(
                    lambda: self._latest_turn > job.turn or _cancel_covers(job.turn),
                    timeout=closed.deadline_seconds,
                    timeout_summary="Review deadline",
                )
            )
        if self._latest_turn <= job.turn:
            ended = WaitEnded(job=job, action="cancel" if _cancel_covers(job.turn) else "expire")
            await despite_cancel(self.context.call(loop.end_wait, ended, "Stop waiting"))


def _show(start: Start, outcome: str) -> None:
    if start.searchable and workflow.info().typed_search_attributes.get(OUTCOME) != outcome:
        workflow.upsert_search_attributes([OUTCOME.value_set(outcome)])


async def despite_cancel(work: Awaitable[T]) -> T:
    """Finish a piece of bookkeeping, so that a cancelled run is still recorded as such."""
    task = asyncio.ensure_future(work)
    while not task.done():
        with suppress(asyncio.CancelledError):
            await asyncio.shield(task)
    return task.result()


@workflow.defn(name="fairsense.Analysis")
class Analysis(Run):
    """One input, through the loop."""

    @workflow.run
    async def run(self, start: Start) -> str:
        return await self.live(start)

    async def work(self) -> None:
        await run_loop(self.context)
